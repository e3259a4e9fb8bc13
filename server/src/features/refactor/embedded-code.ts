import type { CodeLanguage } from '../../model/details';
import type { EmbeddedCode, Job } from '../../model/job';
import { unclosedVariableIn } from '../../sql/mistakes';
import { digestOf } from '../../text/digest';
import type { Span } from '../../text/span';
import { type JobDocument, viewsOf } from '../../workspace/files/document';

export interface CodeBlock {
  /** Finds the block again after edits to the rest of the file. */
  readonly key: string;
  readonly title: string;
  readonly language: CodeLanguage;
  readonly span: Span;
  readonly code: EmbeddedCode;
  readonly job: Job;
}

export const LANGUAGE_NAMES: Readonly<Record<CodeLanguage, string>> = {
  sql: 'SQL',
  javascript: 'JavaScript',
  java: 'Java',
  shell: 'shell script',
  text: 'text',
};

/** A damaged file has none, because a value there may be cut off. */
export function codeBlocksOf(document: JobDocument): CodeBlock[] {
  if (document.xml.problem) return [];
  return viewsOf(document).flatMap(({ job }, part) =>
    (job?.code() ?? []).flatMap((code) => {
      const { step, key, label, language, span } = code;
      const title = [step.name, label].filter(Boolean).join(', ');
      return job ? { key: `${part} ${step.id} ${key}`, title, language, span, code, job } : [];
    }),
  );
}

/** After a rename of its step, it is the one block with that text under a key that is new. */
export function findCode(
  blocks: readonly CodeBlock[],
  key: string,
  lastSeen?: { readonly digest: string; readonly others: readonly string[] },
): CodeBlock | undefined {
  const known = blocks.find((block) => block.key === key);
  if (known || !lastSeen) return known;
  const [only, second] = blocks.filter(
    (block) =>
      !lastSeen.others.includes(block.key) && digestOf(block.code.read()) === lastSeen.digest,
  );
  return second ? undefined : only;
}

/** What the user must agree to before this text takes the code's place. */
export function warningOnSaving({ job, language, code }: CodeBlock, text = ''): string | undefined {
  const isNew = language === 'sql' && unclosedVariableIn(text) && !unclosedVariableIn(code.read());
  const unclosed = isNew && 'A "${" is never closed, so it would be saved as plain text.';
  return [job.editWarning, unclosed].filter(Boolean).join(' ') || undefined;
}
