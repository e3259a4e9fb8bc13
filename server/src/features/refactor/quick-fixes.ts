import type { Job } from '../../model/job';
import { checkDocument } from '../../rules';
import type { Finding, Fix } from '../../rules/rule';
import { groupBy } from '../../text/collections';
import { lineEdits } from '../../text/line-edits';
import { Refusal } from '../../text/refusal';
import { applyEdits, overlaps, type Span, type TextEdit } from '../../text/span';
import { listed, quoted } from '../../text/wording';
import { type JobDocument, readDocument, viewAt } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { edited } from '../edit/operations';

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

/**
 * Each fix is applied to a copy first. One that brings a new error is left out, and one that changes
 * which steps run says so in its title.
 */
export function quickFixesAt(
  document: JobDocument,
  findings: readonly Finding[],
  span: Span,
  project: Project,
): QuickFix[] {
  const offered = findings
    .filter((finding) => overlaps(finding.span, span))
    .flatMap((finding) => (finding.fixes ?? []).map((fix) => ({ finding, fix })))
    .slice(0, MAX_FIXES);
  const byResult = new Map<string, QuickFix>();
  for (const { finding, fix } of offered) {
    const edits = editsOf(fix, document, project);
    const result = JSON.stringify(edits);
    if (edits.length === 0 || byResult.has(result)) continue;
    const place = { path: document.path, files: project.files };
    const fixed = readDocument(applyEdits(document.text, edits), place, document);
    if (bringsError(findings, checkDocument(fixed, project))) continue;
    const title = fix.title + describeChange(document.job, viewAt(fixed, span.start).job);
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

/** None for a fix that cannot be made. */
function editsOf({ edits }: Fix, document: JobDocument, project: Project): TextEdit[] {
  try {
    if (typeof edits === 'function') return document.job ? edits(document.job.editor) : [];
    return lineEdits(document.text, edited(document, edits, project).document.text);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** A message can change while its error stays, so they are counted by rule and step. */
function bringsError(before: readonly Finding[], after: readonly Finding[]): boolean {
  const errorsIn = (findings: readonly Finding[]): Map<string, Finding[]> =>
    groupBy(
      findings.filter(({ severity }) => severity === 'error'),
      ({ rule, subject }) => `${rule.id} ${subject && 'name' in subject ? subject.id : ''}`,
    );
  const known = errorsIn(before);
  return [...errorsIn(after)].some(([key, { length }]) => length > (known.get(key)?.length ?? 0));
}

function describeChange(before: Job | undefined, after: Job | undefined): string {
  const wasRunning = new Set(before?.steps.filter((step) => !step.idle).map((step) => step.id));
  const known = new Set(before?.steps.map(({ id }) => id));
  const changed =
    after?.steps.filter(({ id, idle }) => known.has(id) && wasRunning.has(id) === !!idle) ?? [];
  const names = (isIdle: boolean): string =>
    listed(changed.filter((step) => !!step.idle === isIdle).map((step) => quoted(step.name)));
  const effects = [
    names(false) && `makes ${names(false)} run`,
    names(true) && `stops ${names(true)} from running`,
  ].filter(Boolean);
  return effects.length > 0 ? ` (${effects.join('; ')})` : '';
}
