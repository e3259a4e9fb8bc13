// Offers the MCP server to the editor's own assistant. VS Code has that since 1.101.
import * as vscode from 'vscode';
import { pathsFor } from './command-line';

interface McpApi {
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
  ) => object;
  readonly lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: {
        onDidChangeMcpServerDefinitions: vscode.Event<void>;
        provideMcpServerDefinitions(): object[];
      },
    ): vscode.Disposable;
  };
}

export function offerMcpServer(extensionUri: vscode.Uri): vscode.Disposable[] {
  const { McpStdioServerDefinition: Definition, lm } = vscode as McpApi;
  if (!Definition || !lm?.registerMcpServerDefinitionProvider) return [];
  const { workspace, Uri } = vscode;
  const changed = new vscode.EventEmitter<void>();
  const provideMcpServerDefinitions = (): object[] => {
    const folders = pathsFor(undefined);
    const flags = workspace.getConfiguration('etlLens').get('mcp.allowWrites')
      ? ['--allow-writes']
      : [];
    const command = [
      Uri.joinPath(extensionUri, 'dist', 'cli.js').fsPath,
      'mcp',
      ...flags,
      ...folders,
    ];
    return folders.length > 0 && workspace.isTrusted
      ? [new Definition('ETL Lens', process.execPath, command, { ELECTRON_RUN_AS_NODE: '1' })]
      : [];
  };
  try {
    return [
      lm.registerMcpServerDefinitionProvider('etlLens.mcp', {
        onDidChangeMcpServerDefinitions: changed.event,
        provideMcpServerDefinitions,
      }),
      changed,
      workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
      workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
      workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('etlLens.mcp') && changed.fire(),
      ),
    ];
  } catch {
    // Where it is only a proposed API, it exists but refuses.
    return [];
  }
}
