import { behaviourOf, copiesOf, downstreamOf, inputsOf, readFirstBy } from '../analysis/streams';
import type { Job, Step } from '../model/job';
import { quoted } from '../text/wording';
import { remedyFixes } from './fixes';
import type { Rule } from './rule';

export const stepCopies: Rule = {
  id: 'step-copies',
  severity: 'warning',
  needs: 'start',
  *check({ job }) {
    for (const step of job.steps.filter(
      (each) => !each.idle && copiesOf(each) > 1 && !behaviourOf(each).isPartitioned,
    )) {
      const harm = harmOf(job, step);
      if (!harm) continue;
      const { effect, other, isFatal } = harm;
      yield {
        span: step.nameSpan,
        message: `${quoted(step.name)} runs in ${copiesOf(step)} copies, so ${effect}.`,
        severity: isFatal ? 'error' : 'warning',
        subject: step,
        about: [step.name],
        involves: other && [other],
        fixes: remedyFixes(step, { title: 'Run it in one copy', address: ['copies'], stored: '1' }),
      };
    }
  },
};

function harmOf(
  job: Job,
  step: Step,
): { effect: string; other?: Step; isFatal?: boolean } | undefined {
  const [{ ifCopied, order }, readsFirst] = [behaviourOf(step), readFirstBy(job, step)];
  const reader = job.references.find(
    (each) =>
      each.symbol === 'step' &&
      each.target === step &&
      each.needsHop?.direction === 'in' &&
      each.owner &&
      !each.owner.idle &&
      !each.owner.copies &&
      !behaviourOf(each.owner).mergesSorted &&
      each.owner.category !== 'script' &&
      each.owner.category !== 'call',
  )?.owner;
  if (reader)
    return {
      effect: `${quoted(reader.name)}, which names it as an input, fails`,
      other: reader,
      isFatal: true,
    };

  for (const {
    from: { target: source, key },
    kind,
  } of inputsOf(job, step)) {
    if (!source || copiesOf(source) === copiesOf(step)) continue;
    const { copiesRows } = behaviourOf(source);
    if (kind === 'lookup' && readsFirst.includes(key) && !copiesRows)
      return {
        effect: `each gets only a share of the rows that ${quoted(source.name)} deals out, and the other lookups miss`,
        other: source,
      };
    if (kind === 'main' && copiesRows && !readsFirst.includes(key))
      return {
        effect: `each row that ${quoted(source.name)} copies to it arrives ${copiesOf(step)} times`,
        other: source,
      };
  }
  const later = [...downstreamOf(job, step)].filter((each) => each !== step && !each.copies);
  const isMended = later.some((each) =>
    typeof order === 'object'
      ? behaviourOf(each).mergesSorted
      : each.category === step.category && !!behaviourOf(each).ifCopied,
  );
  return ifCopied && !isMended ? { effect: ifCopied } : undefined;
}
