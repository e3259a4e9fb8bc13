// Compares files, folders or commits.
import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Pair, pairUp } from '../analysis/diff/pairing';
import { diffFile } from '../features/diff/file-diff';
import {
  type FileVersion,
  type ReadVersion,
  readVersion,
  redactorFor,
} from '../features/diff/sides';
import { formatByExtension, isIndexedName } from '../formats';
import type { Change, Diff } from '../protocol/diff';
import type { Redactor, Shown } from '../secrets/gate';
import { lazy } from '../text/collections';
import { Refusal } from '../text/refusal';
import { scanFolder } from '../workspace/files/scan';
import type { Project } from '../workspace/queries/project';
import { nodeHost, readJobFile } from './host';
import { noJobFiles } from './job-files';
import { trouble } from './notices';
import { indexRest, projectAround } from './project';

/** One version of a file. */
export interface VersionedFile extends FileVersion {
  /** What the user knows it as. */
  readonly file: string;
  /** Where it lies, or would lie, on disk. */
  readonly path: string;
}

const NO_FILE = /^(?:\/dev\/null|nul)$/i;

/** Takes two files or two folders. Throws a Refusal if either cannot be read. */
export async function diffPaths(oldPath: string, newPath: string): Promise<Shown<Diff>> {
  const paths = [oldPath, newPath].filter((path) => !NO_FILE.test(path));
  const folders = paths.filter((path) => reading(path, () => statSync(path).isDirectory()));
  if (folders.length === 1) throw new Refusal('Name two files or two folders, not one of each.');
  if (folders.length === 2)
    return diffTrees(filesIn(oldPath), filesIn(newPath), [oldPath, newPath]);
  const [old, now] = [oldPath, newPath].map((path) =>
    NO_FILE.test(path) ? undefined : fileAt(path, path),
  );
  if (!old && !now) throw new Refusal('There is nothing to compare.');
  return diffPairs([[old, now]], true);
}

/** Files that only one side has are looked for under another path in the other. */
export function diffTrees(
  olds: readonly VersionedFile[],
  news: readonly VersionedFile[],
  mustHaveJobs: readonly string[] = [],
): Promise<Shown<Diff>> {
  if (olds.length + news.length === 0 && mustHaveJobs.length > 0)
    throw new Refusal(noJobFiles(mustHaveJobs.join(' and ')).message);
  const { files } = projectAround([]);
  const jobs = new Map(
    [...olds, ...news].map((each) => [
      each,
      lazy(() => readVersion(each, each.path, files).document.job),
    ]),
  );
  const pairs = pairUp(olds, news, [
    ({ file }) => file,
    (each) => jobs.get(each)?.()?.outside.address.id || undefined,
    ({ file }) => basename(file),
    (each) => {
      const steps = jobs.get(each)?.()?.steps ?? [];
      return steps.length > 0
        ? steps
            .map(({ key, type }) => `${key} ${type}`)
            .sort()
            .join()
        : undefined;
    },
  ]);
  const nameOf = ([old, now]: Pair<VersionedFile>): string => (now ?? old)?.file ?? '';
  return diffPairs(pairs.filter(differs).sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)));
}

/** `areNamed` when the user chose these two, whose names then need not agree. */
export async function diffPairs(
  pairs: readonly Pair<VersionedFile>[],
  areNamed = false,
): Promise<Shown<Diff>> {
  const project = projectAround(pairs.map(([old, now]) => dirname((now ?? old)?.path ?? '')));
  const versions = pairs.map((pair) => {
    const { path } = (pair[1] ?? pair[0]) as VersionedFile;
    return pair.map((version) => version && readVersion(version, path, project.files));
  });
  // Any other job can show that a value is a secret.
  await indexRest(project, 'index');
  const redactor = redactorFor(versions.flat(), project);
  const diffs = pairs.map((pair, index) =>
    diffPair(pair, versions[index] ?? [], areNamed, project, redactor),
  );
  return redactor.show({
    changes: diffs.flatMap(({ changes }) => changes),
    consequences: diffs.flatMap(({ consequences }) => consequences),
  });
}

function diffPair(
  [old, now]: Pair<VersionedFile>,
  [before, after]: readonly (ReadVersion | undefined)[],
  areNamed: boolean,
  project: Project,
  redactor: Redactor,
): Diff {
  const { file, path } = (now ?? old) as VersionedFile;
  const isOther = (version: ReadVersion | undefined): boolean =>
    !version?.document.format && !version?.document.xml.problem;
  if (!isComparedName(path) && isOther(before) && isOther(after))
    throw new Refusal(`${file} is not a job file.`);
  const results = diffFile(before, after, project, redactor);
  const oldFile = old?.file === file ? undefined : old?.file;
  const moved: Change[] =
    oldFile && !areNamed
      ? [{ kind: 'file-moved', message: `Moved from ${oldFile}`, settings: [] }]
      : [];
  const withoutId = <Item extends { id?: string }>(item: Item): Item => ({
    ...item,
    id: undefined,
  });
  return {
    changes: [...moved, ...results.flatMap(({ changes }) => changes.map(withoutId))].map(
      ({ kind, ...change }) => ({ kind, file, oldFile, ...change }),
    ),
    consequences: results.flatMap(({ consequences }) =>
      consequences
        .map(withoutId)
        .map(({ kind, ...consequence }) => ({ kind, file, ...consequence })),
    ),
  };
}

/** A properties file is left to an ordinary diff, which reads well. */
export function isComparedName(path: string): boolean {
  return isIndexedName(basename(path)) && !/\.properties$/i.test(path);
}

export function companionPathOf(path: string): string | undefined {
  return formatByExtension(path)?.layout.companionOf?.(path);
}

export function fileAt(path: string, file: string): VersionedFile {
  const companionPath = companionPathOf(path);
  return {
    file,
    path: resolve(path),
    content: reading(path, () => readJobFile(path)),
    companion: companionPath ? nodeHost.readFile(companionPath) : undefined,
  };
}

function filesIn(folder: string): VersionedFile[] {
  const root = resolve(folder);
  const { paths, problems } = scanFolder(nodeHost, root);
  for (const { path, error } of problems) throw new Refusal(trouble(path, error).message);
  return paths
    .filter(isComparedName)
    .map((path) => fileAt(join(folder, relative(root, path)), relative(root, path)));
}

function differs([old, now]: Pair<VersionedFile>): boolean {
  const isSame = (
    first: FileVersion['content'] = '',
    second: FileVersion['content'] = '',
  ): boolean => Buffer.from(first).equals(Buffer.from(second));
  return (
    old?.file !== now?.file ||
    !isSame(old?.content, now?.content) ||
    !isSame(old?.companion, now?.companion)
  );
}

function reading<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Refusal(trouble(path, error).message);
  }
}
