import { hopsBetween } from '../analysis/hops';
import { behaviourOf } from '../analysis/streams';
import type { Hop, Job, Step } from '../model/job';
import { capitalized, quoted } from '../text/wording';
import { hopName, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const duplicateHop: Rule = {
  id: 'duplicate-hop',
  severity: 'warning',
  *check({ job }) {
    for (const hop of job.hops) {
      if (!hop.from.target || !hop.to.target) continue;
      const twins = hopsBetween(job, hop.from.target, hop.to.target).filter(
        ({ variant, enabled }) =>
          variant === hop.variant || (job.flow === 'control' && enabled && hop.enabled),
      );
      const first = twins.find(({ enabled }) => enabled) ?? twins[0];
      if (!first || first === hop) continue;
      yield {
        span: {
          start: Math.min(hop.from.span.start, hop.to.span.start),
          end: Math.max(hop.from.span.end, hop.to.span.end),
        },
        message: `${capitalized(job.terms.hop)} ${hopName(hop)} repeats another, so ${harmOf(job, hop, hop.from.target)}.`,
        about: [...new Set([hop.from.name, hop.to.name])].sort(),
        subject: hop,
        related: { span: first.span, message: `The other ${job.terms.hop}` },
        fixes: [{ ...removeHopFix(job, hop), isSafe: !hop.enabled }],
      };
    }
  },
};

function harmOf(job: Job, hop: Hop, source: Step): string {
  if (!hop.enabled || job.flow === 'subjobs') return job.terms.ifDuplicateHop;
  // Kettle looks up the first hop between the two for each of them.
  if (job.flow === 'control')
    return `both count as the first, and ${quoted(hop.to.name)} runs twice when that one is followed`;
  return behaviourOf(source).copiesRows && hop.kind === 'main'
    ? `${quoted(hop.to.name)} gets every row twice`
    : job.terms.ifDuplicateHop;
}
