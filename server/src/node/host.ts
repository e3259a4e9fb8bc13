import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Host } from '../workspace/host';

/** Far above any real job. It keeps a job that names a disk image from making us load it. */
const MAX_FILE_BYTES = 20_000_000;

export const nodeHost: Host = {
  entriesOf: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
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
