// A finding as plain data, which can cross threads and outlive its file.
import { type Excerpt, excerptOf } from '../features/report/excerpt';
import type { CheckResult } from '../model/results';
import type { Finding } from '../rules/rule';
import { type Lines, rangeIn } from '../text/lines';
import type { JobDocument } from '../workspace/files/document';

export interface PlacedFinding {
  readonly result: CheckResult;
  readonly end: { readonly line: number; readonly column: number };
  /** The names that it is about. Unlike its place and its wording, they survive a save. */
  readonly about: readonly string[];
  readonly excerpt?: Excerpt;
  readonly hasSafeFix: boolean;
  /** Equal for findings with one cause. It is never shown. */
  readonly cause?: string;
}

/** With the document, it has an excerpt. */
export function placed(
  file: string,
  lines: Lines,
  finding: Finding,
  document?: JobDocument,
): PlacedFinding {
  const { span, rule, severity, message, fixes } = finding;
  const { start, end } = rangeIn(lines, span);
  return {
    result: {
      file,
      line: start.line + 1,
      column: start.character + 1,
      rule: rule.id,
      severity,
      message,
    },
    end: { line: end.line + 1, column: end.character + 1 },
    about: finding.about,
    excerpt: document && excerptOf(document, span),
    cause: finding.cause,
    hasSafeFix: !!fixes?.some(({ isSafe }) => isSafe),
  };
}
