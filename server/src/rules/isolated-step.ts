import { hopsInto, hopsOutOf } from '../analysis/hops';
import { intendedHops } from '../analysis/near-misses';
import { capitalized, quoted } from '../text/wording';
import type { Rule } from './rule';

export const isolatedStep: Rule = {
  id: 'isolated-step',
  severity: 'warning',
  *check({ job }) {
    if (job.flow !== 'rows' || job.steps.length < 2) return;
    const onMistypedHops = new Set(intendedHops(job).flatMap((hop) => [hop.from, hop.to]));
    for (const step of job.steps) {
      if (step.idle || step.alone === 'normal' || onMistypedHops.has(step)) continue;
      if (hopsInto(job, step).length > 0 || hopsOutOf(job, step).length > 0) continue;
      yield {
        span: step.nameSpan,
        message: `${capitalized(job.stepNoun)} ${quoted(step.name)} has no hop, but it still runs.`,
        severity: step.alone === 'useful' ? 'information' : 'warning',
        subject: step,
      };
    }
  },
};
