// The graph of a run, as its log tells it.
import { Uri, ViewColumn, window } from 'vscode';
import type { ParamsOf, ResultOf } from '../../server/src/protocol/requests';
import type { Card, GraphResult } from '../../server/src/protocol/views';
import type { FromWebview } from '../../webview/src/protocol';
import { GraphView, type JobOpener } from './graph-view';
import { isJobDocument } from './job-documents';
import type { LanguageServer } from './language-server';
import { fileNameOf } from './messages';

export async function showRun(
  extensionUri: Uri,
  server: LanguageServer,
  opener: JobOpener,
  clicked: unknown,
): Promise<void> {
  const active = window.activeTextEditor?.document;
  const open = active?.uri.scheme === 'file' && !isJobDocument(active) ? active.uri : undefined;
  const log =
    clicked instanceof Uri
      ? clicked
      : (open ?? (await window.showOpenDialog({ title: 'The log of a run' }))?.[0]);
  if (!log) return;
  const panel = window.createWebviewPanel(
    'etlLens.run',
    `${fileNameOf(log)} (Run)`,
    ViewColumn.Active,
    { retainContextWhenHidden: true },
  );
  new RunPanel(log, extensionUri, panel, server, opener);
}

class RunPanel extends GraphView {
  private calls: readonly string[] = [];
  private shownName = '';

  constructor(
    private readonly log: Uri,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
  }

  protected async graph(): Promise<GraphResult | null> {
    const result: GraphResult | null = await this.server
      .askProject('etlLens/runGraph', this.params())
      .catch((error: unknown) => ({ notice: (error as Error).message }));
    this.shownName = result?.graph?.name ?? '';
    // Another part makes the page arrange and fit the picture anew.
    return result && { ...result, parts: { names: [], shown: this.calls.length } };
  }

  protected override receive(message: FromWebview): Promise<void> {
    if (message.type !== 'drill') return super.receive(message);
    this.calls = [...this.calls, message.id];
    this.trail = [
      ...this.trail,
      { name: this.shownName, place: { uri: this.log.toString(), part: undefined } },
    ];
    return this.refresh();
  }

  protected override goBack(index: number): Promise<void> {
    this.calls = this.calls.slice(0, Math.max(0, index));
    this.trail = this.trail.slice(0, this.calls.length);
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

  protected memory(): undefined {
    return undefined;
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
