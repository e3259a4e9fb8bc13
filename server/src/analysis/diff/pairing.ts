import { groupBy } from '../../text/collections';

/** The same thing in the old and the new version. One of them may lack it. */
export type Pair<Item> = readonly [Item | undefined, Item | undefined];

/**
 * Pairs items that have the same key, trying each kind of key on what the ones before it left. The
 * pairs are in the order of the new items, and the old items without a partner follow.
 */
export function pairUp<Item>(
  olds: readonly Item[],
  news: readonly Item[],
  keys: readonly ((item: Item) => unknown)[],
): Pair<Item>[] {
  const partners = new Map<Item, Item>();
  const left = new Set(olds);
  for (const keyOf of keys) {
    if (left.size === 0 || partners.size === news.length) break;
    const waiting = groupBy([...left].reverse(), keyOf);
    waiting.delete(undefined);
    for (const item of news) {
      const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (!partner) continue;
      partners.set(item, partner);
      left.delete(partner);
    }
  }
  return [
    ...news.map((item): Pair<Item> => [partners.get(item), item]),
    ...[...left].map((item): Pair<Item> => [item, undefined]),
  ];
}
