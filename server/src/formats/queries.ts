// Turns what SQL does into the model's terms.
import type { Behaviour } from '../model/behaviour';
import type { Access, DatasetColumn, DatasetUse } from '../model/datasets';
import type { EmbeddedCode, Step } from '../model/job';
import { type ColumnWrite, type Field, NO_SOURCES, type Outside } from '../model/rows';
import type { Definition, Query, Table, TableColumn, Transfer } from '../model/sql';
import { plainHeadingOf } from '../sql/names';
import { wordsIn } from '../sql/references';
import { analyseSql, definitionsIn } from '../sql/statements';
import { withoutComments } from './sql-captions';

export type UseOf = Pick<DatasetUse, 'kind' | 'name' | 'access'> & Partial<DatasetUse>;

export function tablesIn(sql: string): UseOf[] {
  return sql.trim() ? usesIn(analyseSql(sql)) : [];
}

export function usesIn(query: Partial<Query>): UseOf[] {
  const { reads = [], writes = [], uses = [], unsure = [], calls = [], mayCall = [] } = query;
  const all = (tables: readonly Table[], access: Access, more?: Partial<UseOf>): UseOf[] =>
    tables.map((table) => ({
      kind: access === 'call' ? 'procedure' : 'table',
      ...table,
      access,
      isUnsure: unsure.includes(table) || undefined,
      // A temporary table of SQL Server lasts for one session.
      isLocal: table.name.startsWith('#') || undefined,
      ...more,
    }));
  return [
    ...all(reads, 'read'),
    ...all(writes, 'write'),
    ...all(uses, 'use'),
    ...all(calls, 'call'),
    ...all(
      mayCall.filter(({ name }) => !calls.some((call) => call.name === name)),
      'call',
      { isTentative: true },
    ),
    ...(query.definitions ?? []).flatMap((definition) =>
      all([definition.table], 'define', {
        definition,
        kind: /table|view/.test(definition.kind) ? 'table' : 'procedure',
      }),
    ),
    ...(query.transfers ?? []).map(({ path, into }): UseOf => ({
      kind: 'file',
      name: path,
      access: into ? 'read' : 'write',
      isPositional: true,
    })),
    ...(query.gaps ?? []).map(({ reason, words }) => gap(reason, { words })),
  ];
}

/** What cannot be analysed. The reason completes "It …". */
export function gap(reason: string, more?: Partial<UseOf>): UseOf {
  return { kind: 'unknown', name: reason, access: 'use', ...more };
}

const SIGN_OF_SQL =
  /\bselect\s[^]{0,2000}?\sfrom\s|\b(?:insert\s+into|merge\s+into|delete\s+from|truncate\s|update\s+\S+\s+set\s|(?:create|drop|alter)\s+table)|\b(?:sqlldr|sqlplus|psql|mysql\w*|sqlcmd|bcp)\b/i;

export function gapsInCode({ language, read }: EmbeddedCode): UseOf[] {
  return language !== 'sql' && SIGN_OF_SQL.test(read())
    ? [gap('has code that may run SQL', { words: wordsIn(read()) })]
    : [];
}

/** Their places are those of the step. */
export function definitionsInStep({ nameSpan: span }: Step, sql: string): Definition[] {
  return definitionsIn(sql).map((definition) => placedAt(span, definition));
}

export function placedAt(span: Definition['span'], definition: Definition): Definition {
  return {
    ...definition,
    span,
    columns: definition.columns.map((column) => ({ ...column, span })),
  };
}

/** A table whose name is set by itself may still be written with its schema, and in quotes. */
export function tableNamed(
  written: string,
  schema: string,
  access: Access,
  more?: Partial<UseOf>,
): UseOf[] {
  const [name, ownSchema, database] = partsOf(written).reverse();
  const kind = access === 'call' ? 'procedure' : 'table';
  return name
    ? [{ kind, name, schema: ownSchema ?? partsOf(schema).at(-1), database, access, ...more }]
    : [];
}

export function partsOf(written: string): string[] {
  const parts =
    written.trim().match(/(?:\$\{(?:[^{}]|\{[^{}]*\})*\}|%%[\w.]+%%|"[^"]*"|[^.])+/g) ?? [];
  return parts.map((part) => part.replace(/^["`[]|["`\]]$/g, ''));
}

export function columnsAt(
  step: Step,
  columns: readonly TableColumn[],
  accesses: readonly Access[] = ['read', 'write', 'use'],
): DatasetColumn[] {
  const datasets = accesses.flatMap((access) =>
    (step.datasets?.() ?? []).filter((each) => each.access === access && each.kind === 'table'),
  );
  return columns.flatMap(({ table, column }) => {
    const named = datasets.filter(({ name }) => name.toLowerCase() === table.name.toLowerCase());
    const dataset = named.find(({ schema }) => schema === table.schema) ?? named[0];
    return dataset ? { dataset, column } : [];
  });
}

/** What moves from table to table, or between a table and a file, without any row in the job. */
export function writesIn(
  step: Step,
  { assignments = [], transfers = [], reads = [] }: Partial<Query>,
  outside: Outside,
): ColumnWrite[] {
  const fieldOf = (
    name: string,
    origins: readonly DatasetColumn[],
    expression?: string,
  ): Field => ({
    name,
    type: '',
    step,
    change: 'added',
    expression,
    sources: NO_SOURCES,
    origins,
  });
  const targetsOf = (table: Table, column: string): DatasetColumn[] =>
    columnsAt(step, [{ table, column }], ['write', 'define']);
  const assigned = assignments.flatMap(({ table, column, position, sources, expression }) =>
    targetsOf(table, column).flatMap(({ dataset }) => {
      const name = (position !== undefined && outside.columns(dataset)?.[position]?.name) || column;
      return name
        ? {
            dataset,
            column: name,
            field: fieldOf(name, narrowed(columnsAt(step, sources), outside), expression),
          }
        : [];
    }),
  );
  const transferred = ({ path, into, columns }: Transfer): ColumnWrite[] => {
    const file = step.datasets?.().find(({ kind, name }) => kind === 'file' && name === path);
    if (!file) return [];
    if (!into)
      return [
        {
          dataset: file,
          column: '*',
          field: fieldOf(
            '*',
            columnsAt(
              step,
              reads.map((table) => ({ table, column: '*' })),
            ),
          ),
        },
      ];
    return targetsOf(into, '').flatMap(({ dataset }) => {
      const names =
        columns.length > 0 ? columns : outside.columns(dataset)?.map(({ name }) => name);
      return (names ?? ['*']).map((column, index) => ({
        dataset,
        column,
        field: fieldOf(column, [{ dataset: file, column, position: names && index }]),
      }));
    });
  };
  return [...assigned, ...transfers.flatMap(transferred)];
}

/** A name without a table may belong to any in its query, except those that are known to lack it. */
export function narrowed(candidates: readonly DatasetColumn[], outside: Outside): DatasetColumn[] {
  const has = ({ dataset, column }: DatasetColumn): boolean | undefined =>
    outside.columns(dataset)?.some(({ name }) => name.toLowerCase() === column.toLowerCase());
  return candidates.filter(
    (each) =>
      !(
        candidates.some((other) => other !== each && other.column === each.column && has(other)) &&
        has(each) === false
      ),
  );
}

/** A key that is no column of the result, under the same name, leaves the order unknown. */
export function orderOfQuery(sql: string): Behaviour['order'] {
  const bare = withoutComments(sql);
  const clause = /\border\s+by\s+([\w\s.,"`]+?)(?:\s+limit\s[^()]*|[\s;]*)$/i.exec(bare)?.[1];
  if (!clause)
    return /\b(?:order|group)\s+by\b|\$\{|\b(?:count|max|min|sum)\s*\(/i.test(bare) ||
      !/\bfrom\s+(?!dual\b)/i.test(bare)
      ? 'unknown'
      : 'unsorted';
  const names = plainHeadingOf(sql)?.names ?? [];
  const keys = clause.split(',').map((item) => {
    const [, qualifier = '', written = '', direction = ''] =
      /^\s*(\w+\.)?["`]?(\w+)["`]?(?:\s+(asc|desc))?(?:\s+nulls\s+\w+)?\s*$/i.exec(item) ?? [];
    if (!written) return undefined;
    const listed = new RegExp(
      String.raw`(?:select|distinct|,)\s*${qualifier.replace('.', '\\.')}${written}(?:\s+(?:as\s+)?(?!from\b)(\w+))?\s*(?:,|from\b)`,
      'i',
    ).exec(bare);
    const named = (wanted: string): string | undefined =>
      names.find((each) => each.toLowerCase() === wanted.toLowerCase());
    // Without a qualifier, a name of the result comes before a column of a table.
    const name =
      names[Number(written) - 1] ??
      (qualifier ? undefined : named(written)) ??
      (listed ? named(listed[1] ?? written) : undefined);
    return name && { name, isDescending: /desc/i.test(direction) };
  });
  return keys.every((key) => !!key) ? keys : 'unknown';
}
