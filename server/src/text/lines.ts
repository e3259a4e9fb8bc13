import { changedSpan } from './difference';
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
  const plain = text.replace(/\r(?!\n)/g, '\n');
  for (let end = plain.indexOf('\n'); end >= 0; end = plain.indexOf('\n', end + 1))
    starts.push(end + 1);
  return new Uint32Array(starts);
}

export function linesAfterEdit(lines: Lines, before: string, after: string): Lines {
  const { start, end } = changedSpan(before, after);
  // From a line earlier, because an edit can join or split a CR LF.
  const first = Math.max(0, lastIndexUpTo(lines, start) - 1);
  const next = lastIndexUpTo(lines, end) + 1;
  const [from = 0, to = before.length] = [lines[first], lines[next]];
  const growth = after.length - before.length;
  const middle = linesOf(after.slice(from, to + growth)).map((offset) => offset + from);
  const rest = lines.subarray(next + 1);
  const all = new Uint32Array(first + middle.length + rest.length);
  all.set(lines.subarray(0, first));
  all.set(middle, first);
  for (let index = 0; index < rest.length; index++)
    all[first + middle.length + index] = (rest[index] ?? 0) + growth;
  return all;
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
