import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Host } from '../workspace/host';

/** Far above any real shared file. It keeps a job from making us load a disk image. */
const MAX_FILE_BYTES = 20_000_000;

export const nodeHost: Host = {
  listFolder(path) {
    try {
      return readdirSync(path);
    } catch {
      return [];
    }
  },
  readFile(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      const isReadable = stats?.isFile() && stats.size > 0 && stats.size <= MAX_FILE_BYTES;
      return isReadable ? readFileSync(path) : undefined;
    } catch {
      return undefined;
    }
  },
  homeFolder: (variable) => process.env[variable] || homedir(),
};
