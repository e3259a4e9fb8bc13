import {
  type CancellationToken,
  type Event,
  EventEmitter,
  type ExtensionContext,
  type FileRenameEvent,
  type TextDocument,
  window,
  workspace,
} from 'vscode';
import { LanguageClient, ShowMessageRequest, TransportKind } from 'vscode-languageclient/node';
import {
  type ClientOptions,
  type DocumentRequests,
  LEFT_BEHIND,
  type LeftBehind,
  type MovePlan,
  type ParamsOf,
  PLAN_MOVE,
  PROJECT_CHANGED,
  type ProjectRequests,
  type ResultOf,
  RUNS_GIT,
} from '../../server/src/protocol/requests';
import { ask, NEEDS_TRUST } from './messages';
import type { Rewrites } from './rewrites';

export const LANGUAGE_IDS = ['kettle', 'kettle-job', 'talend'];

export class LanguageServer {
  private readonly client: LanguageClient;
  private readonly checked = new EventEmitter<string>();
  private readonly projectChanged = new EventEmitter<void>();
  private started: Promise<void> | undefined;
  /** Fires with a document's URI when its findings are new, as after a change to a shared file. */
  readonly onDidCheck: Event<string> = this.checked.event;
  readonly onDidChangeProject: Event<void> = this.projectChanged.event;

  constructor(
    context: ExtensionContext,
    readonly rewrites: Rewrites,
  ) {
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
        initializationOptions: { isOwnClient: true } satisfies ClientOptions,
        middleware: {
          provideRenameEdits: async (document, position, name, token, next) => {
            const edit = await next(document, position, name, token);
            if (edit) await rewrites.guard(edit);
            return edit;
          },
          handleDiagnostics: (uri, diagnostics, next): void => {
            next(uri, diagnostics);
            this.checked.fire(uri.toString());
          },
        },
      },
    );
    this.client.onNotification(PROJECT_CHANGED, () => this.projectChanged.fire());
    this.client.onNotification(LEFT_BEHIND, (leftBehind: LeftBehind) => this.tell(leftBehind));
    // A question in a corner of the window is easily missed, and the rename waits for it.
    this.client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) => {
      const answer = await ask(
        message,
        actions.map(({ title }) => title),
      );
      return actions.find(({ title }) => title === answer) ?? null;
    });
  }

  get convert(): LanguageClient['protocol2CodeConverter'] {
    return this.client.protocol2CodeConverter;
  }

  get isStarted(): boolean {
    return !!this.started;
  }

  start(): Promise<void> {
    return (this.started ??= this.client.start());
  }

  /** The client sends pending edits first, so the answer is about the text as it is now. */
  async request<Method extends keyof DocumentRequests>(
    method: Method,
    document: TextDocument,
    params: Omit<ParamsOf<Method>, 'uri'>,
    token?: CancellationToken,
  ): Promise<ResultOf<Method>> {
    await this.start();
    const uri = this.client.code2ProtocolConverter.asUri(document.uri);
    const all = { ...params, uri };
    return token
      ? this.client.sendRequest(method, all, token)
      : this.client.sendRequest(method, all);
  }

  async askProject<Method extends keyof ProjectRequests>(
    method: Method,
    params: ParamsOf<Method>,
  ): Promise<ResultOf<Method>> {
    if (RUNS_GIT.includes(method) && !workspace.isTrusted) throw new Error(NEEDS_TRUST);
    await this.start();
    return this.client.sendRequest(method, params);
  }

  async planMove(moves: FileRenameEvent['files']): Promise<MovePlan> {
    await this.start();
    const files = moves.map(({ oldUri, newUri }) => ({
      oldUri: oldUri.toString(),
      newUri: newUri.toString(),
    }));
    return this.client.sendRequest(PLAN_MOVE, { files });
  }

  tell({ message, list }: LeftBehind): void {
    const { outputChannel } = this.client;
    outputChannel.appendLine(list);
    void window
      .showWarningMessage(message, 'Show List')
      .then((chosen) => chosen && outputChannel.show());
  }

  async stop(): Promise<void> {
    if (this.started) await this.client.stop();
  }
}
