// Writes a site into a folder, and replaces or removes only what an earlier run wrote there.
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { SiteFile } from '../protocol/site';
import { groupBy } from '../text/collections';
import { Refusal } from '../text/refusal';
import { listed } from '../text/wording';
import { trouble } from './notices';
import { progress } from './progress';
import { writeWhole } from './write';

/** In the format of `sha256sum`. */
const RECORD = '.etl-lens-site.sha256';
const ENTRY = /^([\da-f]{64}) {2}((?:jobs\/|data\/|assets\/)?\w[\w.-]*)(?=\r?$)/gm;

/** `files` has one for each of the paths, in any order. */
export async function writeSite(
  paths: readonly string[],
  files: AsyncIterable<SiteFile>,
  folder: string,
): Promise<void> {
  const at = (path: string): string => join(folder, path);
  const statsAt = (path: string): Stats | undefined =>
    lstatSync(at(path), { throwIfNoEntry: false });
  let hasBegun = false;
  try {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile())
      throw new Refusal(`${folder} is a file, where a folder is needed.`);
    const folders = [...new Set(['jobs', 'data', 'assets', ...paths.map(dirname)])].filter(
      (path) => path !== '.',
    );
    const record = statsAt(RECORD);
    const entries = groupBy(
      (record?.isFile() ? readFileSync(at(RECORD), 'utf8') : '').matchAll(ENTRY),
      ([, , path = '']) => path,
    );
    const isOurs = (path: string): boolean =>
      !!statsAt(path)?.isFile() &&
      !!entries.get(path)?.some(([, hash]) => hash === hashOf(readFileSync(at(path))));
    refuseIfAny(
      [
        ...folders.filter((path) => statsAt(path)?.isDirectory() === false),
        ...(record?.isFile() === false ? [RECORD] : []),
      ],
      folder,
    );
    refuseIfAny(
      paths.filter((path) => statsAt(path) && !isOurs(path)),
      folder,
    );

    for (const path of folders) mkdirSync(at(path), { recursive: true });
    hasBegun = true;
    const written = new Map<string, string>();
    for await (const { path, content } of files) {
      progress.show?.('Writing', written.size, paths.length);
      const bytes = content();
      const entry = `${hashOf(bytes)}  ${path}\n`;
      // Noted first, so that a run that is cut short does not block the next one.
      // Such a run may have left half a line.
      appendFileSync(at(RECORD), written.size === 0 ? `\n${entry}` : entry);
      writeWhole(at(path), bytes, { isDerived: true });
      entries.delete(path);
      written.set(path, entry);
    }
    progress.show?.('Writing', paths.length, paths.length);
    for (const path of entries.keys()) if (isOurs(path)) rmSync(at(path));
    writeWhole(at(RECORD), paths.map((path) => written.get(path)).join(''));
  } catch (error) {
    const { syscall, path = folder, message } = error as NodeJS.ErrnoException;
    if (!syscall && !(hasBegun && error instanceof Refusal)) throw error;
    const cause = syscall ? trouble(path, error).message : message;
    throw new Refusal(hasBegun ? `${cause}. The report is incomplete.` : cause, { cause: error });
  }
}

function refuseIfAny(foreign: readonly string[], folder: string): void {
  if (foreign.length === 0) return;
  throw new Refusal(
    `${folder} holds ${listed(foreign)}, which ETL Lens did not write or which changed since. Nothing was written. Choose another folder, or move ${foreign.length > 1 ? 'them' : 'it'} away.`,
  );
}

function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
