// Reads versions of files from a Git repository.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Pair } from '../analysis/diff/pairing';
import { isComparedName, jobOfCompanion } from '../formats';
import type { Diff } from '../protocol/diff';
import type { Shown } from '../secrets/gate';
import { foldersUpFrom, routeFrom } from '../text/paths';
import { Refusal } from '../text/refusal';
import { companionPathOf, diffPairs, fileAt } from './diff';
import { pairFiles, type VersionedFile } from './file-pairs';
import { describeError } from './notices';

/** Compares a commit with the working tree, or the two ends of `A..B` or `A...B`. */
export async function diffRevision(
  revision: string,
  paths: readonly string[] = [],
): Promise<Shown<Diff>> {
  return diffPairs(pairsInRevision(revision, paths, resolve(paths[0] ?? '')));
}

/** The path that a file which is new in the revision had before, or that of its job's last version. */
export function predecessorOf(path: string, revision: string): string | undefined {
  const folder = existingFolderAround(path);
  const real = join(realpathSync.native(folder), relative(folder, path));
  const old = pairsInRevision(revision, [], path).find(([, now]) => now?.path === real)?.[0];
  return old && join(path, relative(real, old.path));
}

function pairsInRevision(
  revision: string,
  paths: readonly string[],
  within: string,
): Pair<VersionedFile>[] {
  const start = existingFolderAround(within);
  const top = git(start, ['rev-parse', '--show-toplevel']).toString().replace(/\n$/, '');
  const [old, now] = withAdviceIfShallow(top, () => commitsOf(revision, top));
  const list = (command: string[], specs: readonly string[]): string[] =>
    git(top, [...command, '-z', '--', ...specs])
      .toString()
      .split('\0')
      .filter(Boolean);

  const specs = paths.flatMap((path) => {
    const folder = existingFolderAround(resolve(path));
    const spec =
      routeFrom(top, join(realpathSync.native(folder), relative(folder, resolve(path)))) || '.';
    const isKnown =
      existsSync(path) ||
      [old, now ?? old].some(
        (commit) => list(['ls-tree', '--name-only', commit], [spec]).length > 0,
      );
    if (!isKnown) throw new Refusal(`${path}: no such file or folder, now or in ${revision}`);
    return [spec, companionPathOf(spec) ?? spec];
  });
  const changed = [
    ...list(
      ['diff', '--name-only', '--no-renames', '--no-relative', old, ...(now ? [now] : [])],
      specs,
    ),
    ...(now ? [] : list(['ls-files', '--others', '--exclude-standard'], specs)),
  ];
  const names = [...new Set(changed.map((name) => jobOfCompanion(name) ?? name))].filter(
    isComparedName,
  );

  const shown = (name: string): string => relative(realpathSync.native('.'), join(top, name));
  const inCommit = (commit: string, names: readonly string[]): VersionedFile[] => {
    const companions = names.map((name) => companionPathOf(name) ?? name);
    const blobs = readBlobs(top, commit, [...new Set([...names, ...companions])]);
    return names.flatMap((name) => {
      const content = blobs.get(name);
      const companion = blobs.get(companionPathOf(name) ?? '');
      return content ? { file: shown(name), path: join(top, name), content, companion } : [];
    });
  };
  // A link is left out, as it is in a commit: the file that it points to is compared by itself.
  const onDisk = (): VersionedFile[] =>
    names.flatMap((name) =>
      existsSync(join(top, name)) && lstatSync(join(top, name)).isFile()
        ? fileAt(join(top, name), shown(name))
        : [],
    );
  const [olds, news] = [inCommit(old, names), now ? inCommit(now, names) : onDisk()];
  const foldersOfAdded = news
    .filter(({ path }) => companionPathOf(path) && !olds.some((each) => each.path === path))
    .map(({ path }) => `${routeFrom(top, dirname(path)) || '.'}/`);
  const beside =
    foldersOfAdded.length > 0
      ? list(['ls-tree', '--name-only', old], [...new Set(foldersOfAdded)])
      : [];
  return pairFiles(
    olds,
    news,
    beside.length > 0 ? inCommit(old, beside.filter(isComparedName)) : [],
  );
}

/** Windows looks for a program in the working folder first, where a project could have put its own git.exe. */
export function spawnGit(
  folder: string,
  command: readonly string[],
  input?: string,
): SpawnSyncReturns<Buffer> {
  return spawnSync('git', ['-C', resolve(folder), '--literal-pathspecs', ...command], {
    cwd: dirname(process.execPath),
    input,
    maxBuffer: Infinity,
  });
}

export function git(folder: string, command: readonly string[], input?: string): Buffer {
  const { error, status, stdout, stderr } = spawnGit(folder, command, input);
  if (error) throw new Refusal(`Git cannot be run: ${describeError(error)}`);
  if (status !== 0)
    throw new Refusal(
      `Git: ${
        stderr
          .toString()
          .replace(/^fatal: /, '')
          .split('\n')[0]
      }`,
    );
  return stdout;
}

/** For a range, Git names the newer end first, and last the one that it starts from, with a "^". */
function commitsOf(revision: string, top: string): [old: string, now?: string] {
  if (revision.startsWith('-')) throw new Refusal(`${revision} is not a revision.`);
  // Before the first commit, every file is new.
  if (revision === 'HEAD' && git(top, ['rev-parse', '--revs-only', 'HEAD']).length === 0)
    return [git(top, ['hash-object', '-t', 'tree', '--stdin'], '').toString().trimEnd()];
  const commits = git(top, ['rev-parse', revision, '--'])
    .toString()
    .split('\n')
    .filter((line) => /^\^?[\da-f]+$/.test(line));
  // A tree such as HEAD:other would stand in for the whole repository, and bring in any folder.
  const wanted = commits.map((id) => `${id.replace('^', '')}^{commit}\n`).join('');
  const kinds = git(top, ['cat-file', '--batch-check=%(objecttype)'], wanted).toString();
  if (!/^(?:commit\n)+$/.test(kinds))
    throw new Refusal(`${revision} is not a commit, or a range of commits.`);
  const [first = '', last = ''] = [commits[0], commits.at(-1)];
  if (commits.length === 1) return [first];
  if (!last.startsWith('^')) throw new Refusal(`${revision} has no commit to start from.`);
  return [last.slice(1), first];
}

/** The checkouts of CI services hold one commit, unless told otherwise. */
function withAdviceIfShallow<Result>(top: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!git(top, ['rev-parse', '--is-shallow-repository']).includes('true')) throw error;
    throw new Refusal(
      `${(error as Error).message.replace(/\.?$/, '.')} This is a shallow clone, which lacks older commits. Run "git fetch --unshallow", or in GitHub Actions check out with "fetch-depth: 0".`,
    );
  }
}

function readBlobs(top: string, commit: string, names: readonly string[]): Map<string, Uint8Array> {
  const entries = git(top, ['ls-tree', '-r', '-z', commit]).toString().split('\0');
  const wanted = new Set(names);
  const ids = entries.flatMap((entry) => {
    const [, id = '', name = ''] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    return wanted.has(name) ? { id, name } : [];
  });
  // Each answer is a line "ID blob SIZE", the content, and a line end.
  const output = git(top, ['cat-file', '--batch'], ids.map(({ id }) => `${id}\n`).join(''));
  let position = 0;
  return new Map(
    ids.map(({ name }) => {
      const start = output.indexOf('\n', position) + 1;
      const size = Number(output.toString('latin1', position, start).split(' ')[2]);
      if (Number.isNaN(size)) throw new Refusal(`Git does not have ${name} of ${commit}.`);
      position = start + size + 1;
      return [name, output.subarray(start, start + size)];
    }),
  );
}

export function existingFolderAround(path: string): string {
  return (
    foldersUpFrom(path).find((each) => existsSync(each) && statSync(each).isDirectory()) ?? path
  );
}
