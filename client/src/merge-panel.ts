// The graph of a merge, in which the user settles each clash.
import { basename } from 'node:path';
import {
  commands,
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewPanelSerializer,
  window,
  workspace,
} from 'vscode';
import { writeWhole } from '../../server/src/node/write';
import type { MergeParams } from '../../server/src/protocol/merge';
import type { GraphResult } from '../../server/src/protocol/views';
import { listed } from '../../server/src/text/wording';
import type { FromWebview } from '../../webview/src/protocol';
import { activeJobUri } from './graph-editor';
import { GraphView, type JobOpener } from './graph-view';
import type { LanguageServer } from './language-server';
import { ask, fileNameOf, inert, NEEDS_TRUST, showFailure } from './messages';

export const MERGE_VIEW_TYPE = 'etlLens.merge';

export class Merges implements WebviewPanelSerializer<{ memory?: MergeParams }> {
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  show(clicked: unknown): void {
    const chosen =
      clicked instanceof Uri
        ? clicked
        : (clicked as { resourceUri?: Uri } | undefined)?.resourceUri;
    const uri = chosen ?? activeJobUri();
    if (uri?.scheme !== 'file') return showFailure('Open a job file that has conflicts.');
    if (!workspace.isTrusted) return showFailure(NEEDS_TRUST);
    const open = this.panels.get(uri.fsPath);
    if (open) return open.reveal();
    const panel = window.createWebviewPanel(
      MERGE_VIEW_TYPE,
      `${fileNameOf(uri)} (Merge)`,
      ViewColumn.Active,
      {
        retainContextWhenHidden: true,
      },
    );
    this.fill(panel, { path: uri.fsPath, choices: {} });
  }

  deserializeWebviewPanel(panel: WebviewPanel, state?: { memory?: MergeParams }): Promise<void> {
    if (state?.memory && !this.panels.has(state.memory.path)) this.fill(panel, state.memory);
    else panel.dispose();
    return Promise.resolve();
  }

  private fill(panel: WebviewPanel, state: MergeParams): void {
    this.panels.set(state.path, panel);
    new MergePanel(state, this.extensionUri, panel, this.server, this.opener);
    panel.onDidDispose(() => this.panels.delete(state.path));
  }
}

class MergePanel extends GraphView {
  private isFinishing = false;

  constructor(
    private state: MergeParams,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
    // Git may have gone on meanwhile.
    this.panel.onDidChangeViewState(() => this.panel.active && this.refreshSoon());
  }

  protected async graph(): Promise<GraphResult | null> {
    const result = await this.server
      .askProject('etlLens/merge', this.state)
      .catch((error: unknown): GraphResult => ({ notice: (error as Error).message }));
    const merge = result?.graph?.merge;
    if (merge?.id !== this.state.id)
      this.state = { path: this.state.path, id: merge?.id, choices: {} };
    return result;
  }

  protected override async receive(message: FromWebview): Promise<void> {
    if (message.type === 'take') {
      this.state = {
        ...this.state,
        choices: { ...this.state.choices, [message.key]: message.choice },
      };
      this.send({ type: 'remember', memory: this.state });
      return this.refreshSoon();
    }
    if (message.type !== 'finishMerge') return super.receive(message);
    if (this.isFinishing) return;
    this.isFinishing = true;
    await this.finish().finally(() => (this.isFinishing = false));
  }

  private async finish(): Promise<void> {
    const result = await this.server.askProject('etlLens/mergedFiles', this.state);
    if (!result) return this.refresh();
    const { files, faults, edited, left } = result;
    const namesOf = (paths: readonly string[]): string =>
      listed(
        [...new Set(paths)].map((path) => basename(path)),
        10,
      );
    const unsaved = workspace.textDocuments.filter(
      ({ isDirty, uri }) => isDirty && files.some(({ path }) => path === uri.fsPath),
    );
    const changed = [...edited, ...unsaved.map(({ uri }) => uri.fsPath)];
    const aboutFaults = `Finish although the merged job has a fault that neither side has?\n\n${faults.slice(0, 5).join('\n')}`;
    const aboutEdits = `Discard the edits in ${namesOf(changed)}?\n\nIt is no longer as Git left it. Finish replaces all of it with the job in this graph.`;
    if (faults.length > 0 && !(await agrees(aboutFaults, 'Finish Anyway'))) return;
    if (changed.length > 0 && !(await agrees(aboutEdits, 'Discard and Finish'))) return;

    for (const document of unsaved) {
      await window.showTextDocument(document);
      await commands.executeCommand('workbench.action.files.revert');
    }
    // As bytes, since the editor would save in the encoding that it guessed.
    for (const { path, content, replacing } of files)
      writeWhole(path, Buffer.from(content, 'base64'), {
        replacing: replacing === null ? null : Buffer.from(replacing, 'base64'),
      });
    this.panel.dispose();
    await this.reveal();
    const rest = left.length > 0 ? ` ${namesOf(left)} still has conflicts.` : '';
    void window.showInformationMessage(
      inert(`Saved. To go on, stage ${namesOf(files.map(({ path }) => path))}.${rest}`),
    );
  }

  protected async reveal(): Promise<void> {
    await window.showTextDocument(Uri.file(this.state.path));
  }

  protected memory(): MergeParams {
    return this.state;
  }

  protected exportUri(): Uri {
    return Uri.file(this.state.path.replace(/(?:\.[^./\\]*)?$/, '-merge'));
  }
}

/** Enter takes the first answer, so that one does no harm. */
async function agrees(question: string, answer: string): Promise<boolean> {
  return (await ask(question, ['Look Again', answer])) === answer;
}
