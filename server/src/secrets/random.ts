// What looks like a generated key, wherever it stands.
import type { Span } from '../text/span';
import { looksRandom } from './values';

/** Whole values and literals with any sign in them, and runs of letters and digits anywhere. */
export function randomTokensIn(text: string): Span[] {
  if (text.length < 12 || !/\d/.test(text)) return [];
  return [/(?<=^|["'])[^\s"']{12,}(?=["']|$)/g, /[\w+/-]{16,}={0,2}/g].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 0: token, index: start }): Span[] => {
      // Of a path, only the random parts.
      const isPath = /(?:^|\/)[a-z_-]{3,}\/|^\//.test(token);
      const parts = isPath ? [...token.matchAll(/[^/]+/g)] : [{ 0: token, index: 0 }];
      return parts.flatMap(({ 0: part, index }) =>
        looksRandom(part) ? { start: start + index, end: start + index + part.length } : [],
      );
    }),
  );
}
