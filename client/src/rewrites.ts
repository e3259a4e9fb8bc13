// VS Code gives each file that it saves one kind of line end, and real jobs mix them. A file that the
// user never opened keeps its bytes all the same.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import {
  Disposable,
  EndOfLine,
  Range,
  type TextDocument,
  type TextEdit,
  type Uri,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import { TextDocument as PlainDocument } from 'vscode-languageserver-textdocument';
import { writeWhole } from '../../server/src/node/write';
import { changedSpan } from '../../server/src/text/difference';
import { withChange } from '../../server/src/text/line-edits';
import { listed } from '../../server/src/text/wording';
import { fileNameOf, inert, showFailure } from './messages';

export const CHANGED_MEANWHILE = 'changed meanwhile, and was not updated';

/** A file's whole text before and after some edits, with the line ends that it has on disk. */
export interface Rewrite {
  readonly before: string;
  readonly after: string;
}

export class Rewrites implements Disposable {
  /** For each file, the versions whose line ends are known. */
  private readonly kept = new Map<string, string[]>();
  /** VS Code opens a tab for each file that an undo changes. The user has not opened those. */
  private readonly openedByUndo = new Set<string>();
  private readonly told = new Set<string>();
  private readonly subscription = Disposable.from(
    workspace.onDidSaveTextDocument((document) => {
      try {
        this.restoreLineEnds(document);
      } catch (error) {
        showFailure(error);
      }
    }),
    workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      const key = document.uri.toString();
      if (reason && !hasTab(document.uri)) this.openedByUndo.add(key);
      const isTypedIn =
        !reason &&
        contentChanges.length > 0 &&
        document.isDirty &&
        window.activeTextEditor?.document === document;
      if (isTypedIn) this.openedByUndo.delete(key);
    }),
  );

  dispose(): void {
    this.subscription.dispose();
  }

  async of(uri: Uri, edits: readonly TextEdit[]): Promise<Rewrite> {
    const before = this.exactTextOf(uri) ?? (await workspace.openTextDocument(uri)).getText();
    const mark = before.startsWith('\ufeff') ? '\ufeff' : '';
    const document = PlainDocument.create('', '', 0, before.slice(mark.length));
    return { before, after: mark + PlainDocument.applyEdits(document, [...edits]) };
  }

  /** For an edit that VS Code applies and saves itself, and can undo. */
  async guard(edit: WorkspaceEdit): Promise<void> {
    const mixed = edit.entries().filter(([uri]) => mixesLineEnds(uri));
    this.tellOnce(mixed.map(([uri]) => uri).filter((uri) => !this.exactTextOf(uri)));
    for (const [uri, edits] of mixed)
      if (this.exactTextOf(uri)) this.keep(uri, await this.of(uri, edits));
  }

  /** The same change of a file that has been edited since. Nothing if that was in the same place. */
  async rebased(uri: Uri, { before, after }: Rewrite): Promise<Rewrite | undefined> {
    const now = this.exactTextOf(uri) ?? (await workspace.openTextDocument(uri)).getText();
    // The editor may have made the line ends alike.
    const lineEnd = (text: string): string =>
      hasMixedLineEnds(now) ? text : text.replace(/\r\n?|\n/g, /\r\n/.test(now) ? '\r\n' : '\n');
    const merged = withChange(now, lineEnd(before), lineEnd(after));
    return merged === undefined ? undefined : { before: now, after: merged };
  }

  /** Saves the file too. Gives the reason if it cannot, completing the file's name. */
  async apply(uri: Uri, { before, after }: Rewrite): Promise<string | undefined> {
    const isExact = this.exactTextOf(uri) === before;
    if (isExact && !unsavedDocumentAt(uri))
      return void writeWhole(uri.fsPath, after, { replacing: before });
    const document = await workspace.openTextDocument(uri);
    const [old, now] = [before, after].map((text) => asIn(document, text)) as [string, string];
    if (document.getText() !== old) return CHANGED_MEANWHILE;
    if (isExact) this.keep(uri, { before, after });
    else if (mixesLineEnds(uri)) this.tellOnce([uri]);
    const { start, end } = changedSpan(old, now);
    const edit = new WorkspaceEdit();
    const range = new Range(document.positionAt(start), document.positionAt(end));
    edit.replace(uri, range, now.slice(start, end + now.length - old.length));
    const hadEdits = document.isDirty;
    if (!(await workspace.applyEdit(edit))) return 'could not be updated';
    if (hadEdits) return 'is updated, but not saved, since it has other unsaved edits';
    return (await document.save()) ? undefined : 'is updated, but could not be saved';
  }

  /** With the line ends that it has on disk. Nothing for a file that the user has opened. */
  private exactTextOf(uri: Uri): string | undefined {
    if (hasTab(uri) && !this.openedByUndo.has(uri.toString())) return undefined;
    const unsaved = unsavedDocumentAt(uri);
    return unsaved ? this.keptFormOf(unsaved) : textOnDisk(uri);
  }

  private keep(uri: Uri, { before, after }: Rewrite): void {
    this.kept.set(uri.toString(), [
      after,
      before,
      ...(this.kept.get(uri.toString()) ?? []).slice(0, 8),
    ]);
  }

  private keptFormOf(document: TextDocument): string | undefined {
    const text = document.getText().trimEnd();
    return this.kept
      .get(document.uri.toString())
      ?.find((each) => asIn(document, each).trimEnd() === text);
  }

  private restoreLineEnds(document: TextDocument): void {
    const [exact, { uri }] = [this.keptFormOf(document), document];
    if (!exact) return void this.kept.delete(uri.toString());
    const saved = textOnDisk(uri) ?? '';
    if (asIn(document, saved) === document.getText())
      writeWhole(uri.fsPath, exact, { replacing: saved });
  }

  private tellOnce(uris: readonly Uri[]): void {
    const fresh = uris.filter((uri) => !this.told.has(uri.toString()));
    for (const uri of fresh) this.told.add(uri.toString());
    if (fresh.length > 0)
      void window.showInformationMessage(
        inert(
          `VS Code saves an open file with one kind of line end, so Git will show more changed lines in ${listed(fresh.map(fileNameOf))}. The job runs the same.`,
        ),
      );
  }
}

function hasTab(uri: Uri): boolean {
  return window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ input }) => String((input as { uri?: Uri } | undefined)?.uri) === uri.toString()),
  );
}

function unsavedDocumentAt(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find(
    (each) => each.isDirty && each.uri.toString() === uri.toString(),
  );
}

/** Nothing unless it is UTF-8. */
function textOnDisk(uri: Uri): string | undefined {
  const bytes = uri.scheme === 'file' ? readFileSync(uri.fsPath) : undefined;
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

function mixesLineEnds(uri: Uri): boolean {
  return hasMixedLineEnds(textOnDisk(uri) ?? '');
}

function hasMixedLineEnds(text: string): boolean {
  const kinds = new Set(text.match(/\r\n?|\n/g));
  return kinds.size > 1 || kinds.has('\r');
}

function asIn({ eol }: TextDocument, text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?|\n/g, eol === EndOfLine.CRLF ? '\r\n' : '\n');
}
