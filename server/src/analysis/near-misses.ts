import { distance } from 'fastest-levenshtein';
import type { Hop, Job, Step } from '../model/job';
import { perObject } from '../text/collections';
import { Refusal } from '../text/refusal';
import { didYouMean, quoted } from '../text/wording';
import { reachableFrom, reversed } from './graph';
import { hasHops, hopsInto, hopsOutOf } from './hops';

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

export function unknown(
  leadIn: string,
  name: string,
  candidates: readonly { name: string }[],
): Refusal {
  return new Refusal(`${leadIn} ${quoted(name)}.${didYouMean(closest(name, candidates))}`);
}

/** Stricter than `isNear`: names that differ by a number or by one part, as `DB1_HOST` and `DB2_HOST` do, are meant to. */
export function isSlip(name: string, other: string): boolean {
  if (name === other || Math.abs(name.length - other.length) > 2) return false;
  const [first = '', second = ''] = [name, other].map((each) => each.toLowerCase());
  if (first === second) return true;
  const letters = (text: string): string => text.replace(/[\d_.]/g, '');
  const sorted = (text: string): string => [...text].sort().join('');
  if (letters(first) === letters(second))
    return first.replace(/\D/g, '') === second.replace(/\D/g, '');
  const edits = distance(first, second);
  return first.length > 4 && (edits === 1 || (edits === 2 && sorted(first) === sorted(second)));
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

/** Each suggestion looks at the whole job, so a job in which every hop dangles gets only so many. */
const MAX_SUGGESTIONS = 100;

export const danglingEnds = perObject((job: Job): DanglingEnd[] =>
  job.hops
    .flatMap((hop) =>
      (['from', 'to'] as const).filter((end) => !hop[end].target).map((end) => ({ hop, end })),
    )
    .map(({ hop, end }, index) => ({
      hop,
      end,
      suggestion: index < MAX_SUGGESTIONS ? suggestEnd(job, hop, end) : undefined,
    })),
);

/** Never a step that would repeat a hop or close a forbidden loop. One without hops may be the renamed one. */
function suggestEnd(job: Job, hop: Hop, end: 'from' | 'to'): Suggestion<Step> | undefined {
  const other = hop[end === 'from' ? 'to' : 'from'].target;
  const siblings = other ? (end === 'to' ? hopsOutOf : hopsInto)(job, other) : [];
  const edges = job.hops.flatMap(({ from, to, enabled }) =>
    enabled && from.target && to.target ? [{ from: from.target, to: to.target }] : [],
  );
  const looping =
    other && job.flow !== 'control'
      ? reachableFrom([other], end === 'to' ? reversed(edges) : edges)
      : [];
  const repeating = siblings
    .filter(({ variant }) => variant === hop.variant)
    .map((sibling) => sibling[end].target);
  const barred = new Set([other, ...looping, ...repeating]);
  const candidates = nameableSteps(job).filter((step) => !barred.has(step));
  const loose = candidates.filter((step) => !hasHops(job, step));
  const best = closest(hop[end].name, [...loose, ...candidates]);
  return best?.isNear ? best : (closest(hop[end].name, loose) ?? best);
}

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
