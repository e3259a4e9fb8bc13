import { behaviourOf, countOf, inputsOf } from '../analysis/streams';
import { quoted } from '../text/wording';
import { remedyFixes } from './fixes';
import type { Rule } from './rule';

export const unreadInput: Rule = {
  id: 'unread-input',
  severity: 'warning',
  *check({ job }) {
    for (const step of job.flow === 'rows' ? job.steps : []) {
      const { ignoresInput, runsFirst } = behaviourOf(step);
      const source = ignoresInput && !step.idle && inputsOf(job, step)[0]?.from.target;
      // Such a hop does nothing, but the order that it was drawn for holds anyway.
      if (!source || (behaviourOf(source).runsFirst && !runsFirst)) continue;
      yield {
        span: step.nameSpan,
        message: `${quoted(step.name)} neither waits for the rows of ${quoted(source.name)} nor reads them, because ${ignoresInput.reason}.`,
        // A step that only makes one row has no work to wait for, and cannot fill the hop.
        severity:
          inputsOf(job, source).length === 0 &&
          !behaviourOf(source).runsFirst &&
          countOf(job, source).most <= 1
            ? 'hint'
            : 'warning',
        subject: step,
        involves: [source],
        fixes: remedyFixes(step, ignoresInput.remedy),
      };
    }
  },
};
