// What Git knows of a merge that is under way: whose the sides are, and what a new file came from.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { PLAIN_NAMES } from '../features/merge/conflicts';
import { jobOfCompanion } from '../formats';
import type { SideName, SideNames } from '../protocol/merge';
import { companionPathOf } from './diff';
import { versionFinder, type VersionedFile } from './file-pairs';
import { existingFolderAround, spawnGit } from './git';

interface Incoming {
  readonly commit: string;
  /** What the two sides are compared with. */
  readonly base: () => string;
  readonly titles: readonly [ours: string, theirs: string];
}

/** Empty if Git has no answer. */
function ask(folder: string, ...command: string[]): string {
  const { status, stdout } = spawnGit(existingFolderAround(folder), command);
  return status === 0 ? stdout.toString().trim() : '';
}

function incomingAt(folder: string): Incoming | undefined {
  const store = ask(folder, 'rev-parse', '--absolute-git-dir');
  if (!store) return undefined;
  const read = (name: string): string =>
    existsSync(join(store, name)) ? readFileSync(join(store, name), 'utf8').trim() : '';
  const branchAt = (commit: string): string =>
    ask(
      folder,
      'for-each-ref',
      '--count=1',
      '--format=%(refname:short)',
      '--points-at',
      commit,
      'refs/heads',
      'refs/remotes',
    ) || commit.slice(0, 7);
  const current = (): string => ask(folder, 'symbolic-ref', '--short', 'HEAD') || 'HEAD';

  // While a driver runs, Git has not written MERGE_HEAD or REBASE_HEAD yet.
  const [variable = '', given] =
    Object.entries(process.env).find(([name]) => /^GITHEAD_[\da-f]+$/.test(name)) ?? [];
  const merged = read('MERGE_HEAD').split('\n')[0] || variable.slice('GITHEAD_'.length);
  if (merged)
    return {
      commit: merged,
      base: () => ask(folder, 'merge-base', 'HEAD', merged),
      titles: [current(), given && !/^[\da-f]{40}/.test(given) ? given : branchAt(merged)],
    };
  const rebase = ['rebase-merge', 'rebase-apply'].find((each) => read(`${each}/onto`));
  const replayed =
    rebase &&
    (/([\da-f]{7,}).*$/.exec(
      read(`${rebase}/done`).split('\n').at(-1)?.replace(/^\S+/, '') ?? '',
    )?.[1] ??
      read('REBASE_HEAD'));
  if (rebase && replayed)
    return {
      commit: replayed,
      base: () => `${replayed}^`,
      titles: [
        branchAt(read(`${rebase}/onto`)),
        read(`${rebase}/head-name`).replace('refs/heads/', ''),
      ],
    };
  const [picked, reverted] = [read('CHERRY_PICK_HEAD'), read('REVERT_HEAD')];
  if (picked)
    return { commit: picked, base: () => `${picked}^`, titles: [current(), branchAt(picked)] };
  return reverted
    ? { commit: reverted, base: () => reverted, titles: [current(), 'the revert'] }
    : undefined;
}

export function sideNamesOf(path: string): SideNames {
  const folder = dirname(resolve(path));
  const incoming = incomingAt(folder);
  if (!incoming) return PLAIN_NAMES;
  const nameOf = (title: string, tip: string): SideName => {
    const last = (...paths: string[]): string =>
      ask(folder, 'log', '-1', '--format=%h%n%an%n%s', tip, '--', ...paths);
    const [commit, author, subject] = (last(resolve(path)) || last()).split('\n');
    return { title, commit, author, subject };
  };
  const [own, other] = incoming.titles;
  return {
    ours: nameOf(own, 'HEAD'),
    theirs: nameOf(own === other ? incoming.commit.slice(0, 7) : other, incoming.commit),
  };
}

/** For a job that both sides saved as its next version, or for its companion: the version before. */
export function earlierVersionOf(path: string): { name: string; content: Uint8Array } | undefined {
  const job = jobOfCompanion(path) ?? path;
  const folder = dirname(path);
  const base = companionPathOf(job) && existsSync(folder) && incomingAt(folder)?.base();
  if (!base) return undefined;
  const candidates = ask(folder, 'ls-tree', '-z', '--name-only', base, '.')
    .split('\0')
    .filter((name) => companionPathOf(name))
    .map((name): VersionedFile => ({ file: name, path: join(folder, name), content: '' }));
  const [earlier] = versionFinder(candidates)({ file: basename(job), path: job, content: '' });
  const name = earlier && (job === path ? earlier.file : companionPathOf(earlier.file));
  const { status, stdout } = name
    ? spawnGit(folder, ['cat-file', 'blob', `${base}:./${name}`])
    : {};
  return name && status === 0 && stdout ? { name, content: stdout } : undefined;
}

/** Git makes the markers longer when it first merges two common ancestors with each other. */
export function isInnerMerge(path: string, markerSize = 7): boolean {
  if (markerSize <= 7) return false;
  const folder = dirname(resolve(path));
  const setting = ask(folder, 'check-attr', 'conflict-marker-size', '--', resolve(path));
  return !!setting && markerSize > Number(/(\d+)$/.exec(setting)?.[1] ?? 7);
}

/** Differs for each merge, also of the same versions. */
export function stampOfMerge(folder: string): string {
  const store = ask(folder, 'rev-parse', '--absolute-git-dir');
  const times = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'].map(
    (name) => statSync(join(store, name), { throwIfNoEntry: false })?.mtimeMs,
  );
  return String([ask(folder, 'rev-parse', 'HEAD'), ...times]);
}
