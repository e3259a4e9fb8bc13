import { commands, Uri, workspace } from 'vscode';
import { activeJobUri } from './graph-editor';
import type { LanguageServer } from './language-server';
import { showFailure } from './messages';

export async function explainJob(server: LanguageServer, clicked: unknown): Promise<void> {
  const uri = clicked instanceof Uri ? clicked : activeJobUri();
  if (!uri) return showFailure('Open a .ktr, .kjb or .item file to have it explained.');
  const result = await server
    .request('etlLens/explain', await workspace.openTextDocument(uri), {})
    .catch(showFailure);
  if (!result) return;
  const document = await workspace.openTextDocument({
    language: 'markdown',
    content: result.text,
  });
  await commands.executeCommand('vscode.open', document.uri);
  await commands.executeCommand('markdown.showPreviewToSide', document.uri);
}
