import { isMainThread } from 'node:worker_threads';
import { runProgram } from './program';
import { serveAsHelper } from '../node/threads';

if (isMainThread) void runProgram();
else serveAsHelper();
