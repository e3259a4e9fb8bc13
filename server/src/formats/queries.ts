// Turns what a query does into the model's terms.
import type { DatasetColumn, DatasetUse } from '../model/datasets';
import type { Step } from '../model/job';
import { type ColumnWrite, NO_SOURCES } from '../model/rows';
import { analyseSql, type Table, type TableColumn } from '../sql/query';

export type UseOf = Pick<DatasetUse, 'kind' | 'name' | 'access'> & Partial<DatasetUse>;

export function tablesIn(sql: string): UseOf[] {
  if (!sql.trim()) return [];
  const { reads, writes } = analyseSql(sql);
  const uses = (tables: readonly Table[], access: DatasetUse['access']): UseOf[] =>
    tables.map(({ name, schema }) => ({ kind: 'table', name, schema, access }));
  return [...uses(reads, 'read'), ...uses(writes, 'write')];
}

/** A table whose name is set by itself may still be written with its schema, and in quotes. */
export function tableNamed(written: string, schema: string, access: DatasetUse['access']): UseOf[] {
  const [name, ownSchema] = (
    written
      .replace(/["`[\]]/g, '')
      .trim()
      .match(/(?:\$\{[^}]*\}|[^.])+/g) ?? []
  ).reverse();
  return name
    ? [{ kind: 'table', name, schema: ownSchema ?? (schema.trim() || undefined), access }]
    : [];
}

export function columnsAt(
  step: Step,
  columns: readonly TableColumn[],
  access = 'read',
): DatasetColumn[] {
  const datasets = (step.datasets?.() ?? []).filter((each) => each.access === access);
  return columns.flatMap(({ table, column }) => {
    const named = datasets.filter(({ name }) => name === table.name);
    const dataset = named.find(({ schema }) => schema === table.schema) ?? named[0];
    return dataset ? { dataset, column } : [];
  });
}

/** What INSERT … SELECT and UPDATE move from table to table, without any row in the job. */
export function writesIn(step: Step, sql: string): ColumnWrite[] {
  return analyseSql(sql).assignments.flatMap(({ table, column: name, sources, expression }) =>
    columnsAt(step, [{ table, column: name }], 'write').map((target) => ({
      ...target,
      field: {
        name,
        type: '',
        step,
        change: 'added',
        expression,
        sources: NO_SOURCES,
        origins: columnsAt(step, sources),
      },
    })),
  );
}
