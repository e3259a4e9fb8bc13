// Reads files for the index. It takes and gives plain data, so it can run on any thread.
import { formatByExtension, isScriptName } from '../../formats';
import type { Summary } from '../../model/summary';
import type { Host } from '../files/host';
import { scanFolder, type ScanOptions } from '../files/scan';
import type { Workspace } from '../files/workspace';
import { summaryOfScript } from './scripts';
import { fullSummariesOf } from './summary';

export interface IndexRequest extends ScanOptions {
  readonly root: string;
  /** The stamps of the files that the index has, which are read again only if they differ. */
  readonly known: ReadonlyMap<string, string>;
}

export interface IndexUpdate {
  readonly files: readonly IndexedFile[];
  /** How many of the changed files are read so far. */
  readonly done: number;
  readonly total: number;
  /** Set on the last update. */
  readonly end?: { readonly removed: readonly string[]; readonly isComplete: boolean };
}

export interface IndexedFile {
  readonly path: string;
  readonly stamp: string;
  readonly summaries: readonly Summary[];
}

/** Small enough that taking one in does not hold up a request. */
const BATCH_SIZE = 20;

export function* indexFolder(
  files: Workspace,
  request: IndexRequest,
  read: (path: string) => readonly Summary[],
): Generator<IndexUpdate> {
  const { host } = files;
  const { paths: all, isComplete } = scanFolder(host, request.root, request);
  const paths = all.filter((path) => !files.isExcluded(path));
  const changed = paths
    .map((path) => ({ path, stamp: stampOf(host, path) }))
    .filter(({ path, stamp }) => request.known.get(path) !== stamp);
  const total = changed.length;
  for (let done = 0; done < total;) {
    const batch = changed.slice(done, (done += BATCH_SIZE));
    const indexed = batch.map((file) => ({ ...file, summaries: read(file.path) }));
    yield { files: indexed, done: Math.min(done, total), total };
  }
  const present = new Set(paths);
  const removed = [...request.known.keys()].filter((path) => !present.has(path));
  yield { files: [], done: total, total, end: { removed, isComplete } };
}

export function summariesAt(path: string, files: Workspace): Summary[] {
  if (isScriptName(path)) {
    const bytes = files.host.readFile(path);
    return bytes ? [summaryOfScript(path, bytes, true)] : [];
  }
  const document =
    formatByExtension(path) || /\.xml$/i.test(path) ? files.document(path) : undefined;
  const jobs = document ? fullSummariesOf(document, files) : [];
  const shared = jobs.length > 0 ? undefined : files.readShared(path);
  return shared ? [shared.summary] : jobs;
}

function stampOf(host: Host, path: string): string {
  const companion = formatByExtension(path)?.layout.companionOf?.(path);
  return host.stampOf(path) + (companion ? ` ${host.stampOf(companion)}` : '');
}
