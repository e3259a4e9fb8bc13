// Keeps the index in step with the disk. Files are read on another thread, so no request waits for them.
import { basename, dirname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { isIndexedName, isRootMarker, isSupportName } from '../formats';
import { nodeHost } from '../node/host';
import { isInside, segmentsOf } from '../text/paths';
import { CONFIG_NAME } from '../workspace/files/config';
import { INFERRED_ROOT_LIMIT, projectRootOf } from '../workspace/files/roots';
import { SKIPPED_FOLDERS } from '../workspace/files/scan';
import type { Root } from '../workspace/index/file-index';
import type { IndexRequest, IndexUpdate } from '../workspace/index/indexing';
import type { Project } from '../workspace/queries/project';

export interface Folder extends Omit<Root, 'isIndexed'> {
  readonly exclude?: readonly string[];
}

interface Watched {
  folder: Folder;
  /** It is the project of a file that lies outside the editor's folders. */
  readonly isInferred: boolean;
  readonly stamps: Map<string, string>;
  isIndexed: boolean;
  hasScanned: boolean;
  isStale: boolean;
}

/** A switch of branches changes many files, which then share one scan. */
const QUIET_MS = 100;
const FILES_WORTH_PROGRESS = 40;
const FILES_WORTH_WAITING = 150;
const NAME_TESTS = [
  isIndexedName,
  isSupportName,
  isRootMarker,
  (name: string) => name === CONFIG_NAME || name === '.gitignore',
];

export class Indexer {
  private readonly watched = new Map<string, Watched>();
  private readonly listeners: (() => void)[] = [];
  private running: Promise<void> | undefined;
  private worker: Worker | undefined;
  /** Until the editor's folders are known, no file can be said to lie outside them. */
  private readonly configured = deferred();
  private isConfigured = false;
  private longScan = deferred();

  constructor(
    private readonly connection: Connection,
    private readonly project: Project,
  ) {}

  onDidIndex(listener: () => void): void {
    this.listeners.push(listener);
  }

  async settled(): Promise<void> {
    await this.configured.promise;
    while (this.running) await this.running;
  }

  /** Until then, a value may be a secret because of a file that is not read yet. */
  get hasScannedAll(): boolean {
    return this.isConfigured && [...this.watched.values()].every(({ hasScanned }) => hasScanned);
  }

  /** Waits for the first scan of a small project. That of a large one would take too long. */
  async settledIfQuick(): Promise<void> {
    await this.configured.promise;
    if (!this.hasScannedAll) await Promise.race([this.settled(), this.longScan.promise]);
  }

  setFolders(folders: readonly Folder[]): void {
    for (const [path, { isInferred, stamps }] of this.watched) {
      const isCovered = folders.some((folder) => isInside(folder.path, path));
      if (isInferred ? !isCovered : folders.some((folder) => folder.path === path)) continue;
      this.watched.delete(path);
      this.remove(stamps.keys());
    }
    for (const folder of folders) this.watch(folder, false);
    this.publishRoots();
    this.start(0);
    this.isConfigured = true;
    this.configured.resolve();
  }

  /** A file that lies outside all folders brings its own project along. */
  async include(path: string, settings: () => Promise<Omit<Folder, 'path'>>): Promise<void> {
    await this.configured.promise;
    const root = this.project.rootOf(path) ?? projectRootOf(dirname(path), this.project.files);
    if (this.watched.get(root)?.isInferred === false) return;
    const apply = (folder: Folder): void => {
      this.watch(folder, true);
      this.publishRoots();
      this.start(0);
    };
    // A request that is waiting for the index must not slip through while the settings are fetched.
    if (!this.watched.has(root)) apply({ path: root });
    apply({ ...(await settings()), path: root });
  }

  /** Returns whether a change to that path can matter. */
  noteChange(path: string): boolean {
    const name = basename(path);
    if (segmentsOf(path).some((segment) => SKIPPED_FOLDERS.includes(segment))) return false;
    const holding = [...this.watched.values()].filter(({ folder }) => isInside(folder.path, path));
    const isKnownFolder = (): boolean =>
      holding.some(({ stamps }) => [...stamps.keys()].some((known) => known.startsWith(path)));
    const isNewFolder = (): boolean =>
      !!nodeHost.stampOf(path) && this.project.files.list(path).length > 0;
    if (!NAME_TESTS.some((test) => test(name)) && !isKnownFolder() && !isNewFolder()) return false;
    for (const each of holding) each.isStale = true;
    this.start(QUIET_MS);
    return true;
  }

  /** No editor watches these for us. */
  refreshInferred(): void {
    for (const each of this.watched.values()) each.isStale ||= each.isInferred;
    this.start(QUIET_MS);
  }

  private watch(folder: Folder, isInferred: boolean): void {
    const known = this.watched.get(folder.path) ?? {
      stamps: new Map<string, string>(),
      isIndexed: false,
      hasScanned: false,
    };
    this.watched.set(folder.path, { ...known, folder, isInferred, isStale: true });
  }

  private publishRoots(): void {
    this.project.roots = [...this.watched.values()].map(({ folder, isIndexed }) => ({
      ...folder,
      isIndexed,
    }));
  }

  private start(delay: number): void {
    const stale = (): Watched | undefined =>
      [...this.watched.values()].find(({ isStale }) => isStale);
    if (this.running || !stale()) return;
    const run = async (): Promise<void> => {
      await new Promise((resolve) => setTimeout(resolve, delay));
      for (let next = stale(); next; next = stale()) {
        next.isStale = false;
        await this.scan(next).catch((error: unknown) =>
          this.connection.window.showErrorMessage(
            `ETL Lens could not index ${next.folder.path}: ${String(error)}`,
          ),
        );
      }
      this.running = undefined;
      this.longScan = deferred();
      this.publishRoots();
      for (const listener of this.listeners) listener();
    };
    this.running = run();
  }

  private scan(watched: Watched): Promise<void> {
    const { folder, stamps, isInferred } = watched;
    const worker = (this.worker ??= new Worker(__filename, { argv: process.argv.slice(2) }));
    let progress: Promise<WorkDoneProgressServerReporter> | undefined;
    const { promise, resolve, reject } = deferred();
    const arrived: IndexUpdate['files'][] = [];
    const receive = ({ files, done, total, end }: IndexUpdate): void => {
      // The folder may have left the editor meanwhile.
      const current = this.watched.get(folder.path);
      // All that is derived from the index is made anew after a change, so it changes once.
      arrived.push(files);
      if (end && current?.stamps === stamps) {
        for (const { path, stamp, summaries } of arrived.flat()) {
          stamps.set(path, stamp);
          this.project.setSaved(path, summaries);
        }
        for (const path of end.removed) stamps.delete(path);
        this.remove(end.removed);
        Object.assign(current, { isIndexed: end.isComplete, hasScanned: true });
      }
      if (total > FILES_WORTH_WAITING) this.longScan.resolve();
      if (total >= FILES_WORTH_PROGRESS) progress ??= this.beginProgress();
      void progress?.then((bar) =>
        bar.report(Math.round((100 * done) / total), `${done} of ${total} files`),
      );
      if (end) resolve();
    };
    const fail = (error: Error): void => {
      this.worker = undefined;
      reject(error);
    };
    worker.on('message', receive).on('error', fail);
    const limit = isInferred ? INFERRED_ROOT_LIMIT : undefined;
    worker.postMessage({
      root: folder.path,
      exclude: folder.exclude,
      limit,
      known: stamps,
    } satisfies IndexRequest);
    return promise.finally(() => {
      worker.off('message', receive).off('error', fail);
      void progress?.then((bar) => bar.done());
    });
  }

  private async beginProgress(): Promise<WorkDoneProgressServerReporter> {
    const bar = await this.connection.window.createWorkDoneProgress();
    bar.begin('Indexing ETL jobs', 0);
    return bar;
  }

  /** Folders can lie within each other, so a file stays while any of them has it. */
  private remove(paths: Iterable<string>): void {
    const watched = [...this.watched.values()];
    for (const path of paths)
      if (!watched.some(({ stamps }) => stamps.has(path))) this.project.setSaved(path, undefined);
  }
}

function deferred(): {
  promise: Promise<void>;
  resolve: () => void;
  reject: (error: Error) => void;
} {
  let settle!: Omit<ReturnType<typeof deferred>, 'promise'>;
  const promise = new Promise<void>((resolve, reject) => (settle = { resolve, reject }));
  return { promise, ...settle };
}
