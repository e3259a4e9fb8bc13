import { hopsInto, hopsOutOf } from '../analysis/hops';
import { capitalized, quoted } from '../text/wording';
import { enableHopFix } from './fixes';
import type { Rule } from './rule';

export const disabledStep: Rule = {
  id: 'disabled-step',
  severity: 'information',
  fades: true,
  *check({ job }) {
    // Where hops decide what runs next, unreachable-step reports the same fact.
    if (job.flow === 'control') return;
    for (const step of job.steps) {
      if (step.idle?.cause !== 'disabled') continue;
      const hops = [...hopsInto(job, step), ...hopsOutOf(job, step)];
      yield {
        span: step.nameSpan,
        message: `${capitalized(job.terms.step)} ${quoted(step.name)} does not run: ${step.idle.reason}.`,
        subject: step,
        fixes: [
          {
            title: `Activate ${quoted(step.name)} and its ${job.terms.hop}s`,
            edits: () => (job.flow === 'rows' ? [] : job.editor.switchStep(step, true)),
          },
          ...hops
            .filter((hop) => hop.from.target && hop.to.target)
            .map((hop) => enableHopFix(job, hop)),
        ],
      };
    }
  },
};
