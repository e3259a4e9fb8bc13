// Merges files on disk, or the versions that Git holds of a file that is in conflict.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type ReadVersion, readVersion, redactorFor, type Side } from '../features/diff/sides';
import { conflictsOf, withMarkers } from '../features/merge/conflicts';
import { Merge } from '../features/merge/merge';
import { formatByExtension, jobOfCompanion } from '../formats';
import type { MergeReport } from '../protocol/merge';
import type { Redactor, Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import type { Project } from '../workspace/queries/project';
import { companionPathOf, fileAt } from './diff';
import { git, spawnGit } from './git';
import { describeError } from './notices';
import { indexRest, projectAround } from './project';
import { bytesLike } from './text-file';
import { bytesOnDisk, writeWhole } from './write';

type Three<Item> = readonly [base: Item, ours: Item, theirs: Item];

export interface MergeOptions {
  /** Without this, ours is replaced. */
  readonly output?: string;
  /** The real name of a file whose versions have temporary ones. */
  readonly path?: string;
  readonly markerSize?: number;
}

/** Also merges the companions, where all three files have one. */
export async function mergeFiles(
  files: Three<string>,
  options: MergeOptions = {},
): Promise<Shown<MergeReport>[]> {
  const output = options.output ?? files[1];
  const [target, ...companions] = [output, ...files].map(companionPathOf);
  const hasCompanions = target && companions.every((each) => each && existsSync(each));
  const outputs = new Map([output, target ?? output].map((file) => [file, bytesOnDisk(file)]));
  const results = [await mergeOne(files, { ...options, output })];
  if (hasCompanions)
    results.push(
      await mergeOne(companions as unknown as Three<string>, {
        ...options,
        output: target,
        path: undefined,
      }),
    );
  for (const { output: file, bytes } of results)
    writeWhole(file, bytes, { replacing: outputs.get(file) });
  return results.map(({ report }) => report);
}

async function mergeOne(
  files: Three<string>,
  { output, path, markerSize }: MergeOptions & { output: string },
): Promise<{ output: string; bytes: Uint8Array; report: Shown<MergeReport> }> {
  const file = path ?? output;
  const place = resolve(path ?? files[1]);
  const contents = files.map((each) => Buffer.from(fileAt(each, each).content));
  const project = projectAround([dirname(place)]);
  const versions = contents.map((content) => readVersion({ content }, place, project.files));
  const report = async (
    describe: (redactor: Redactor) => Omit<MergeReport, 'file'>,
    quotesFile: boolean,
  ): Promise<Shown<MergeReport>> => {
    // Any other job can show that a value is a secret, but a clean merge quotes none.
    if (quotesFile) await indexRest(project, 'index');
    const redactor = redactorFor(versions, project);
    return redactor.show({ file, ...describe(redactor) });
  };
  try {
    const merge = mergeOf(versions, place, project);
    const isClean = merge.clashes.length === 0;
    const text = isClean
      ? merge.result(() => 'ours').document.text
      : withMarkers(merge, markerSize);
    const bytes = bytesLike(
      contents[1] as Buffer,
      merge.versions.ours.document.text,
      text,
      'our version',
    );
    const describe = (redactor: Redactor): Omit<MergeReport, 'file'> => ({
      isClean,
      conflicts: conflictsOf(merge, redactor),
      notes: [...merge.notes],
    });
    return { output, bytes, report: await report(describe, !isClean) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { bytes, isClean } = mergeLines(files, markerSize);
    const notes = [`Git merged it line by line, because ${error.message.replace(/\.$/, '')}.`];
    return {
      output,
      bytes,
      report: await report(() => ({ isClean, conflicts: [], notes }), false),
    };
  }
}

/** Throws a Refusal, whose message completes "…, because …". */
function mergeOf(versions: readonly ReadVersion[], path: string, project: Project): Merge {
  const [base, ours, theirs] = versions.map((version, index): Side | undefined => {
    const { text, xml } = version.document;
    const name = ['the common version', 'our version', 'their version'][index];
    // Git gives an empty base for a file that both sides added.
    if (index === 0 && !text && !xml.root && /empty/.test(xml.problem?.message ?? 'empty'))
      return undefined;
    if (xml.problem) throw new Refusal(`${name} is damaged: ${xml.problem.message}`);
    if (!xml.root) throw new Refusal(`${name} is not XML`);
    return version.whole();
  }) as [Side | undefined, Side, Side];
  const format = ours.document.format ?? formatByExtension(jobOfCompanion(path) ?? path);
  const rootOf = ({ document }: Side): string | undefined =>
    document.xml.root?.name.replace(/^.*:/, '');
  if (!format) throw new Refusal('it is not a job');
  if ([base, theirs].some((side) => side && rootOf(side) !== rootOf(ours)))
    throw new Refusal('its versions are different kinds of file');
  return new Merge({ base, ours, theirs }, format, project);
}

function mergeLines(
  [base, ours, theirs]: Three<string>,
  size = 7,
): { bytes: Uint8Array; isClean: boolean } {
  const labels = ['ours', 'base', 'theirs'].flatMap((label) => ['-L', label]);
  const command = [
    'merge-file',
    '-p',
    `--marker-size=${size}`,
    ...labels,
    '--',
    ours,
    base,
    theirs,
  ];
  const { error, status, stdout, stderr } = spawnGit('.', command);
  // The status is the number of conflicts, up to 127.
  if (error || status === null || status > 127)
    throw new Refusal(
      `${ours} is left as it is: it cannot be merged as a job, and Git cannot merge its lines. ${error ? describeError(error) : stderr.toString().trim()}`,
    );
  return { bytes: stdout, isClean: status === 0 };
}

/** Nothing unless Git has the file as unmerged. */
export function mergeInGit(
  path: string,
  project: Project,
): { merge: Merge; redactor: Redactor } | undefined {
  const stages = git(dirname(path), ['ls-files', '--unmerged', '--', basename(path)]).toString();
  if (!stages) return undefined;
  const versions = ['1', '2', '3'].map((stage) => {
    const id = new RegExp(`^\\d+ (\\w+) ${stage}\t`, 'm').exec(stages)?.[1];
    if (!id && stage !== '1')
      throw new Refusal('One side deleted the file. Keep or delete it in Source Control.');
    // With the line ends that a checkout gives it.
    const content = id
      ? git(dirname(path), ['cat-file', '--filters', `:${stage}:./${basename(path)}`])
      : '';
    return readVersion({ content }, path, project.files);
  });
  try {
    return { merge: mergeOf(versions, path, project), redactor: redactorFor(versions, project) };
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`Resolve it as text, because ${error.message}`)
      : error;
  }
}
