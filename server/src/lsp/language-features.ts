// What needs little more than the open file.
import {
  CompletionItemKind,
  CompletionRequest,
  DocumentHighlightKind,
  DocumentHighlightRequest,
  type DocumentSymbol,
  DocumentSymbolRequest,
  FoldingRangeRequest,
  HoverRequest,
  MarkupKind,
  type SymbolInformation,
  SymbolKind,
} from 'vscode-languageserver';
import { hoverAt } from '../features/cards/hover';
import { completionsAt } from '../features/navigation/completion';
import { foldableSpans } from '../features/navigation/folding';
import { findOccurrences } from '../features/navigation/navigation';
import { type OutlineItem, outlineOf, outlineOfPart } from '../features/navigation/outline';
import { verbatim } from '../secrets/verbatim';
import { cardToMarkdown, cardToPlainText, urlOf } from './markdown';
import type { OpenDocument } from './open-documents';
import { type Session, withCursor, withDocument } from './session';

export const SYMBOL_KINDS = {
  job: SymbolKind.Module,
  step: SymbolKind.Function,
  connection: SymbolKind.Interface,
  parameter: SymbolKind.Variable,
  link: SymbolKind.Event,
  key: SymbolKind.Key,
  local: SymbolKind.Field,
  hop: SymbolKind.Event,
  group: SymbolKind.Array,
};

const COMPLETION_KINDS = {
  step: CompletionItemKind.Function,
  connection: CompletionItemKind.Interface,
  parameter: CompletionItemKind.Variable,
  link: CompletionItemKind.Event,
  key: CompletionItemKind.Value,
  local: CompletionItemKind.Field,
  job: CompletionItemKind.File,
  field: CompletionItemKind.Field,
};

export function serveLanguageFeatures(session: Session): void {
  const { outlet, project } = session;

  const hover = withCursor(session, ({ open, view, offset }) => {
    const found = hoverAt(view, offset, project);
    return found && verbatim({ card: found.card, range: open.rangeOf(found.span), open }, 'open');
  });
  outlet.serveRendered(
    HoverRequest.type,
    async (params) => {
      await session.indexer.settledIfQuick();
      return hover(params) ?? undefined;
    },
    (shown) => {
      if (!shown) return null;
      const { card, range, open } = shown;
      // The client lists what it can show, the best first. Plain text is what every client can.
      const [kind = MarkupKind.PlainText] =
        session.capabilities.textDocument?.hover?.contentFormat ?? [];
      const value =
        kind === MarkupKind.Markdown
          ? cardToMarkdown(card, (span) => urlOf(open.uri, open.rangeOf(span)))
          : cardToPlainText(card);
      return { contents: { kind, value }, range };
    },
  );

  outlet.serve(
    DocumentHighlightRequest.type,
    withCursor(session, ({ open, view, offset }) =>
      findOccurrences(view, offset).map(({ span, isDefinition }) => ({
        range: open.rangeOf(span),
        kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );

  outlet.serve(
    CompletionRequest.type,
    withCursor(session, ({ open, view, offset }) =>
      completionsAt(view, offset, project).map(({ label, kind, detail, edits }, index) => {
        const [textEdit, ...additionalTextEdits] = edits.map((edit) => open.toTextEdit(edit));
        const item = {
          label,
          kind: COMPLETION_KINDS[kind],
          detail,
          // The editor matches what is typed, which is escaped, against this.
          filterText:
            kind === 'job' && !textEdit?.newText.includes('.') ? label : textEdit?.newText,
          sortText: String(index).padStart(6, '0'),
          textEdit,
          additionalTextEdits,
        };
        return verbatim(item, 'filterText');
      }),
    ),
  );

  outlet.serve(
    DocumentSymbolRequest.type,
    withDocument(session, (open) => {
      const { job, parts = [] } = open.document;
      const items = job ? outlineOf(job) : parts.map(outlineOfPart);
      const symbols = items.map((item) => toSymbol(item, open));
      const canNest =
        session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      return canNest ? symbols : flattened(symbols, open.uri);
    }),
  );

  outlet.serve(
    FoldingRangeRequest.type,
    withDocument(session, (open) =>
      foldableSpans(open.document).flatMap((span) => {
        const { start, end } = open.rangeOf(span);
        // The end tag stays in sight, as in VS Code's own HTML folding.
        return end.line - 1 > start.line ? [{ startLine: start.line, endLine: end.line - 1 }] : [];
      }),
    ),
  );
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

function flattened(
  symbols: readonly DocumentSymbol[],
  uri: string,
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: verbatim({ uri, range }), containerName },
    ...flattened(children, uri, name),
  ]);
}
