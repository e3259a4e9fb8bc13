// Finds what must go along with a choice, and the clashes that only show in the merged job.
import type { Step } from '../../model/job';
import type { Side } from '../../protocol/merge';
import { digestOf } from '../../text/digest';
import { entailedBy, regionAround } from './entailed';
import { ROUTE } from './harm';
import { REASONS, otherThan } from './judge';
import type { Merge } from './merge';
import { touches } from '../../text/span';

/** Each is searched for with several trial merges, so beyond this many the rest are told as one. */
const MAX_FAULTS = 10;
/** Beyond this many settings, their steps are taken whole. */
const MAX_SETTINGS = 12;

/** Whoever keeps a step that the other side deleted gets it back in working order. */
export function tieToDeletions(merge: Merge): void {
  const identities = new Map(merge.parts());
  for (const clash of merge.clashes.values()) {
    if (clash.reason !== REASONS.oursDeleted && clash.reason !== REASONS.theirsDeleted) continue;
    const keeper = clash.reason === REASONS.oursDeleted ? 'theirs' : 'ours';
    const step = merge.first[keeper].job?.steps.find(
      ({ key }) => key === identities.get(clash.path),
    );
    const paths = step ? pathsAround(merge, [step], keeper) : [];
    const own = paths.filter((path) => !merge.clashes.has(digestOf(path)));
    if (own.length > 0) clash.parts = { ours: [], theirs: [], [keeper]: own };
  }
}

/** Without its handler, an error hop would take the good rows. */
export function tieToErrorHops(merge: Merge): void {
  const parts = merge.parts();
  for (const clash of merge.clashes.values()) {
    const handlers = (['ours', 'theirs'] as const).flatMap((side) => {
      const node = clash.matters[0]?.triples[0]?.[side];
      const all = merge.first[side].job?.errorHandlers ?? [];
      return all.filter(({ target }) => node && touches(node, target.span.start));
    });
    const hops = handlers.map(({ source, target }) => `${source.key}\n${target.key}`);
    const paths = parts.flatMap(([path, identity]) => (hops.includes(identity) ? path : []));
    if (paths.length > 0 && !clash.parts) clash.parts = { ours: paths, theirs: paths };
  }
}

/** Only those that are there whichever side is taken. Any other comes of a clash that is known. */
export function findFaults(merge: Merge): void {
  for (let round = 0; round <= MAX_FAULTS; round++) {
    const ours = merge.faultsOf(() => 'ours');
    const theirs = ours.size > 0 && merge.clashes.size > 0 ? merge.faultsOf(() => 'theirs') : ours;
    const [fault, reason] = [...ours].find(([key]) => theirs.has(key)) ?? [];
    if (!fault || !reason || merge.clashes.has(digestOf(fault))) return;
    // With the other side at each clash, so that one which has the same cause becomes a part of this.
    const partsFor = (side: Side, before: ReadonlyMap<string, string>): string[] =>
      cureOf(merge, fault, side, (paths) => {
        const left = merge.faultsOf(
          () => otherThan(side),
          new Map(paths.map((path) => [path, side])),
        );
        return [...left.keys()].every(
          (key) => key !== fault && before.has(key) && round < MAX_FAULTS,
        );
      });
    const parts = { ours: partsFor('ours', theirs), theirs: partsFor('theirs', ours) };
    const matters = [...new Set([...parts.ours, ...parts.theirs])].flatMap(
      (path) => merge.matters.get(path) ?? [],
    );
    merge.meet({ path: fault, reason, parts, matters, isFault: true });
  }
}

/** As little as must be this side's for the fault to go. */
function cureOf(
  merge: Merge,
  fault: string,
  side: Side,
  isCured: (paths: readonly string[]) => boolean,
): string[] {
  const identities = new Map(merge.parts());
  // One route is taken whole, and nothing of the other is left lying about.
  const rival = (merge.first[otherThan(side)].job?.hops ?? []).flatMap(({ from, to }) =>
    ROUTE + from.key === fault ? (to.target ?? []) : [],
  );
  const given = pathsAround(merge, rival, otherThan(side));
  const needed = fewest([...identities.keys()], (paths) => isCured([...given, ...paths])) ?? [];
  const keys = needed.map((path) => identities.get(path));
  const restored = merge.first[side].job?.steps.filter(({ key }) => keys.includes(key)) ?? [];
  const all = [...new Set([...given, ...needed, ...pathsAround(merge, restored, side)])];

  // Of a step that both have, only the settings that take part.
  const shared = all.filter((path) => {
    const { base, ours, theirs } = merge.matters.get(path)?.triples[0] ?? {};
    return base && ours && theirs && !identities.get(path)?.includes('\n');
  });
  if (shared.length === 0) return all;
  const rest = all.filter((path) => !shared.includes(path));
  for (const path of shared) merge.opened.add(path);
  merge.result(() => 'ours');
  const settings = [...merge.matters.keys()].filter((path) =>
    shared.some((part) => path.startsWith(`${part}/`)),
  );
  const isEnough = (paths: readonly string[]): boolean => isCured([...rest, ...paths]);
  const few = isEnough(settings) ? fewest(settings, isEnough, MAX_SETTINGS) : undefined;
  return few ? [...rest, ...few] : all;
}

/** Of the parts that go with those of these steps that only this side has. */
function pathsAround(merge: Merge, steps: readonly Step[], side: Side): string[] {
  const [having, lacking] = [merge.first[side].job, merge.first[otherThan(side)].job];
  if (!having || !lacking) return [];
  const isEntailed = entailedBy(regionAround(steps, having, lacking), having);
  return merge.parts().flatMap(([path, identity]) => (isEntailed(identity) ? path : []));
}

/** A few of the items that are enough, found by halving. All of them are taken to be. */
function fewest<Item>(
  items: readonly Item[],
  isEnough: (some: readonly Item[]) => boolean,
  limit = Infinity,
): Item[] | undefined {
  const needed: Item[] = [];
  for (let end = items.length; end > 0 && !isEnough(needed);) {
    if (needed.length === limit) return undefined;
    let low = 0;
    while (end - low > 1) {
      const middle = (low + end) >> 1;
      if (isEnough([...needed, ...items.slice(0, middle)])) end = middle;
      else low = middle;
    }
    needed.push(items[--end] as Item);
  }
  return needed;
}
