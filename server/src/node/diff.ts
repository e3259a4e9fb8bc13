// Compares files, folders or commits.
import { statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Pair } from '../analysis/diff/pairing';
import { diffFile } from '../features/diff/file-diff';
import { type ReadVersion, readVersion, redactorFor } from '../features/diff/sides';
import { formatByExtension, isComparedName } from '../formats';
import type { Change, Diff } from '../protocol/diff';
import type { Redactor, Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import { scanFolder } from '../workspace/files/scan';
import type { Project } from '../workspace/queries/project';
import { pairFiles, type VersionedFile } from './file-pairs';
import { nodeHost, readJobFile } from './host';
import { noJobFiles } from './job-files';
import { trouble } from './notices';
import { indexRest, projectAround, workspaceWith } from './project';

const NO_FILE = /^(?:\/dev\/null|nul)$/i;

/** Takes two files or two folders. Throws a Refusal if either cannot be read. */
export async function diffPaths(oldPath: string, newPath: string): Promise<Shown<Diff>> {
  const paths = [oldPath, newPath].filter((path) => !NO_FILE.test(path));
  const folders = paths.filter((path) => reading(path, () => statSync(path).isDirectory()));
  if (folders.length === 1) throw new Refusal('Name two files or two folders, not one of each.');
  if (folders.length === 2) {
    const [olds, news] = [filesIn(oldPath), filesIn(newPath)];
    if (olds.length + news.length === 0) throw new Refusal(noJobFiles(paths.join(' and ')).message);
    return diffPairs(pairFiles(olds, news));
  }
  const [old, now] = [oldPath, newPath].map((path) =>
    NO_FILE.test(path) ? undefined : fileAt(path, path),
  );
  if (!old && !now) throw new Refusal('There is nothing to compare.');
  return diffPairs([[old, now]], true);
}

/** `areNamed` when the user chose these two, whose names then need not agree. */
export async function diffPairs(
  pairs: readonly Pair<VersionedFile>[],
  areNamed = false,
  project = projectAround(pairs.map(([old, now]) => dirname((now ?? old)?.path ?? ''))),
): Promise<Shown<Diff>> {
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
      ? [
          old?.stays
            ? { kind: 'version-added', message: `New version of ${oldFile}`, settings: [] }
            : { kind: 'file-moved', message: `Moved from ${oldFile}`, settings: [] },
        ]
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

/** The other versions of the job may be among these. */
export function filesBeside(path: string): VersionedFile[] {
  const names = companionPathOf(path) ? workspaceWith().list(dirname(path)) : [];
  return names
    .filter(isComparedName)
    .map((name) => join(dirname(path), name))
    .flatMap((each) => (nodeHost.readFile(each) ? fileAt(each, each) : []));
}

function filesIn(folder: string): VersionedFile[] {
  const root = resolve(folder);
  const { paths, problems } = scanFolder(nodeHost, root);
  for (const { path, error } of problems) throw new Refusal(trouble(path, error).message);
  return paths
    .filter(isComparedName)
    .map((path) => fileAt(join(folder, relative(root, path)), relative(root, path)));
}

function reading<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Refusal(trouble(path, error).message);
  }
}
