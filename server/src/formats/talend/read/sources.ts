// What a component makes its columns and keys from, where its type does not say.
import type { Field } from '../../../model/rows';
import { analyseSql } from '../../../sql/statements';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { columnsAt, narrowed } from '../../queries';
import { typeOf } from '../types';
import { assignmentsOf, COPIES, pathsOf, type Sources } from '../types/sources';
import { sqlOf } from './datasets';
import { constantOf } from './java';
import { mapOf } from './maps';
import type { Work } from './work';

/** The fields from which the component sets a key of `globalMap`. */
export function keySources(work: Work, key: string): Field[] {
  const { setsKeys } = typeOf(work.component);
  const reloads = mapOf(work.component)?.inputs.flatMap((input) =>
    childrenNamed(input, 'globalMapKeysValues'),
  );
  return [
    ...(setsKeys ? work.table(setsKeys.table) : [])
      .filter((row) => constantOf(row.get('KEY')?.value ?? '') === key)
      .flatMap((row) =>
        setsKeys?.namesColumns
          ? work.inInput(row.get('VALUE')?.value ?? '')
          : (work.computed(row.get('VALUE')).from ?? []),
      ),
    ...(reloads ?? [])
      .filter((entry) => constantOf(attribute(entry, 'name')) === key)
      .flatMap((entry) => work.readsAt(entry).flatMap(({ field }) => field ?? [])),
    ...assignmentsOf(work).flatMap(({ target, from }) => (target === key ? from : [])),
  ];
}

const fromQuery: Sources = (work) => {
  const { columns = [], star } = analyseSql(sqlOf(work.component)).result ?? {};
  return (column, position) => {
    // After a "*" the places are not known, so only the name can tell a listed column.
    const isAfterStar = star && position >= star.position;
    const inDatabase = work.nameInDatabase(column);
    const listed = isAfterStar
      ? columns
          .slice(star.position)
          .find(({ name }) => name?.toLowerCase() === inDatabase.toLowerCase())
      : columns[position];
    const sources = listed?.sources ?? star?.tables.map((table) => ({ table, column: inDatabase }));
    return {
      expression: listed?.expression,
      origins: narrowed(columnsAt(work.step, sources ?? []), work.job.outside),
    };
  };
};

const fromDataset: Sources = (work) => {
  const paths = pathsOf(work, 'MAPPING_JSONPATH', 'MAPPINGXPATH', 'MAPPING');
  const datasets = work.step.datasets?.() ?? [];
  return (column, position) => {
    const expression = paths(column);
    return {
      expression,
      from: work.input?.fields,
      origins: datasets.map((dataset) => ({ dataset, column: expression ?? column, position })),
    };
  };
};

export function sourcesFor({ component, step }: Work): Sources {
  const { sources } = typeOf(component);
  if (sources) return sources;
  if (component.type.endsWith('Input') && sqlOf(component)) return fromQuery;
  const isSource = step
    .datasets?.()
    .some(
      ({ kind, access }) =>
        kind === 'endpoint' ||
        (kind !== 'table' && access === 'read' && !component.type.endsWith('BulkExec')),
    );
  return isSource ? fromDataset : () => COPIES;
}
