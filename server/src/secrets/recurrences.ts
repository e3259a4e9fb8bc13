// Finds known secrets in a text, at a cost that does not grow with their number.
import { cached } from '../text/collections';
import type { Span } from '../text/span';
import { oneLine } from '../text/wording';

/** A shorter one would be found by chance. */
export const LEAST_LENGTH = 6;

export class Recurrences {
  private readonly spellings: ReadonlySet<string>;
  /** By how a spelling starts. */
  private readonly lengths = new Map<string, Set<number>>();

  constructor(secrets: readonly string[]) {
    this.spellings = new Set(secrets.flatMap(spellingsOf).map(folded));
    for (const spelling of this.spellings)
      cached(this.lengths, spelling.slice(0, LEAST_LENGTH), () => new Set()).add(spelling.length);
  }

  /** They can overlap. */
  in(text: string): Span[] {
    if (this.spellings.size === 0) return [];
    const plain = folded(text);
    const found: Span[] = [];
    for (let start = 0; start <= plain.length - LEAST_LENGTH; start++) {
      for (const length of this.lengths.get(plain.slice(start, start + LEAST_LENGTH)) ?? []) {
        const span = { start, end: start + length };
        const piece = plain.slice(start, span.end);
        if (piece.length === length && this.spellings.has(piece) && !isPartOfWord(plain, span))
          found.push(span);
      }
    }
    return found;
  }
}

/** As code and URLs spell it. */
function spellingsOf(secret: string): string[] {
  return [
    secret,
    secret.replace(/["\\]/g, '\\$&'),
    secret.replaceAll("'", "''"),
    secret.replace(/[ -/:-@[-`{-~]/g, encodeURIComponent),
    oneLine(secret),
  ];
}

/** Other letters can change their length with their case. */
function folded(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** A plain word or number only counts where it stands alone. */
function isPartOfWord(text: string, { start, end }: Span): boolean {
  const isPlain = /^(?:[a-z]{1,9}|\d+)$/.test(text.slice(start, end));
  return isPlain && /\w/.test((text[start - 1] ?? '') + (text[end] ?? ''));
}
