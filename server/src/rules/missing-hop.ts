import { spareNeighbours } from '../analysis/hops';
import { closest } from '../analysis/near-misses';
import { quoted } from '../text/wording';
import { findGap, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const missingHop: Rule = {
  id: 'missing-hop',
  severity: 'error',
  *check({ job }) {
    for (const reference of job.references) {
      if (reference.symbol !== 'step') continue;
      const { name, owner, target, needsHop, purpose } = reference;
      if (!owner || owner.idle || !target || !needsHop) continue;
      const gap =
        needsHop.direction === 'out' ? findGap(job, owner, target) : findGap(job, target, owner);
      if (!gap) continue;
      yield {
        span: reference.span,
        message: `${quoted(owner.name)} names ${quoted(name)} as its ${purpose}, but ${gap.fault}, so ${needsHop.ifMissing.effect}.`,
        severity: severityOf(needsHop.ifMissing, owner),
        subject: owner,
        fixes: [
          gap.fix,
          ...retargetFixes(job, reference, closest(name, spareNeighbours(job, reference))),
        ],
      };
    }
  },
};
