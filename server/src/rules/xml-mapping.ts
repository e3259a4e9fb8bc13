import { quoted } from '../text/wording';
import { isValidXPath } from '../xml/xpath';
import type { Rule } from './rule';

export const xmlMapping: Rule = {
  id: 'xml-mapping',
  severity: 'error',
  *check({ job }) {
    for (const step of job.steps.filter(({ idle }) => !idle)) {
      for (const { name, span } of step.demands?.treesWithoutLoop ?? []) {
        const message = `The XML tree of ${name} in ${quoted(step.name)} has no loop element, so nothing says what repeats for each row.`;
        yield { span, message, subject: step };
      }
      for (const { subject, xpath, span } of step.demands?.xpaths ?? []) {
        const fault = !xpath.trim()
          ? 'is empty'
          : isValidXPath(xpath)
            ? undefined
            : 'is not valid XPath 1.0';
        if (fault)
          yield {
            span,
            message: `${subject} in ${quoted(step.name)} ${fault}, so it cannot select anything.`,
            subject: step,
          };
      }
    }
  },
};
