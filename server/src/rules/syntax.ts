// The rules about code that its engine cannot read.
import type { CodeLanguage } from '../model/details';
import type { Job, Snippet } from '../model/job';
import { faultInJava } from '../scripts/java';
import { readScript } from '../scripts/javascript';
import { faultInSql } from '../sql/mistakes';
import { perObject } from '../text/collections';
import type { SyntaxFault } from '../text/span';
import { quoted } from '../text/wording';
import type { Rule } from './rule';

type Find = (text: string, snippet: Snippet, file: string) => SyntaxFault | undefined;

function ruleFor(
  id: string,
  finders: Partial<Record<CodeLanguage, readonly [name: string, find: Find]>>,
): Rule {
  return {
    id,
    severity: 'error',
    *check({ job, document }) {
      for (const snippet of snippetsOf(job)) {
        const { step, language, form, read, locate } = snippet;
        const [name, find] = (form && !step.idle && finders[language]) || [];
        const fault = find?.(read(), snippet, document.text);
        if (fault)
          yield {
            span: locate(fault),
            message: `The ${name} of ${quoted(step.name)} ${fault.text}.`,
            subject: step,
            about: [step.name],
          };
      }
    },
  };
}

const snippetsOf = perObject((job: Job): Snippet[] => [...job.code(), ...(job.snippets?.() ?? [])]);

export const scriptSyntax = ruleFor('script-syntax', {
  javascript: ['script', (text) => readScript(text).fault],
  java: ['Java', (text, { form }) => faultInJava(text, form)],
});

export const sqlSyntax = ruleFor('sql-syntax', {
  sql: ['SQL', (text, _, file) => faultInSql(text, file)],
});
