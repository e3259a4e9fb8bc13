import { closest } from '../analysis/near-misses';
import { quoted } from '../text/wording';
import { didYouMean, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const unknownVariable: Rule = {
  id: 'unknown-variable',
  severity: 'error',
  *check({ job }) {
    for (const reference of job.references) {
      if (reference.symbol !== 'parameter' || reference.target || !reference.ifUnknown) continue;
      const { name, owner, ifUnknown } = reference;
      const suggestion = closest(name, job.parameters);
      yield {
        span: reference.span,
        message: `There is no ${job.terms.parameter} ${quoted(name)}, so ${ifUnknown.effect}.${didYouMean(suggestion)}`,
        severity: severityOf(ifUnknown, owner),
        subject: owner,
        fixes: retargetFixes(job, reference, suggestion?.isNear ? suggestion : undefined),
      };
    }
  },
};
