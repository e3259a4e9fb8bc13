// Tells a rename from a removal and an addition, by what a part holds and what it is tied to.
import type { Content, Part } from '../../model/content';
import type { Job, Name } from '../../model/job';
import { append, groupBy, uniqueBy } from '../../text/collections';
import { isInPlace, likenessOf, vocabularyOf } from './likeness';
import { pairUp } from './pairing';

export interface Version {
  readonly job: Job;
  readonly content: Content;
}

export interface Rename {
  readonly symbol: Name['symbol'];
  readonly from: Part;
  readonly to: Part;
}

/** Beyond this many pairs, only parts with the same words or the same place are tried. */
const MAX_CANDIDATES = 40_000;

/** Shorter content, such as that of two dummy steps, can be alike by chance. */
const TELLING_LENGTH = 80;

export function findRenames(old: Version, now: Version): Rename[] {
  const steps = renamesOf('step', old, now, new Map());
  const newKeys = new Map(steps.map(({ from, to }) => [from.key, to.key]));
  return [
    // The copies of a job entry share their name.
    ...uniqueBy(steps, ({ from }) => from.name),
    ...renamesOf('connection', old, now, newKeys),
    ...renamesOf('parameter', old, now, newKeys),
    ...renamedLinks(old, now, newKeys),
  ];
}

function renamesOf(
  symbol: 'step' | 'connection' | 'parameter',
  old: Version,
  now: Version,
  newStepKeys: ReadonlyMap<string, string>,
): Rename[] {
  const [allOld, allNew] = [old, now].map(({ content }) =>
    content.parts.filter(({ subject, name }) => subject === symbol && name),
  ) as [Part[], Part[]];
  const reused = symbol === 'step' ? withNameReused(allOld, allNew) : [];
  const olds = allOld.filter((part) => !reused.some(({ from }) => from === part));
  const news = allNew.filter((part) => !reused.some(({ to }) => to === part));
  const byKey = pairUp(olds, news, [({ key, name }) => `${key}\n${name}`, ({ key }) => key]);
  const recased = byKey.flatMap(([from, to]) =>
    from && to && from.name !== to.name ? { symbol, from, to } : [],
  );
  // A name that the other version has too cannot have been given up, or be new.
  const missingFrom = (parts: Part[], others: Part[]): Part[] => {
    const names = new Set(others.map(({ name }) => old.job.editor.keyOf(symbol, name)));
    return parts.filter(({ name }) => !names.has(old.job.editor.keyOf(symbol, name)));
  };
  const [removed, added] = [missingFrom(olds, news), missingFrom(news, olds)];
  if (removed.length === 0 || added.length === 0) return [...reused, ...recased];

  const ties = new Map([
    ...tiesOf(removed, old.job, newStepKeys),
    ...tiesOf(added, now.job, new Map()),
  ]);
  const tiesAt = (part: Part): ReadonlySet<string> => ties.get(part) ?? new Set();
  const scoreOf = (from: Part, to: Part): number => {
    if (from.role !== to.role) return 0;
    const [{ share, length }, stays] = [likenessOf(from, to), isInPlace(from, to)];
    const all = new Set([...tiesAt(from), ...tiesAt(to)]).size;
    const tied = all === 0 ? 0 : (tiesAt(from).size + tiesAt(to).size - all) / all;
    const isSame =
      (tied === 1 && share >= 0.4) ||
      ((tied >= 0.3 || stays) && share >= 0.75) ||
      (share >= 0.95 && (length >= TELLING_LENGTH || (all === 0 && symbol === 'step')));
    return isSame ? share + tied + (stays ? 0.5 : 0) : 0;
  };

  const placeOf = (part: Part): string =>
    JSON.stringify([part.role, part.position, [...tiesAt(part)].sort()]);
  const candidates =
    removed.length * added.length <= MAX_CANDIDATES
      ? removed.flatMap((from) => added.map((to) => [from, to] as const))
      : pairUp(removed, added, [
          (part) => placeOf(part) + vocabularyOf(part),
          vocabularyOf,
          placeOf,
        ]);
  const used = new Set<Part>();
  const found = candidates
    .flatMap(([from, to]) => (from && to ? { symbol, from, to, score: scoreOf(from, to) } : []))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ from, to }) => !used.has(from) && !used.has(to) && used.add(from).add(to));
  return [...reused, ...recased, ...found];
}

/** Steps whose old name another has taken. Each lies where it lay, or is unchanged, and its namesake is less like it. */
function withNameReused(olds: readonly Part[], news: readonly Part[]): Rename[] {
  const [oldNames, newNames] = [olds, news].map((parts) => groupBy(parts, ({ name }) => name));
  const isSettled = ({ name }: Part): boolean => {
    const [[from, copy] = [], [to, other] = []] = [oldNames?.get(name), newNames?.get(name)];
    return !!(copy ?? other) || (!!from && !!to && (!from.position || isInPlace(from, to)));
  };
  const [losers, takers] = [olds, news].map((parts) => parts.filter((part) => !isSettled(part)));
  if (!losers || !takers || losers.length * takers.length > MAX_CANDIDATES) return [];
  let found = losers.flatMap((from): Rename | [] => {
    const [namesake] = newNames?.get(from.name) ?? [];
    const least = namesake?.role === from.role && namesake ? likenessOf(from, namesake).share : 0;
    const to = takers.find((each) => {
      if (!namesake || each.role !== from.role || each === namesake) return false;
      const { share, length } = likenessOf(from, each);
      return (
        share > least &&
        (isInPlace(from, each) ? share >= 0.75 : share === 1 && length >= TELLING_LENGTH)
      );
    });
    return to ? { symbol: 'step', from, to } : [];
  });
  found = uniqueBy(found, ({ to }) => to);
  // A name can only be taken from a step that gets another.
  for (let count = Infinity; found.length < count;) {
    const freed = new Set(found.map(({ from }) => from.name));
    count = found.length;
    found = found.filter(({ to }) => freed.has(to.name) || !oldNames?.has(to.name));
  }
  return found;
}

/** A step's neighbours, or the steps that use a name. One that may be renamed too is known by its type. */
function tiesOf(
  parts: readonly Part[],
  { hops, references }: Job,
  newStepKeys: ReadonlyMap<string, string>,
): [Part, Set<string>][] {
  const byKey = groupBy(parts, ({ key }) => key);
  const ties = new Map<string, string[]>();
  if (parts[0]?.subject === 'step') {
    const known = (key: string): string => byKey.get(key)?.[0]?.role ?? `=${key}`;
    for (const { from, to } of hops) {
      append(ties, from.key, `to ${known(to.key)}`);
      append(ties, to.key, `from ${known(from.key)}`);
    }
  } else {
    for (const { symbol, key, owner } of references)
      if (symbol === parts[0]?.subject && owner)
        append(ties, key, newStepKeys.get(owner.key) ?? owner.key);
  }
  return parts.map((part) => [part, new Set(ties.get(part.key))]);
}

function renamedLinks(
  old: Version,
  now: Version,
  newStepKeys: ReadonlyMap<string, string>,
): Rename[] {
  const [olds, news] = [old, now].map(({ content }) =>
    content.parts.filter(({ hop, name }) => hop && name),
  ) as [Part[], Part[]];
  const alone = (parts: Part[], others: Part[]): Part[] => {
    const names = new Set(others.map(({ name }) => name));
    return parts.filter(({ name }) => !names.has(name));
  };
  const endsOf = ({ hop }: Part): string =>
    [hop?.from.key ?? '', hop?.to.key ?? ''].map((key) => newStepKeys.get(key) ?? key).join('\n');
  return pairUp(alone(olds, news), alone(news, olds), [endsOf]).flatMap(([from, to]) =>
    from && to ? { symbol: 'link', from, to } : [],
  );
}
