import { enableHopFix, hopName, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const disabledHop: Rule = {
  id: 'disabled-hop',
  severity: 'information',
  fades: true,
  *check({ job }) {
    const effect = job.flow === 'rows' ? 'no rows pass' : 'it is never followed';
    for (const hop of job.hops) {
      if (hop.enabled) continue;
      // Enabling a hop with a loose end would turn a harmless leftover into a failure.
      const isWhole = hop.from.target && hop.to.target;
      yield {
        span: hop.switchSpan,
        message: `Hop ${hopName(hop)} is disabled, so ${effect}.`,
        subject: hop,
        fixes: [...(isWhole ? [enableHopFix(job, hop)] : []), removeHopFix(job, hop)],
      };
    }
  },
};
