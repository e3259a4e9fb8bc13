import type { Hop, Job, Step, StepReference } from '../model/job';
import { groupBy, perObject } from '../text/collections';

const hopIndex = perObject((job: Job) => ({
  incoming: groupBy(job.hops, (hop) => hop.to.target),
  outgoing: groupBy(job.hops, (hop) => hop.from.target),
}));

export function hopsInto(job: Job, step: Step): readonly Hop[] {
  return hopIndex(job).incoming.get(step) ?? [];
}

export function hopsOutOf(job: Job, step: Step): readonly Hop[] {
  return hopIndex(job).outgoing.get(step) ?? [];
}

export function hasHops(job: Job, step: Step): boolean {
  return hopsInto(job, step).length > 0 || hopsOutOf(job, step).length > 0;
}

export function hopsBetween(job: Job, from: Step, to: Step): Hop[] {
  return hopsOutOf(job, from).filter((hop) => hop.to.target === to);
}

/** The steps that are connected the way the reference demands, but that its owner does not name. */
export function spareNeighbours(job: Job, { owner, needsHop }: StepReference): Step[] {
  if (!owner || !needsHop) return [];
  const named = new Set(
    referencesByOwner(job)
      .get(owner)
      ?.map((reference) => reference.target),
  );
  const isOutgoing = needsHop.direction === 'out';
  return (isOutgoing ? hopsOutOf(job, owner) : hopsInto(job, owner))
    .filter((hop) => hop.enabled && !(isOutgoing && hop.kind === 'error'))
    .flatMap((hop) => (isOutgoing ? hop.to.target : hop.from.target) ?? [])
    .filter((step) => !named.has(step));
}

const referencesByOwner = perObject((job: Job) =>
  groupBy(job.references, (reference) => reference.owner),
);

/** A trigger starts something; every other hop carries something. */
export function isTrigger({ kind }: Pick<Hop, 'kind'>): boolean {
  return kind === 'trigger' || kind === 'run-if';
}
