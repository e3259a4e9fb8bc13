/** A stretch of a text in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

/** Counts both edges, because a cursor just behind a name is still on it. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function overlaps(first: Span, second: Span): boolean {
  return first.start <= second.end && second.start <= first.end;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    result += text.slice(copiedUpTo, edit.span.start) + edit.text;
    copiedUpTo = edit.span.end;
  }
  return result + text.slice(copiedUpTo);
}

/** `text` completes "The code …". */
export interface SyntaxFault extends Span {
  readonly text: string;
}
