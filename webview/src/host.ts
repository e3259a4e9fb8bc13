// What the graph runs in: the editor, or a page of the static site.
import type { FromWebview } from './protocol';

declare global {
  interface Window {
    layoutWorkerSource?: string;
  }
}

const vscode =
  'acquireVsCodeApi' in window ? acquireVsCodeApi<Record<string, unknown>>() : undefined;
let deliver = (message: FromWebview): void => vscode?.postMessage(message);

/** Elsewhere there is no XML to show, and no server to ask. */
export const isInEditor = !!vscode;

export function send(message: FromWebview): void {
  deliver(message);
}

export function answerWith(listener: (message: FromWebview) => void): void {
  deliver = listener;
}

export async function layoutWorkerScript(): Promise<Blob> {
  if (window.layoutWorkerSource) return new Blob([window.layoutWorkerSource]);
  return (await fetch(document.body.dataset.layoutWorker ?? '')).blob();
}

export function loadState(): Record<string, unknown> {
  return vscode?.getState() ?? {};
}

export function saveState(state: Record<string, unknown>): void {
  vscode?.setState(state);
}
