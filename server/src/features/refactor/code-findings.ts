import type { CodeFinding } from '../../protocol/requests';
import { checkDocument } from '../../rules';
import { applyEdits, touches } from '../../text/span';
import { type JobDocument, readDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { codeBlocksOf, findCode } from './embedded-code';

/** The code need not be saved into its job yet. */
export function findingsInCode(
  document: JobDocument,
  key: string,
  text: string,
  project: Project,
): CodeFinding[] {
  const edits = findCode(codeBlocksOf(document), key)?.code.write(text) ?? [];
  const edited = readDocument(
    applyEdits(document.text, edits),
    { path: document.path, files: project.files },
    document,
  );
  const code = findCode(codeBlocksOf(edited), key)?.code;
  if (!code) return [];
  const offsetOf = (inFile: number): number => {
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (code.locate({ start: middle, end: middle }).start < inFile) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return checkDocument(edited, project)
    .filter(({ span }) => touches(code.span, span.start))
    .map(({ span, rule, severity, message }) => ({
      start: offsetOf(span.start),
      end: offsetOf(span.end),
      rule: rule.id,
      severity,
      message,
    }));
}
