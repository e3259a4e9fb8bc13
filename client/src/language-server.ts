import { type Event, EventEmitter, type ExtensionContext, type TextDocument } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import {
  type DocumentRequests,
  type ParamsOf,
  PROJECT_CHANGED,
  type ProjectRequests,
  type ResultOf,
} from '../../server/src/lsp/requests';

export const LANGUAGE_IDS = ['kettle', 'talend'];

export class LanguageServer {
  private readonly client: LanguageClient;
  private readonly checked = new EventEmitter<string>();
  private readonly projectChanged = new EventEmitter<void>();
  private started: Promise<void> | undefined;
  /** Fires with a document's URI when its findings are new, as after a change to a shared file. */
  readonly onDidCheck: Event<string> = this.checked.event;
  readonly onDidChangeProject: Event<void> = this.projectChanged.event;

  constructor(context: ExtensionContext) {
    context.subscriptions.push(this.checked, this.projectChanged);
    this.client = new LanguageClient(
      'etlLens',
      'ETL Lens',
      { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
      {
        documentSelector: [
          ...LANGUAGE_IDS.map((language) => ({ language })),
          // Another extension, or a setting, may have given these files the XML language.
          { pattern: '**/*.{[kK][tT][rR],[kK][jJ][bB],item}' },
          // A rename edits these too, so the server must know their unsaved text.
          { scheme: 'file', pattern: '**/{shared.xml,*.kdb,*.properties}' },
        ],
        middleware: {
          handleDiagnostics: (uri, diagnostics, next): void => {
            next(uri, diagnostics);
            this.checked.fire(uri.toString());
          },
        },
      },
    );
    this.client.onNotification(PROJECT_CHANGED, () => this.projectChanged.fire());
  }

  get convert(): LanguageClient['protocol2CodeConverter'] {
    return this.client.protocol2CodeConverter;
  }

  start(): Promise<void> {
    return (this.started ??= this.client.start());
  }

  /** The client sends pending edits first, so the answer is about the text as it is now. */
  async request<Method extends keyof DocumentRequests>(
    method: Method,
    document: TextDocument,
    params: Omit<ParamsOf<Method>, 'uri'>,
  ): Promise<ResultOf<Method>> {
    await this.start();
    const uri = this.client.code2ProtocolConverter.asUri(document.uri);
    return this.client.sendRequest(method, { ...params, uri });
  }

  async askProject<Method extends keyof ProjectRequests>(
    method: Method,
    params: ParamsOf<Method>,
  ): Promise<ResultOf<Method>> {
    await this.start();
    return this.client.sendRequest(method, params);
  }

  async stop(): Promise<void> {
    if (this.started) await this.client.stop();
  }
}
