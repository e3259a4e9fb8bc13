import { listed, quoted } from '../text/wording';
import type { Rule } from './rule';

export const uncommittedTransaction: Rule = {
  id: 'uncommitted-transaction',
  severity: 'warning',
  *check({ job }) {
    for (const { opener, reason, span, writers, mayBeCommitted } of job.transactions ?? []) {
      if (mayBeCommitted || writers.length === 0) continue;
      const names = listed(writers.map(({ name }) => quoted(name)));
      yield {
        span,
        message: `${quoted(opener.name)} ${reason} and nothing commits it, so what is written by ${names} can be lost.`,
        subject: opener,
      };
    }
  },
};
