import { basename } from 'node:path';
import { hasHops, hopsOutOf, spareNeighbours } from '../analysis/hops';
import { closest, likeliest, nameableSteps, type Suggestion } from '../analysis/near-misses';
import { downstreamOf, upstreamOf } from '../analysis/streams';
import type { Job, Step, StepReference } from '../model/job';
import { didYouMean, quoted } from '../text/wording';
import { sureCalls } from './calls';
import { needOf, respellFixes, retargetFixes, severityOf } from './fixes';
import type { Fix, Report, Rule } from './rule';

export const unknownStep: Rule = {
  id: 'unknown-step',
  severity: 'error',
  needs: 'start',
  check: ({ job }) => unknownSteps(job, false),

  *checkLinks(job, project) {
    for (const { call, callee } of sureCalls(job, project)) {
      for (const { name, key, span, purpose, ifUnknown } of call.calleeSteps) {
        if (!ifUnknown || callee.steps.some((step) => step.key === key)) continue;
        const suggestion = closest(name, callee.steps);
        const fact = `${quoted(call.owner.name)} names ${quoted(name)} as its ${purpose}, but ${basename(callee.path)} has no such step`;
        yield {
          span,
          fact: `${fact}.`,
          message: `${fact}, so ${ifUnknown}.${didYouMean(suggestion)}`,
          severity: 'warning',
          subject: call.owner,
          fixes: respellFixes(span, suggestion),
        };
      }
    }
  },
};

/** In Talend, a connection is a step too. */
export function* unknownSteps(job: Job, ofConnections: boolean): Generator<Report> {
  for (const reference of job.references) {
    if (reference.symbol !== 'step' || !!reference.namesConnection !== ofConnections) continue;
    const { target, owner, ifUnknown, ifUnusable, isWrongKind } = reference;
    const consequence = target
      ? (isWrongKind || target.idle?.cause === 'disabled') && ifUnusable
      : ifUnknown;
    if (!consequence) continue;
    // A step that was only dropped on the canvas is reported as isolated.
    if (!reference.name && reference.needsHop && owner && !hasHops(job, owner)) continue;
    const suggestion = suggest(job, reference);
    yield {
      span: reference.span,
      message: `${fault(job, reference)}, so ${consequence.effect}.${target ? '' : didYouMean(suggestion)}`,
      fact: `${fault(job, reference)}.`,
      severity: severityOf(consequence),
      needs: needOf(reference),
      subject: owner,
      fixes: [...retargetFixes(job, reference, suggestion), ...clearFixes(reference)],
    };
  }
}

function fault(job: Job, { name, owner, purpose, target, isWrongKind }: StepReference): string {
  if (!name) return `${quoted(owner?.name ?? '')} needs a ${purpose} but names none`;
  const subject = owner
    ? `${quoted(owner.name)} names ${quoted(name)} as its ${purpose}`
    : `The ${purpose} is ${quoted(name)}`;
  return `${subject}, but ${target ? `that is ${isWrongKind ? `a ${target.type}` : 'deactivated'}` : `there is no such ${job.terms.step}`}`;
}

/** A step that is connected but not named is a better guess than a similar name. */
function suggest(job: Job, reference: StepReference): Suggestion<Step> | undefined {
  const { name, owner, accepts, needsHop } = reference;
  // A step cannot wait for, or measure, one that waits for its rows.
  const barred = new Set([
    owner,
    ...(owner && !needsHop && !accepts ? hopsOutOf(job, owner).map(({ to }) => to.target) : []),
    // A hop to or from one of these would close a loop.
    ...(owner && needsHop
      ? (needsHop.direction === 'out' ? upstreamOf : downstreamOf)(job, owner)
      : []),
  ]);
  const others = nameableSteps(job).filter(
    (step) => !barred.has(step) && (!accepts || (accepts(step) && !step.idle)),
  );
  const spare = spareNeighbours(job, reference);
  const [only, second] = needsHop ? spare : others;
  if (!name) return only && !second ? { candidate: only, isNear: true } : undefined;
  const similar = (accepts && others.length === 1 ? likeliest : closest)(name, others);
  // Among steps that need no hop, any that fits may be meant.
  return likeliest(name, spare) ?? (similar?.isNear || accepts ? similar : undefined);
}

/** Where the engine takes the unknown name as none, saying so changes nothing. */
function clearFixes(reference: StepReference): Fix[] {
  const { name, target, ifUnknown, purpose } = reference;
  if (!name || target || ifUnknown?.fatal) return [];
  return [{ title: `Clear the ${purpose}`, edits: (editor) => editor.clear?.(reference) ?? [] }];
}
