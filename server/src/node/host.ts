import { existsSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { isIndexedName } from '../formats';
import { MAX_FILE_BYTES, TOO_LARGE } from '../text/limits';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import type { Host } from '../workspace/files/host';

/** Helper threads inherit it. */
const FENCE = 'etl-lens folders';

/** From now on, nothing outside these folders is read. They must be real paths. */
export function fenceIn(folders: readonly string[]): void {
  setEnvironmentData(FENCE, folders);
}

export function fence(): readonly string[] | undefined {
  return getEnvironmentData(FENCE) as string[] | undefined;
}

/** Returns the path, or throws a Refusal if it, or a link on the way to it, leads beyond the fence. */
export function allowed(path: string): string {
  const folders = fence();
  if (!folders) return path;
  // The system follows a link before a ".." that comes after it, which `resolve` does not.
  const reals = [path, resolve(path)].map((each) => realpathSync.native(existingPartOf(each)));
  if (reals.every((real) => folders.some((folder) => isInside(folder, real)))) return path;
  throw new Refusal(`${path} is outside the folders that may be read: ${folders.join(', ')}.`);
}

function existingPartOf(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : existingPartOf(dirname(path));
}

/** For a file that the user names, which may be a pipe such as /dev/stdin. Throws with the reason. */
export function readJobFile(path: string): Uint8Array {
  const stats = statSync(allowed(path));
  if (stats.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  // Nobody writes to a pipe that lies among the jobs, so reading it would never end.
  if (!stats.isFile() && !stats.isDirectory() && isIndexedName(basename(path)))
    throw new Error('it is a pipe or a device, where a file is needed');
  return readFileSync(path);
}

export const nodeHost: Host = {
  ...hostGuardedBy(allowed),
  unfenced: () => fence() && hostGuardedBy((path) => path),
};

function hostGuardedBy(guard: (path: string) => string): Host {
  const statsOf = (path: string): Stats | undefined => {
    try {
      return statSync(guard(path), { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  };
  return {
    entriesOf: (folder) =>
      readdirSync(guard(folder), { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        isLink: entry.isSymbolicLink(),
        isFolder: entry.isSymbolicLink()
          ? !!statsOf(join(folder, entry.name))?.isDirectory()
          : entry.isDirectory(),
      })),
    readFile(path) {
      const stats = statsOf(path);
      try {
        return stats?.isFile() && stats.size > 0 && stats.size <= MAX_FILE_BYTES
          ? readFileSync(path)
          : undefined;
      } catch {
        return undefined;
      }
    },
    stampOf(path) {
      const stats = statsOf(path);
      return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
    },
    realPath: (path) => realpathSync.native(path),
    homeFolder: (variable) => (variable && process.env[variable]) || homedir(),
  };
}
