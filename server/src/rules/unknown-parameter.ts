import { closest } from '../analysis/near-misses';
import { declarationsOf, type Mention, type Summary } from '../model/summary';
import { asVariable } from '../text/variables';
import { didYouMean, quoted } from '../text/wording';
import type { Project } from '../workspace/queries/project';
import { sureCalls } from './calls';
import { respellFixes } from './fixes';
import type { Rule } from './rule';

export const unknownParameter: Rule = {
  id: 'unknown-parameter',
  severity: 'warning',
  needs: 'start',
  *checkLinks(job, project) {
    for (const { call, callee } of sureCalls(job, project)) {
      if (!call.dropsUndeclared) continue;
      const declared = declarationsOf(callee);
      // A job gets the variables of its joblets too.
      const borrowed = sureCalls(callee, project)
        .filter((inner) => inner.call.target.by === 'label')
        .flatMap((inner) => declarationsOf(inner.callee));
      const passedOn = declaredBelow(callee, project);
      const unpassed = declared.filter(
        ({ name }) => !call.passes.some((pass) => pass.name === name),
      );
      for (const { name, span, value } of call.passes) {
        // Without a value, there is nothing to lose.
        if (
          value === '' ||
          [...declared, ...borrowed, ...passedOn].some((each) => each.name === name)
        )
          continue;
        // The callee inherits a variable that is only handed on under its own name.
        if (call.inherits !== 'none' && value === asVariable(name)) continue;
        const suggestion = closest(name, unpassed);
        const fact = `${quoted(call.owner.name)} passes ${quoted(name)}, but ${quoted(callee.name)} has no such ${callee.terms?.parameter}`;
        yield {
          span,
          fact: `${fact}.`,
          message: `${fact}, so the value is ignored.${didYouMean(suggestion)}`,
          subject: call.owner,
          fixes: respellFixes(span, suggestion),
        };
      }
    }
  },
};

/** Talend hands a whole context on with all that it was given, declared or not. */
function declaredBelow(job: Summary, project: Project): Mention[] {
  const reached = new Set(job.terms?.hasFreeVariables ? [] : [job]);
  for (const each of reached)
    for (const { call, callee } of sureCalls(each, project))
      if (call.inherits === 'all') reached.add(callee);
  return [...reached].flatMap(declarationsOf);
}
