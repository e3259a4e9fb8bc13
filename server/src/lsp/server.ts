import {
  CodeActionKind,
  createConnection,
  type InitializeParams,
  type RequestMessage,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { nodeHost } from '../node/host';
import { Workspace } from '../workspace/files/workspace';
import { LinkedProject } from '../workspace/queries/linked-project';
import { CONFIRM_FIX, serveCodeActions } from './code-actions';
import { serveCustomRequests } from './custom-requests';
import { publishDiagnostics } from './diagnostics';
import { followFolders } from './folders';
import { Indexer } from './indexer';
import { serveLanguageFeatures } from './language-features';
import { OpenDocuments } from './open-documents';
import { Outlet } from './outlet';
import { serveProjectFeatures } from './project-features';
import { serveRefactorings } from './refactorings';
import { type ClientOptions, PROJECT_CHANGED } from '../protocol/requests';
import { cancellation, redactorIn, type Session } from './session';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  foldingRangeProvider: true,
  callHierarchyProvider: true,
  documentLinkProvider: {},
  codeLensProvider: {},
  completionProvider: { triggerCharacters: ['{', '.', '>', '/'] },
  renameProvider: { prepareProvider: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  executeCommandProvider: { commands: [CONFIRM_FIX] },
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    // Scripts and folders are called too, so any name can matter.
    fileOperations: { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } },
  },
};

export function startServer(): void {
  // The transport is taken from the command line: --stdio, or --node-ipc under VS Code.
  const connection = createConnection({
    connectionStrategy: {
      // What was cancelled while it waited in line is never begun.
      cancelUndispatched: (request) => ({
        jsonrpc: '2.0',
        id: (request as RequestMessage).id,
        error: cancellation().toJson(),
      }),
    },
  });
  const project = new LinkedProject(new Workspace(nodeHost));
  const session: Session = {
    connection,
    outlet: new Outlet(connection, () => redactorIn(session)),
    project,
    documents: new OpenDocuments(connection, project),
    indexer: new Indexer(connection, project),
    capabilities: {},
  };

  let introduction: InitializeParams | undefined;
  connection.onInitialize((params) => {
    introduction = params;
    session.capabilities = params.capabilities;
    const { isOwnClient } = (params.initializationOptions ?? {}) as ClientOptions;
    session.isOwnClient = isOwnClient;
    const workspace = { ...CAPABILITIES.workspace, ...(isOwnClient && { fileOperations: {} }) };
    return {
      serverInfo: { name: 'etl-lens', version },
      capabilities: { ...CAPABILITIES, workspace },
    };
  });
  connection.onInitialized(() => introduction && followFolders(session, introduction));

  publishDiagnostics(session, () => {
    void connection.sendNotification(PROJECT_CHANGED);
    if (session.capabilities.workspace?.codeLens?.refreshSupport)
      void connection.sendRequest('workspace/codeLens/refresh');
  });
  serveLanguageFeatures(session);
  serveCodeActions(session);
  serveProjectFeatures(session);
  serveRefactorings(session);
  serveCustomRequests(session);
  connection.listen();
}
