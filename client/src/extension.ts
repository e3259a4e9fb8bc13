import { commands, type ExtensionContext, type Uri, window } from 'vscode';
import { GRAPH_VIEW_TYPE, GraphEditorProvider, showJobGraph } from './graph-editor';
import { LanguageServer } from './language-server';

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  server = new LanguageServer(context);
  context.subscriptions.push(
    commands.registerCommand('etlLens.showJobGraph', (uri?: Uri) => showJobGraph(uri)),
    window.registerCustomEditorProvider(
      GRAPH_VIEW_TYPE,
      new GraphEditorProvider(context.extensionUri, server),
      {
        webviewOptions: { retainContextWhenHidden: true },
      },
    ),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
