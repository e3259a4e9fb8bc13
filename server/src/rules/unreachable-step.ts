import { reachableFrom } from '../analysis/graph';
import { hopsInto } from '../analysis/hops';
import { intendedHops } from '../analysis/near-misses';
import { capitalized, quoted } from '../text/wording';
import { enableHopFix } from './fixes';
import type { Rule } from './rule';

export const unreachableStep: Rule = {
  id: 'unreachable-step',
  severity: 'warning',
  fades: true,
  *check({ job }) {
    if (job.flow !== 'control') return;
    const edges = job.hops.map((hop) => ({ from: hop.from.target, to: hop.to.target }));
    const behindMistypedHops = reachableFrom(
      intendedHops(job).map((hop) => hop.to),
      edges,
    );
    // Of a chain that nothing leads to, the first entry is the cause.
    const heads = job.steps.filter((step) => step.idle && hopsInto(job, step).length === 0);
    const followers = reachableFrom(heads, edges);
    for (const head of heads) followers.delete(head);
    for (const step of job.steps) {
      const { idle } = step;
      if (idle?.cause !== 'disabled' && idle?.cause !== 'unreachable') continue;
      if (behindMistypedHops.has(step)) continue;
      yield {
        span: step.nameSpan,
        message: `${capitalized(job.terms.step)} ${quoted(step.name)} never runs: ${idle.reason}.`,
        // A hop is disabled, or an entry hidden, on purpose.
        severity: idle.cause === 'disabled' || followers.has(step) ? 'information' : 'warning',
        subject: step,
        fixes: hopsInto(job, step)
          .filter((hop) => !hop.enabled && hop.from.target)
          .map((hop) => enableHopFix(job, hop)),
      };
    }
  },
};
