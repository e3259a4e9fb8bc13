// Follows a value back through steps, datasets and SQL to where it starts.
import { reachableFrom } from '../../analysis/graph';
import type { DatasetColumn } from '../../model/datasets';
import type { LineageField, Origin, Unanalysed } from '../../model/results';
import type { Field } from '../../model/rows';
import type { Redactor } from '../../secrets/gate';
import { cached, perObject, uniqueBy } from '../../text/collections';
import type { Dataset } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { homeOf, rowsOfFile } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { shownExpression } from '../cards/field-list';
import { datasetsAt, isSameColumn, placeIn, unanalysedAround } from './columns';

/** The field first, and then all that it is made from. */
export function lineageOf(
  start: Field,
  project: Project,
): { fields: LineageField[]; unanalysed: Unanalysed[] } {
  const indices = new Map([[start, 0]]);
  const indexOf = (field: Field): number =>
    indices.get(field) ?? indices.set(field, indices.size).size - 1;
  const found: LineageField[] = [];
  const passed = new Set<Dataset>();
  for (const field of indices.keys()) {
    const { step, name, type, change, expression, origins = [] } = field;
    found.push({
      ...placeIn(homeOf(step), field.span ?? step.nameSpan),
      step: step.name,
      name,
      type,
      change,
      expression,
      sources: [...new Set(field.sources())].map(indexOf),
      origins: origins.map((origin) => {
        const datasets = datasetsAt(step, origin, project);
        for (const dataset of datasets) passed.add(dataset);
        return {
          kind: origin.dataset.kind as Origin['kind'],
          dataset: datasets[0]?.name ?? origin.dataset.name,
          place: datasets[0]?.place ?? '',
          column: origin.column,
          writtenFrom: [
            ...new Set(
              datasets.flatMap((dataset) => writersOf(dataset, origin, project)).map(indexOf),
            ),
          ],
        };
      }),
    });
  }
  const redactor = redactorOf(project);
  const secret = secretsAmong(found, redactor);
  const fields = found.map((field, index) => ({
    ...field,
    expression: shownExpression(field, redactor, secret.has(index)) || undefined,
  }));
  return { fields, unanalysed: unanalysedAround([...passed], project) };
}

function writersOf(dataset: Dataset, column: DatasetColumn, project: Project): Field[] {
  const writers = dataset.uses.filter(({ access }) => access === 'write' || access === 'define');
  return uniqueBy(writers, ({ use }) => use.owner).flatMap(({ job, use }) => {
    const rows = rowsOfFile(job, project);
    const writer = rows?.job.steps.find(({ id }) => id === use.owner.id);
    return (rows && writer ? rows.of(writer).writes() : [])
      .filter(
        (write) =>
          writer &&
          isSameColumn(write, column) &&
          datasetsAt(writer, write, project).includes(dataset),
      )
      .map(({ field }) => (field.name === '*' ? oneOf(field, column.column) : field));
  });
}

const columnsOfStar = perObject<Field, Map<string, Field>>(() => new Map());

function oneOf(star: Field, name: string): Field {
  return cached(columnsOfStar(star), name.toLowerCase(), () => ({
    ...star,
    name,
    origins: star.origins?.map((origin) => ({ ...origin, column: name })),
  }));
}

/** The places of the fields whose values go into a field or column that is named like a secret. */
function secretsAmong(fields: readonly LineageField[], redactor: Redactor): Set<number> {
  const starts = fields.flatMap(({ name, origins }, index) => [
    ...(redactor.isSecret(name) ? [index] : []),
    ...origins.flatMap(({ column, writtenFrom }) => (redactor.isSecret(column) ? writtenFrom : [])),
  ]);
  const edges = fields.flatMap(({ sources, origins }, from) =>
    [...sources, ...origins.flatMap(({ writtenFrom }) => writtenFrom)].map((to) => ({ from, to })),
  );
  return reachableFrom(starts, edges);
}
