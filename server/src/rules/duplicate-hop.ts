import { hopsBetween } from '../analysis/hops';
import { capitalized } from '../text/wording';
import { hopName, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const duplicateHop: Rule = {
  id: 'duplicate-hop',
  severity: 'warning',
  *check({ job }) {
    for (const hop of job.hops) {
      if (!hop.from.target || !hop.to.target) continue;
      const twins = hopsBetween(job, hop.from.target, hop.to.target).filter(
        ({ variant }) => variant === hop.variant,
      );
      const first = twins.find(({ enabled }) => enabled) ?? twins[0];
      if (!first || first === hop) continue;
      yield {
        span: {
          start: Math.min(hop.from.span.start, hop.to.span.start),
          end: Math.max(hop.from.span.end, hop.to.span.end),
        },
        message: `${capitalized(job.terms.hop)} ${hopName(hop)} repeats another, so ${job.terms.ifDuplicateHop}.`,
        subject: hop,
        related: { span: first.span, message: `The other ${job.terms.hop}` },
        fixes: [{ ...removeHopFix(job, hop), isSafe: !hop.enabled }],
      };
    }
  },
};
