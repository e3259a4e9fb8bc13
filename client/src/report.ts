// Builds the static site. The command line does the work, in a process of its own.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { env, ProgressLocation, Uri, window, workspace } from 'vscode';
import { showFailure } from './messages';

const OPEN = 'Open in Browser';

export async function buildReport(extensionUri: Uri, clicked: unknown): Promise<void> {
  const sources =
    clicked instanceof Uri ? [clicked] : (workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  const [first] = sources;
  if (!first || sources.some(({ scheme }) => scheme !== 'file'))
    return showFailure('Open a folder on disk to build a report of it.');
  const typed = await window.showInputBox({
    title: 'Build Report',
    prompt: 'The folder for the report. Files that ETL Lens did not write are never replaced.',
    value: Uri.joinPath(first, 'etl-report').fsPath,
  });
  if (!typed?.trim()) return;
  const folder = Uri.file(resolve(first.fsPath, typed.trim()));

  const script = Uri.joinPath(extensionUri, 'dist', 'cli.js').fsPath;
  const command = [
    script,
    'docs',
    '--output',
    folder.fsPath,
    ...sources.map(({ fsPath }) => fsPath),
  ];
  const { isWritten, notices } = await window.withProgress(
    { location: ProgressLocation.Notification, title: 'Building the report…', cancellable: true },
    (_, token) =>
      new Promise<{ isWritten: boolean; notices: string }>((finish) => {
        const options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
        const child = execFile(process.execPath, command, options, (error, output, errors) =>
          finish({
            isWritten: !!output,
            notices:
              error && !child.killed ? errors.replace(/^etl-lens: /gm, '') || error.message : '',
          }),
        );
        token.onCancellationRequested(() => child.kill());
      }),
  );
  if (notices) showFailure(notices);
  if (!isWritten) return;
  const index = Uri.joinPath(folder, 'index.html');
  // A browser cannot reach the disk of a remote machine.
  const choices = env.remoteName ? [] : [OPEN];
  void window
    .showInformationMessage(
      'The report is ready. It starts at index.html, in the folder that you chose.',
      ...choices,
    )
    .then((choice) => (choice ? env.openExternal(index) : false));
}
