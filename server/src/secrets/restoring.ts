// Puts hidden values back into a text that was shown with masks, and then edited.
import { Refusal } from '../text/refusal';
import { Redactor } from './gate';
import { isMasked, MASK } from './values';

interface Hidden {
  readonly value: string;
  /** The shown text before its mask. */
  readonly leadIn: string;
}

/** `show` gives a text as the user got to see it. Throws a Refusal unless each mask surely is one of the old ones. */
export function withSecretsOf(old: string, typed: string, show: (text: string) => string): string {
  if (!isMasked(typed) || typed === old) return typed;
  const shown = show(old);
  if (typed === shown) return old;
  const hidden = hiddenIn(old, shown);
  const pieces = typed.split(MASK);
  const values = pieces
    .slice(1)
    .map((_, index) => valueAfter(pieces.slice(0, index + 1).join(MASK), hidden));
  const restored = pieces.map((piece, index) => piece + (values[index] ?? '')).join('');
  // Moved to a place where nothing tells that it is a secret, a value would show from then on.
  const byShape = new Redactor();
  const showsMore = (mask: (text: string) => string): boolean =>
    hidden.some(
      ({ value }) =>
        mask(restored).split(value).length >
        Math.max(mask(old).split(value).length, typed.split(value).length),
    );
  if (showsMore(show) || showsMore((text) => byShape.text(text))) refuse();
  return restored;
}

function hiddenIn(text: string, shown: string): Hidden[] {
  const pieces = shown.split(MASK);
  const hidden: Hidden[] = [];
  let position = pieces[0]?.length ?? 0;
  for (const [index, after] of pieces.slice(1).entries()) {
    const end =
      index === pieces.length - 2 ? text.length - after.length : text.indexOf(after, position + 1);
    hidden.push({
      value: text.slice(position, end),
      leadIn: pieces.slice(0, index + 1).join(MASK),
    });
    position = end + after.length;
  }
  return pieces.map((piece, index) => piece + (hidden[index]?.value ?? '')).join('') === text
    ? hidden
    : [];
}

/** A mask is known by the text before it, which must still end in the same word. */
function valueAfter(leadIn: string, hidden: readonly Hidden[]): string {
  const likeness = ({ leadIn: old }: Hidden): number => {
    let length = 0;
    while (length < old.length && old.at(-1 - length) === leadIn.at(-1 - length)) length++;
    const lastWord = /[\p{L}\p{N}_]+[^\p{L}\p{N}_]*$/u.exec(old.slice(-200))?.[0] ?? old;
    return old === leadIn ? Infinity : length >= Math.max(1, lastWord.length) ? length : 0;
  };
  const best = Math.max(0, ...hidden.map(likeness));
  const [value, other] = new Set(
    hidden.filter((each) => likeness(each) === best).map((each) => each.value),
  );
  return best > 0 && value !== undefined && other === undefined ? value : refuse();
}

function refuse(): never {
  throw new Refusal(
    'The text holds the mask of a secret in a new place. Leave each mask after the words that it follows, or put a variable there.',
  );
}
