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
import type { Place } from '../features/navigation/places';
import type { Redactor } from '../secrets/gate';
import { verbatim } from '../secrets/verbatim';
import { cached } from '../text/collections';
import { rangeIn } from '../text/lines';
import { type JobDocument, viewAt } from '../workspace/files/document';
import { linesIn, summariesOf } from '../workspace/index/summary';
import type { Project } from '../workspace/queries/project';
import { redactorOf, redactorWith } from '../workspace/queries/secrets';
import type { Indexer } from './indexer';
import { type OpenDocument, type OpenDocuments, pathOnDisk } from './open-documents';
import type { Outlet } from './outlet';

/** What the handlers of requests share. */
export interface Session {
  /** Only for listening. What the server says goes through the outlet. */
  readonly connection: Pick<
    Connection,
    'client' | 'workspace' | 'onDidChangeConfiguration' | 'onDidChangeWatchedFiles'
  >;
  readonly outlet: Outlet;
  readonly documents: OpenDocuments;
  readonly project: Project;
  readonly indexer: Indexer;
  /** Known once the client has introduced itself. */
  capabilities: ClientCapabilities;
  isOwnClient?: boolean;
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
  handle: (params: Params) => Result | Promise<Result>,
): (params: Params, token?: CancellationToken) => Promise<Result> {
  return async (params, token) => {
    documents.catchUp();
    await new Promise((resolve, reject) => {
      token?.onCancellationRequested(() => reject(cancellation()));
      indexer.settled().then(resolve, reject);
    });
    documents.catchUp();
    return handle(params);
  };
}

export function cancellation(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}

/** Knows the index, and the texts that are open but in no file, such as old versions. */
export function redactorIn({ project, documents, indexer }: Omit<Session, 'outlet'>): Redactor {
  const loose = documents.texts
    .keys()
    .flatMap((uri) => (pathOnDisk(uri) ? [] : (documents.get(uri) ?? [])));
  if (loose.length === 0 && indexer.hasScannedAll) return redactorOf(project);
  const key = JSON.stringify([
    indexer.hasScannedAll,
    loose.map(({ uri, version }) => [uri, version]),
  ]);
  const latest = project.derive(redactorIn, () => new Map<string, Redactor>());
  if (!latest.has(key)) latest.clear();
  return cached(latest, key, () =>
    redactorWith(
      loose.flatMap(({ document }) => summariesOf(document, project.files)),
      project,
      !indexer.hasScannedAll,
    ),
  );
}

/** A place in the open document keeps its URI, which may be that of an old version. */
export function locationOf({ file, span }: Place, open?: OpenDocument): Location {
  const isHere = open && file.lines === linesIn(open.document);
  return verbatim({
    uri: isHere ? open.uri : URI.file(file.path).toString(),
    range: rangeIn(file.lines, span),
  });
}
