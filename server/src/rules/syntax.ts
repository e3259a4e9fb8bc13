// The rules about code that its engine cannot read.
import type { CodeLanguage } from '../model/details';
import type { Job, Snippet, Step } from '../model/job';
import { faultInJava } from '../scripts/java';
import { readScript } from '../scripts/javascript';
import { faultInSql, type SqlFault, unclosedVariableIn } from '../sql/mistakes';
import { perObject } from '../text/collections';
import { quoted } from '../text/wording';
import type { Rule } from './rule';

type Find = (text: string, snippet: Snippet, job: Job) => SqlFault | undefined;

function ruleFor(
  id: string,
  finders: Partial<Record<CodeLanguage, readonly [name: string, find: Find]>>,
): Rule {
  return {
    id,
    severity: 'error',
    needs: 'rows',
    *check({ job }) {
      for (const snippet of snippetsOf(job)) {
        const { step, language, form, read, locate } = snippet;
        const [name, find] = (form && !step.idle && finders[language]) || [];
        const fault = find?.(read(), snippet, job);
        if (fault)
          yield {
            span: locate(fault),
            message: `The ${name} of ${quoted(step.name)} ${fault.text}.`,
            severity: fault.isDoubtful ? 'warning' : 'error',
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
  sql: [
    'SQL',
    (text, { step }, job) =>
      unclosedVariableIn(text) ?? faultInSql(text, () => databaseOf(step, job)),
  ],
});

/** The step's type, and all that it or its connection says of the database. */
function databaseOf(step: Step, job: Job): string {
  const used = job.references.flatMap(({ owner, target }) =>
    owner === step && (target?.symbol === 'connection' || target?.symbol === 'step') ? target : [],
  );
  return [step.type, ...[step, ...used].map((each) => JSON.stringify(each.describe()))].join(' ');
}
