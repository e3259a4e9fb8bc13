import { parentPort } from 'node:worker_threads';
import { ResultCache } from '../node/cache';
import { packFor, usualCacheFolder } from '../node/cache-folder';
import { nodeHost } from '../node/host';
import { RecordingWorkspace } from '../workspace/files/recording';
import { indexFolder, type IndexRequest, summariesAt } from '../workspace/index/indexing';

export function serveAsIndexWorker(): void {
  parentPort?.on('message', (request: IndexRequest) => {
    const files = new RecordingWorkspace(nodeHost);
    // A later scan reads a file or two, for which it is not worth writing the pack again.
    const isKept = request.known.size === 0 && !process.argv.includes('--no-cache');
    const cache = new ResultCache(
      isKept ? packFor(usualCacheFolder(), ['editor', request.root]) : undefined,
      files,
    );
    const read = (path: string): ReturnType<typeof summariesAt> =>
      cache.resultFor(path, '', nodeHost.readFile(path) ?? new Uint8Array(), () =>
        summariesAt(path, files),
      );
    for (const update of indexFolder(files, request, read)) {
      if (update.end) cache.save();
      parentPort?.postMessage(update);
    }
  });
}
