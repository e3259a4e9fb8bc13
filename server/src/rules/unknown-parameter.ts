import { closest } from '../analysis/near-misses';
import { declarationsOf } from '../model/summary';
import { asVariable } from '../text/variables';
import { didYouMean, quoted } from '../text/wording';
import { sureCalls } from './calls';
import { respellFixes } from './fixes';
import type { Rule } from './rule';

export const unknownParameter: Rule = {
  id: 'unknown-parameter',
  severity: 'warning',
  *checkLinks(job, project) {
    for (const { call, callee } of sureCalls(job, project)) {
      if (!call.dropsUndeclared) continue;
      const declared = declarationsOf(callee);
      // A job gets the variables of its joblets too.
      const borrowed = sureCalls(callee, project)
        .filter((inner) => inner.call.target.by === 'label')
        .flatMap((inner) => declarationsOf(inner.callee));
      const unpassed = declared.filter(
        ({ name }) => !call.passes.some((pass) => pass.name === name),
      );
      for (const { name, span, value } of call.passes) {
        // Without a value, there is nothing to lose.
        if (value === '' || [...declared, ...borrowed].some((each) => each.name === name)) continue;
        // The callee inherits a variable that is only handed on under its own name.
        if (call.inherits !== 'none' && value === asVariable(name)) continue;
        const suggestion = closest(name, unpassed);
        yield {
          span,
          message: `${quoted(call.owner.name)} passes ${quoted(name)}, but ${quoted(callee.name)} has no such ${callee.terms?.parameter}, so the value is ignored.${didYouMean(suggestion)}`,
          subject: call.owner,
          fixes: respellFixes(span, suggestion),
        };
      }
    }
  },
};
