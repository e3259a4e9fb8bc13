import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { isIndexedName } from '../formats';
import { MAX_FILE_BYTES, TOO_LARGE } from '../text/limits';
import type { Host } from '../workspace/files/host';

/** For a file that the user names, which may be a pipe such as /dev/stdin. Throws with the reason. */
export function readJobFile(path: string): Uint8Array {
  const stats = statSync(path);
  if (stats.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  // Nobody writes to a pipe that lies among the jobs, so reading it would never end.
  if (!stats.isFile() && !stats.isDirectory() && isIndexedName(basename(path)))
    throw new Error('it is a pipe or a device, where a file is needed');
  return readFileSync(path);
}

export const nodeHost: Host = {
  entriesOf: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({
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

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
