import { homedir } from 'node:os';
import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Uri, window, workspace } from 'vscode';
import { withHomeFolder } from '../../server/src/node/home';
import { pathsFor, runCommandLine } from './command-line';
import { isJobDocument } from './job-documents';
import { ask, fileNameOf, NEEDS_TRUST, showFailure } from './messages';

export async function extractSecrets(extensionUri: Uri, clicked: unknown): Promise<void> {
  const sources = pathsFor(clicked);
  const [first] = sources;
  if (!first) return showFailure('Open a folder on disk to take the passwords out of its jobs.');
  if (!workspace.isTrusted) return showFailure(NEEDS_TRUST);
  const unsaved = workspace.textDocuments.find(
    (each) =>
      each.isDirty && (isJobDocument(each) || /\.(?:kdb|xml|properties)$/i.test(each.fileName)),
  );
  if (unsaved) return showFailure(`Save ${fileNameOf(unsaved.uri)} first.`);
  const typed = await window.showInputBox({
    title: 'Extract Secrets',
    prompt: 'The file that gets the passwords. What it holds already stays. Git must not track it.',
    value: join(process.env.KETTLE_HOME ?? homedir(), '.kettle', 'kettle.properties'),
  });
  if (!typed?.trim()) return;
  const folder = statSync(first).isDirectory() ? first : dirname(first);
  const command = [
    'extract-secrets',
    '--to',
    resolve(folder, withHomeFolder(typed.trim())),
    ...sources,
  ];
  const plan = await runCommandLine(extensionUri, 'Looking for passwords…', command);
  const [, total] = /^--write would replace (.*)\.$/m.exec(plan) ?? [];
  const [staying = 'No password is known to stay.'] =
    /^\d+ passwords? would stay\./m.exec(plan) ?? [];
  const question = `Replace ${total}?\n\n${staying} Wherever the jobs run, they will need the values.`;
  if (total && !(await ask(question, ['Replace']))) return;
  const content = total
    ? await runCommandLine(extensionUri, 'Replacing passwords…', [...command, '--write'])
    : plan;
  if (content)
    await window.showTextDocument(await workspace.openTextDocument({ content, language: 'log' }));
}
