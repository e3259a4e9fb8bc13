import type { Span } from './span';

/** Zero-based, with columns in UTF-16 units, as editors count. */
export interface Range {
  readonly start: { readonly line: number; readonly character: number };
  readonly end: Range['start'];
}

/** The offset at which each line starts: enough to place a span after its text has been dropped. */
export type Lines = Uint32Array;

export function linesOf(text: string): Lines {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return Uint32Array.from(starts);
}

export function rangeIn(lines: Lines, { start, end }: Span): Range {
  const positionAt = (offset: number): Range['start'] => {
    const line = lastIndexUpTo(lines, offset);
    return { line, character: offset - (lines[line] ?? 0) };
  };
  return { start: positionAt(start), end: positionAt(end) };
}

/** In an ascending list, the place of the last number that is at most `limit`, or else -1. */
export function lastIndexUpTo(ascending: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
