// Keeps calls whole when files move. VS Code's own way to do so leaves the callers unsaved, changes
// their line ends, and can end in a preview where nothing is ticked.
import { Disposable, type FileRenameEvent, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import { RenameFile, TextDocumentEdit } from 'vscode-languageclient';
import type { MovePlan } from '../../server/src/protocol/requests';
import { counted, listed } from '../../server/src/text/wording';
import type { LanguageServer } from './language-server';
import { ask, fileNameOf, inert, linkTo, showFailure } from './messages';
import { CHANGED_MEANWHILE, type Rewrite, type Rewrites } from './rewrites';

type Files = FileRenameEvent['files'];

interface Work extends Pick<MovePlan, 'question' | 'leftBehind'> {
  /** Files that go along with those that the user moves. */
  readonly companions: Files;
  /** By the files' places before the move. */
  readonly rewrites: readonly (Rewrite & { readonly uri: Uri })[];
}

export class Moves implements Disposable {
  private readonly planned = new Map<string, Work | undefined>();
  /** VS Code gives no notice before an undo, so its work is kept from the move. */
  private readonly undoing = new Map<string, Work>();
  private isMovingBack = false;
  private readonly subscription: Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly rewrites: Rewrites,
  ) {
    this.subscription = Disposable.from(
      workspace.onWillRenameFiles((event) => {
        if (server.isStarted && !this.isMovingBack)
          event.waitUntil(this.plan(event.files).catch(showFailure));
      }),
      workspace.onDidRenameFiles(({ files }) => void this.finish(files).catch(showFailure)),
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async plan(files: Files): Promise<void> {
    const { edit, question, leftBehind } = await this.server.planMove(files);
    const changes = edit?.documentChanges ?? [];
    const rewrites = changes
      .filter((change) => TextDocumentEdit.is(change))
      .map(async ({ textDocument, edits }) => {
        const uri = Uri.parse(textDocument.uri);
        const own = await this.server.convert.asTextEdits(
          edits.filter((each) => 'newText' in each),
        );
        return { uri, ...(await this.rewrites.of(uri, own)) };
      });
    this.planned.set(keyOf(files), {
      question,
      leftBehind,
      rewrites: await Promise.all(rewrites),
      companions: changes
        .filter((change) => RenameFile.is(change))
        .map(({ oldUri, newUri }) => ({ oldUri: Uri.parse(oldUri), newUri: Uri.parse(newUri) })),
    });
  }

  private async finish(files: Files): Promise<void> {
    const key = keyOf(files);
    const work = this.planned.get(key) ?? this.undoing.get(key);
    for (const known of [this.planned, this.undoing]) known.delete(key);
    if (!work || this.isMovingBack) return;
    if (work.question && !(await ask(work.question, ['Move']))) return this.moveBack(files);

    const failures: string[] = [];
    const attempt = async (uri: Uri, step: () => Thenable<string | undefined>): Promise<void> => {
      const reason = await Promise.resolve(step()).catch(
        (error: Error) => `was not updated (${error.message})`,
      );
      if (reason) failures.push(`${linkTo(uri)} ${inert(reason)}.`);
    };
    for (const { oldUri, newUri } of work.companions)
      await attempt(oldUri, () => workspace.fs.rename(oldUri, newUri).then(() => undefined));
    const rewrites = work.rewrites.map((rewrite) => ({
      ...rewrite,
      uri: movedUri(rewrite.uri, [...files, ...work.companions]),
    }));
    const outdated: Work['rewrites'][number][] = [];
    for (const rewrite of rewrites)
      await attempt(rewrite.uri, async () => {
        const reason = await this.rewrites.apply(rewrite.uri, rewrite);
        return reason === CHANGED_MEANWHILE ? void outdated.push(rewrite) : reason;
      });
    this.undoing.set(keyOf(reversed(files)), {
      companions: reversed(work.companions),
      rewrites: rewrites.map(({ uri, before, after }) => ({ uri, before: after, after: before })),
    });

    if (failures.length > 0) void window.showWarningMessage(failures.join(' '));
    if (outdated.length > 0) void this.offerRepair(outdated).catch(showFailure);
    if (work.leftBehind) this.server.tell(work.leftBehind);
    else if (rewrites.length > 0 && failures.length + outdated.length === 0)
      void window.showInformationMessage(
        inert(
          `Updated and saved ${counted(rewrites.length, 'file')}: ${listed(rewrites.map(({ uri }) => fileNameOf(uri)))}.`,
        ),
      );
  }

  /** As after an undo of a move whose callers have been edited since. */
  private async offerRepair(outdated: Work['rewrites']): Promise<void> {
    const files = listed(outdated.map(({ uri }) => linkTo(uri)));
    const message = `${files} changed meanwhile, so the calls there no longer fit the moved files.`;
    if (!(await window.showWarningMessage(message, 'Repair the Calls'))) return;
    for (const { uri, ...old } of outdated) {
      const rewrite = await this.rewrites.rebased(uri, old);
      const reason = rewrite
        ? await this.rewrites.apply(uri, rewrite)
        : 'was edited in the call itself, and is not updated. See the Problems panel';
      if (reason) void window.showWarningMessage(`${linkTo(uri)} ${inert(reason)}.`);
    }
  }

  /** No extension can stop a move, so "no" takes it back. */
  private async moveBack(files: Files): Promise<void> {
    const edit = new WorkspaceEdit();
    for (const { oldUri, newUri } of files) edit.renameFile(newUri, oldUri);
    this.isMovingBack = true;
    try {
      if (!(await workspace.applyEdit(edit)))
        throw new Error('The files could not be moved back, and no call was updated.');
    } finally {
      this.isMovingBack = false;
    }
  }
}

/** Where a file is after these moves, which can be of folders. */
export function movedUri(uri: Uri, files: Files): Uri {
  const move = files.find(
    ({ oldUri }) => uri.scheme === oldUri.scheme && `${uri.path}/`.startsWith(`${oldUri.path}/`),
  );
  return move
    ? uri.with({ path: move.newUri.path + uri.path.slice(move.oldUri.path.length) })
    : uri;
}

function reversed(files: Files): Files {
  return files.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri }));
}

function keyOf(files: Files): string {
  return JSON.stringify(files.map(({ oldUri, newUri }) => `${oldUri.path}\n${newUri.path}`).sort());
}
