import { hopsBetween } from '../analysis/hops';
import { hopName, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const duplicateHop: Rule = {
  id: 'duplicate-hop',
  severity: 'warning',
  *check({ job }) {
    for (const hop of job.hops) {
      if (!hop.from.target || !hop.to.target) continue;
      const [first] = hopsBetween(job, hop.from.target, hop.to.target);
      if (!first || first === hop) continue;
      yield {
        span: {
          start: Math.min(hop.from.span.start, hop.to.span.start),
          end: Math.max(hop.from.span.end, hop.to.span.end),
        },
        message: `Hop ${hopName(hop)} repeats an earlier one. Both are kept, and disabling one leaves the other.`,
        subject: hop,
        related: { span: first.span, message: 'The earlier hop' },
        fixes: [removeHopFix(job, hop)],
      };
    }
  },
};
