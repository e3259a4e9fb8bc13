import { hopsOutOf } from '../analysis/hops';
import { behaviourOf } from '../analysis/streams';
import { listed, quoted } from '../text/wording';
import { remedyFixes } from './fixes';
import type { Rule } from './rule';

export const splitRows: Rule = {
  id: 'split-rows',
  severity: 'warning',
  needs: 'rows',
  *check({ job }) {
    for (const step of job.terms.copying ? job.steps : []) {
      const targets = [
        ...new Set(
          hopsOutOf(job, step).flatMap(({ takesTurns, to }) => (takesTurns && to.target) || []),
        ),
      ];
      const meantForErrors = job.errorHandlers.find(
        ({ enabled, source, target }) =>
          enabled && source.target === step && targets.some((each) => each === target.target),
      )?.target;
      if (meantForErrors && !step.idle) {
        yield {
          span: step.nameSpan,
          message: `${quoted(step.name)} rejects no rows as it is set up, so ${quoted(meantForErrors.name)} gets a share of the good rows in turn.`,
          subject: step,
          about: [step.name],
          involves: targets,
        };
        continue;
      }
      // Several steps that do the same share the work on purpose.
      if (
        step.idle ||
        targets.length < 2 ||
        new Set(targets.map((target) => behaviourOf(target).fingerprint?.())).size < 2
      )
        continue;
      yield {
        span: step.nameSpan,
        message: `${quoted(step.name)} deals its rows out in turn to ${listed(targets.map(({ name }) => quoted(name)))}, which do different things, so each gets only a share of them.`,
        subject: step,
        about: [step.name],
        involves: targets,
        fixes: remedyFixes(step, job.terms.copying),
      };
    }
  },
};
