// The files that Git has as unmerged, while the user settles them. Each is merged once.
import { basename, dirname } from 'node:path';
import { redactorFor } from '../features/diff/sides';
import { withMarkers } from '../features/merge/markers';
import { asChosen, type Merge } from '../features/merge/merge';
import { faultsWith, mergeView } from '../features/merge/view';
import { formatByExtension } from '../formats';
import type { Choices, MergedFiles, MergeParams, SideNames } from '../protocol/merge';
import type { GraphResult } from '../protocol/views';
import type { Redactor } from '../secrets/gate';
import { verbatim } from '../secrets/verbatim';
import { digestOf } from '../text/digest';
import { Refusal } from '../text/refusal';
import type { Project } from '../workspace/queries/project';
import { companionPathOf } from './diff';
import { git, spawnGit } from './git';
import { sideNamesOf, stampOfMerge } from './merge-history';
import { mergeOf, readVersions, type Three } from './merge-versions';
import { bytesLike } from './text-file';
import { bytesOnDisk } from './write';

interface Unmerged {
  readonly id: string;
  readonly merge: Merge;
  readonly contents: Three<Buffer>;
  readonly sides: SideNames;
  readonly redactor: Redactor;
}

export class UnmergedFiles {
  /** A merge holds three whole files, so only the last is kept. */
  private last: Unmerged | undefined;

  constructor(private readonly project: Project) {}

  view({ path, id, choices }: MergeParams): GraphResult {
    const found = (this.last = this.at(path));
    if (!found) return { notice: 'Git has no conflict in this file.' };
    const state = { ...found, choices: id === found.id ? choices : {} };
    return found.redactor.show(mergeView(found.merge, state, this.project, found.redactor));
  }

  /** Nothing while a clash is open, or once this is another merge. */
  settled({ path, id, choices }: MergeParams): MergedFiles | undefined {
    const job = this.at(path);
    const content = job && job.id === id && contentOf(job, choices, path);
    if (!job || !content) return undefined;
    const contents = new Map([[path, content]]);
    const edited = isAsLeft(path, job) ? [] : [path];
    const left: string[] = [];

    const companion = companionPathOf(path);
    if (companion && stagesOf(companion)) {
      const about = unlessRefused(() => this.at(companion));
      const merged = about && unlessRefused(() => contentOf(about, {}, companion));
      if (merged) contents.set(companion, merged);
      else left.push(companion);
      if (about && merged && !isAsLeft(companion, about)) edited.push(companion);
    }
    const extension = formatByExtension(path)?.layout.pictureExtension;
    const picture = extension && path.replace(/\.\w+$/, extension);
    if (picture && / 2\t/.test(stagesOf(picture))) contents.set(picture, stageOf(picture, 2));

    const files = [...contents].map(([file, bytes]) => ({
      path: file,
      content: bytes.toString('base64'),
      replacing: bytesOnDisk(file)?.toString('base64') ?? null,
    }));
    return verbatim({
      files,
      faults: job.redactor.show(faultsWith(job.merge, choices)),
      edited,
      left,
    });
  }

  private at(path: string): Unmerged | undefined {
    const stages = stagesOf(path);
    if (!stages) return undefined;
    const id = digestOf(path + stages + stampOfMerge(dirname(path)));
    if (this.last?.id === id) return this.last;
    const contents = [1, 2, 3].map((stage) => {
      if (stages.includes(` ${stage}\t`)) return stageOf(path, stage);
      if (stage === 1) return Buffer.alloc(0);
      throw new Refusal('One side deleted the file. Keep or delete it in Source Control.');
    }) as unknown as Three<Buffer>;
    const { versions, notes } = readVersions(contents, path, this.project);
    try {
      const merge = mergeOf(versions, path, this.project);
      for (const note of notes) merge.notes.add(note);
      return {
        id,
        merge,
        contents,
        sides: sideNamesOf(path),
        redactor: redactorFor(versions, this.project),
      };
    } catch (error) {
      throw error instanceof Refusal
        ? new Refusal(`Resolve it as text, because ${error.message}`)
        : error;
    }
  }
}

function stagesOf(path: string): string {
  return git(dirname(path), ['ls-files', '--unmerged', '--', basename(path)]).toString();
}

/** With the line ends that a checkout gives it. */
function stageOf(path: string, stage: number): Buffer {
  return git(dirname(path), ['cat-file', '--filters', `:${stage}:./${basename(path)}`]);
}

function contentOf(
  { merge, contents }: Unmerged,
  choices: Choices,
  path: string,
): Buffer | undefined {
  // A choice can bring further clashes to light.
  const { text } = merge.result(asChosen(choices)).document;
  if (![...merge.clashes.keys()].every((key) => choices[key])) return undefined;
  return bytesLike(contents[1], merge.versions.ours.document.text, text, basename(path));
}

/** Whether the file is as the driver or Git's own merge left it. */
function isAsLeft(path: string, { merge, contents }: Unmerged): boolean {
  const plain = (bytes: Buffer | null): string =>
    (bytes?.toString('latin1') ?? '').replace(/\r/g, '').replace(/^([<|=>])\1{6,}.*$/gm, '$1');
  const now = plain(bytesOnDisk(path));
  const byGit = spawnGit(dirname(path), [
    'cat-file',
    '--filters',
    `AUTO_MERGE:./${basename(path)}`,
  ]);
  if (byGit.status === 0 && plain(byGit.stdout) === now) return true;
  const byDriver = unlessRefused(() =>
    bytesLike(contents[1], merge.versions.ours.document.text, withMarkers(merge), path),
  );
  return [contents[1], byDriver].some((bytes) => bytes && plain(bytes) === now);
}

function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
