import { digestOf } from '../text/digest';
import { touches } from '../text/span';
import type { Rule } from './rule';

const EXPOSURE = {
  plain: 'in plain text',
  obfuscated: 'only obfuscated, which anyone can undo',
};

export const storedPassword: Rule = {
  id: 'stored-password',
  severity: 'warning',
  *check({ job, document }) {
    for (const { span, form, holder, remedy } of job.passwords) {
      yield {
        span,
        cause: digestOf(document.text.slice(span.start, span.end)),
        message: `A password of ${holder} is stored in the file, ${EXPOSURE[form]}. ${job.terms.passwordAdvice}`,
        fixes: remedy && [{ title: remedy.title, edits: (editor) => editor.write([remedy.edit]) }],
        subject: job.steps.find((step) => touches(step.span, span.start)),
      };
    }
  },
};
