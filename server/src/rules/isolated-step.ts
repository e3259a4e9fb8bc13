import { hasHops } from '../analysis/hops';
import { intendedHops } from '../analysis/near-misses';
import { capitalized, quoted } from '../text/wording';
import type { Rule } from './rule';

export const isolatedStep: Rule = {
  id: 'isolated-step',
  severity: 'warning',
  *check({ job }) {
    if (job.flow === 'control' || job.steps.length < 2) return;
    const onMistypedHops = new Set(intendedHops(job).flatMap((hop) => [hop.from, hop.to]));
    for (const step of job.steps) {
      if (step.idle || step.alone === 'normal' || onMistypedHops.has(step)) continue;
      if (hasHops(job, step)) continue;
      yield {
        span: step.nameSpan,
        message: `${capitalized(job.terms.step)} ${quoted(step.name)} has no ${job.terms.hop}, but it still runs.`,
        severity: step.alone === 'useful' ? 'information' : 'warning',
        subject: step,
        // Where another step names it, what is missing is the hop.
        fixes: job.references.some(({ target, owner }) => target === step && owner !== step)
          ? []
          : [
              {
                title: `Delete ${quoted(step.name)}`,
                edits: (editor) => editor.removeStep(step),
              },
            ],
      };
    }
  },
};
