import { Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { GraphEditorProvider } from './graph-editor';
import type { LanguageServer } from './language-server';
import { showFailure } from './messages';

export async function newJob(
  server: LanguageServer,
  graphs: GraphEditorProvider,
  extension: '.ktr' | '.kjb',
  clicked: unknown,
): Promise<void> {
  const folder = clicked instanceof Uri ? clicked : workspace.workspaceFolders?.[0]?.uri;
  if (!folder) return showFailure('Open a folder first.');
  const uriOf = (name: string): Uri =>
    Uri.joinPath(folder, name.trim().replace(/\.k(?:tr|jb)$/i, '') + extension);
  const name = await window.showInputBox({
    prompt: `The name of the new ${extension} file, in ${workspace.asRelativePath(folder)}`,
    validateInput: (typed) =>
      workspace.fs.stat(uriOf(typed)).then(
        () => 'This file exists already.',
        () => undefined,
      ),
  });
  if (!name?.trim()) return;
  const uri = uriOf(name);
  const text = await server.askProject('etlLens/newJob', { path: uri.fsPath });
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { contents: Buffer.from(text?.text ?? '') });
  if (await workspace.applyEdit(edit)) await graphs.showForEditing(uri);
}
