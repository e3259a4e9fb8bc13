// Talks to the built server over stdio, as another editor would. For tests and benchmarks.
import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  type Diagnostic,
  type MessageConnection,
  type PublishDiagnosticsParams,
  StreamMessageReader,
  StreamMessageWriter,
  type TextDocumentContentChangeEvent,
} from 'vscode-languageserver/node';

export interface Server {
  readonly pid: number;
  readonly connection: MessageConnection;
  /** Sends a notification, and resolves with the diagnostics that follow it. */
  notify(uri: string, method: string, params: object): Promise<Diagnostic[]>;
  open(uri: string, text: string): Promise<Diagnostic[]>;
  change(uri: string, ...changes: TextDocumentContentChangeEvent[]): Promise<Diagnostic[]>;
  request(method: string, uri: string, params?: object): Promise<unknown>;
  /** Resolves with the exit code. */
  stop(): Promise<number | null>;
}

const AS_VS_CODE = {
  hover: { contentFormat: ['markdown', 'plaintext'] },
  documentSymbol: { hierarchicalDocumentSymbolSupport: true },
};

export async function startServer(
  capabilities: object = {},
  folders: readonly string[] = [],
  nodeOptions: readonly string[] = [],
): Promise<Server> {
  const child = spawn(process.execPath, [...nodeOptions, 'dist/cli.js', 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const waiting = new Map<string, (diagnostics: Diagnostic[]) => void>();
  connection.onNotification(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }: PublishDiagnosticsParams) => waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  const workspaceFolders = folders.map((name) => ({ name, uri: pathToFileURL(name).href }));
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities: { textDocument: AS_VS_CODE, ...capabilities },
    workspaceFolders,
  });
  await connection.sendNotification('initialized', {});

  let version = 0;
  const notify: Server['notify'] = (uri, method, params) =>
    new Promise((resolve) => {
      waiting.set(uri, resolve);
      void connection.sendNotification(method, params);
    });
  return {
    pid: child.pid as number,
    connection,
    notify,
    open: (uri, text) =>
      notify(uri, 'textDocument/didOpen', {
        textDocument: { uri, languageId: '', version: ++version, text },
      }),
    change: (uri, ...contentChanges) =>
      notify(uri, 'textDocument/didChange', {
        textDocument: { uri, version: ++version },
        contentChanges,
      }),
    request: (method, uri, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params }),
    async stop() {
      await connection.sendRequest('shutdown');
      const exited = new Promise<number | null>((resolve) => child.once('exit', resolve));
      await connection.sendNotification('exit');
      return exited;
    },
  };
}
