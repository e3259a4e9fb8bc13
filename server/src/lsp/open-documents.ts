import { basename } from 'node:path';
import {
  type Connection,
  type Position,
  type Range,
  TextDocuments,
  type TextEdit as ProtocolEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { isSupportName } from '../formats';
import { checkDocument, checkFile } from '../rules';
import type { Finding } from '../rules/rule';
import { verbatim } from '../secrets/verbatim';
import type { Span, TextEdit } from '../text/span';
import { type JobDocument, readDocument } from '../workspace/files/document';
import { carryLines, fullSummariesOf } from '../workspace/index/summary';
import type { Project } from '../workspace/queries/project';

/** The current version of a document that the editor has open. */
export class OpenDocument {
  readonly version: number;
  readonly document: JobDocument;
  /** Set when the files around it may have changed. */
  isStale = false;
  /** What an edit that was just worked out will make of it, so that it is not read twice. */
  next: JobDocument | undefined;
  private own: Finding[] | undefined;
  private checked: { version: number; findings: readonly Finding[] } | undefined;

  constructor(
    private readonly text: TextDocument,
    private readonly project: Project,
    previous: OpenDocument | undefined,
  ) {
    const next = previous?.isStale ? undefined : previous?.next;
    const { scheme, fsPath } = URI.parse(text.uri);
    // A version from Git history has the path of the working file, and so finds the files around it.
    const path = scheme === 'file' || scheme === 'git' ? fsPath : undefined;
    this.version = text.version;
    this.document =
      next?.text === text.getText() && !next.parts
        ? next
        : readDocument(text.getText(), { path, files: project.files }, previous?.document);
    if (previous) carryLines(previous.document, this.document);
  }

  get uri(): string {
    return this.text.uri;
  }

  get findings(): readonly Finding[] {
    const { document, project } = this;
    if (this.checked?.version !== project.version) {
      // The rows that a callee returns can change with that file alone.
      if (!this.own || document.job?.calls.length) this.own = checkFile(document, project);
      const findings = checkDocument(document, project, this.own);
      this.checked = { version: project.version, findings };
    }
    return this.checked.findings;
  }

  offsetAt(position: Position): number {
    return this.text.offsetAt(position);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }

  toTextEdit({ span, text }: TextEdit): ProtocolEdit {
    return verbatim({ range: this.rangeOf(span), newText: text });
  }
}

/** Reads each version of a document once, and only when something asks for it. The index follows. */
export class OpenDocuments {
  readonly texts = new TextDocuments(TextDocument);
  private readonly latest = new Map<string, OpenDocument>();

  constructor(
    connection: Connection,
    private readonly project: Project,
  ) {
    this.texts.onDidClose(({ document: { uri } }) => {
      this.latest.delete(uri);
      const path = pathOnDisk(uri);
      if (!path) return;
      project.files.openTexts.delete(path);
      project.setOpen(path, undefined);
    });
    this.texts.listen(connection);
  }

  /** Gives nothing for a shared file, whose text only serves the jobs around it. */
  get(uri: string): OpenDocument | undefined {
    const text = this.texts.get(uri);
    if (!text || isSharedFile(uri)) return undefined;
    const known = this.latest.get(uri);
    const isCurrent = known?.document.text === text.getText() && known.version === text.version;
    if (isCurrent && !known.isStale) return known;
    const open = new OpenDocument(text, this.project, known);
    this.latest.set(uri, open);
    this.index(uri, open.document);
    return open;
  }

  /** Brings the index up to date with every unsaved edit. */
  catchUp(): void {
    for (const uri of this.texts.keys()) this.get(uri);
  }

  /** For when the files around the open ones may have changed. */
  forgetFiles(): void {
    for (const { uri } of this.texts.all()) if (isSharedFile(uri)) this.index(uri);
    this.project.forgetFiles();
    for (const open of this.latest.values()) open.isStale = true;
  }

  /** The version that an edit to the file must be made for, if it is open. */
  versionOf(path: string): { uri: string; version: number | null } {
    const text = this.texts.all().find(({ uri }) => pathOnDisk(uri) === path);
    return { uri: text?.uri ?? URI.file(path).toString(), version: text?.version ?? null };
  }

  private index(uri: string, document?: JobDocument): void {
    const [path, { files }] = [pathOnDisk(uri), this.project];
    if (!path) return;
    files.openTexts.set(path, this.texts.get(uri)?.getText() ?? '');
    const jobs = document ? fullSummariesOf(document, files) : [];
    const shared = jobs.length > 0 ? undefined : files.readShared(path);
    this.project.setOpen(path, shared ? [shared.summary] : jobs);
  }
}

export function pathOnDisk(uri: string): string | undefined {
  const { scheme, fsPath } = URI.parse(uri);
  return scheme === 'file' ? fsPath : undefined;
}

export function isSharedFile(uri: string): boolean {
  const name = basename(URI.parse(uri).path);
  return isSupportName(name);
}
