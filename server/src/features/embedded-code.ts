import type { CodeLanguage } from '../model/details';
import type { EmbeddedCode, Job } from '../model/job';
import type { Span } from '../text/span';
import { type JobDocument, viewsOf } from '../workspace/document';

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
