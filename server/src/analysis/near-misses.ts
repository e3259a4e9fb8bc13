import { distance } from 'fastest-levenshtein';
import type { Hop, Job, Step } from '../model/job';
import { perObject } from '../text/collections';

export interface Suggestion<Candidate> {
  readonly candidate: Candidate;
  /** Whether the name looks like a typing slip or an old version of the candidate's. */
  readonly isNear: boolean;
}

/** Longer names are compared by their start, which keeps a name of any length cheap. */
const COMPARED_LENGTH = 200;

export function closest<Candidate extends { readonly name: string }>(
  name: string,
  candidates: readonly Candidate[],
): Suggestion<Candidate> | undefined {
  const comparable = (text: string): string => text.slice(0, COMPARED_LENGTH).trim().toLowerCase();
  const wanted = comparable(name);
  let best: Candidate | undefined;
  let bestDistance = Infinity;
  for (const candidate of candidates) {
    const other = comparable(candidate.name);
    if (!other || Math.abs(other.length - wanted.length) >= bestDistance) continue;
    const edits = distance(wanted, other);
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  if (!best || !wanted) return undefined;
  const isNear = bestDistance <= Math.max(wanted.length, comparable(best.name).length) / 3;
  return { candidate: best, isNear };
}

/** The steps that a name can lead to. */
export const nameableSteps = perObject((job: Job) =>
  job.steps.filter((step) => step.idle?.cause !== 'replaced'),
);

export interface DanglingEnd {
  readonly hop: Hop;
  readonly end: 'from' | 'to';
  readonly suggestion: Suggestion<Step> | undefined;
}

export const danglingEnds = perObject((job: Job): DanglingEnd[] =>
  job.hops.flatMap((hop) =>
    (['from', 'to'] as const)
      .filter((end) => !hop[end].target)
      .map((end) => {
        const otherEnd = hop[end === 'from' ? 'to' : 'from'].target;
        const candidates = nameableSteps(job).filter((step) => step !== otherEnd);
        return { hop, end, suggestion: closest(hop[end].name, candidates) };
      }),
  ),
);

/**
 * The dangling hops as they were probably meant. Rules use them to keep quiet about what only
 * follows from a mistyped name, so that one cause gives one finding.
 */
export const intendedHops = perObject((job: Job): { from: Step; to: Step }[] => {
  const intended = new Map<Hop, { from?: Step; to?: Step }>();
  for (const { hop, end, suggestion } of danglingEnds(job)) {
    const ends = intended.get(hop) ?? { from: hop.from.target, to: hop.to.target };
    if (suggestion?.isNear) intended.set(hop, { ...ends, [end]: suggestion.candidate });
  }
  return [...intended.values()].flatMap(({ from, to }) => (from && to ? [{ from, to }] : []));
});
