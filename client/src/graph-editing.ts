// Carries out what a graph asks to change, as edits of its document. Undo and saving are then the editor's.
import { accessSync, constants, statSync } from 'node:fs';
import { commands, FilePermission, type TextDocument, workspace, WorkspaceEdit } from 'vscode';
import type { EditOutcome, Operation } from '../../server/src/protocol/form';
import { COMMANDS } from '../../server/src/protocol/requests';
import type { EditRequest, ToWebview } from '../../webview/src/protocol';
import type { LanguageServer } from './language-server';
import { ask } from './messages';

export class GraphEditing {
  /** Each edit is made from the text that the one before has left. */
  private queue: Promise<unknown> = Promise.resolve();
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
        await this.queue;
        return void (await document.save());
      case 'edit':
        await (this.queue = this.queue.then(() => this.edit(message.operations, part)));
    }
  }

  private async edit(operations: readonly Operation[], part: number | undefined): Promise<void> {
    try {
      const outcome = await this.apply(operations, part);
      await this.panel.refresh();
      this.panel.send({ type: 'edited', ...outcome });
    } catch (error) {
      this.panel.send({ type: 'edited', notes: [], refusal: (error as Error).message });
    }
  }

  private async apply(
    operations: readonly Operation[],
    part: number | undefined,
  ): Promise<EditOutcome> {
    const { server, document } = this;
    if (!(await this.isWritable())) throw new Error('This file is read-only.');
    const result = await server.request('etlLens/edit', document, { operations, part });
    if (!result) throw new Error('This file is not open as a job file.');
    const { edits, version, warning, made, notes } = result;
    if (warning && !this.isAgreed && !(await ask(`Change this job?\n\n${warning}`, ['Change It'])))
      throw new Error('Nothing is changed.');
    this.isAgreed = true;
    const edit = new WorkspaceEdit();
    edit.set(document.uri, await server.convert.asTextEdits(edits));
    await server.rewrites.guard(edit);
    if (document.version !== version || !(await workspace.applyEdit(edit)))
      throw new Error('The file changed meanwhile, so this was not done. Try again.');
    return { made, notes };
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
