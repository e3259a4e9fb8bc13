// What needs little more than the open file.
import {
  CompletionItemKind,
  DocumentHighlightKind,
  type DocumentSymbol,
  MarkupKind,
  SymbolKind,
} from 'vscode-languageserver';
import { completionsAt } from '../features/completion';
import { foldableSpans } from '../features/folding';
import { hoverAt } from '../features/hover';
import { findOccurrences } from '../features/navigation';
import { type OutlineItem, outlineOf, outlineOfPart } from '../features/outline';
import { quickFixesAt } from '../features/quick-fixes';
import { viewAt } from '../workspace/document';
import { toCodeAction } from './code-actions';
import { cardToMarkdown, urlOf } from './markdown';
import type { OpenDocument } from './open-documents';
import { canConfirmEdits, type Session, withCursor, withDocument } from './session';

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
  const { connection, project } = session;

  connection.onHover(
    withCursor(session, ({ open, view, offset }) => {
      const hover = hoverAt(view, offset, project);
      if (!hover) return undefined;
      const value = cardToMarkdown(hover.card, (span) => urlOf(open.uri, open.rangeOf(span)));
      return { contents: { kind: MarkupKind.Markdown, value }, range: open.rangeOf(hover.span) };
    }),
  );

  connection.onDocumentHighlight(
    withCursor(session, ({ open, view, offset }) =>
      findOccurrences(view, offset).map(({ span, isDefinition }) => ({
        range: open.rangeOf(span),
        kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );

  connection.onCompletion(
    withCursor(session, ({ open, view, offset }) =>
      completionsAt(view, offset, project).map(({ label, kind, detail, edits }, index) => {
        const [textEdit, ...additionalTextEdits] = edits.map((edit) => open.toTextEdit(edit));
        return {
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
      }),
    ),
  );

  connection.onDocumentSymbol(
    withDocument(session, (open) => {
      const { job, parts = [] } = open.document;
      const items = job ? outlineOf(job) : parts.map(outlineOfPart);
      return items.map((item) => toSymbol(item, open));
    }),
  );

  connection.onFoldingRanges(
    withDocument(session, (open) =>
      foldableSpans(open.document).flatMap((span) => {
        const { start, end } = open.rangeOf(span);
        // The end tag stays in sight, as in VS Code's own HTML folding.
        return end.line - 1 > start.line ? [{ startLine: start.line, endLine: end.line - 1 }] : [];
      }),
    ),
  );

  connection.onCodeAction(
    withDocument(session, (open, { range }) => {
      const span = { start: open.offsetAt(range.start), end: open.offsetAt(range.end) };
      return quickFixesAt(viewAt(open.document, span.start), open.findings, span).map((fix) =>
        toCodeAction(fix, open, canConfirmEdits(session)),
      );
    }),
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
