import { setFlagsFromString } from 'node:v8';
import { isMainThread, workerData } from 'node:worker_threads';
import { runProgram } from './program';
import { makePages, type PageWork } from '../node/site';
import { serveAsHelper } from '../node/threads';

// A command ends before most optimising has won back its time in the compiler: this saves a fifth.
if (isMainThread && process.argv[2] !== 'lsp') {
  // The second flag is for the SQL parser, which is WebAssembly.
  setFlagsFromString('--no-turbo-inlining --wasm-tiering-budget=200000000');
  // Later versions have no such flag, and would complain.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=500000');
}

if (isMainThread) void runProgram();
else if ('task' in workerData) serveAsHelper();
else makePages(workerData as PageWork);
