// Runs the command line in a process of its own, for work on a whole project.
import { execFile } from 'node:child_process';
import { ProgressLocation, Uri, window, workspace } from 'vscode';
import { showFailure } from './messages';

/** Shows what went wrong, and gives what was printed. */
export async function runCommandLine(
  extensionUri: Uri,
  title: string,
  command: readonly string[],
): Promise<string> {
  const script = Uri.joinPath(extensionUri, 'dist', 'cli.js').fsPath;
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (_, token) =>
      new Promise((finish) => {
        const options = {
          env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NO_COLOR: '1' },
          maxBuffer: Infinity,
        };
        const child = execFile(
          process.execPath,
          [script, ...command],
          options,
          (error, output, errors) => {
            if (error && !child.killed)
              showFailure(errors.replace(/^etl-lens: /gm, '') || error.message);
            finish(output);
          },
        );
        token.onCancellationRequested(() => child.kill());
      }),
  );
}

/** What was clicked, or else the workspace. Empty unless all is on disk. */
export function pathsFor(clicked: unknown): string[] {
  const uris =
    clicked instanceof Uri ? [clicked] : (workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  return uris.every(({ scheme }) => scheme === 'file') ? uris.map(({ fsPath }) => fsPath) : [];
}
