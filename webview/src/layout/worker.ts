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

/** The first layout compiles most of ELK, which can be done while the graph is on its way. */
export async function warmUp(): Promise<void> {
  const children = ['a', 'b'].map((id) => ({ id, width: 1, height: 1 }));
  const edges = [{ id: 'e', sources: ['a'], targets: ['b'] }];
  await (await layoutEngine()).layout({ id: 'root', children, edges });
}
