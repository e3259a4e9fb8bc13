import { hasHops, hopsInto, isTrigger } from '../analysis/hops';
import { intendedHops } from '../analysis/near-misses';
import type { Job } from '../model/job';
import { capitalized, quoted } from '../text/wording';
import type { Rule } from './rule';

export const missingInput: Rule = {
  id: 'missing-input',
  severity: 'warning',
  sparesTemplates: true,
  *check({ job }) {
    for (const step of job.steps) {
      const least = step.demands?.leastInputs;
      if (
        !least ||
        step.idle?.cause === 'disabled' ||
        intendedHops(job).some(({ to }) => to === step)
      )
        continue;
      // Kettle's step without any hop is reported as isolated, and one behind a disabled hop by that.
      const hasMainHop = hopsInto(job, step).some(({ kind }) => kind !== 'lookup');
      if (job.flow === 'rows' && (step.idle || !hasHops(job, step) || hasMainHop)) continue;
      const inputs = hopsInto(job, step).filter((hop) => !isTrigger(hop));
      const active = inputs.filter(({ enabled }) => enabled);
      const hasMain = active.some(({ kind }) => kind !== 'lookup');
      if (hasMain && active.length >= least) continue;
      const fault = hasMain
        ? `needs ${least} inputs but has ${active.length}`
        : lackOfRows(job, active.length > 0);
      yield {
        span: step.nameSpan,
        message: `${capitalized(job.terms.step)} ${quoted(step.name)} ${fault}.`,
        // Someone switched its input off on purpose.
        severity: active.length < inputs.length ? 'information' : 'warning',
        subject: step,
      };
    }
  },
};

function lackOfRows({ flow }: Job, hasLookup: boolean): string {
  const effect = flow === 'rows' ? 'it gives no rows' : 'it does not run';
  if (hasLookup) return `has a lookup but no main input, so ${effect}`;
  return `has ${flow === 'rows' ? 'no input' : 'no active input and cannot start a subjob'}, so ${effect}`;
}
