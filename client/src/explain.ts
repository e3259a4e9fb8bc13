// An explanation is a document that nobody can change, so there is nothing to save.
import { commands, EventEmitter, type TextDocumentContentProvider, Uri, workspace } from 'vscode';
import { activeJobUri } from './graph-editor';
import type { LanguageServer } from './language-server';
import { showFailure } from './messages';

export const EXPLANATION_SCHEME = 'etl-lens-explanation';

export class Explanations implements TextDocumentContentProvider {
  private readonly changes = new EventEmitter<Uri>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly server: LanguageServer) {}

  async show(clicked: unknown): Promise<void> {
    const job = clicked instanceof Uri ? clicked : activeJobUri();
    if (!job) return showFailure('Open a .ktr, .kjb or .item file to have it explained.');
    const page = Uri.from({
      scheme: EXPLANATION_SCHEME,
      path: `${job.path}.md`,
      query: job.toString(),
    });
    // A page that is open already shows the job as it was then.
    this.changes.fire(page);
    await commands.executeCommand('markdown.showPreview', page);
  }

  async provideTextDocumentContent(page: Uri): Promise<string> {
    const job = await workspace.openTextDocument(Uri.parse(page.query));
    const result = await this.server.request('etlLens/explain', job, {}).catch(showFailure);
    return result?.text ?? 'This file cannot be read as a job.';
  }
}
