import type { Job } from '../model/job';
import { masked } from '../model/secrets';
import type { Finding } from '../rules/rule';
import { applyEdits, overlaps, type Span, type TextEdit } from '../text/span';
import { listed, quoted } from '../text/wording';
import { type JobDocument, readDocument, viewAt } from '../workspace/document';

export interface QuickFix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly isPreferred: boolean;
  readonly finding: Finding;
  /** Set when the user must agree before it is applied. */
  readonly warning?: string;
}

/** Each fix is tried out, so a selection of the whole file must not ask for hundreds. */
const MAX_FIXES = 20;

/** A fix that changes which steps run says so in its title, found by applying it to a copy. */
export function quickFixesAt(
  document: JobDocument,
  findings: readonly Finding[],
  span: Span,
): QuickFix[] {
  const offered = findings
    .filter((finding) => overlaps(finding.span, span))
    .flatMap((finding) => (finding.fixes ?? []).map((fix) => ({ finding, fix })))
    .slice(0, MAX_FIXES);
  const byResult = new Map<string, QuickFix>();
  for (const { finding, fix } of offered) {
    const edits = document.job ? fix.edits(document.job.editor) : [];
    const result = JSON.stringify(edits);
    if (edits.length === 0 || byResult.has(result)) continue;
    const fixed = readDocument(applyEdits(document.text, edits), { path: document.path }, document);
    const title = masked(fix.title + describeChange(document.job, viewAt(fixed, span.start).job));
    byResult.set(result, {
      title,
      edits,
      isPreferred: fix.isPreferred ?? false,
      finding,
      warning: document.job?.editWarning,
    });
  }
  return [...byResult.values()];
}

function describeChange(before: Job | undefined, after: Job | undefined): string {
  const wasRunning = new Set(before?.steps.filter((step) => !step.idle).map((step) => step.id));
  const changed = after?.steps.filter((step) => wasRunning.has(step.id) === !!step.idle) ?? [];
  const names = (isIdle: boolean): string =>
    listed(changed.filter((step) => !!step.idle === isIdle).map((step) => quoted(step.name)));
  const effects = [
    names(false) && `makes ${names(false)} run`,
    names(true) && `stops ${names(true)} from running`,
  ].filter(Boolean);
  return effects.length > 0 ? ` (${effects.join('; ')})` : '';
}
