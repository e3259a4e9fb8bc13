import type { FromWebview, ToWebview } from './protocol';

const vscode = acquireVsCodeApi<Record<string, unknown>>();

export function send(message: FromWebview): void {
  vscode.postMessage(message);
}

export function onMessage(listener: (message: ToWebview) => void): void {
  window.addEventListener('message', ({ data, origin }: MessageEvent<ToWebview>) => {
    if (origin === window.origin) listener(data);
  });
}

export function loadState(): Record<string, unknown> {
  return vscode.getState() ?? {};
}

export function saveState(state: Record<string, unknown>): void {
  vscode.setState(state);
}
