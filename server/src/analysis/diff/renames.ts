// Tells a rename from a removal and an addition, by what a part holds and what it is tied to.
import type { Content, Part } from '../../model/content';
import type { Job, Name } from '../../model/job';
import { append, groupBy, uniqueBy } from '../../text/collections';
import { likenessOf, vocabularyOf } from './likeness';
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
  const [olds, news] = [old, now].map(({ content }) =>
    content.parts.filter(({ subject, name }) => subject === symbol && name),
  ) as [Part[], Part[]];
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
  if (removed.length === 0 || added.length === 0) return recased;

  const ties = new Map([
    ...tiesOf(removed, old.job, newStepKeys),
    ...tiesOf(added, now.job, new Map()),
  ]);
  const tiesAt = (part: Part): ReadonlySet<string> => ties.get(part) ?? new Set();
  const scoreOf = (from: Part, to: Part): number => {
    if (from.role !== to.role) return 0;
    const { share, length, isInPlace } = likenessOf(from, to);
    const all = new Set([...tiesAt(from), ...tiesAt(to)]).size;
    const tied = all === 0 ? 0 : (tiesAt(from).size + tiesAt(to).size - all) / all;
    const isSame =
      (tied === 1 && share >= 0.4) ||
      ((tied >= 0.3 || isInPlace) && share >= 0.75) ||
      (share >= 0.95 && (length >= TELLING_LENGTH || (all === 0 && symbol === 'step')));
    return isSame ? share + tied + (isInPlace ? 0.5 : 0) : 0;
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
  return [...recased, ...found];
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
