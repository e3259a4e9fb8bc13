// The graph of a merge, in which the user takes a side at each clash.
import { basename } from 'node:path';
import { Uri, ViewColumn, window, workspace } from 'vscode';
import type { Choices } from '../../server/src/protocol/merge';
import type { GraphResult } from '../../server/src/protocol/views';
import type { FromWebview } from '../../webview/src/protocol';
import { activeJobUri } from './graph-editor';
import { GraphView, type JobOpener } from './graph-view';
import type { LanguageServer } from './language-server';
import { fileNameOf, inert, NEEDS_TRUST, showFailure } from './messages';

export function resolveConflicts(
  extensionUri: Uri,
  server: LanguageServer,
  opener: JobOpener,
  clicked: unknown,
): void {
  const chosen =
    clicked instanceof Uri ? clicked : (clicked as { resourceUri?: Uri } | undefined)?.resourceUri;
  const uri = chosen ?? activeJobUri();
  if (uri?.scheme !== 'file') return showFailure('Open a job file that has conflicts.');
  if (!workspace.isTrusted) return showFailure(NEEDS_TRUST);
  const panel = window.createWebviewPanel(
    'etlLens.merge',
    `${fileNameOf(uri)} (Merge)`,
    ViewColumn.Active,
    { retainContextWhenHidden: true },
  );
  new MergePanel(uri, extensionUri, panel, server, opener);
}

class MergePanel extends GraphView {
  private choices: Choices = {};

  constructor(
    private readonly uri: Uri,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
  }

  protected graph(): Promise<GraphResult | null> {
    return this.server
      .askProject('etlLens/merge', { path: this.uri.fsPath, choices: this.choices })
      .catch((error: unknown) => ({ notice: (error as Error).message }));
  }

  protected override receive(message: FromWebview): Promise<void> {
    if (message.type === 'finishMerge') return this.finish();
    if (message.type !== 'take') return super.receive(message);
    this.choices = { ...this.choices, [message.key]: message.side };
    return this.refresh();
  }

  private async finish(): Promise<void> {
    const { verbatim = [], left } =
      (await this.server.askProject('etlLens/mergedTexts', {
        path: this.uri.fsPath,
        choices: this.choices,
      })) ?? {};
    if (!verbatim.some(({ path }) => path === this.uri.fsPath)) return this.refresh();
    for (const { path, text } of verbatim) await this.server.rewrites.replace(Uri.file(path), text);
    this.panel.dispose();
    await this.reveal();
    const rest = left ? ` ${basename(left)} still has conflicts.` : '';
    void window.showInformationMessage(
      inert(`Saved the merged ${fileNameOf(this.uri)}. Stage it to go on.${rest}`),
    );
  }

  protected async reveal(): Promise<void> {
    await window.showTextDocument(this.uri);
  }

  protected memory(): undefined {
    return undefined;
  }

  protected exportUri(): Uri {
    return this.uri.with({ path: this.uri.path.replace(/(?:\.[^./]*)?$/, '-merge') });
  }
}
