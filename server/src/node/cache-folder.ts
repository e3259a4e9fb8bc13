// The cache on disk: a few packs, each replaced as a whole. Whatever goes wrong with one is a miss.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import { digestOf } from '../text/digest';
import { writeWhole } from './write';

/** A digest of the sources and libraries, which the bundler puts in. */
declare const BUILD: string;

/** Sealed results, by the path of the file that each is about. */
export type Entries = Map<string, Uint8Array>;

/** The command line and the editor set this. The library writes nothing unasked. */
export const cache: { folder?: string } = {};

const MAX_BYTES = 256 * 1024 * 1024;
const MAX_PACKS = 200;
const PACK_NAME = /^etl-lens-[\da-f]{16}\.pack$/;

export function usualCacheFolder(): string {
  return resolve(process.env.ETL_LENS_CACHE || envPaths('etl-lens', { suffix: '' }).cache);
}

/** The path of the pack for one kind of result. `terms` is all that those results share. */
export function packFor(folder: string, terms: unknown): string {
  const name = digestOf(JSON.stringify([BUILD, process.version, terms]));
  return join(folder, `etl-lens-${name}.pack`);
}

export function readPack(pack: string): Entries {
  try {
    const entries = new Map(deserialize(readFileSync(pack)) as Entries);
    utimesSync(pack, new Date(), new Date());
    return entries;
  } catch {
    return new Map();
  }
}

/** Of two runs at once, the later one wins, and the other's results are worked out again. */
export function writePack(pack: string, entries: Entries): void {
  const folder = join(pack, '..');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeWhole(pack, serialize(entries), { mode: 0o600, isDerived: true });
    dropOldPacks(folder);
  } catch {
    // The results have been given already.
  }
}

function dropOldPacks(folder: string): void {
  const packs = readdirSync(folder)
    .filter((name) => PACK_NAME.test(name))
    .map((name) => ({ path: join(folder, name), ...statSync(join(folder, name)) }))
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  let total = 0;
  for (const [index, { path, size }] of packs.entries())
    if ((total += size) > MAX_BYTES || index >= MAX_PACKS) rmSync(path, { force: true });
}
