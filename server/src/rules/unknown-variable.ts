import { closest } from '../analysis/near-misses';
import type { Definition } from '../model/job';
import { quoted } from '../text/wording';
import { didYouMean, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const unknownVariable: Rule = {
  id: 'unknown-variable',
  severity: 'error',
  *check({ job }) {
    for (const reference of job.references) {
      const isVariable = reference.symbol === 'parameter' || reference.symbol === 'local';
      if (!isVariable || reference.target || !reference.ifUnknown) continue;
      const { symbol, name, owner, purpose, ifUnknown } = reference;
      const suggestion = closest<Definition>(
        name,
        symbol === 'parameter'
          ? job.parameters
          : (job.values ?? []).filter((value) => value.symbol === symbol && value.owner === owner),
      );
      yield {
        span: reference.span,
        message: `There is no ${purpose} ${quoted(name)}, so ${ifUnknown.effect}.${didYouMean(suggestion)}`,
        severity: severityOf(ifUnknown, owner),
        subject: owner,
        fixes: retargetFixes(job, reference, suggestion?.isNear ? suggestion : undefined),
      };
    }
  },
};
