import Elk, { type ELK } from 'elkjs/lib/elk-api';

let started: Promise<ELK> | undefined;

/** A webview may only start a worker from a blob, so the script is fetched first. */
export function layoutEngine(): Promise<ELK> {
  return (started ??= (async () => {
    const script = await fetch(document.body.dataset.layoutWorker ?? '');
    const url = URL.createObjectURL(await script.blob());
    return new Elk({ algorithms: ['layered'], workerFactory: () => new Worker(url) });
  })());
}
