import { lastIndexUpTo } from './lines';
import { applyEdits, type Span, type TextEdit } from './span';

/** A text with its escapes resolved, and the way back to how it is written. */
export interface Decoded {
  readonly text: string;
  readonly sourceSpan: (span: Span) => Span;
}

/** `escapes` are in ascending order, and say what each stretch of `written` stands for. */
export function decodedBy(written: string, escapes: readonly TextEdit[], start = 0): Decoded {
  const ends: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  for (const { span, text } of escapes) {
    shift += span.end - span.start - text.length;
    ends.push(span.end - shift);
    shifts.push(shift);
  }
  const map = (offset: number): number =>
    start + offset + (shifts[lastIndexUpTo(ends, offset)] ?? 0);
  return {
    text: applyEdits(written, escapes),
    sourceSpan: (span) => ({ start: map(span.start), end: map(span.end) }),
  };
}

export function escapesIn(
  written: string,
  pattern: RegExp,
  decode: (escape: string) => string,
): TextEdit[] {
  return Array.from(written.matchAll(pattern), ({ 0: escape, index }) => ({
    span: { start: index, end: index + escape.length },
    text: decode(escape),
  }));
}

/** Decodes what is decoded already once more; spans still lead to the first source. */
export function decodedAgain(outer: Decoded, escapes: readonly TextEdit[]): Decoded {
  const inner = decodedBy(outer.text, escapes);
  return { text: inner.text, sourceSpan: (span) => outer.sourceSpan(inner.sourceSpan(span)) };
}
