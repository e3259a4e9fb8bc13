// Compares two trees of settings.
import { group, type Setting } from '../../model/content';
import { groupBy, perObject } from '../../text/collections';
import { type Pair, pairUp } from './pairing';

/** A setting, and the groups around it from the outermost in. */
export type Trail = readonly Setting[];

export interface Difference {
  readonly kind: 'changed' | 'added' | 'removed' | 'reordered';
  /** A side that lacks the setting has an empty one in its place. */
  readonly before: Trail;
  readonly after: Trail;
  /** For a new order: the new side's rows that both sides have, and where each stood among them. */
  readonly moves?: readonly { readonly row: Setting; readonly oldIndex: number }[];
}

export type Doubt = 'version' | 'encrypted' | 'dormant';

/** The cells that tell one row of a list from another, the best first. */
const IDENTITY_CELLS = [
  /^(?:name|SCHEMA_COLUMN|OUTPUT_COLUMN|PARAM_NAME_COLUMN)$/i,
  /^(?:column_name|field_?name|variable(?:_name)?|code|id|key|aggregate|COLNAME|INPUT_COLUMN|PATH)$/i,
  /^(?:jsScript_name|in_stream_name|target_name|stream_name|parent|target|SCHEMA|JAR_NAME)$/,
];

export const identityOf = perObject(({ children }: Setting): Setting | undefined => {
  for (const pattern of IDENTITY_CELLS) {
    // The order of the cells must not decide.
    const [cell] = children
      .filter(({ name, value }) => value && pattern.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    // Several cells of one name are a list, and name nothing.
    if (cell && children.filter(({ name }) => name === cell.name).length === 1) return cell;
  }
  return undefined;
});

/** Equal for settings between which there is no difference. */
export const fingerprintOf: (setting: Setting) => string = perObject<Setting, string>(
  ({ value, children }: Setting): string => {
    const lists = [...listsIn(children)].map(([name, list]) => {
      const prints = list.map(fingerprintOf);
      return `${name}\x01${(list[0]?.isUnordered ? prints.sort() : prints).join('\x02')}`;
    });
    return lists.length > 0 ? `${value}\x03${lists.sort().join('\x04')}\x05` : value;
  },
);

export function listsIn(settings: readonly Setting[]): Map<string, Setting[]> {
  return groupBy(
    settings.filter(({ isBlank }) => !isBlank),
    ({ name }) => name.toLowerCase(),
  );
}

/** `wasOnce` tells whether the old setting had this value before renames were followed in it. */
export function* compareSettings(
  before: Trail,
  after: Trail,
  wasOnce: (old: Setting, value: string) => boolean,
): Generator<Difference> {
  const [old, now] = [before.at(-1) as Setting, after.at(-1) as Setting];
  if (fingerprintOf(old) === fingerprintOf(now)) return;
  if (
    old.children.length > 0 &&
    now.children.length > 0 &&
    old.decode?.() !== now.decode?.() &&
    !old.value
  ) {
    yield { kind: 'changed', before, after };
    return;
  }
  if (old.value !== now.value && !wasOnce(old, now.value)) yield { kind: 'changed', before, after };

  const newLists = listsIn(now.children);
  const oldLists = withColumnsRenamed(listsIn(old.children), newLists);
  for (const name of new Set([...newLists.keys(), ...oldLists.keys()])) {
    const [olds = [], news = []] = [oldLists.get(name), newLists.get(name)];
    const pairs = pairRows(olds, news);
    for (const [first, second] of pairs) {
      const present = (first ?? second) as Setting;
      const trails = [
        [...before, first ?? standIn(present, old)],
        [...after, second ?? standIn(present, now)],
      ] as const;
      const isRow = olds.length > 1 || news.length > 1 || isRowOf(present, first ? old : now);
      if ((first && second) || !isRow) yield* compareSettings(...trails, wasOnce);
      else yield { kind: first ? 'removed' : 'added', before: trails[0], after: trails[1] };
    }

    yield* newOrderIn(pairs, olds, before, after);
  }
}

/** What a side has in place of a setting that it does not list. */
function standIn({ name, type, comesWithVersion }: Setting, parent: Setting): Setting {
  const blank = parent.children.find((child) => child.isBlank && child.name === name);
  return {
    ...group(name, blank?.span ?? parent.span, []),
    value: type?.absent ?? '',
    type,
    comesWithVersion: !blank && comesWithVersion,
    isBlank: true,
  };
}

/** Whether a save by the tool may explain it, without any edit. */
export function doubtAbout({ before, after }: Difference): Doubt | undefined {
  const [old, now] = [before.at(-1) as Setting, after.at(-1) as Setting];
  if ([before, after].some((trail) => trail.some((each) => each.isBlank && each.comesWithVersion)))
    return 'version';
  if (old.value && after.some(({ secrecy }) => secrecy === 'reencrypted') && now.value)
    return 'encrypted';
  return [before, after].every((trail) => trail.some(({ isDormant }) => isDormant))
    ? 'dormant'
    : undefined;
}

/** A cell has its name from its column, so renaming that changes none of the cells. */
function withColumnsRenamed(
  olds: ReadonlyMap<string, Setting[]>,
  news: ReadonlyMap<string, Setting[]>,
): Map<string, Setting[]> {
  const newNames = new Map(
    [...news].filter(([name]) => !olds.has(name)).map(([name, [cell]]) => [cell?.column, name]),
  );
  newNames.delete(undefined);
  return new Map(
    [...olds].map(([name, list]) => [
      news.has(name) ? name : (newNames.get(list[0]?.column) ?? name),
      list,
    ]),
  );
}

function newOrderIn(
  pairs: readonly Pair<Setting>[],
  olds: readonly Setting[],
  before: Trail,
  after: Trail,
): Difference[] {
  const kept = pairs.filter((pair): pair is [Setting, Setting] => !!pair[0] && !!pair[1]);
  const keptOlds = new Set(kept.map(([first]) => first));
  const oldIndices = new Map(olds.filter((row) => keptOlds.has(row)).map((row, at) => [row, at]));
  const [old, now] = kept.find(([first], index) => oldIndices.get(first) !== index) ?? [];
  if (!old || !now || old.isUnordered) return [];
  const moves = kept.map(([first, row]) => ({ row, oldIndex: oldIndices.get(first) ?? 0 }));
  return [{ kind: 'reordered', before: [...before, old], after: [...after, now], moves }];
}

/** Whether it is an item of a list, though it is the only one. */
function isRowOf(setting: Setting, parent: Setting): boolean {
  return (
    !!setting.isRow ||
    !!identityOf(setting) ||
    /^(?:row|line)$/.test(setting.name) ||
    parent.name === `${setting.name}s`
  );
}

function pairRows(olds: readonly Setting[], news: readonly Setting[]): Pair<Setting>[] {
  if (olds.length <= 1 && news.length <= 1) return [[olds[0], news[0]]];
  // Rows that are alike must pair up in place, or a change in one would look like a move.
  const same = (index: number): boolean => {
    const [first, second] = [olds.at(index), news.at(index)];
    return !!first && !!second && fingerprintOf(first) === fingerprintOf(second);
  };
  const shorter = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  while (head < shorter && same(head)) head++;
  while (head + tail < shorter && same(-tail - 1)) tail++;
  const middle = (list: readonly Setting[]): Setting[] => list.slice(head, list.length - tail);
  const inPlace = (count: number, from: number): Pair<Setting>[] =>
    Array.from({ length: count }, (_, index) => [olds.at(from + index), news.at(from + index)]);

  const pairs = pairUp(middle(olds), middle(news), [
    fingerprintOf,
    (row) => identityOf(row)?.value,
  ]);
  return [...inPlace(head, 0), ...pairInGaps(middle(olds), pairs), ...inPlace(tail, -tail)];
}

/** A row that stands where another stood is that row, changed. */
function pairInGaps(olds: readonly Setting[], pairs: readonly Pair<Setting>[]): Pair<Setting>[] {
  const paired = new Set(pairs.flatMap(([first, second]) => (second ? [first] : [])));
  const gaps = new Map<Setting | undefined, Setting | undefined>();
  let anchor: Setting | undefined;
  for (const old of olds) {
    if (paired.has(old)) anchor = old;
    else gaps.set(old, anchor);
  }
  const waiting = groupBy(olds.filter((old) => !paired.has(old)).reverse(), (old) => gaps.get(old));
  anchor = undefined;
  const filled = pairs.flatMap(([first, second]): Pair<Setting>[] => {
    if (!second) return [];
    anchor = first ?? anchor;
    const canStandIn = !second.isUnordered || !identityOf(second);
    return [[first ?? (canStandIn ? waiting.get(anchor)?.pop() : undefined), second]];
  });
  const removed = [...waiting.values()].flat().reverse();
  return [...filled, ...removed.map((old): Pair<Setting> => [old, undefined])];
}
