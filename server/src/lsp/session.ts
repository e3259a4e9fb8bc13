import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type Location,
  LSPErrorCodes,
  type Position,
  ResponseError,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Place } from '../features/places';
import { masked } from '../model/secrets';
import { rangeIn } from '../text/lines';
import { Refusal } from '../text/refusal';
import { type JobDocument, viewAt } from '../workspace/document';
import type { Project } from '../workspace/project';
import { linesIn } from '../workspace/summary';
import type { Indexer } from './indexer';
import type { OpenDocument, OpenDocuments } from './open-documents';

/** What the handlers of requests share. */
export interface Session {
  readonly connection: Connection;
  readonly documents: OpenDocuments;
  readonly project: Project;
  readonly indexer: Indexer;
  /** Known once the client has introduced itself. */
  capabilities: ClientCapabilities;
}

export interface Cursor {
  readonly open: OpenDocument;
  /** The document, with the job that the cursor is in. */
  readonly view: JobDocument;
  readonly offset: number;
}

export function withDocument<Params extends { textDocument: TextDocumentIdentifier }, Result>(
  { documents }: Session,
  handle: (open: OpenDocument, params: Params) => Result | undefined,
): (params: Params) => Result | null {
  return (params) => {
    const open = documents.get(params.textDocument.uri);
    return (open && handle(open, params)) ?? null;
  };
}

export function withCursor<
  Params extends { textDocument: TextDocumentIdentifier; position: Position },
  Result,
>(
  session: Session,
  handle: (cursor: Cursor, params: Params) => Result | undefined,
): (params: Params) => Result | null {
  return withDocument(session, (open, params: Params) => {
    const offset = open.offsetAt(params.position);
    return handle({ open, view: viewAt(open.document, offset), offset }, params);
  });
}

/** For answers that would be wrong, and not just shorter, while files are missing from the index. */
export function onceIndexed<Params, Result>(
  { indexer, documents }: Session,
  handle: (params: Params) => Result,
): (params: Params, token?: CancellationToken) => Promise<Result> {
  return async (params, token) => {
    documents.catchUp();
    await new Promise((resolve, reject) => {
      token?.onCancellationRequested(() => reject(cancellation()));
      indexer.settled().then(resolve, reject);
    });
    documents.catchUp();
    return refusing(() => handle(params));
  };
}

export function cancellation(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}

export function refusing<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal
      ? new ResponseError(LSPErrorCodes.RequestFailed, inert(error.message))
      : error;
  }
}

/** An editor's message can hold Markdown links, even ones that run commands, so names must not form any. */
export function inert(message: string): string {
  return masked(message).replaceAll('](', '] (');
}

/** A place in the open document keeps its URI, which may be that of an old version. */
export function locationOf({ file, span }: Place, open?: OpenDocument): Location {
  const isHere = open && file.lines === linesIn(open.document);
  return {
    uri: isHere ? open.uri : URI.file(file.path).toString(),
    range: rangeIn(file.lines, span),
  };
}

export function canConfirmEdits({ capabilities }: Session): boolean {
  return !!capabilities.workspace?.workspaceEdit?.changeAnnotationSupport;
}
