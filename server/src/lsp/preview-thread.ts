// An XPath can take any time, so previews run on a thread of their own, which a cancel ends.
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { CancellationToken } from 'vscode-languageserver';
import { Refusal } from '../text/refusal';
import { type Selection, selectRows } from '../xml/sample';
import { cancellation } from './session';

type Work = Parameters<typeof selectRows>;

export function selectRowsApart(token: CancellationToken, ...work: Work): Promise<Selection> {
  return new Promise((resolve, reject) => {
    if (token.isCancellationRequested) return reject(cancellation());
    const worker = new Worker(__filename, { workerData: work });
    worker.once('message', (outcome: Selection | string) =>
      typeof outcome === 'string' ? reject(new Refusal(outcome)) : resolve(outcome),
    );
    worker.once('error', ({ message }) => reject(new Refusal(`The preview failed: ${message}`)));
    token.onCancellationRequested(() => {
      void worker.terminate();
      reject(cancellation());
    });
  });
}

export function serveAsPreviewWorker(): void {
  try {
    parentPort?.postMessage(selectRows(...(workerData as Work)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    parentPort?.postMessage(error.message);
  }
}
