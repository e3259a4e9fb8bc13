import { getsNoRows } from '../analysis/reach';
import { behaviourOf, countOf, inputsOf } from '../analysis/streams';
import type { Hop, Job, Step } from '../model/job';
import { quoted } from '../text/wording';
import { findGap, remedyFixes } from './fixes';
import type { Report, Rule } from './rule';

export const unreadInput: Rule = {
  id: 'unread-input',
  severity: 'warning',
  needs: 'start',
  *check({ job }) {
    if (job.flow !== 'rows') return;
    yield* job.steps.flatMap((step) => ignoredInput(job, step) ?? []);
    yield* job.hops.flatMap((hop) => emptyHop(job, hop) ?? []);
  },
};

function ignoredInput(job: Job, step: Step): Report | undefined {
  const { ignoresInput, runsFirst } = behaviourOf(step);
  const source = ignoresInput && inputsOf(job, step)[0]?.from.target;
  // Such a hop does nothing, but the order that it was drawn for holds anyway.
  if (!source || (behaviourOf(source).runsFirst && !runsFirst)) return undefined;
  // A step that only makes one row has no work to wait for, and cannot fill the hop.
  const isOnlyAStart =
    inputsOf(job, source).length === 0 &&
    !behaviourOf(source).runsFirst &&
    (behaviourOf(source).isAnchor || countOf(job, source).most <= 1);
  return {
    span: step.nameSpan,
    message: `${quoted(step.name)} neither waits for the rows of ${quoted(source.name)} nor reads them, because ${ignoresInput.reason}.`,
    severity: isOnlyAStart ? 'hint' : 'warning',
    subject: step,
    involves: [source],
    fixes: remedyFixes(step, ignoresInput.remedy),
  };
}

function emptyHop(job: Job, hop: Hop): Report | undefined {
  const [source, step] = [hop.from.target, hop.to.target];
  if (!hop.enabled || !hop.carriesNothing || !source || !step) return undefined;
  // A target that is wrongly named has its own finding, and this step is then the likely one.
  const isMisnamed = job.references.some(
    (reference) =>
      reference.symbol === 'step' &&
      reference.owner === source &&
      reference.needsHop?.direction === 'out' &&
      (!reference.target || findGap(job, source, reference.target)),
  );
  if (isMisnamed || behaviourOf(step).ignoresInput || getsNoRows(job, source)) return undefined;
  return {
    span: hop.to.span,
    message: `${quoted(step.name)} gets no row from ${quoted(source.name)}, which only sends rows to the targets that it names.`,
    subject: hop,
    involves: [source, step],
  };
}
