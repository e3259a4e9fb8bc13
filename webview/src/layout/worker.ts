import Elk, { type ELK } from 'elkjs/lib/elk-api';
import { layoutWorkerScript } from '../host';

let started: Promise<ELK> | undefined;

/** A webview may only start a worker from a blob, as may a page on disk. */
export function layoutEngine(): Promise<ELK> {
  return (started ??= (async () => {
    const url = URL.createObjectURL(await layoutWorkerScript());
    return new Elk({ algorithms: ['layered'], workerFactory: () => new Worker(url) });
  })());
}
