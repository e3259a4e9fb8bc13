import type { Rule } from './rule';

export const missingStart: Rule = {
  id: 'missing-start',
  severity: 'error',
  *check({ job: { missingStart: missing } }) {
    if (missing) yield { span: missing.span, message: `${missing.reason}, so the job cannot run.` };
  },
};
