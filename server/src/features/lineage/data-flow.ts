// Follows values through datasets from job to job: back to where they start, and on to all that they reach.
import { reachableFrom, reversed } from '../../analysis/graph';
import { allFieldsIn, descendantsOf } from '../../analysis/lineage';
import type { DatasetColumn } from '../../model/datasets';
import type { Step } from '../../model/job';
import type { Impact, LineageField } from '../../model/results';
import type { Field, JobRows } from '../../model/rows';
import { isSecretName } from '../../secrets/names';
import { uniqueBy } from '../../text/collections';
import { type Dataset, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { documentOf, homeOf, rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { shownExpression } from '../cards/field-list';

/** Without a column, the whole dataset. */
interface Spot {
  readonly dataset: Dataset;
  readonly column?: DatasetColumn | string;
}

/** The field first, and then all that it is made from. */
export function lineageOf(start: Field, project: Project): LineageField[] {
  const indices = new Map([[start, 0]]);
  const indexOf = (field: Field): number =>
    indices.get(field) ?? indices.set(field, indices.size).size - 1;
  const found: LineageField[] = [];
  for (const field of indices.keys()) {
    const { step, name, type, change, expression, origins = [] } = field;
    found.push({
      file: homeOf(step)?.path ?? '',
      step: step.name,
      name,
      type,
      change,
      expression,
      sources: [...new Set(field.sources())].map(indexOf),
      origins: origins.map((origin) => {
        const dataset = datasetAt(step, origin, project);
        const writes = (dataset?.uses ?? [])
          .filter(({ use }) => use.access === 'write')
          .flatMap(({ job, use }) => {
            const rows = rowsAt(job.id, project);
            const writer = rows?.job.steps.find(({ id }) => id === use.owner.id);
            return rows && writer
              ? rows
                  .of(writer)
                  .writes()
                  .filter(
                    (write) =>
                      datasetAt(writer, write, project) === dataset && isSameColumn(write, origin),
                  )
              : [];
          });
        return {
          kind: origin.dataset.kind,
          dataset: dataset?.name ?? origin.dataset.name,
          place: dataset?.place ?? '',
          column: origin.column,
          writtenFrom: [...new Set(writes.map((write) => indexOf(write.field)))],
        };
      }),
    });
  }
  const secret = secretsAmong(found);
  return found.map((field, index) => ({
    ...field,
    expression: shownExpression(field, redactorOf(project), secret.has(index)) || undefined,
  }));
}

/** The places of the fields whose values go into a field or column that is named like a secret. */
function secretsAmong(fields: readonly LineageField[]): Set<number> {
  const starts = fields.flatMap(({ name, origins }, index) => [
    ...(isSecretName(name) ? [index] : []),
    ...origins.flatMap(({ column, writtenFrom }) => (isSecretName(column) ? writtenFrom : [])),
  ]);
  const edges = fields.flatMap(({ sources, origins }, from) =>
    [...sources, ...origins.flatMap(({ writtenFrom }) => writtenFrom)].map((to) => ({ from, to })),
  );
  return reachableFrom(starts, edges);
}

/** `wanted` is a dataset's name, with or without its schema before it and a column after it. Nothing if there is none. */
export function impactOf(wanted: string, project: Project): Impact[] | undefined {
  const named = (text: string): Dataset[] =>
    datasetsOf(project).all.filter(
      ({ name, place }) =>
        `.${place}.${name}`.toLowerCase().endsWith(`.${text.toLowerCase()}`) &&
        text.length >= name.length,
    );
  const dot = wanted.lastIndexOf('.');
  const whole = named(wanted).map((dataset): Spot => ({ dataset }));
  const spots =
    whole.length > 0
      ? whole
      : named(wanted.slice(0, Math.max(0, dot))).map((dataset): Spot => ({
          dataset,
          column: wanted.slice(dot + 1),
        }));
  if (spots.length === 0) return undefined;

  const impacts: Impact[] = [];
  const seen = new Set<string>();
  const { length: startCount } = spots;
  for (const [index, spot] of spots.entries()) {
    for (const rows of rowsAround(spot.dataset, project)) {
      for (const next of follow(spot, index < startCount, rows, project, impacts)) {
        const key = JSON.stringify([
          next.dataset.id,
          next.column.column.toLowerCase(),
          next.column.position,
        ]);
        if (!seen.has(key)) spots.push(next);
        seen.add(key);
      }
    }
  }
  return uniqueBy(impacts, (impact) => JSON.stringify(impact));
}

/** Adds what the spot affects in one job, and returns the columns that this writes it to. */
function follow(
  spot: Spot,
  isStart: boolean,
  rows: JobRows,
  project: Project,
  impacts: Impact[],
): { dataset: Dataset; column: DatasetColumn }[] {
  const isHit = (step: Step, column: DatasetColumn): boolean =>
    datasetAt(step, column, project) === spot.dataset &&
    (spot.column === undefined || isSameColumn(column, spot.column));
  const add = (step: Step, effect: Impact['effect'], more: Partial<Impact>): void => {
    if (!step.idle)
      impacts.push({ file: homeOf(step)?.path ?? '', step: step.name, effect, ...more });
  };
  const dataset = spot.dataset.name;
  const column = typeof spot.column === 'string' ? spot.column : spot.column?.column;
  const steps = rows.job.steps.filter(({ idle }) => !idle);
  // A "select *" reads the column, although it lists none.
  const assumed = steps.flatMap(
    (step) =>
      (column &&
        rows.of(step).output().opening?.step === step &&
        rows.of(step).output().opening?.assume(column)) ||
      [],
  );
  const read = [...allFieldsIn(rows), ...assumed].filter(({ step, origins }) =>
    origins?.some((origin) => isHit(step, origin)),
  );
  const affected = descendantsOf(read, rows);
  for (const field of affected) {
    const origin = field.origins?.find((each) => isHit(field.step, each));
    if (origin) add(field.step, 'reads', { field: field.name, dataset, column: origin.column });
    else if (field.change !== 'copied' && field.change !== 'assumed')
      add(field.step, 'makes', { field: field.name });
  }

  const readers = new Set(read.map(({ step }) => step));
  const makers = new Set(
    [...affected].filter(({ change }) => change !== 'copied').map(({ step }) => step),
  );
  return steps.flatMap((step) => {
    const own = rows.of(step);
    const job = homeOf(step);
    const uses = (step.datasets?.() ?? []).filter(
      (use) => job && datasetsOf(project).of(job, use) === spot.dataset,
    );
    if (column === undefined) for (const { access } of uses) add(step, `${access}s`, { dataset });
    else if (
      uses.length > 0 &&
      !readers.has(step) &&
      own.consults?.().some((each) => isHit(step, each))
    )
      add(step, 'uses', { dataset, column });
    for (const { field } of makers.has(step) ? [] : own.reads())
      if (field && affected.has(field)) add(step, 'uses', { field: field.name });
    return own.writes().flatMap((write) => {
      const target = datasetAt(step, write, project);
      const isFed = affected.has(write.field);
      // A change to a column breaks what writes it, too.
      if (isFed || (isStart && column !== undefined && isHit(step, write)))
        add(step, 'writes', {
          field: write.field.name,
          dataset: target?.name,
          column: write.column,
        });
      return isFed && target ? { dataset: target, column: write } : [];
    });
  });
}

/** The jobs that use the dataset, and those that rows can reach from there through calls. */
function rowsAround({ uses }: Dataset, project: Project): JobRows[] {
  const { edges } = project.graph;
  const ids = reachableFrom(
    uses.map(({ job }) => job.id),
    [...edges, ...reversed(edges)],
  );
  const exchangesRows = (id: string): boolean =>
    uses.some(({ job }) => job.id === id) || project.byId(id)?.flow !== 'control';
  return [...ids]
    .reverse()
    .filter(exchangesRows)
    .flatMap((id) => rowsAt(id, project) ?? []);
}

function rowsAt(id: string, project: Project): JobRows | undefined {
  const job = project.byId(id);
  const document = job && documentOf(job, project);
  return document && rowsOf(document, project);
}

function datasetAt(step: Step, { dataset }: DatasetColumn, project: Project): Dataset | undefined {
  const job = homeOf(step);
  return job && datasetsOf(project).of(job, dataset);
}

function isSameColumn(first: DatasetColumn, second: DatasetColumn | string): boolean {
  const isPlaced = ({ dataset, position }: DatasetColumn): boolean =>
    !!dataset.isPositional && position !== undefined;
  if (typeof second !== 'string' && isPlaced(first) && isPlaced(second))
    return first.position === second.position;
  return (
    first.column.toLowerCase() ===
    (typeof second === 'string' ? second : second.column).toLowerCase()
  );
}
