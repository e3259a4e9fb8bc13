// CREATE, ALTER, DROP and RENAME. Every vendor has its own options, so these are read from their tokens.
import type { ColumnDefinition, Definition, Query, Table } from '../model/sql';
import { oneLine } from '../text/wording';
import { assignmentsOf } from './query';
import { columnsAt, nameAt, type Named, namesFrom } from './references';
import { nameAfterObject, objectAfter } from './split';
import { closerOf, isName, itemsFrom, keyAt, skipping, type Token, wordSet } from './tokens';

type ReadQuery = (tokens: readonly Token[]) => Partial<Query>;

const NO_COLUMN = wordSet(
  'constraint primary foreign unique check like exclude partition supplemental',
);
/** They are also popular as names of columns. */
const INDEX = /^(?:key|index|fulltext|spatial)$/;
const TYPE =
  /^(?:n?(?:var)?char2?|character|(?:tiny|medium|long)?text|(?:big|small|tiny)?int(?:eger)?|number|numeric|decimal|date|uuid)$/;
const AFTER_TYPE =
  wordSet(`not null default primary unique references check constraint collate comment auto_increment
  identity generated as encode on after first enable`);
const FILLERS = wordSet('column if not exists');

/** `readQuery` reads the query of a view, or of a table that is made from one. */
export function readDefinition(
  tokens: readonly Token[],
  sql: string,
  readQuery: ReadQuery,
): Partial<Query> {
  const verb = keyAt(tokens, 0);
  if (verb === 'rename')
    return renames(
      itemsFrom(tokens, 1 + Number(keyAt(tokens, 1) === 'table')).map((item) => {
        const from = nameAt(item, 0);
        return [from?.table, from && nameAt(item, from.next + 1)];
      }),
    );
  const object = objectAfter(tokens, 0);
  const [kind, named] = [keyAt(tokens, object), nameAfterObject(tokens, object)];
  if (!named) return {};
  if (kind === 'index') return indexOn(tokens);
  if (kind === 'synonym' && verb === 'create')
    return copyOf(nameAt(tokens, named.next + 1)?.table, named, 'view');
  if (kind !== 'table' && kind !== 'view') return {};
  if (verb === 'drop')
    return {
      writes: namesFrom(
        tokens,
        tokens.indexOf(named.token) -
          2 * [named.table.schema, named.table.database].filter(Boolean).length,
      ),
    };
  const queryAt = queryStart(tokens, named.next);
  if (queryAt >= 0 && (verb === 'create' || kind === 'view'))
    return madeFrom(readQuery(tokens.slice(queryAt)), named, kind, columnsAt(tokens, named.next));
  if (kind === 'view') return {};
  const uses = tokens.flatMap(
    ({ key }, index) =>
      (/^(?:references|like|inherits)$/.test(key) &&
        nameAt(tokens, index + 1 + Number(keyAt(tokens, index + 1) === '('))?.table) ||
      [],
  );
  const exchanged =
    tokens.some(({ key }) => key === 'exchange' || key === 'switch') &&
    nameAt(tokens, tokens.findLastIndex(({ key }) => key === 'table' || key === 'to') + 1)?.table;
  if (verb === 'alter' && exchanged && exchanged.name !== named.table.name) {
    const both = [named.table, exchanged];
    return { reads: both, writes: both };
  }
  if (verb === 'alter') return { uses, ...alteration(tokens, named, sql) };
  const items = keyAt(tokens, named.next) === '(' ? itemsFrom(tokens, named.next + 1) : [];
  const columns = items.flatMap((item) => columnIn(item, sql));
  const isOpen =
    columns.length === 0 ||
    tokens.some(
      ({ key }, index) =>
        key === 'inherits' || (key === 'like' && /^[(,]$/.test(keyAt(tokens, index - 1))),
    );
  return { uses, definitions: [definitionOf('table', named, columns, isOpen)] };
}

export function definitionOf(
  kind: Definition['kind'],
  { table, token: { start, end } }: Omit<Named, 'next'>,
  columns: readonly ColumnDefinition[],
  isOpen: boolean,
): Definition {
  return {
    kind,
    table,
    span: { start, end },
    columns,
    isOpen: isOpen || columns.some(({ name }) => /\$\{|%%/.test(name)),
  };
}

/** A view, or a table that gets its columns and rows from a query. */
export function madeFrom(
  { result, ...query }: Partial<Query>,
  named: Named,
  kind: 'table' | 'view',
  listed: readonly Token[] = [],
): Partial<Query> {
  const { table, token } = named;
  const names =
    listed.length > 0
      ? listed.map(({ text }) => text)
      : (result?.columns ?? []).flatMap(({ name }) => name ?? []);
  const columns = names.map((name, index) => ({
    name,
    type: '',
    span: { start: (listed[index] ?? token).start, end: (listed[index] ?? token).end },
  }));
  const isOpen =
    listed.length === 0 && (!result || !!result.star || names.length < result.columns.length);
  const assignments = result ? assignmentsOf(result, table, listed.length > 0 ? names : []) : [];
  return {
    ...query,
    writes: kind === 'table' ? [table] : [],
    definitions: [definitionOf(kind, named, columns, isOpen)],
    assignments: assignments.map((each) => ({ ...each, position: undefined })),
  };
}

function copyOf(source: Table | undefined, named: Named, kind: 'table' | 'view'): Partial<Query> {
  return source
    ? madeFrom(
        { reads: [source], result: { columns: [], star: { tables: [source], position: 0 } } },
        named,
        kind,
      )
    : {};
}

function renames(
  pairs: readonly (readonly [Table | undefined, Named | undefined])[],
): Partial<Query> {
  const copies = pairs.map(([from, to]) => (to ? copyOf(from, to, 'table') : {}));
  return {
    reads: copies.flatMap(({ reads = [] }) => reads),
    writes: copies.flatMap(({ reads = [], writes = [] }) => [...reads, ...writes]),
    assignments: copies.flatMap(({ assignments = [] }) => assignments),
    definitions: copies.flatMap(({ definitions = [] }) => definitions),
  };
}

function queryStart(tokens: readonly Token[], from: number): number {
  for (let index = from; index < tokens.length; index++) {
    const [key, next] = [keyAt(tokens, index), keyAt(tokens, index + 1)];
    if (key === 'as' && /^(?:select|with|\()$/.test(next)) return index + 1;
    if (key === 'select' || (key === '(' && next === 'select')) return index;
    if (key === '(') index = closerOf(tokens, index);
  }
  return -1;
}

function indexOn(tokens: readonly Token[]): Partial<Query> {
  const on = tokens.findIndex(({ key }) => key === 'on');
  const table =
    on < 0 ? undefined : nameAt(tokens, on + 1 + Number(keyAt(tokens, on + 1) === 'only'))?.table;
  const columns = columnsAt(
    tokens,
    tokens.findIndex(({ key }) => key === '('),
  );
  return table
    ? { uses: [table], mentions: columns.map(({ text }) => ({ table, column: text })) }
    : {};
}

function columnIn(item: readonly Token[], sql: string): ColumnDefinition[] {
  const [name, ...rest] = item;
  if (
    !isName(name) ||
    NO_COLUMN.has(name.key) ||
    (INDEX.test(name.key) && !TYPE.test(keyAt(item, 1)))
  )
    return [];
  const [type = []] = itemsFrom(rest, 0, AFTER_TYPE);
  const written = oneLine(sql.slice(type[0]?.start ?? 0, type.at(-1)?.end ?? 0));
  return [{ name: name.text, type: written, span: { start: name.start, end: name.end } }];
}

function alteration(tokens: readonly Token[], named: Named, sql: string): Partial<Query> {
  const [columns, drops]: [ColumnDefinition[], string[]] = [[], []];
  let action = '';
  for (const item of itemsFrom(tokens, named.next)) {
    // SQL Server writes ADD once for several columns.
    const hasAction = /^(?:add|drop|rename|change|modify|alter)$/.test(keyAt(item, 0));
    if (hasAction) action = keyAt(item, 0);
    else if (
      isName(item[0]) &&
      /^(?:algorithm|lock|engine|owner|enable|disable|set)$/.test(item[0].key)
    )
      action = '';
    const rest = item.slice(skipping(item, Number(hasAction), FILLERS));
    const parts = keyAt(rest, 0) === '(' ? itemsFrom(rest, 1) : [rest];
    const target = action === 'rename' && /^(?:to|as)$/.test(keyAt(rest, 0)) && nameAt(rest, 1);
    if (target)
      return renames([
        [named.table, { ...target, table: { ...named.table, ...{ name: target.table.name } } }],
      ]);
    const found = parts.flatMap((part) => columnIn(part, sql));
    if (action === 'add' || action === 'modify') columns.push(...found);
    else if (/^(?:drop|change|rename)$/.test(action)) drops.push(...found.map(({ name }) => name));
    if (found.length > 0 && /^(?:change|rename)$/.test(action))
      columns.push(...columnIn(rest.slice(action === 'change' ? 1 : 2), sql));
  }
  return columns.length + drops.length > 0
    ? { definitions: [{ ...definitionOf('table', named, columns, false), drops }] }
    : {
        uses: [
          named.table,
          ...tokens.flatMap(
            ({ key }, index) => (key === 'references' && nameAt(tokens, index + 1)?.table) || [],
          ),
        ],
      };
}
