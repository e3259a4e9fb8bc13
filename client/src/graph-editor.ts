import {
  commands,
  type CustomTextEditorProvider,
  TabInputCustom,
  type TextDocument,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
} from 'vscode';
import type { StepAddress } from '../../server/src/protocol/requests';
import type { Target } from '../../server/src/protocol/views';
import { type Arrival, GraphPanel } from './graph-panel';
import type { JobOpener, ProjectSubject, Stop } from './graph-view';
import { adoptIfExport, isJobDocument } from './job-documents';
import type { LanguageServer } from './language-server';

export const GRAPH_VIEW_TYPE = 'etlLens.jobGraph';

/** As a custom editor the graph shows up in "Open With…", and VS Code restores it after a reload. */
export class GraphEditorProvider implements CustomTextEditorProvider, JobOpener {
  lastShown: GraphPanel | undefined;
  showProjectGraph: ((subject: ProjectSubject) => void) | undefined;
  private readonly panels = new Set<GraphPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
  ) {}

  async resolveCustomTextEditor(document: TextDocument, panel: WebviewPanel): Promise<void> {
    await adoptIfExport(document);
    const graph = new GraphPanel(this.extensionUri, document, panel, this.server, this);
    this.panels.add(graph);
    panel.onDidDispose(() => this.panels.delete(graph));
  }

  open({ path, job }: Target, trail: readonly Stop[], from?: WebviewPanel): Promise<void> {
    return this.goOn(Uri.file(path), { trail, part: job?.part }, from);
  }

  async returnTo({ place }: Stop, trail: readonly Stop[], from: WebviewPanel): Promise<void> {
    this.lastShown = undefined;
    if ('uri' in place) await this.goOn(Uri.parse(place.uri), { trail, part: place.part }, from);
    else this.showProjectGraph?.(place);
  }

  /** XML that is in sight beside a graph goes along to the next one. */
  private async goOn(
    uri: Uri,
    arrival: Omit<Arrival, 'isVisit'>,
    from?: WebviewPanel,
  ): Promise<void> {
    const xml = [...this.panels].find(({ panel }) => panel === from)?.visibleXml();
    if (xml?.viewColumn && xml.viewColumn !== this.panelOf(uri)?.panel.viewColumn)
      await window.showTextDocument(uri, { viewColumn: xml.viewColumn, preserveFocus: true });
    await this.show(uri, arrival, from?.viewColumn);
  }

  private panelOf(uri: Uri): GraphPanel | undefined {
    return [...this.panels].find(({ document }) => document.uri.toString() === uri.toString());
  }

  async showSheet({ uri, part, id, view }: StepAddress): Promise<void> {
    await this.show(Uri.parse(uri), { trail: [], part }, ViewColumn.Beside);
    this.lastShown?.showSheet(id, view);
  }

  async showForEditing(uri: Uri): Promise<void> {
    await this.show(uri, { trail: [], part: undefined }, undefined);
    this.lastShown?.startEditing();
  }

  private async show(
    uri: Uri,
    arrival: Omit<Arrival, 'isVisit'>,
    viewColumn: ViewColumn | undefined,
  ): Promise<void> {
    const known = this.panelOf(uri);
    // A preview tab would take the place of the caller's.
    const options = { viewColumn: known?.panel.viewColumn ?? viewColumn, preview: false };
    await commands.executeCommand('vscode.openWith', uri, GRAPH_VIEW_TYPE, options);
    this.lastShown = this.panelOf(uri);
    this.lastShown?.arrive({ ...arrival, isVisit: !known });
  }
}

export async function showJobGraph(clicked: unknown): Promise<void> {
  const uri = clicked instanceof Uri ? clicked : activeJobUri();
  if (!uri) {
    void window.showInformationMessage('Open a .ktr, .kjb or .item file to see its graph.');
    return;
  }
  const isSame = (other: Uri): boolean => other.toString() === uri.toString();
  const openGraph = window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => isGraph(input) && isSame(input.uri)),
  );
  const isXmlInSight = window.visibleTextEditors.some(({ document }) => isSame(document.uri));
  const column = openGraph?.viewColumn ?? (isXmlInSight ? ViewColumn.Beside : ViewColumn.Active);
  await commands.executeCommand('vscode.openWith', uri, GRAPH_VIEW_TYPE, column);
}

export function activeJobUri(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  if (isGraph(input)) return input.uri;
  const document = window.activeTextEditor?.document;
  return document && isJobDocument(document) ? document.uri : undefined;
}

export function isGraph(input: unknown): input is TabInputCustom {
  return input instanceof TabInputCustom && input.viewType === GRAPH_VIEW_TYPE;
}
