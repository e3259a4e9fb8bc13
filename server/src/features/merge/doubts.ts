// Makes a clash wherever it would be a guess that two steps are one.
import { likenessOf, isInPlace } from '../../analysis/diff/likeness';
import type { Part } from '../../model/content';
import type { Job } from '../../model/job';
import type { Side } from '../../protocol/merge';
import { neighboursIn } from './additions';
import { REASONS, otherThan, type Matter } from './judge';
import type { Merge } from './merge';

export function twinPath(key: string): string {
  return `added twice ${key}`;
}

export function findDoubts(merge: Merge): void {
  const parts = merge.parts();
  const mattersAt = (paths: readonly string[]): Matter[] =>
    paths.flatMap((path) => merge.matters.get(path) ?? []);

  for (const { step, hasSameNeighbours, canBeRenumbered, mayBeOne } of merge.first.namesakes) {
    const paths = parts.flatMap(([path, identity]) =>
      (hasSameNeighbours ? [identity] : identity.split('\n')).includes(step.key) ? path : [],
    );
    // Where the two are equal, one side has only gone on from a step that both have.
    if (!parts.some(([, identity]) => identity === step.key) && mayBeOne) continue;
    const subject = merge.first.ours.content.parts.find((part) => part.step === step);
    merge.meet({
      path: twinPath(step.key),
      subject,
      reason: hasSameNeighbours ? REASONS.added : 'both sides added it, with different neighbours',
      matters: mattersAt(paths),
      parts: { ours: paths, theirs: paths },
      canTakeBoth: canBeRenumbered,
    });
  }

  for (const side of ['ours', 'theirs'] as const) {
    const doubtful = doubtfulIn(merge, side);
    for (const [path, identity] of parts) {
      const { base, ours, theirs } = merge.matters.get(path)?.triples[0] ?? {};
      const other = side === 'ours' ? theirs : ours;
      if (!doubtful.has(identity) || !ours || !theirs || other?.meaning() === base?.meaning())
        continue;
      if ([...merge.clashes.values()].some((clash) => clash.path.startsWith(`${path}/`))) continue;
      merge.meet({
        path,
        reason: `${side} may have put another in its place, and ${otherThan(side)} changed it`,
        matters: mattersAt([path]),
        parts: { ours: [path], theirs: [path] },
        canTakeBoth: true,
      });
    }
  }
}

/** The keys of the steps that this side may as well have deleted, adding others. */
function doubtfulIn({ renamings, first }: Merge, side: Side): Set<string> {
  const renamed = renamings
    .flatMap((each) => each[side] ?? [])
    .filter(
      ({ symbol, from, to }) =>
        symbol === 'step' && from.key !== to.key && likenessOf(from, to).share < 1,
    );
  const [old, now] = [first.base, first[side]];
  const stepsOf = (parts: readonly Part[] = []): Part[] => parts.filter(({ step }) => step);
  const olds = new Map(stepsOf(old?.content.parts).map((part) => [part.key, part]));
  // The tool hands a name out again once it is free.
  const reused = stepsOf(now.content.parts).filter((part) => {
    const before = olds.get(part.key);
    if (!before || isInPlace(before, part)) return false;
    const [was, is] = [old?.job, now.job].map((job) => neighboursIn(job as Job)(part.key));
    const isElsewhere = !!was?.size && !!is?.size && ![...was].some((each) => is.has(each));
    return isElsewhere && likenessOf(before, part).share < 1;
  });
  return new Set([...renamed.map(({ to }) => to), ...reused].map(({ key }) => key));
}
