import {
  type Event,
  EventEmitter,
  type ExtensionContext,
  type TextDocument,
  workspace,
} from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import type { CustomRequests, ParamsOf, ResultOf } from '../../server/src/lsp/requests';

export const LANGUAGE_IDS = ['kettle', 'talend'];

export class LanguageServer {
  private readonly client: LanguageClient;
  private readonly checked = new EventEmitter<string>();
  /** Fires with a document's URI when its findings are new, as after a change to a shared file. */
  readonly onDidCheck: Event<string> = this.checked.event;

  constructor(context: ExtensionContext) {
    const sharedFiles = workspace.createFileSystemWatcher('**/*.{kdb,KDB,xml,properties}');
    context.subscriptions.push(sharedFiles, this.checked);
    this.client = new LanguageClient(
      'etlLens',
      'ETL Lens',
      { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
      {
        // Another extension, or a setting, may have given these files the XML language.
        documentSelector: [
          ...LANGUAGE_IDS.map((language) => ({ language })),
          { pattern: '**/*.{[kK][tT][rR],[kK][jJ][bB],item}' },
        ],
        synchronize: { fileEvents: sharedFiles },
        middleware: {
          handleDiagnostics: (uri, diagnostics, next): void => {
            next(uri, diagnostics);
            this.checked.fire(uri.toString());
          },
        },
      },
    );
    void this.client.start();
  }

  /** The client sends pending edits first, so the answer is about the text as it is now. */
  request<Method extends keyof CustomRequests>(
    method: Method,
    document: TextDocument,
    params: Omit<ParamsOf<Method>, 'uri'>,
  ): Promise<ResultOf<Method>> {
    const uri = this.client.code2ProtocolConverter.asUri(document.uri);
    return this.client.sendRequest(method, { ...params, uri });
  }

  stop(): Promise<void> {
    return this.client.stop();
  }
}
