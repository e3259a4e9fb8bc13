// The graph of a run, as its log tells it.
import { Uri, ViewColumn, type WebviewPanel, type WebviewPanelSerializer, window } from 'vscode';
import type { ParamsOf, ResultOf } from '../../server/src/protocol/requests';
import type { Card, GraphResult } from '../../server/src/protocol/views';
import type { FromWebview } from '../../webview/src/protocol';
import { GraphView, type JobOpener } from './graph-view';
import { isJobDocument } from './job-documents';
import type { LanguageServer } from './language-server';
import { fileNameOf } from './messages';

export const RUN_VIEW_TYPE = 'etlLens.run';

interface Memory {
  readonly log: string;
  /** The ids of the calls that lead to the job that is shown. Without them, the way to the failure. */
  readonly calls?: readonly string[];
}

export class Runs implements WebviewPanelSerializer<{ memory?: Memory }> {
  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  async show(clicked: unknown): Promise<void> {
    const active = window.activeTextEditor?.document;
    const open = active?.uri.scheme === 'file' && !isJobDocument(active) ? active.uri : undefined;
    const log =
      clicked instanceof Uri
        ? clicked
        : (open ?? (await window.showOpenDialog({ title: 'The log of a run' }))?.[0]);
    if (!log) return;
    const title = `${fileNameOf(log)} (Run)`;
    const panel = window.createWebviewPanel(RUN_VIEW_TYPE, title, ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    this.fill(panel, { log: log.toString() });
  }

  deserializeWebviewPanel(panel: WebviewPanel, state?: { memory?: Memory }): Promise<void> {
    if (state?.memory) this.fill(panel, state.memory);
    else panel.dispose();
    return Promise.resolve();
  }

  private fill(panel: WebviewPanel, { log, calls }: Memory): void {
    new RunPanel(Uri.parse(log), calls, this.extensionUri, panel, this.server, this.opener);
  }
}

class RunPanel extends GraphView {
  constructor(
    private readonly log: Uri,
    private calls: Memory['calls'],
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
  }

  protected async graph(): Promise<GraphResult | null> {
    const result: GraphResult | null = await this.server
      .askProject('etlLens/runGraph', this.params())
      .catch((error: unknown) => ({ notice: (error as Error).message }));
    const run = result?.graph?.run;
    if (!run) return result;
    this.calls = run.calls.map(({ id }) => id);
    const place = { uri: this.log.toString(), part: undefined };
    this.trail = run.calls.map(({ caller }) => ({ name: caller || '(unnamed)', place }));
    // Another part makes the page arrange and fit the picture anew.
    return { ...result, parts: { names: [], shown: run.calls.length } };
  }

  protected override receive(message: FromWebview): Promise<void> {
    if (message.type === 'drill') this.calls = [...(this.calls ?? []), message.id];
    else if (message.type === 'showFailure') this.calls = undefined;
    else return super.receive(message);
    return this.refresh();
  }

  protected override goBack(index: number): Promise<void> {
    this.calls = this.calls?.slice(0, Math.max(0, index));
    return this.refresh();
  }

  protected override async card(id: string | undefined): Promise<Card | null> {
    return (await this.about(id))?.card ?? null;
  }

  protected async reveal(id: string | undefined, mayOpen: boolean): Promise<void> {
    if (!mayOpen) return;
    const target = id && (await this.about(id))?.target;
    await (target ? this.showText(target) : window.showTextDocument(this.log));
  }

  protected memory(): Memory {
    return { log: this.log.toString(), calls: this.calls };
  }

  protected exportUri(): Uri {
    return this.log.with({ path: this.log.path.replace(/\.[^./]*$/, '') });
  }

  private about(id: string | undefined): Promise<ResultOf<'etlLens/runCard'>> {
    return this.server.askProject('etlLens/runCard', { ...this.params(), id });
  }

  private params(): ParamsOf<'etlLens/runGraph'> {
    return { log: this.log.fsPath, calls: this.calls };
  }
}
