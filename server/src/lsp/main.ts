import { isMainThread, workerData } from 'node:worker_threads';
import { serveAsIndexWorker } from './index-worker';
import { serveAsPreviewWorker } from './preview-thread';
import { startServer } from './server';

if (isMainThread) startServer();
else if (workerData) serveAsPreviewWorker();
else serveAsIndexWorker();
