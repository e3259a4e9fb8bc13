// Carries out what a graph asks to change, as edits of its document. Undo and saving are then the editor's.
import { accessSync, constants, statSync } from 'node:fs';
import { commands, FilePermission, type TextDocument, workspace, WorkspaceEdit } from 'vscode';
import type { EditOutcome, Operation } from '../../server/src/protocol/form';
import { COMMANDS } from '../../server/src/protocol/requests';
import type { EditRequest, ToWebview } from '../../webview/src/protocol';
import type { LanguageServer } from './language-server';
import { ask } from './messages';

export class GraphEditing {
  /** The version of the document that the last edit made. */
  private editedVersion: number | undefined;
  private isAgreed = false;

  constructor(
    private readonly document: TextDocument,
    private readonly server: LanguageServer,
    private readonly panel: { send(message: ToWebview): void; refresh(): Promise<void> },
  ) {}

  async isWritable(): Promise<boolean> {
    const { uri, isUntitled } = this.document;
    if (isUntitled) return true;
    if (!workspace.fs.isWritableFileSystem(uri.scheme)) return false;
    const stat = await Promise.resolve(workspace.fs.stat(uri)).catch(() => undefined);
    return (
      stat?.permissions !== FilePermission.Readonly &&
      (uri.scheme !== 'file' || !stat || mayWrite(uri.fsPath))
    );
  }

  async answer(message: EditRequest, part: number | undefined): Promise<void> {
    const { server, document, panel } = this;
    switch (message.type) {
      case 'requestForm': {
        const { id } = message;
        return panel.send({
          type: 'form',
          id,
          form: await server.request('etlLens/form', document, { id, part }),
        });
      }
      case 'requestStepTypes':
        return panel.send({
          type: 'stepTypes',
          types: (await server.request('etlLens/stepTypes', document, { part })) ?? [],
        });
      case 'openCode':
        return commands.executeCommand(COMMANDS.editCode, {
          ...message.code,
          uri: document.uri.toString(),
        });
      case 'save':
        return void (await document.save());
      case 'undo':
        if (document.version === this.editedVersion) await commands.executeCommand('undo');
        return;
      case 'edit':
        return this.edit(message.operations, part);
    }
  }

  noteChange(): void {
    if ((this.editedVersion ?? this.document.version) === this.document.version) return;
    this.editedVersion = undefined;
    this.panel.send({ type: 'editOutdated' });
  }

  /** The page waits for the answer before it sends the next. */
  private async edit(operations: readonly Operation[], part: number | undefined): Promise<void> {
    const { document, panel } = this;
    const { version } = document;
    this.editedVersion = undefined;
    try {
      const outcome = await this.apply(operations, part);
      this.editedVersion = document.version;
      panel.send({ type: 'edited', outcome, isChanged: document.version !== version });
    } catch (error) {
      return panel.send({ type: 'refused', reason: (error as Error).message });
    }
    await panel.refresh();
  }

  private async apply(
    operations: readonly Operation[],
    part: number | undefined,
  ): Promise<EditOutcome> {
    const { server, document } = this;
    if (!(await this.isWritable())) throw new Error('This file is read-only.');
    const result = await server.request('etlLens/edit', document, { operations, part });
    if (!result) throw new Error('This file is not open as a job file.');
    const { edits, version, warning, ...outcome } = result;
    if (edits.length === 0) return outcome;
    if (warning && !this.isAgreed && !(await ask(`Change this job?\n\n${warning}`, ['Change It'])))
      throw new Error('Nothing is changed.');
    this.isAgreed = true;
    const edit = new WorkspaceEdit();
    edit.set(document.uri, await server.convert.asTextEdits(edits));
    await server.rewrites.guard(edit);
    if (document.version !== version || !(await workspace.applyEdit(edit)))
      throw new Error('The file changed meanwhile, so this was not done. Try again.');
    return outcome;
  }
}

function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // For an administrator that always succeeds.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}
