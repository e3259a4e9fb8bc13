import type { Finding } from '../../rules/rule';
import { uniqueBy } from '../../text/collections';
import { applyEdits } from '../../text/span';
import { type JobDocument, readDocument, viewAt, viewsOf } from '../../workspace/files/document';

/** The text after each fix that cannot change a run, and how many those were. */
export function withSafeFixes(
  document: JobDocument,
  findings: readonly Finding[],
): { text: string; count: number } {
  const candidates = findings.flatMap(({ span, fixes = [] }) => {
    const { job } = viewAt(document, span.start);
    const fix = fixes.find(({ isSafe }) => isSafe);
    return job && typeof fix?.edits === 'function' && !job.editWarning
      ? [fix.edits(job.editor)]
      : [];
  });
  // Even a hop that carries nothing can decide whether a step runs, so each fix is tried out.
  const running = runningSteps(document);
  const accepted: typeof candidates = [];
  for (const edits of uniqueBy(candidates, ([first]) => first?.span.start)) {
    const text = applyEdits(document.text, [...accepted, edits].flat());
    const fixed = readDocument(text, { path: document.path }, document);
    if (!fixed.xml.problem && runningSteps(fixed) === running) accepted.push(edits);
  }
  return { text: applyEdits(document.text, accepted.flat()), count: accepted.length };
}

function runningSteps(document: JobDocument): string {
  return viewsOf(document)
    .map(({ job }) => job?.steps.map(({ idle }) => Number(!idle)).join(''))
    .join();
}
