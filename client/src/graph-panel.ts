import {
  type Disposable,
  Range,
  type Selection,
  TabInputText,
  type TextDocument,
  TextEditorRevealType,
  type TextEditorSelectionChangeEvent,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import type { ExportFormat, FromWebview, ToWebview } from '../../webview/src/protocol';
import type { LanguageServer } from './language-server';

const REFRESH_DELAY_MS = 120;
/** After the refresh, so that the graph already has the step that is being typed in. */
const CURSOR_DELAY_MS = REFRESH_DELAY_MS + 30;

/** Relays between one graph, the server and the text editors of the same document. */
export class GraphPanel implements Disposable {
  private readonly subscriptions: Disposable[];
  private refreshTimer: NodeJS.Timeout | undefined;
  private cursorTimer: NodeJS.Timeout | undefined;
  private isDisposed = false;
  /** The selection that we last made in the XML, whose echo must not select in the graph. */
  private revealed: Range | undefined;

  constructor(
    private readonly document: TextDocument,
    private readonly panel: WebviewPanel,
    private readonly server: LanguageServer,
  ) {
    this.subscriptions = [
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.run(this.receive(message))),
      workspace.onDidChangeTextDocument((event) => this.refreshSoon(event.document.uri.toString())),
      server.onDidCheck((uri) => this.refreshSoon(uri)),
      window.onDidChangeTextEditorSelection((event) => this.followCursorSoon(event)),
    ];
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.refreshTimer);
    clearTimeout(this.cursorTimer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async receive(message: FromWebview): Promise<void> {
    switch (message.type) {
      case 'ready':
        return this.refresh();
      case 'requestCard': {
        const { id } = message;
        return this.send({
          type: 'card',
          id,
          card: await this.server.request('etlLens/card', this.document, { id }),
        });
      }
      case 'reveal':
        return this.reveal(message.id, message.takeFocus);
      case 'export':
        return this.save(message.format, Buffer.from(message.base64, 'base64'));
      case 'failure':
        throw new Error(message.message);
    }
  }

  private refreshSoon(changedUri: string): void {
    if (changedUri !== this.document.uri.toString()) return;
    clearTimeout(this.refreshTimer);
    this.refreshTimer = setTimeout(() => this.run(this.refresh()), REFRESH_DELAY_MS);
  }

  private async refresh(): Promise<void> {
    const result = await this.server.request('etlLens/graph', this.document, {});
    this.send({
      type: 'graph',
      result: result ?? { notice: 'This file is not open as a job file.' },
    });
  }

  private followCursorSoon({
    textEditor,
    selections: [selection],
  }: TextEditorSelectionChangeEvent): void {
    if (textEditor.document !== this.document || !selection) return;
    clearTimeout(this.cursorTimer);
    if (this.revealed?.isEqual(selection)) return;
    this.revealed = undefined;
    this.cursorTimer = setTimeout(() => this.run(this.followCursor(selection)), CURSOR_DELAY_MS);
  }

  private async followCursor({ active: { line, character } }: Selection): Promise<void> {
    const id = await this.server.request('etlLens/itemAt', this.document, {
      position: { line, character },
    });
    if (id) this.send({ type: 'cursorMoved', id });
  }

  private async reveal(id: string | undefined, takeFocus: boolean): Promise<void> {
    const found = await this.server.request('etlLens/rangeOfItem', this.document, { id });
    if (!found && id) return;
    const range = found
      ? new Range(found.start.line, found.start.character, found.end.line, found.end.character)
      : undefined;
    this.revealed = range;
    const editor = await window.showTextDocument(this.document, {
      viewColumn: this.xmlColumn(),
      preserveFocus: !takeFocus,
      selection: range,
    });
    if (range) editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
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

  private async save(format: ExportFormat, bytes: Uint8Array): Promise<void> {
    const { uri } = this.document;
    const beside = uri.with({ path: `${uri.path.replace(/\.[^./]*$/, '')}.${format}` });
    const target = await window.showSaveDialog({
      defaultUri: uri.scheme === 'file' ? beside : undefined,
      filters: { [`${format.toUpperCase()} image`]: [format] },
    });
    if (target) await workspace.fs.writeFile(target, bytes);
  }

  private send(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private run(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (!this.isDisposed)
        void window.showErrorMessage(
          `ETL Lens: ${error instanceof Error ? error.message : String(error)}`,
        );
    });
  }
}
