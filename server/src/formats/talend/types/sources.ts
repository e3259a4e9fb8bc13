// The ways in which a type makes its columns. A column for which it gives nothing is copied by name.
import type { Field, Row } from '../../../model/rows';
import { perObject } from '../../../text/collections';
import { raw, type Setting } from '../read/design';
import { assignmentsIn } from '../read/expression-reads';
import { readable } from '../read/java';
import type { Making, Work } from '../read/work';

/** Records the component's reads, and returns what it makes for a column of its output. */
export type Sources = (work: Work) => (column: string, position: number) => Making | undefined;

export const COPIES = (): undefined => undefined;

export function reading(cell: string, ...tables: string[]): Sources {
  return (work) => {
    for (const row of tables.flatMap((name) => work.table(name))) work.read(row.get(cell));
    return COPIES;
  };
}

/** The rows of a table each make the column in one of their cells. */
export function byCell(
  rows: readonly ReadonlyMap<string, Setting>[],
  cell: string,
  make: (row: ReadonlyMap<string, Setting>) => Making,
): (column: string) => Making | undefined {
  const made = new Map(rows.map((row) => [row.get(cell)?.value, make(row)]));
  return (column) => made.get(column);
}

/** The table of paths that is in use. Studio also saves those of the other ways of reading. */
export function pathsOf(work: Work, ...tables: string[]): (column: string) => string | undefined {
  const rows = tables.map((name) => work.table(name)).find(({ length }) => length > 0) ?? [];
  const made = byCell(rows, 'SCHEMA_COLUMN', (row) => ({
    expression: readable((row.get('QUERY') ?? row.get('VALUE'))?.value ?? ''),
  }));
  return (column) => made(column)?.expression || undefined;
}

/** It splits one input column into all those that the input lacks. */
export function extracting(setting: string, ...tables: string[]): Sources {
  return (work) => {
    const from = work.read(work.component.settings.get(setting));
    const paths = pathsOf(work, ...tables);
    return (column) => {
      const expression = paths(column);
      return expression || work.inInput(column).length === 0
        ? { from, expression: expression || 'a part' }
        : undefined;
    };
  };
}

/** It builds one document, in the column that a setting names. */
export function building(setting: string, fields: (work: Work) => Field[]): Sources {
  return (work) => {
    const from = fields(work);
    return (column) =>
      column === raw(work.component, setting) ? { from, expression: 'a document' } : undefined;
  };
}

export const assignmentsOf = perObject((work: Work) =>
  work.scripts().flatMap(({ code, reads }) => assignmentsIn(code, reads)),
);

/** Rows that come from elsewhere fill the schema in order. */
export function byPosition(rows: (work: Work) => readonly (Row | undefined)[]): Sources {
  return (work) => {
    const all = rows(work);
    return (_, position) => ({ from: all.flatMap((row) => row?.fields[position] ?? []) });
  };
}
