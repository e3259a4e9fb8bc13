// Follows values through a routine's variables, records and temporary tables.
import type { Query, Result, ResultColumn } from '../model/sql';
import type { Locals } from './query';

/** After `SELECT … INTO` or `FOR … IN`. One name for several columns is a record. */
export function fillVariables(locals: Locals, names: readonly string[], result: Result): void {
  const [first = '', second] = names;
  if (!second) locals.records.set(first, result);
  const columns = names.map((name, index) => ({ sources: [], ...result.columns[index], name }));
  locals.records.set('', withColumns(locals.records.get(''), columns));
}

/** What a statement puts into a table variable or a temporary table is what a later one finds there. */
export function fillTables(
  { tables, records }: Locals,
  { assignments = [], result }: Partial<Query>,
): void {
  for (const { table, column, sources } of assignments) {
    if (!/^[@#]/.test(table.name)) continue;
    const [key, known] = [table.name.toLowerCase(), tables.get(table.name.toLowerCase())];
    const star = {
      position: 0,
      tables: [...(known?.star?.tables ?? []), ...sources.map((each) => each.table)],
    };
    tables.set(
      key,
      column === '*'
        ? { columns: known?.columns ?? [], star }
        : withColumns(known, [{ name: column, sources }]),
    );
  }
  const variables = result?.columns.filter(({ name }) => name?.startsWith('@')) ?? [];
  if (variables.length > 0) records.set('', withColumns(records.get(''), variables));
}

/** A later value adds to an earlier one, since either may be the one that is read. */
function withColumns(known: Result | undefined, added: readonly ResultColumn[]): Result {
  const columns = new Map(known?.columns.map((column) => [column.name?.toLowerCase(), column]));
  for (const { name, sources } of added) {
    const earlier = columns.get(name?.toLowerCase())?.sources ?? [];
    columns.set(name?.toLowerCase(), { name, sources: [...new Set([...earlier, ...sources])] });
  }
  return { ...known, columns: [...columns.values()] };
}
