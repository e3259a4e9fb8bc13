// Builds the static site.
import { join, resolve } from 'node:path';
import { env, Uri, window } from 'vscode';
import { pathsFor, runCommandLine } from './command-line';
import { showFailure } from './messages';

const OPEN = 'Open in Browser';

export async function buildReport(extensionUri: Uri, clicked: unknown): Promise<void> {
  const sources = pathsFor(clicked);
  const [first] = sources;
  if (!first) return showFailure('Open a folder on disk to build a report of it.');
  const typed = await window.showInputBox({
    title: 'Build Report',
    prompt: 'The folder for the report. Files that ETL Lens did not write are never replaced.',
    value: join(first, 'etl-report'),
  });
  if (!typed?.trim()) return;
  const folder = Uri.file(resolve(first, typed.trim()));

  const command = ['docs', '--output', folder.fsPath, ...sources];
  if (!(await runCommandLine(extensionUri, 'Building the report…', command))) return;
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
