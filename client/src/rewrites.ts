// VS Code gives each file that it saves one kind of line end, and real jobs mix them. A file that the
// user never opened keeps its bytes all the same.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import {
  type Disposable,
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
import { listed } from '../../server/src/text/wording';
import { fileNameOf, inert, showFailure } from './messages';

/** A file's whole text before and after some edits, with the line ends that it has on disk. */
export interface Rewrite {
  readonly before: string;
  readonly after: string;
}

export class Rewrites implements Disposable {
  private readonly kept = new Map<string, Rewrite>();
  private readonly told = new Set<string>();
  private readonly subscription = workspace.onDidSaveTextDocument((document) => {
    try {
      this.restoreLineEnds(document);
    } catch (error) {
      showFailure(error);
    }
  });

  dispose(): void {
    this.subscription.dispose();
  }

  async of(uri: Uri, edits: readonly TextEdit[]): Promise<Rewrite> {
    const before =
      (isOpen(uri) ? undefined : textOnDisk(uri)) ??
      (await workspace.openTextDocument(uri)).getText();
    const mark = before.startsWith('\ufeff') ? '\ufeff' : '';
    const document = PlainDocument.create('', '', 0, before.slice(mark.length));
    return { before, after: mark + PlainDocument.applyEdits(document, [...edits]) };
  }

  /** For an edit that VS Code applies and saves itself, and can undo. */
  async guard(edit: WorkspaceEdit): Promise<void> {
    const mixed = edit.entries().filter(([uri]) => mixesLineEnds(uri));
    this.tellOnce(mixed.map(([uri]) => uri).filter(isOpen));
    for (const [uri, edits] of mixed)
      if (!isOpen(uri)) this.kept.set(uri.toString(), await this.of(uri, edits));
  }

  /** Saves the file too. Gives the reason if it cannot, completing the file's name. */
  async apply(uri: Uri, { before, after }: Rewrite): Promise<string | undefined> {
    if (!isOpen(uri) && textOnDisk(uri) === before) return void writeWhole(uri.fsPath, after);
    const document = await workspace.openTextDocument(uri);
    const [old, now] = [before, after].map((text) => asIn(document, text)) as [string, string];
    if (document.getText() !== old) return 'changed meanwhile, and was not updated';
    if (mixesLineEnds(uri)) this.tellOnce([uri]);
    const { start, end } = changedSpan(old, now);
    const edit = new WorkspaceEdit();
    const range = new Range(document.positionAt(start), document.positionAt(end));
    edit.replace(uri, range, now.slice(start, end + now.length - old.length));
    const hadEdits = document.isDirty;
    if (!(await workspace.applyEdit(edit))) return 'could not be updated';
    if (hadEdits) return 'is updated, but not saved, since it has other unsaved edits';
    return (await document.save()) ? undefined : 'is updated, but could not be saved';
  }

  /** Replaces the whole text and saves it, in a way that can be undone. */
  async replace(uri: Uri, after: string): Promise<void> {
    const document = await workspace.openTextDocument(uri);
    const before = textOnDisk(uri);
    if (before !== undefined)
      this.kept.set(uri.toString(), {
        before,
        after: (before.startsWith('\ufeff') ? '\ufeff' : '') + after,
      });
    const edit = new WorkspaceEdit();
    edit.replace(uri, new Range(0, 0, document.lineCount, 0), asIn(document, after));
    if (!(await workspace.applyEdit(edit)) || !(await document.save()))
      throw new Error(`${fileNameOf(uri)} could not be saved.`);
  }

  private restoreLineEnds(document: TextDocument): void {
    const { before, after } = this.kept.get(document.uri.toString()) ?? {};
    const saved = document.getText().trimEnd();
    const exact = [after, before].find((text) => text && asIn(document, text).trimEnd() === saved);
    if (exact) writeWhole(document.uri.fsPath, exact);
    else this.kept.delete(document.uri.toString());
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

function isOpen(uri: Uri): boolean {
  const isSame = (other: unknown): boolean => String(other) === uri.toString();
  return (
    workspace.textDocuments.some((document) => document.isDirty && isSame(document.uri)) ||
    window.tabGroups.all.some(({ tabs }) =>
      tabs.some(({ input }) => isSame((input as { uri?: Uri } | undefined)?.uri)),
    )
  );
}

/** Nothing unless it is UTF-8. */
function textOnDisk(uri: Uri): string | undefined {
  const bytes = uri.scheme === 'file' ? readFileSync(uri.fsPath) : undefined;
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

function mixesLineEnds(uri: Uri): boolean {
  const kinds = new Set(textOnDisk(uri)?.match(/\r\n?|\n/g));
  return kinds.size > 1 || kinds.has('\r');
}

function asIn({ eol }: TextDocument, text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?|\n/g, eol === EndOfLine.CRLF ? '\r\n' : '\n');
}
