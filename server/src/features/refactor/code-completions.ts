// The variables that can be named at a place in the tab of a query or script.
import type { CodeCompletion } from '../../protocol/requests';
import { uniqueBy } from '../../text/collections';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { variablesFor } from '../navigation/completion';
import type { CodeBlock } from './embedded-code';

/** `before` and `after` are the text of the line on either side of the cursor. */
export function completionsInCode(
  document: JobDocument,
  { job, language }: CodeBlock,
  { before, after }: { readonly before: string; readonly after: string },
  project: Project,
): CodeCompletion[] {
  const summary = summaryOf({ ...document, job });
  const qualifier = job.terms.variableQualifier ?? '';
  const isInText = language === 'sql' || language === 'shell';
  const typed = /[\w.]*$/.exec(before)?.[0] ?? '';
  const leadIn = before.slice(0, before.length - typed.length);
  const isInBraces = isInText && leadIn.endsWith('${');
  const isQualified = !!qualifier && typed.startsWith(qualifier);
  const isInCall = !qualifier && /[gs]etVariable\(\s*["']$/.test(leadIn);
  const isInCode = !isInText || /\$\{[^}]*$/.test(leadIn);
  if (!summary || !(isInBraces || isInCall || (isQualified && isInCode))) return [];
  const closer = isInBraces && !/^[^\s{]*\}/.test(after) ? '}' : '';
  return uniqueBy(variablesFor(job, summary, project), ({ label }) => label).map(
    ({ label, detail }) => ({ label: qualifier + label, detail, closer, replaces: typed.length }),
  );
}
