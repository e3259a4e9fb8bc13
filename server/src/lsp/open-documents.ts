import { type Connection, type Position, type Range, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { checkDocument } from '../rules';
import type { Finding } from '../rules/rule';
import type { Span } from '../text/span';
import { type JobDocument, readDocument } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';

/** The current version of a document that the editor has open. */
export class OpenDocument {
  readonly version: number;
  readonly document: JobDocument;
  /** Set when the files around it may have changed. */
  isStale = false;
  private checked: readonly Finding[] | undefined;

  constructor(
    private readonly text: TextDocument,
    private readonly workspace: Workspace,
    previous: OpenDocument | undefined,
  ) {
    const { scheme, fsPath } = URI.parse(text.uri);
    // A version from Git history has the path of the working file, and so finds its shared files.
    const path = scheme === 'file' || scheme === 'git' ? fsPath : undefined;
    this.version = text.version;
    this.document = readDocument(text.getText(), { path, files: workspace }, previous?.document);
  }

  get uri(): string {
    return this.text.uri;
  }

  get findings(): readonly Finding[] {
    return (this.checked ??= checkDocument(this.document, this.workspace));
  }

  offsetAt(position: Position): number {
    return this.text.offsetAt(position);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }
}

/** Reads each version of a document once, and only when something asks for it. */
export class OpenDocuments {
  readonly texts = new TextDocuments(TextDocument);
  private readonly latest = new Map<string, OpenDocument>();

  constructor(
    connection: Connection,
    private readonly workspace: Workspace,
  ) {
    this.texts.onDidClose(({ document }) => this.latest.delete(document.uri));
    this.texts.listen(connection);
  }

  get(uri: string): OpenDocument | undefined {
    const text = this.texts.get(uri);
    if (!text) return undefined;
    const known = this.latest.get(uri);
    const isCurrent = known?.document.text === text.getText() && known.version === text.version;
    if (isCurrent && !known.isStale) return known;
    const open = new OpenDocument(text, this.workspace, known);
    this.latest.set(uri, open);
    return open;
  }

  /** For when the files around the open ones may have changed. */
  forgetFiles(): void {
    this.workspace.forgetFiles();
    for (const open of this.latest.values()) open.isStale = true;
  }
}
