// The one way to write a file.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../text/refusal';
import { describeError } from './notices';

export interface WriteOptions {
  /** For a new file. One that is replaced keeps its own. */
  readonly mode?: number;
  /** It can be made again, so it is not worth waiting for the disk. */
  readonly isDerived?: boolean;
}

/** Afterwards the file is either whole and new, or as it was. Throws a Refusal with the cause. */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  { mode, isDerived }: WriteOptions = {},
): void {
  let temporary: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced, and has nothing to lose.
    if (old && !old.isFile()) return writeFileSync(path, content);
    if (old) accessSync(path, constants.W_OK);
    const target = old ? realpathSync(path) : path;
    temporary = join(dirname(target), `.etl-lens-${randomUUID()}.tmp`);
    // Unlike a single write, this goes on after a short one, and so meets the error behind it.
    writeFileSync(temporary, content, { flag: 'wx', flush: !isDerived, mode: old?.mode ?? mode });
    if (old) chmodSync(temporary, old.mode);
    if (old && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new Refusal(`${path}: not written: ${describeError(error)}`, { cause: error });
  }
}
