import { type Range, TextDocument } from 'vscode-languageserver-textdocument';
import type { Span } from './span';

export type { Range };

/** Returns a function from spans to zero-based lines and UTF-16 columns, counted as editors do. */
export function rangeFinder(text: string): (span: Span) => Range {
  const lines = TextDocument.create('', '', 0, text);
  return ({ start, end }) => ({ start: lines.positionAt(start), end: lines.positionAt(end) });
}
