import { commands, type ExtensionContext, type TextDocument, Uri, window, workspace } from 'vscode';
import {
  type Callers,
  type CodeAddress,
  COMMANDS,
  type StepAddress,
} from '../../server/src/protocol/requests';
import type { TreeItem } from '../../server/src/protocol/views';
import { completeInCode } from './code-completion';
import { showFindingsInCode } from './code-diagnostics';
import { CODE_SCHEME, CodeFiles } from './code-files';
import { EXPLANATION_SCHEME, Explanations } from './explain';
import { extractSecrets } from './extract-secrets';
import { activeJobUri, GRAPH_VIEW_TYPE, GraphEditorProvider, showJobGraph } from './graph-editor';
import { keepGraphsThroughMoves } from './graph-tabs';
import { CHANGES_VIEW_TYPE, JobChanges } from './job-changes';
import { adoptIfExport, isJobDocument } from './job-documents';
import { LanguageServer } from './language-server';
import { offerMcpServer } from './mcp';
import { MERGE_VIEW_TYPE, Merges } from './merge-panel';
import { Moves } from './moves';
import { newJob } from './new-job';
import { PROJECT_VIEW_TYPE, ProjectGraph } from './project-graph';
import { ProjectView } from './project-view';
import { buildReport } from './report';
import { Rewrites } from './rewrites';
import { RUN_VIEW_TYPE, Runs } from './run-panel';

let running: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  const rewrites = new Rewrites();
  const server = (running = new LanguageServer(context, rewrites));
  const graphs = new GraphEditorProvider(context.extensionUri, server);
  const explanations = new Explanations(server);
  const runs = new Runs(context.extensionUri, server, graphs);
  const projectGraph = new ProjectGraph(context.extensionUri, server, graphs);
  graphs.showProjectGraph = (subject) => projectGraph.show(subject);
  const changes = new JobChanges(context.extensionUri, server, graphs);
  const codeFiles = new CodeFiles(server, context.workspaceState);

  // Any XML file activates the extension, but the server only starts where there are jobs.
  const merges = new Merges(context.extensionUri, server, graphs);
  const notice = (document: TextDocument): void =>
    void (isJobDocument(document) ? server.start() : adoptIfExport(document));
  workspace.textDocuments.forEach(notice);
  void workspace
    .findFiles('**/{*.ktr,*.kjb,*.KTR,*.KJB,*_*.*.item}', '**/node_modules/**', 1)
    .then((found) => (found.length > 0 ? server.start() : undefined));

  context.subscriptions.push(
    codeFiles,
    showFindingsInCode(codeFiles, server),
    completeInCode(codeFiles, server),
    rewrites,
    new Moves(server, rewrites),
    keepGraphsThroughMoves(),
    window.registerWebviewPanelSerializer(CHANGES_VIEW_TYPE, changes),
    window.registerWebviewPanelSerializer(PROJECT_VIEW_TYPE, projectGraph),
    window.registerWebviewPanelSerializer(MERGE_VIEW_TYPE, merges),
    window.registerWebviewPanelSerializer(RUN_VIEW_TYPE, runs),
    workspace.registerTextDocumentContentProvider(EXPLANATION_SCHEME, explanations),
    new ProjectView(server),
    workspace.onDidOpenTextDocument(notice),
    workspace.registerFileSystemProvider(CODE_SCHEME, codeFiles, { isCaseSensitive: true }),
    window.registerCustomEditorProvider(GRAPH_VIEW_TYPE, graphs, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    commands.registerCommand('etlLens.showJobGraph', (clicked?: Uri | TreeItem) =>
      clicked && 'key' in clicked && clicked.target
        ? graphs.open(clicked.target, [])
        : showJobGraph(clicked),
    ),
    commands.registerCommand('etlLens.showProjectGraph', (clicked?: Partial<TreeItem>) =>
      projectGraph.show({ of: 'calls', focus: clicked?.target?.job ? clicked.key : undefined }),
    ),
    commands.registerCommand('etlLens.showJobChanges', (clicked: unknown, selection: unknown) =>
      changes.showUsual(clicked, selection),
    ),
    commands.registerCommand('etlLens.showJobChangesAgainst', (clicked: unknown) =>
      changes.showChosen(clicked),
    ),
    commands.registerCommand('etlLens.buildReport', (clicked: unknown) =>
      buildReport(context.extensionUri, clicked),
    ),
    commands.registerCommand('etlLens.resolveJobConflicts', (clicked: unknown) =>
      merges.show(clicked),
    ),
    ...offerMcpServer(context.extensionUri),
    commands.registerCommand('etlLens.explainJob', (clicked: unknown) =>
      explanations.show(clicked),
    ),
    commands.registerCommand('etlLens.showRun', (clicked: unknown) => runs.show(clicked)),
    commands.registerCommand('etlLens.newTransformation', (clicked: unknown) =>
      newJob(server, graphs, '.ktr', clicked),
    ),
    commands.registerCommand('etlLens.newJob', (clicked: unknown) =>
      newJob(server, graphs, '.kjb', clicked),
    ),
    commands.registerCommand('etlLens.extractSecrets', (clicked: unknown) =>
      extractSecrets(context.extensionUri, clicked),
    ),
    commands.registerCommand('etlLens.showDataGraph', (clicked?: Partial<TreeItem>) =>
      projectGraph.show({ of: 'data', focus: clicked?.key ?? activeJobUri()?.fsPath }),
    ),
    commands.registerCommand(COMMANDS.showStepView, (address: StepAddress) =>
      graphs.showSheet(address),
    ),
    commands.registerCommand(COMMANDS.editCode, (address: CodeAddress) => codeFiles.open(address)),
    commands.registerCommand(COMMANDS.showCallers, ({ uri, position, sites }: Callers) =>
      commands.executeCommand(
        'editor.action.showReferences',
        Uri.parse(uri),
        server.convert.asPosition(position),
        sites.map((site) => server.convert.asLocation(site)),
      ),
    ),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
