import { isMainThread, workerData } from 'node:worker_threads';
import { serveAsIndexWorker } from './indexer';
import { serveAsPreviewWorker } from './preview-thread';
import { startServer } from './server';

if (isMainThread) startServer();
else if (workerData) serveAsPreviewWorker();
else serveAsIndexWorker();
