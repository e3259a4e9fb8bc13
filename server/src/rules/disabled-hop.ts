import { capitalized } from '../text/wording';
import { enableHopFix, hopName, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const disabledHop: Rule = {
  id: 'disabled-hop',
  severity: 'information',
  fades: true,
  *check({ job }) {
    for (const hop of job.hops) {
      if (hop.enabled) continue;
      const effect = job.flow === 'rows' || hop.columns ? 'no rows pass' : 'it is never followed';
      // Enabling a hop with a loose end would turn a harmless leftover into a failure.
      const isWhole = hop.from.target && hop.to.target;
      yield {
        span: hop.switchSpan,
        message: `${capitalized(job.terms.hop)} ${hopName(hop)} is disabled, so ${effect}.`,
        subject: hop,
        fixes: [...(isWhole ? [enableHopFix(job, hop)] : []), removeHopFix(job, hop)],
      };
    }
  },
};
