import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { runProgram } from './program';
import { serveAsHelper } from '../node/threads';

// A command ends before inlining has won back its time in the compiler: this saves a sixth.
if (isMainThread && process.argv[2] !== 'lsp') setFlagsFromString('--no-turbo-inlining');

if (isMainThread) void runProgram();
else serveAsHelper();
