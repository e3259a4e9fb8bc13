import { outputsOf } from '../../analysis/lineage';
import type { Step } from '../../model/job';
import { lineEdits } from '../../text/line-edits';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { linesIn } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { provenRowsOf } from '../../workspace/queries/rows';
import { edited } from '../edit/operations';
import { remark } from '../navigation/places';
import { nameAt } from '../navigation/symbols';
import { type Change, ChangeBuilder } from './changes';

interface FieldUse {
  readonly step: Step;
  readonly name: string;
  readonly span: Span;
}

/** The field that is made or used at the offset, unless another name stands there. */
export function fieldToRename(
  document: JobDocument,
  offset: number,
  project: Project,
): FieldUse | undefined {
  const rows = document.xml.problem ? undefined : provenRowsOf(document, project);
  const step = rows?.job.steps.find(({ span }) => touches(span, offset));
  if (!rows || !step || nameAt(rows.job, offset)) return undefined;
  const named = [
    ...rows
      .of(step)
      .reads()
      .filter(({ field }) => field),
    ...outputsOf(step, rows).flatMap(({ fields }) => fields),
  ];
  const { name, span } = named.find((each) => each.span && touches(each.span, offset)) ?? {};
  return name && span ? { step, name, span } : undefined;
}

export function renameOfField(
  document: JobDocument,
  { step, name: field }: FieldUse,
  name: string,
  project: Project,
): Change {
  const draft = edited(document, [{ op: 'renameField', step: step.id, field, name }], project);
  const change = new ChangeBuilder(project, document);
  const edits = lineEdits(document.text, draft.document.text);
  change.add(document.path ?? '', linesIn(document), edits, document.job?.editWarning);
  change.doubts.push(...draft.notes.map((note) => remark(note)));
  return change.build();
}
