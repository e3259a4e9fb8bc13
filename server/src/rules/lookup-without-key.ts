import { quoted } from '../text/wording';
import type { Rule } from './rule';

export const lookupWithoutKey: Rule = {
  id: 'lookup-without-key',
  severity: 'warning',
  *check({ job }) {
    for (const step of job.steps.filter(({ idle }) => !idle)) {
      for (const { name, span, canMatch } of step.demands?.lookups ?? []) {
        if (canMatch) continue;
        const message = `Lookup ${quoted(name)} of ${quoted(step.name)} is set to match by key but has none, so nothing ties its rows to the main row.`;
        yield { span, message, subject: step };
      }
    }
  },
};
