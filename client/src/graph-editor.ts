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
import { GraphPanel } from './graph-panel';
import { LANGUAGE_IDS, type LanguageServer } from './language-server';
import { pageOf } from './webview-page';

export const GRAPH_VIEW_TYPE = 'etlLens.jobGraph';

/** As a custom editor the graph shows up in "Open With…", and VS Code restores it after a reload. */
export class GraphEditorProvider implements CustomTextEditorProvider {
  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
  ) {}

  resolveCustomTextEditor(document: TextDocument, panel: WebviewPanel): void {
    const assets = Uri.joinPath(this.extensionUri, 'dist');
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    };
    panel.webview.html = pageOf(panel.webview, assets);
    const graphPanel = new GraphPanel(document, panel, this.server);
    panel.onDidDispose(() => graphPanel.dispose());
  }
}

export async function showJobGraph(clicked: Uri | undefined): Promise<void> {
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

function activeJobUri(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  if (isGraph(input)) return input.uri;
  const document = window.activeTextEditor?.document;
  const isJob =
    document &&
    (LANGUAGE_IDS.includes(document.languageId) || /\.(?:ktr|kjb|item)$/i.test(document.uri.path));
  return isJob ? document.uri : undefined;
}

function isGraph(input: unknown): input is TabInputCustom {
  return input instanceof TabInputCustom && input.viewType === GRAPH_VIEW_TYPE;
}
