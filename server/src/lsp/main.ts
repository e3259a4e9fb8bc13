import {
  CodeActionKind,
  createConnection,
  TextDocumentSyncKind,
  type WorkspaceFolder,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { version } from '../../../package.json';
import { nodeHost } from '../node/host';
import { Workspace } from '../workspace/workspace';
import { publishDiagnostics } from './diagnostics';
import { serveGraphRequests } from './graph-requests';
import { type ClientTraits, serveLanguageFeatures } from './language-features';
import { OpenDocuments } from './open-documents';

// The transport is taken from the command line: --stdio, or --node-ipc under VS Code.
const connection = createConnection();
const workspace = new Workspace(nodeHost);
const documents = new OpenDocuments(connection, workspace);
const client: ClientTraits = { takesLocationLinks: false, confirmsEdits: false };
let reportsFolderChanges = false;

function pathsOf(folders: readonly WorkspaceFolder[] | null | undefined): string[] {
  return folders?.map(({ uri }) => URI.parse(uri).fsPath) ?? [];
}

connection.onInitialize(({ capabilities, workspaceFolders }) => {
  workspace.folders = pathsOf(workspaceFolders);
  client.takesLocationLinks = capabilities.textDocument?.definition?.linkSupport ?? false;
  client.confirmsEdits = !!capabilities.workspace?.workspaceEdit?.changeAnnotationSupport;
  reportsFolderChanges = capabilities.workspace?.workspaceFolders ?? false;
  return {
    serverInfo: { name: 'etl-lens', version },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
      documentHighlightProvider: true,
      documentSymbolProvider: true,
      foldingRangeProvider: true,
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  if (!reportsFolderChanges) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    const gone = pathsOf(removed);
    workspace.folders = [
      ...workspace.folders.filter((path) => !gone.includes(path)),
      ...pathsOf(added),
    ];
  });
});

publishDiagnostics(connection, documents);
serveLanguageFeatures(connection, documents, workspace, client);
serveGraphRequests(connection, documents);
connection.listen();
