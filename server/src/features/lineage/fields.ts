// Hover and navigation on the name of a field.
import { basename } from 'node:path';
import { ancestorsOf, descendantsOf, keepsName, outputsOf } from '../../analysis/lineage';
import type { DatasetColumn } from '../../model/datasets';
import { code } from '../../model/details';
import type { Step } from '../../model/job';
import type { Field, FieldRead, JobRows } from '../../model/rows';
import type { Summary } from '../../model/summary';
import type { Card, Link } from '../../protocol/views';
import { uniqueBy } from '../../text/collections';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { settledDatasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { homeOf, rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { linkGroup } from '../cards/cards';
import { shownExpression } from '../cards/field-list';
import type { Occurrence } from '../navigation/navigation';
import { type Place, targetOf } from '../navigation/places';

export interface FieldAt {
  readonly span: Span;
  readonly rows: JobRows;
  /** Absent for a name that its row does not have. */
  readonly field: Field | undefined;
  /** Absent where the field is made. */
  readonly read?: FieldRead;
}

export function fieldAt(
  document: JobDocument,
  offset: number,
  project: Project,
): FieldAt | undefined {
  const step =
    document.job?.flow !== 'control' &&
    document.job?.steps.find(({ span }) => touches(span, offset));
  const rows = step && rowsOf(document, project);
  if (!step || !rows) return undefined;
  const own = rows.of(step);
  const read = own.reads().find(({ name, span }) => name && touches(span, offset));
  if (read) return { span: read.span, rows, field: read.field, read };
  const isHere = ({ span }: { span?: Span }): boolean => !!span && touches(span, offset);
  const field = outputsOf(step, rows)
    .flatMap(({ fields }) => fields)
    .find((each) => each.step === step && isHere(each));
  if (field?.span) return { span: field.span, rows, field };
  const entry = own
    .mapping?.()
    .tables.flatMap(({ entries }) => entries)
    .find((each) => each.field && isHere(each));
  return entry && { span: entry.span, rows, field: entry.field };
}

export function fieldCard(
  { field, rows }: FieldAt,
  job: Summary,
  project: Project,
): Card | undefined {
  if (!field) return undefined;
  const link = (text: string, step: Step, span: Span | undefined, note?: string): Link => {
    const file = homeOf(step);
    const where = file === job || !file ? step.name : `${step.name} in ${basename(file.path)}`;
    return {
      text,
      note: note ?? where,
      target: file && targetOf({ file, span: span ?? step.nameSpan }),
    };
  };
  const columnLink = (step: Step, column: DatasetColumn): Link =>
    link(columnName(column, step, project), step, undefined);
  const makers = [...ancestorsOf([field], ({ change }) => change === 'copied')].filter(
    (each) => each.change !== 'copied',
  );
  const ancestors = [...ancestorsOf([field])];
  const products = descendantsOf([field], rows);
  const writes = rows.job.steps.flatMap((step) =>
    rows
      .of(step)
      .writes()
      .filter((write) => products.has(write.field))
      .map((write) => columnLink(step, write)),
  );
  const unique = (links: readonly Link[]): Link[] =>
    uniqueBy(links, ({ text, note }) => `${text} ${note}`);
  const verbs = {
    added: 'made here',
    renamed: 'renamed here',
    changed: 'changed here',
    assumed: 'not listed, but may come from here',
    copied: '',
  };
  return {
    title: field.name,
    subtitle: ['Field', field.type].filter(Boolean).join(' · '),
    links: [
      ...linkGroup(
        'Step',
        unique(makers.map(({ step, span, change }) => link(step.name, step, span, verbs[change]))),
      ),
      ...linkGroup(
        'Made from',
        unique(
          makers
            .flatMap((each) => each.sources())
            .map(({ name, step, span }) => link(name, step, span)),
        ),
      ),
      ...linkGroup(
        'Comes from',
        unique(
          ancestors.flatMap(({ step, origins = [] }) =>
            origins.map((origin) => columnLink(step, origin)),
          ),
        ),
      ),
      ...linkGroup('Goes to', unique(writes)),
    ],
    details: makers
      .slice(0, 5)
      .flatMap((each) => code('Expression', 'text', shownExpression(each, redactorOf(project)))),
  };
}

export function columnName(
  { dataset, column }: DatasetColumn,
  step: Step,
  project: Project,
): string {
  const job = homeOf(step);
  const name = (job && settledDatasetsOf(project).of(job, dataset)[0]?.name) ?? dataset.name;
  return dataset.kind === 'table' ? `${name}.${column}` : `${name}: ${column}`;
}

/** From a use, where the field gets its name. From there, on to what it is made from. */
export function definitionsOfField({ field, read, span }: FieldAt): Place[] {
  const start = !field
    ? []
    : read || field.span?.start !== span.start || field.sources().length === 0
      ? [field]
      : field.sources();
  const hasNoPlace = (each: Field): boolean =>
    !each.span && keepsName(each) && each.sources().length > 0;
  return [...ancestorsOf(start, hasNoPlace)].filter((each) => !hasNoPlace(each)).flatMap(placeOf);
}

/** All places in the job that mean this field under this name. */
export function usesOfField({ field, rows }: FieldAt): (Place & Occurrence)[] {
  const isKept = (each: Field): boolean =>
    keepsName(each) &&
    each.sources().every(({ name }) => name.toLowerCase() === each.name.toLowerCase());
  const same = descendantsOf([...ancestorsOf(field ? [field] : [], isKept)], rows, isKept);
  const definitions = [...same]
    .filter(({ span }) => span)
    .flatMap(placeOf)
    .map((place) => ({ ...place, isDefinition: true }));
  const reads = rows.job.steps.flatMap((step) => {
    const file = homeOf(step);
    return rows
      .of(step)
      .reads()
      .flatMap(({ name, span, field: read }) =>
        file && name && read && same.has(read) ? { file, span, isDefinition: false } : [],
      );
  });
  return uniqueBy([...definitions, ...reads], ({ file, span }) => `${file.path} ${span.start}`);
}

function placeOf({ step, span }: Field): Place[] {
  const file = homeOf(step);
  return file ? [{ file, span: span ?? step.nameSpan }] : [];
}
