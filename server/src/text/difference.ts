import type { Span } from './span';

const CHUNK = 2048;

/** The one stretch of `before` outside which the two texts are the same. */
export function changedSpan(before: string, after: string): Span {
  const shorter = Math.min(before.length, after.length);
  const tail = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const start = matchingLength(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const suffix = matchingLength(
    shorter - start,
    (from, to) => tail(before, from, to) === tail(after, from, to),
  );
  return { start, end: before.length - suffix };
}

/** Comparing whole slices is far quicker than comparing characters one by one. */
function matchingLength(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of [CHUNK, 1]) {
    while (length + stride <= limit && matches(length, length + stride)) length += stride;
  }
  return length;
}
