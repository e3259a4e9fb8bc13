import type { Span } from '../text/span';

/** Why a text cannot be read as XML. */
export interface SyntaxProblem {
  readonly kind: 'malformed' | 'conflict';
  readonly span: Span;
  readonly message: string;
}

export function malformed(start: number, end: number, message: string): SyntaxProblem {
  return { kind: 'malformed', span: { start, end }, message };
}

/** Matches a comment or CDATA section, so that a scan for markup can step over its content. */
export const OPAQUE_SECTION = String.raw`<!--[^]*?(?:-->|$(?![^]))|<!\[CDATA\[[^]*?(?:\]\]>|$(?![^]))`;

/** Blanks out the spans, so that every other character keeps its offset. */
export function blanked(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(result.length, start);
    result += ' '.repeat(Math.max(0, end - result.length));
  }
  return result + text.slice(result.length);
}
