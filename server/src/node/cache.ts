// Keeps a file's result between runs. A result holds true values, so it is encrypted with a key that is
// made from the file's bytes and stored nowhere: only who has that very file can read it.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Read, RecordingWorkspace } from '../workspace/files/recording';
import { type Entries, readPack, writePack } from './cache-folder';

const CIPHER = 'aes-256-gcm';
const [NONCE_LENGTH, TAG_LENGTH] = [12, 16];

export class ResultCache {
  /** What this run worked out. */
  readonly fresh: Entries = new Map();
  private readonly stored: Entries;
  private readonly used = new Set<string>();

  /** Without a pack, nothing is kept. */
  constructor(
    private readonly pack: string | undefined,
    private readonly files: RecordingWorkspace,
  ) {
    this.stored = pack ? readPack(pack) : new Map<string, Uint8Array>();
  }

  /** A guess for the files that are still to come. One miss at the start says little. */
  get missRate(): number {
    return this.stored.size === 0 ? 1 : this.fresh.size / (this.used.size + 20);
  }

  /** `compute` must give plain data, and depend only on the bytes, the variant and what it asks of the files. */
  resultFor<Result>(
    path: string,
    variant: string,
    bytes: Uint8Array,
    compute: () => Result,
  ): Result {
    if (!this.pack) return compute();
    const key = createHash('sha256')
      .update(`${this.pack}\0${path}\0${variant}\0`)
      .update(bytes)
      .digest();
    this.used.add(path);
    const known = opened<[Result, Read[]]>(this.stored.get(path), key);
    if (known && this.files.stillHold(known[1])) return known[0];
    const recorded = this.files.record(compute);
    this.fresh.set(path, sealed(recorded, key));
    return recorded[0];
  }

  /** `more` comes from other threads. */
  save(more: readonly Entries[] = []): void {
    const fresh = [this.fresh, ...more].flatMap((entries) => [...entries]);
    if (!this.pack || fresh.length === 0) return;
    const kept = [...this.stored].filter(([path]) => this.used.has(path) || existsSync(path));
    writePack(this.pack, new Map([...kept, ...fresh]));
  }
}

function sealed(value: unknown, key: Buffer): Uint8Array {
  const nonce = randomBytes(NONCE_LENGTH);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([
    nonce,
    cipher.update(serialize(value)),
    cipher.final(),
    cipher.getAuthTag(),
  ]);
}

/** Nothing if the file has changed, or the entry is damaged. */
function opened<Value>(entry: Uint8Array | undefined, key: Buffer): Value | undefined {
  if (!entry) return undefined;
  try {
    const decipher = createDecipheriv(CIPHER, key, entry.subarray(0, NONCE_LENGTH), {
      authTagLength: TAG_LENGTH,
    });
    decipher.setAuthTag(entry.subarray(-TAG_LENGTH));
    const plain = decipher.update(entry.subarray(NONCE_LENGTH, -TAG_LENGTH));
    decipher.final();
    return deserialize(plain) as Value;
  } catch {
    return undefined;
  }
}
