// Merges three files on disk, as Git's driver does.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { redactorFor } from '../features/diff/sides';
import { conflictOf, PLAIN_NAMES, withNames } from '../features/merge/conflicts';
import { withMarkers } from '../features/merge/markers';
import { OURS } from '../features/merge/merge';
import type { MergeReport } from '../protocol/merge';
import type { Redactor, Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import { companionPathOf, fileAt } from './diff';
import { spawnGit } from './git';
import { sideNamesOf } from './merge-history';
import { isPicture, mergeOf, readVersions, type Three } from './merge-versions';
import { describeError } from './notices';
import { indexRest, projectAround } from './project';
import { bytesLike } from './text-file';
import { bytesOnDisk, writeWhole } from './write';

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
  const contents = files.map((each) =>
    Buffer.from(fileAt(each, each).content),
  ) as unknown as Three<Buffer>;
  const project = projectAround([dirname(place)]);
  const { versions, notes } = readVersions(contents, place, project);
  const report = async (
    describe: (redactor: Redactor) => Omit<MergeReport, 'file'>,
    quotesFile: boolean,
  ): Promise<Shown<MergeReport>> => {
    // Any other job can show that a value is a secret, but a clean merge quotes none.
    if (quotesFile) await indexRest(project, 'index');
    const redactor = redactorFor(versions, project);
    return redactor.show({ file, ...describe(redactor) });
  };
  if (isPicture(place)) {
    const picture = {
      isClean: true,
      conflicts: [],
      notes: ['Our picture is kept. The next save draws it anew.'],
    };
    return { output, bytes: contents[1], report: await report(() => picture, false) };
  }
  try {
    const merge = mergeOf(versions, place, project);
    const isClean = merge.clashes.size === 0;
    const sides = path && (!isClean || merge.notes.size > 0) ? sideNamesOf(path) : PLAIN_NAMES;
    const text = isClean ? merge.result(OURS).document.text : withMarkers(merge, markerSize, sides);
    const bytes = bytesLike(contents[1], merge.versions.ours.document.text, text, 'our version');
    const describe = (redactor: Redactor): Omit<MergeReport, 'file'> => ({
      isClean,
      sides: sides === PLAIN_NAMES ? undefined : sides,
      conflicts: [...merge.clashes.values()].map((clash) =>
        conflictOf(clash, merge, redactor, sides),
      ),
      notes: [...notes, ...[...merge.notes].map((note) => withNames(note, sides))],
    });
    return { output, bytes, report: await report(describe, !isClean) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { bytes, isClean } = mergeLines(files, markerSize);
    const cause = `Git merged it line by line, because ${error.message.replace(/\.$/, '')}.`;
    return {
      output,
      bytes,
      report: await report(() => ({ isClean, conflicts: [], notes: [cause] }), false),
    };
  }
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
