import { definitionsOf } from '../analysis/definitions';
import type { Span } from '../text/span';
import type { JobDocument } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';
import { nameAt } from './symbols';

export interface Place {
  readonly document: JobDocument;
  readonly span: Span;
}

export interface Occurrence {
  readonly span: Span;
  readonly isDefinition: boolean;
}

/** `origin` is the whole name under the cursor, which may have blanks in it. */
export function findDefinitions(
  document: JobDocument,
  offset: number,
  workspace: Workspace,
): { origin: Span; places: Place[] } | undefined {
  const name = document.job && nameAt(document.job, offset);
  if (!name) return undefined;
  if (name.definition) {
    return { origin: name.span, places: [{ document, span: name.definition.nameSpan }] };
  }
  const shared = name.symbol === 'connection' ? workspace.sharedConnections(document).all : [];
  const places = shared
    .filter(({ connection, isPrivate }) => connection.key === name.key && !isPrivate)
    .map(({ connection, file }) => ({ document: file, span: connection.nameSpan }));
  return { origin: name.span, places };
}

export function findOccurrences({ job }: JobDocument, offset: number): Occurrence[] {
  const name = job && nameAt(job, offset);
  if (!name) return [];
  const isSame = ({ symbol, key }: { symbol: string; key: string }): boolean =>
    symbol === name.symbol && key === name.key;
  return [
    ...definitionsOf(job)
      .filter(isSame)
      .map(({ nameSpan }) => ({ span: nameSpan, isDefinition: true })),
    ...job.references.filter(isSame).map((reference) => ({
      span: reference.span,
      isDefinition: 'isDefinition' in reference && !!reference.isDefinition,
    })),
  ].sort((a, b) => a.span.start - b.span.start);
}
