import { type Disposable, Uri, type WebviewPanel, window, workspace } from 'vscode';
import type { ProjectRequests } from '../../server/src/protocol/requests';
import type { Lines } from '../../server/src/protocol/diff';
import type { Card, GraphResult, Target } from '../../server/src/protocol/views';
import type { ExportFormat, FromWebview, RowRequest, ToWebview } from '../../webview/src/protocol';
import type { GraphEditing } from './graph-editing';
import type { LanguageServer } from './language-server';
import { plainLabel, showFailure } from './messages';
import { pageOf } from './webview-page';

export type ProjectSubject = ProjectRequests['etlLens/projectGraph']['params'];

/** A graph on the way to the one that is shown. It is plain data, so that it outlives a reload. */
export interface Stop {
  readonly name: string;
  readonly place: { readonly uri: string; readonly part: number | undefined } | ProjectSubject;
}

export interface JobOpener {
  open(target: Target, trail: readonly Stop[], from?: WebviewPanel): Promise<void>;
}

export const REFRESH_DELAY_MS = 120;

/** Relays between one webview and the server. What the graph is of, a subclass says. */
export abstract class GraphView {
  protected readonly subscriptions: Disposable[] = [];
  protected trail: readonly Stop[] = [];
  /** Which of the jobs in an export is shown. */
  protected part: number | undefined;
  /** Absent where nothing can be changed. */
  protected editing: GraphEditing | undefined;
  private name = '';
  private refreshTimer: NodeJS.Timeout | undefined;
  private isDisposed = false;

  constructor(
    extensionUri: Uri,
    readonly panel: WebviewPanel,
    protected readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {
    const assets = Uri.joinPath(extensionUri, 'dist');
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    };
    panel.webview.html = pageOf(panel.webview, assets);
    this.subscriptions.push(
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.run(this.receive(message))),
      server.onDidChangeProject(() => this.refreshSoon()),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      clearTimeout(this.refreshTimer);
      for (const subscription of this.subscriptions) subscription.dispose();
    });
  }

  protected abstract graph(): Promise<GraphResult | null>;
  protected abstract reveal(id: string | undefined, mayOpen: boolean): Promise<void>;
  /** What brings the panel back after a reload. The page keeps it, under the key `memory`. */
  protected abstract memory(): unknown;
  /** Without its extension. */
  protected abstract exportUri(): Uri | undefined;

  protected place?(): Stop['place'];
  protected goBack?(index: number): Promise<void>;
  protected card?(id: string | undefined): Promise<Card | null>;
  protected jobsBehind?(id: string): Promise<readonly Target[]>;
  protected resolveConflicts?(): Promise<void>;
  protected showLines?(lines: Lines): Promise<void>;
  protected answer?(message: RowRequest): Promise<void>;

  protected refreshSoon(): void {
    clearTimeout(this.refreshTimer);
    this.refreshTimer = setTimeout(() => this.run(this.refresh()), REFRESH_DELAY_MS);
  }

  protected async refresh(): Promise<void> {
    const result = (await this.graph()) ?? { notice: 'This file is not open as a job file.' };
    const isWritable = await this.editing?.isWritable();
    this.name = result.graph?.name ?? this.name;
    this.send({ type: 'remember', memory: this.memory() });
    this.send({ type: 'trail', names: this.trail.map(({ name }) => name) });
    this.send({ type: 'graph', result, isWritable });
  }

  protected send(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  protected run(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (!this.isDisposed) showFailure(error);
    });
  }

  protected async showText({ path, range }: Target): Promise<void> {
    await window.showTextDocument(Uri.file(path), {
      selection: this.server.convert.asRange(range),
    });
  }

  protected async receive(message: FromWebview): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.part = message.part ?? this.part;
        return this.refresh();
      case 'requestCard':
        return this.send({
          type: 'card',
          id: message.id,
          card: (await this.card?.(message.id)) ?? null,
        });
      case 'reveal':
        return this.reveal(message.id, message.mayOpen);
      case 'drill':
        return this.drill((await this.jobsBehind?.(message.id)) ?? []);
      case 'open':
        return message.target.job ? this.drill([message.target]) : this.showText(message.target);
      case 'goBack':
        return this.goBack?.(message.index);
      case 'requestRoute':
      case 'requestSheet':
      case 'closeSheet':
      case 'chooseSample':
      case 'revealRange':
        return this.answer?.(message);
      case 'requestForm':
      case 'requestStepTypes':
      case 'openCode':
      case 'edit':
      case 'undo':
      case 'save':
        return this.editing?.answer(message, this.part);
      case 'resolveConflicts':
        return this.resolveConflicts?.();
      case 'take':
      case 'finishMerge':
      case 'showFailure':
        return;
      case 'showLines':
        return this.showLines?.(message.lines);
      case 'export':
        return this.save(message.format, Buffer.from(message.base64, 'base64'));
      case 'failure':
        throw new Error(message.message);
    }
  }

  private async drill(targets: readonly Target[]): Promise<void> {
    const choices = targets.map((target) => ({
      label: plainLabel(target.job?.name ?? ''),
      description: plainLabel(workspace.asRelativePath(target.path)),
      target,
    }));
    const chosen =
      choices.length > 1
        ? await window.showQuickPick(choices, { title: 'This step can run several jobs' })
        : choices[0];
    const here = this.place ? [{ name: this.name || '(unnamed)', place: this.place() }] : [];
    if (chosen) await this.opener.open(chosen.target, [...this.trail, ...here], this.panel);
  }

  private async save(format: ExportFormat, bytes: Uint8Array): Promise<void> {
    const uri = this.exportUri();
    const target = await window.showSaveDialog({
      defaultUri: uri?.scheme === 'file' ? uri.with({ path: `${uri.path}.${format}` }) : undefined,
      filters: { [`${format.toUpperCase()} image`]: [format] },
    });
    if (target) await workspace.fs.writeFile(target, bytes);
  }
}
