// Finds each part of the old version in the new one.
import type { Content, Part, Sequence } from '../../model/content';
import { groupBy } from '../../text/collections';
import { type Pair, pairUp } from './pairing';
import { fingerprintOf } from './settings';
import { isInPlace, likenessOf } from './likeness';

export interface Reordering {
  readonly sequence: Sequence;
  readonly before: Sequence['items'];
  readonly after: Sequence['items'];
}

export function pairParts(olds: readonly Part[], news: readonly Part[]): Pair<Part>[] {
  const keyOf = ({ subject, key }: Part): string => `${subject} ${key}`;
  const counts = [olds, news].map((parts) => groupBy(parts, keyOf));
  // Of two with one name the engine keeps one, so swapping them is a change, and they pair by place.
  const pairsByPlace = (part: Part): boolean =>
    !/^(?:hop|note)$/.test(part.subject) &&
    counts[0]?.get(keyOf(part))?.length === counts[1]?.get(keyOf(part))?.length;
  const pairs = pairUp(olds, news, [
    (part) =>
      pairsByPlace(part)
        ? keyOf(part)
        : [keyOf(part), part.name, part.role, part.hop?.enabled, fingerprintOf(part.body)].join(
            '\n',
          ),
    (part) => (part.name ? `${keyOf(part)}\n${part.name}` : undefined),
    (part) => `${keyOf(part)}\n${part.role}`,
    keyOf,
  ]);
  return withEditedNotes(pairs);
}

/** A note has no name. It is the same one if it has kept its place or most of its words. */
function withEditedNotes(pairs: readonly Pair<Part>[]): Pair<Part>[] {
  const removed = new Set(
    pairs.flatMap(([old, now]) => (!now && old?.subject === 'note' ? old : [])),
  );
  const merged = pairs.map(([old, now]): Pair<Part> => {
    if (old || now?.subject !== 'note') return [old, now];
    const candidates = [...removed];
    const same =
      candidates.find((note) => likenessOf(note, now).share >= 0.5) ??
      candidates.find((note) => isInPlace(note, now));
    if (same) removed.delete(same);
    return [same, now];
  });
  return merged.filter(([old, now]) => now ?? (old?.subject !== 'note' || removed.has(old)));
}

/** Only items that both versions have count: the others are changes of their own. */
export function reorderings(old: Content, now: Content): Reordering[] {
  const olds = new Map(old.sequences.map((sequence) => [sequence.key, sequence.items]));
  return now.sequences.flatMap((sequence) => {
    const sharedWith = (items: Sequence['items'], others: Sequence['items']): Sequence['items'] => {
      const keys = new Set(others.map(({ key }) => key));
      return items.filter(({ key }) => keys.has(key));
    };
    const [oldItems, newItems] = [numbered(olds.get(sequence.key) ?? []), numbered(sequence.items)];
    const [before, after] = [sharedWith(oldItems, newItems), sharedWith(newItems, oldItems)];
    const moved = after.findIndex(({ key }, index) => key !== before[index]?.key);
    return moved === 0 || (moved > 0 && !sequence.onlyFirstCounts)
      ? { sequence, before, after }
      : [];
  });
}

/** A hop that repeats another runs too, so it has a place of its own. */
function numbered(items: Sequence['items']): Sequence['items'] {
  const counts = new Map<string, number>();
  return items.map((item) => {
    const count = (counts.get(item.key) ?? 0) + 1;
    counts.set(item.key, count);
    return { ...item, key: `${item.key}\n${count}` };
  });
}
