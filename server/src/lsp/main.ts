import { isMainThread } from 'node:worker_threads';
import { serveAsIndexWorker } from './indexer';
import { startServer } from './server';

if (isMainThread) startServer();
else serveAsIndexWorker();
