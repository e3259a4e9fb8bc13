import { spareNeighbours } from '../analysis/hops';
import { likeliest } from '../analysis/near-misses';
import { quoted } from '../text/wording';
import { findGap, needOf, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const missingHop: Rule = {
  id: 'missing-hop',
  severity: 'error',
  needs: 'start',
  *check({ job }) {
    for (const reference of job.references) {
      if (reference.symbol !== 'step') continue;
      const { name, owner, target, needsHop, purpose } = reference;
      if (!owner || owner.idle || !target || !needsHop) continue;
      const gap =
        needsHop.direction === 'out' ? findGap(job, owner, target) : findGap(job, target, owner);
      if (!gap) continue;
      const fact = `${quoted(owner.name)} names ${quoted(name)} as its ${purpose}, but ${gap.fault}`;
      yield {
        span: reference.span,
        fact: `${fact}.`,
        message: `${fact}, so ${needsHop.ifMissing.effect}.`,
        severity: severityOf(needsHop.ifMissing),
        needs: needOf(reference),
        subject: owner,
        fixes: [
          gap.fix,
          ...retargetFixes(job, reference, likeliest(name, spareNeighbours(job, reference))),
        ],
      };
    }
  },
};
