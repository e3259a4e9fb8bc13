import {
  CancellationTokenSource,
  type Range,
  Selection,
  TabInputText,
  type TextDocument,
  type TextEditor,
  TextEditorRevealType,
  type TextEditorSelectionChangeEvent,
  type Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
  commands,
} from 'vscode';
import type { Card, GraphResult, StepView, Target } from '../../server/src/protocol/views';
import type { FromWebview, RowRequest, SheetContent, ToWebview } from '../../webview/src/protocol';
import { GraphEditing } from './graph-editing';
import type { GraphEditorProvider } from './graph-editor';
import { GraphView, REFRESH_DELAY_MS, type Stop } from './graph-view';
import type { LanguageServer } from './language-server';
import { COMMANDS } from '../../server/src/protocol/requests';

/** How the user came to a graph. */
export interface Arrival {
  readonly trail: readonly Stop[];
  readonly part: number | undefined;
  /** The tab was only opened for this visit, so going back closes it. */
  readonly isVisit: boolean;
}

/** The graph of one document, in step with its text editors. */
export class GraphPanel extends GraphView {
  private cursorTimer: NodeJS.Timeout | undefined;
  /** The selection that we last made in the XML, whose echo must not select in the graph. */
  private revealed: Range | undefined;
  private isVisit = false;
  /** The sample files that the user chose, by step. */
  private readonly samples = new Map<string, string>();
  /** A page that has not loaded yet would miss these. */
  private readonly waiting: ToWebview[] = [];
  private isListening = false;
  private hasArrived = false;
  private sheetRequest: CancellationTokenSource | undefined;

  constructor(
    extensionUri: Uri,
    readonly document: TextDocument,
    panel: WebviewPanel,
    server: LanguageServer,
    private readonly graphs: GraphEditorProvider,
  ) {
    super(extensionUri, panel, server, graphs);
    this.editing = new GraphEditing(document, server, {
      send: (message) => this.send(message),
      refresh: () => this.refresh(),
    });
    const refreshIfOwn = (uri: string): void => {
      if (uri !== document.uri.toString()) return;
      this.editing?.noteChange();
      this.refreshSoon();
    };
    this.subscriptions.push(
      workspace.onDidChangeTextDocument((event) => refreshIfOwn(event.document.uri.toString())),
      server.onDidCheck(refreshIfOwn),
      window.onDidChangeTextEditorSelection((event) => this.followCursorSoon(event)),
      { dispose: () => clearTimeout(this.cursorTimer) },
      { dispose: () => this.sheetRequest?.cancel() },
    );
  }

  arrive({ trail, part, isVisit }: Arrival): void {
    this.hasArrived = true;
    this.trail = trail;
    this.part = part;
    this.isVisit = trail.length > 0 && (this.isVisit || isVisit);
    this.refreshSoon();
  }

  showSheet(id: string, view: StepView): void {
    this.waiting.push({ type: 'openSheet', id, view });
    this.refreshSoon();
  }

  startEditing(): void {
    this.waiting.push({ type: 'startEditing' });
    this.refreshSoon();
  }

  protected override async refresh(): Promise<void> {
    await super.refresh();
    if (this.isListening) for (const message of this.waiting.splice(0)) this.send(message);
  }

  protected override receive(message: FromWebview): Promise<void> {
    if (message.type === 'ready' && message.memory && !this.hasArrived)
      this.arrive({ ...(message.memory as Arrival), part: message.part });
    this.isListening = true;
    return super.receive(message);
  }

  protected override async answer(message: RowRequest): Promise<void> {
    switch (message.type) {
      case 'requestRoute': {
        const { pick } = message;
        const route = await this.server.request('etlLens/fieldRoute', this.document, {
          ...pick,
          part: this.part,
        });
        return this.send({ type: 'route', pick, route });
      }
      case 'requestSheet':
        return this.sendSheet(message.id, message.view);
      case 'closeSheet':
        return this.sheetRequest?.cancel();
      case 'chooseSample': {
        const [chosen] = (await window.showOpenDialog({ title: 'Sample XML file' })) ?? [];
        if (chosen) this.samples.set(message.id, chosen.fsPath);
        return this.sendSheet(message.id, 'preview');
      }
      case 'revealRange':
        return this.showRange(this.server.convert.asRange(message.range), message.mayOpen);
    }
  }

  private async sendSheet(id: string, view: StepView): Promise<void> {
    const { server, document, part } = this;
    this.sheetRequest?.cancel();
    const { token } = (this.sheetRequest = new CancellationTokenSource());
    const params = { id, part, sample: this.samples.get(id) };
    try {
      const content: SheetContent =
        view === 'mapping'
          ? { view, data: await server.request('etlLens/mapping', document, params, token) }
          : { view, data: await server.request('etlLens/preview', document, params, token) };
      this.send({ type: 'sheet', id, content });
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    }
  }

  protected graph(): Promise<GraphResult | null> {
    return this.server.request('etlLens/graph', this.document, { part: this.part });
  }

  protected override card(id: string | undefined): Promise<Card | null> {
    return this.server.request('etlLens/card', this.document, { id, part: this.part });
  }

  protected override async jobsBehind(id: string): Promise<readonly Target[]> {
    return (
      (await this.server.request('etlLens/callees', this.document, { id, part: this.part })) ?? []
    );
  }

  protected memory(): Omit<Arrival, 'part'> {
    return { trail: this.trail, isVisit: this.isVisit };
  }

  protected override place(): Stop['place'] {
    return { uri: this.document.uri.toString(), part: this.part };
  }

  protected override async goBack(index: number): Promise<void> {
    const [stop, before] = [this.trail[index], this.trail.slice(0, index)];
    if (!stop) return;
    this.trail = [];
    await this.graphs.returnTo(stop, before, this.panel);
    // In an export or a circle of calls, the caller is in this very tab.
    if (this.graphs.lastShown === this) return;
    if (this.isVisit && !this.document.isDirty) this.panel.dispose();
    else this.refreshSoon();
  }

  protected exportUri(): Uri {
    const { uri } = this.document;
    return uri.with({ path: uri.path.replace(/\.[^./]*$/, '') });
  }

  visibleXml(): TextEditor | undefined {
    return window.visibleTextEditors.find(({ document }) => document === this.document);
  }

  private followCursorSoon({
    textEditor,
    selections: [selection],
  }: TextEditorSelectionChangeEvent): void {
    if (textEditor.document !== this.document || !selection) return;
    clearTimeout(this.cursorTimer);
    if (this.revealed?.isEqual(selection)) return;
    this.revealed = undefined;
    this.cursorTimer = setTimeout(() => this.run(this.followCursor(selection)), REFRESH_DELAY_MS);
  }

  private async followCursor({ active: { line, character } }: Selection): Promise<void> {
    const item = await this.server.request('etlLens/itemAt', this.document, {
      position: { line, character },
    });
    if (!item) return;
    if ((item.part ?? 0) !== (this.part ?? 0)) {
      this.part = item.part;
      await this.refresh();
    }
    this.send({ type: 'cursorMoved', id: item.id });
  }

  protected async reveal(id: string | undefined, mayOpen: boolean): Promise<void> {
    const found = await this.server.request('etlLens/rangeOfItem', this.document, {
      id,
      part: this.part,
    });
    if (!found && id) return;
    await this.showRange(found ? this.server.convert.asRange(found) : undefined, mayOpen);
  }

  protected override async resolveConflicts(): Promise<void> {
    await commands.executeCommand(COMMANDS.resolveConflicts, this.document.uri);
  }

  private async showRange(range: Range | undefined, mayOpen: boolean): Promise<void> {
    // An editor that opened on a mere selection would catch the second click of a double-click.
    const editor = mayOpen
      ? await window.showTextDocument(this.document, {
          viewColumn: this.xmlColumn(),
          // Or the next letter that is meant for the graph would replace what is selected there.
          preserveFocus: !!range,
        })
      : this.visibleXml();
    if (!editor || !range) return;
    this.revealed = range;
    editor.selection = new Selection(range.start, range.end);
    editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  /** Where the XML already is, as long as that would not cover the graph. */
  private xmlColumn(): ViewColumn {
    const others = window.tabGroups.all.filter(
      ({ viewColumn }) => viewColumn !== this.panel.viewColumn,
    );
    const withXml = others.find(({ tabs }) =>
      tabs.some(
        ({ input }) =>
          input instanceof TabInputText && input.uri.toString() === this.document.uri.toString(),
      ),
    );
    return (withXml ?? others[0])?.viewColumn ?? ViewColumn.Beside;
  }
}
