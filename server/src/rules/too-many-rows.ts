import { behaviourOf, countOn, inputsOf } from '../analysis/streams';
import { quoted } from '../text/wording';
import type { Rule } from './rule';

export const tooManyRows: Rule = {
  id: 'too-many-rows',
  severity: 'error',
  needs: 'rows',
  *check({ job }) {
    for (const step of job.flow === 'rows' ? job.steps : []) {
      const inputs =
        behaviourOf(step).takesOneRow && !step.idle && !step.copies ? inputsOf(job, step) : [];
      const { least } = countOn(job, inputs);
      if (least > 1)
        yield {
          span: step.nameSpan,
          message: `${quoted(step.name)} takes one row but gets ${least}, so it fails on the second.`,
          subject: step,
          involves: inputs.flatMap(({ from }) => from.target ?? []),
        };
    }
  },
};
