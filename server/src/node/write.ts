// The one way to write a file.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digestOf } from '../text/digest';
import { Refusal } from '../text/refusal';
import { describeError } from './notices';

export interface WriteOptions {
  /** What the file held when it was read, or `null` if there was none. It must still be so. */
  readonly replacing?: string | Uint8Array | null;
  /** For a new file. One that is replaced keeps its own. */
  readonly mode?: number;
  /** It can be made again, so it is not worth waiting for the disk. */
  readonly isDerived?: boolean;
}

const PATIENCE_MS = 2000;

/** Afterwards the file is either whole and new, or as it was. Throws a Refusal with the cause. */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  { replacing, mode, isDerived }: WriteOptions = {},
): void {
  let temporary: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced, and has nothing to lose.
    if (old && !old.isFile()) return writeFileSync(path, content);
    if (old) accessSync(path, constants.W_OK);
    const target = old ? realpathSync.native(path) : path;
    // As in Git, the new file is also the lock: only one writer at a time can have that name.
    const name = replacing === undefined ? randomUUID() : digestOf(basename(target));
    const next = join(dirname(target), `.etl-lens-${name}.tmp`);
    const descriptor = patiently(
      () => openSync(next, 'wx', old?.mode ?? mode),
      /^EEXIST$/,
      `another command is writing it. If none is, delete ${next}`,
    );
    temporary = next;
    try {
      // Unlike a single write, this goes on after a short one, and so meets the error behind it.
      writeFileSync(descriptor, content);
      if (!isDerived) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (old) chmodSync(next, old.mode);
    if (old && process.getuid?.() === 0) chownSync(next, old.uid, old.gid);
    // Windows does not replace a file that is held open, as a virus scanner does for a moment.
    patiently(
      () => {
        if (replacing !== undefined) refuseIfChanged(target, replacing);
        renameSync(next, target);
      },
      process.platform === 'win32' ? /^E(?:PERM|ACCES|BUSY)$/ : /^EBUSY$/,
      'another program holds it open',
    );
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new Refusal(`${path}: not written: ${describeError(error)}`, { cause: error });
  }
}

/** For `replacing`. */
export function bytesOnDisk(path: string): Buffer | null {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path) : null;
}

function refuseIfChanged(path: string, expected: string | Uint8Array | null): void {
  const now = bytesOnDisk(path);
  if (expected === null ? now : !now?.equals(Buffer.from(expected)))
    throw new Error('it has changed since it was read. Try again');
}

/** Tries again for a while if the work fails with one of these codes. */
function patiently<Result>(work: () => Result, codes: RegExp, reason: string): Result {
  for (const start = Date.now(); ;) {
    try {
      return work();
    } catch (error) {
      if (!codes.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      if (Date.now() - start > PATIENCE_MS) throw new Error(reason, { cause: error });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
