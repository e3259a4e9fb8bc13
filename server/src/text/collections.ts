import { detached } from './detached';

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** Remembers the result for as long as the argument lives. */
export function perObject<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as Result;
  };
}

/** The items that share the highest score. */
export function bestBy<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const best = scores.reduce((highest, each) => Math.max(highest, each), -Infinity);
  return items.filter((_, index) => scores[index] === best);
}

/** Keeps the first item of each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

/** The value under the key, which is computed if it is not there yet. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined && !cache.has(key)) cache.set(key, (value = compute()));
  return value as Value;
}

/** Computes the value on the first call only. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

/** Remembers the results for the latest texts. Each is copied, so that it keeps no file alive. */
export function perText<Result>(
  compute: (text: string) => Result,
  characters = 2_000_000,
): (text: string) => Result {
  const results = new Map<string, Result>();
  let room = characters;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if ((room -= text.length + ENTRY_SIZE) < 0) {
      results.clear();
      room = characters;
    }
    const own = detached(text);
    return cached(results, own, () => compute(own));
  };
}

/** What a result is taken to weigh, in characters. */
const ENTRY_SIZE = 50;

export function withMoved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}
