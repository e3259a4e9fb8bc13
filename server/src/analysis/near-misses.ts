import { distance } from 'fastest-levenshtein';
import type { Hop, Job, Step } from '../model/job';
import { perObject, perText } from '../text/collections';
import { changedSpan } from '../text/difference';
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

/** The most similar. It is only near if the name is a slip of the hand for it. */
export function closest<Candidate extends { readonly name: string }>(
  name: string,
  candidates: readonly Candidate[],
): Suggestion<Candidate> | undefined {
  const slip = candidates.find((candidate) => isSlip(name, candidate.name));
  if (slip) return { candidate: slip, isNear: true };
  const best = mostSimilar(name, candidates);
  return best && { candidate: best.candidate, isNear: best.candidate.name === name };
}

/** For candidates that fit by their place already, so that a name need only be an old version of theirs. */
export function likeliest<Candidate extends { readonly name: string }>(
  name: string,
  candidates: readonly Candidate[],
): Suggestion<Candidate> | undefined {
  const slip = closest(name, candidates);
  return slip?.isNear ? slip : mostSimilar(name, candidates);
}

function mostSimilar<Candidate extends { readonly name: string }>(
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

/**
 * The same but for case, accents and separators, or for one letter that is wrong, missing, added or
 * swapped. Names that differ by a number or a very short part, as `DB1` and `DB2` do, are meant to.
 */
export function isSlip(name: string, other: string): boolean {
  if (name === other || Math.max(name.length, other.length) > COMPARED_LENGTH) return false;
  const [words, otherWords] = [wordsOf(name), wordsOf(other)];
  const [text, otherText] = [words.join(''), otherWords.join('')];
  if (text === otherText) return text !== '';
  if (Math.abs(text.length - otherText.length) > 1) return false;
  const changed = changedSpan(text, otherText);
  const old = text.slice(changed.start, changed.end);
  const now = otherText.slice(changed.start, changed.end + otherText.length - text.length);
  const isSwap = old.length === 2 && now === old.charAt(1) + old.charAt(0);
  if (/\d/.test(old + now) || !(isSwap || Math.max(old.length, now.length) === 1)) return false;
  const ownWords = [
    ...words.filter((word) => !otherWords.includes(word)),
    ...otherWords.filter((word) => !words.includes(word)),
  ];
  const lengths = ownWords.map(({ length }) => length);
  return Math.min(...lengths) > 1 && Math.max(...lengths) >= LEAST_WORD_LENGTH;
}

const LEAST_WORD_LENGTH = 3;

const wordsOf = perText((name): string[] =>
  (name.normalize('NFKD').replace(/\p{M}/gu, '').match(WORD) ?? []).map((word) =>
    word.toLowerCase(),
  ),
);

/** Of names in any style: `order_id`, `orderId`, `XMLFile2`. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{N}+/gu;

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
  const lacking = candidates.filter(
    (step) => (end === 'to' ? hopsInto : hopsOutOf)(job, step).length === 0,
  );
  const { name } = hop[end];
  const best = closest(name, [...loose, ...candidates]);
  const near = [best, likeliest(name, [...loose, ...lacking])].find((each) => each?.isNear);
  return near ?? closest(name, loose) ?? best;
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
