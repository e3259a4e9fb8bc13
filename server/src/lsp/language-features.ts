import {
  type Connection,
  DocumentHighlightKind,
  type DocumentSymbol,
  type LocationLink,
  MarkupKind,
  SymbolKind,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { foldableSpans } from '../features/folding';
import { hoverAt } from '../features/hover';
import { findDefinitions, findOccurrences } from '../features/navigation';
import { type OutlineItem, outlineOf } from '../features/outline';
import { quickFixesAt } from '../features/quick-fixes';
import { rangeFinder } from '../text/lines';
import type { Span } from '../text/span';
import type { Workspace } from '../workspace/workspace';
import { toCodeAction } from './code-actions';
import { cardToMarkdown } from './markdown';
import type { OpenDocument, OpenDocuments } from './open-documents';

const SYMBOL_KINDS = {
  step: SymbolKind.Function,
  connection: SymbolKind.Interface,
  parameter: SymbolKind.Variable,
  link: SymbolKind.Event,
  key: SymbolKind.Key,
  local: SymbolKind.Field,
  hop: SymbolKind.Event,
  group: SymbolKind.Array,
};

export interface ClientTraits {
  takesLocationLinks: boolean;
  confirmsEdits: boolean;
}

export function serveLanguageFeatures(
  connection: Connection,
  documents: OpenDocuments,
  workspace: Workspace,
  client: ClientTraits,
): void {
  const withDocument =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      handle: (open: OpenDocument, params: Params) => Result | undefined,
    ) =>
    (params: Params): Result | null => {
      const open = documents.get(params.textDocument.uri);
      return (open && handle(open, params)) ?? null;
    };

  connection.onHover(
    withDocument((open, { position }) => {
      const hover = hoverAt(open.document, open.offsetAt(position), workspace);
      if (!hover) return undefined;
      const value = cardToMarkdown(hover.card, (span) => linkTo(open, span));
      return { contents: { kind: MarkupKind.Markdown, value }, range: open.rangeOf(hover.span) };
    }),
  );

  connection.onDefinition(
    withDocument((open, { position }) => {
      const found = findDefinitions(open.document, open.offsetAt(position), workspace);
      const links = found?.places.map(({ document, span }): LocationLink => {
        const isHere = document === open.document;
        const range = isHere ? open.rangeOf(span) : rangeFinder(document.text)(span);
        return {
          originSelectionRange: open.rangeOf(found.origin),
          targetUri: isHere ? open.uri : URI.file(document.path ?? '').toString(),
          targetRange: range,
          targetSelectionRange: range,
        };
      });
      if (client.takesLocationLinks) return links;
      return links?.map(({ targetUri, targetRange }) => ({ uri: targetUri, range: targetRange }));
    }),
  );

  connection.onReferences(
    withDocument((open, { position, context }) =>
      findOccurrences(open.document, open.offsetAt(position))
        .filter(({ isDefinition }) => context.includeDeclaration || !isDefinition)
        .map(({ span }) => ({ uri: open.uri, range: open.rangeOf(span) })),
    ),
  );

  connection.onDocumentHighlight(
    withDocument((open, { position }) =>
      findOccurrences(open.document, open.offsetAt(position)).map(({ span, isDefinition }) => ({
        range: open.rangeOf(span),
        kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );

  connection.onDocumentSymbol(
    withDocument((open) => {
      const { job } = open.document;
      return job ? outlineOf(job).map((item) => toSymbol(item, open)) : [];
    }),
  );

  connection.onFoldingRanges(
    withDocument((open) =>
      foldableSpans(open.document).flatMap((span) => {
        const { start, end } = open.rangeOf(span);
        // The end tag stays in sight, as in VS Code's own HTML folding.
        return end.line - 1 > start.line ? [{ startLine: start.line, endLine: end.line - 1 }] : [];
      }),
    ),
  );

  connection.onCodeAction(
    withDocument((open, { range }) => {
      const span = { start: open.offsetAt(range.start), end: open.offsetAt(range.end) };
      return quickFixesAt(open.document, open.findings, span).map((fix) =>
        toCodeAction(fix, open, client.confirmsEdits),
      );
    }),
  );
}

function linkTo(open: OpenDocument, span: Span): string {
  const { line, character } = open.rangeOf(span).start;
  return `${open.uri}#L${line + 1},${character + 1}`;
}

function toSymbol(item: OutlineItem, open: OpenDocument): DocumentSymbol {
  return {
    name: item.name,
    detail: item.detail,
    kind: SYMBOL_KINDS[item.kind],
    range: open.rangeOf(item.span),
    selectionRange: open.rangeOf(item.nameSpan),
    children: item.children.map((child) => toSymbol(child, open)),
  };
}
