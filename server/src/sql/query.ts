// Which tables a piece of SQL uses, and which of their columns each result column is made from.
import { cached } from '../text/collections';
import { detached } from '../text/detached';
import { isNode, type Node, nodesIn, type Parsed, parseSql } from './parse';

export interface Table {
  readonly name: string;
  readonly schema?: string;
}

export interface TableColumn {
  readonly table: Table;
  readonly column: string;
}

export interface ResultColumn {
  /** Absent when the database makes one up. */
  readonly name?: string;
  /** Absent for a plain column. */
  readonly expression?: string;
  readonly sources: readonly TableColumn[];
}

export interface Result {
  readonly columns: readonly ResultColumn[];
  /** The tables of which a `*` selects all columns, and how many columns come before the first `*`. */
  readonly star?: { readonly tables: readonly Table[]; readonly position: number };
}

export interface Query {
  /** Absent unless the last statement is a SELECT that could be read. */
  readonly result?: Result;
  readonly reads: readonly Table[];
  readonly writes: readonly Table[];
  /** Every column that it names, wherever. */
  readonly mentions: readonly TableColumn[];
  /** The columns that it fills from other columns. */
  readonly assignments: readonly (ResultColumn & TableColumn)[];
}

interface Relation extends Result {
  readonly alias: string;
  /** The columns of a `JOIN … USING`. */
  readonly using?: readonly string[];
}

interface Scope {
  readonly relations: readonly Relation[];
  readonly named: ReadonlyMap<string, Result>;
  readonly outer?: Scope;
}

const UNKNOWN_COLUMNS: Result = { columns: [], star: { tables: [], position: 0 } };

const MAX_REMEMBERED = 2000;
const remembered = new Map<string, Query>();

export function analyseSql(sql: string): Query {
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const known = remembered.get(sql);
  if (known) return known;
  const own = detached(sql);
  return cached(remembered, own, () => analyse(parseSql(own)));
}

function analyse({ statements, isWhole, print, restore }: Parsed): Query {
  const tables = new Map<string, Table>();
  const [reads, writes] = [new Set<Table>(), new Set<Table>()];
  const tableColumns = new Map<string, TableColumn>();
  const mentions = new Set<TableColumn>();
  const assignments: (ResultColumn & TableColumn)[] = [];

  const nameOf = (node: unknown): string =>
    typeof node === 'string' ? restore(node) : isNode(node) ? nameOf(node.expr ?? node.value) : '';
  const tableOf = (node: Node): Table => {
    const table = { name: nameOf(node.table), schema: nameOf(node.schema ?? node.db) || undefined };
    return cached(tables, `${table.schema}.${table.name}`.toLowerCase(), () => table);
  };

  const lookUp = (
    qualifier: string,
    name: string,
    scope: Scope | undefined,
  ): readonly TableColumn[] => {
    if (!scope) return [];
    const relations = scope.relations.filter(({ alias }) => !qualifier || isSame(alias, qualifier));
    const listed = relations
      .flatMap(({ columns }) => columns)
      .find((column) => isSame(column.name, name));
    // Without the tables' own columns, an unqualified name may belong to any of them.
    const possible = relations
      .flatMap(({ star }) => star?.tables ?? [])
      .map((table) =>
        cached(tableColumns, `${table.schema}.${table.name}.${name}`, () => ({
          table,
          column: name,
        })),
      );
    return (
      listed?.sources ?? (possible.length > 0 ? possible : lookUp(qualifier, name, scope.outer))
    );
  };

  const sourcesOf = (root: unknown, scope: Scope): TableColumn[] => {
    const sources = new Set<TableColumn>();
    // A long chain of operators is as deep as it is long.
    const stack = [root];
    while (stack.length > 0) {
      const node = stack.pop();
      if (!isNode(node)) continue;
      if (node.type === 'select') {
        for (const source of select(node, scope).columns.flatMap((column) => column.sources))
          sources.add(source);
      } else if (node.type !== 'column_ref') {
        for (const child of Object.values(node).reverse()) stack.push(child);
      } else if (nameOf(node.column) !== '*') {
        for (const source of lookUp(nameOf(node.table), nameOf(node.column), scope)) {
          sources.add(source);
          mentions.add(source);
        }
      }
    }
    return [...sources];
  };

  const scopeOf = (node: Node, from: readonly Node[], outer: Scope | undefined): Scope => {
    const named = new Map(outer?.named);
    for (const { name, stmt, columns } of nodesIn(node.with)) {
      // A recursive query names itself, which must not be taken for a table.
      named.set(nameOf(name).toLowerCase(), { columns: [] });
      const result = select(unwrapped(stmt), { relations: [], named, outer });
      const names = nodesIn(columns).map((column) => nameOf(column.column ?? column));
      named.set(nameOf(name).toLowerCase(), renamed(result, names));
    }
    const relations: Relation[] = [];
    const scope = { relations, named, outer };
    const conditions: unknown[] = [];
    const add = (item: Node): void => {
      // The parser leaves the names of the columns in the alias, as in "x(a, b)".
      const [alias = '', ...names] = nameOf(item.as ?? item.table).split(/\(|, |\)$/);
      const using = [item.using ?? []].flat().map(nameOf);
      const push = (result: Result): void =>
        // A PIVOT makes columns of values.
        void relations.push({
          ...(item.operator ? UNKNOWN_COLUMNS : renamed(result, names)),
          alias,
          using,
        });
      const inner = unwrapped(item.expr);
      const known = !item.db && named.get(nameOf(item.table).toLowerCase());
      if (inner.type === 'select') push(select(inner, scope));
      else if (inner.type === 'tables' || Array.isArray(item.expr))
        nodesIn(inner.expr ?? item.expr).forEach(add);
      else if (known) push(known);
      else if (item.table && !isSame(nameOf(item.table), 'dual')) {
        reads.add(tableOf(item));
        relations.push({
          alias,
          using,
          columns: [],
          star: { tables: [tableOf(item)], position: 0 },
        });
      } else if (item.expr) push(UNKNOWN_COLUMNS);
      // The parser takes the tables after "JOIN … ON …," for a part of the condition.
      const [condition, ...more] =
        isNode(item.on) && item.on.type === 'expr_list' ? nodesIn(item.on.value) : [item.on];
      conditions.push(
        condition,
        using.map((column) => ({ type: 'column_ref', column })),
      );
      for (const { table, column } of nodesIn(more)) add({ db: table, table: column });
    };
    from.forEach(add);
    sourcesOf([conditions, node.where, node.groupby, node.having], scope);
    return scope;
  };

  const columnOf = (expression: Node, alias: unknown, scope: Scope): ResultColumn => {
    // Dialects in which "a" is a string still mean a column by it here, nearly always.
    const plain =
      expression.type === 'double_quote_string'
        ? { type: 'column_ref', column: expression }
        : expression;
    const isPlain = plain.type === 'column_ref';
    const name = nameOf(alias) || (isPlain ? nameOf(plain.column) : '');
    return {
      name: name || undefined,
      expression: isPlain ? undefined : print(plain),
      sources: sourcesOf(plain, scope),
    };
  };

  /** In a union, the first part names the columns. */
  const select = (node: Node, outer?: Scope): Result => {
    const scope = scopeOf(node, nodesIn(node.from), outer);
    const { columns, star } = selectList(node, scope);
    const sources = columns.map((column) => new Set(column.sources));
    for (let next = node._next; isNode(next); next = next._next) {
      const own = scopeOf(next, nodesIn(next.from), { relations: [], named: scope.named, outer });
      for (const [index, column] of selectList(next, own).columns.entries())
        for (const source of column.sources) sources[index]?.add(source);
    }
    return {
      star,
      columns: columns.map((column, index) => ({
        ...column,
        sources: [...(sources[index] ?? [])],
      })),
    };
  };

  const selectList = (node: Node, scope: Scope): Result => {
    const columns: ResultColumn[] = [];
    let star: Result['star'];
    for (const { expr, as } of node.columns === '*'
      ? [{ expr: { column: '*' }, as: '' }]
      : nodesIn(node.columns)) {
      const expression = asNode(expr);
      const name = nameOf(expression.column);
      if (name !== '*' && (as || !name.startsWith('${') || !name.endsWith('}'))) {
        columns.push(columnOf(expression, as ?? expression.as, scope));
        continue;
      }
      // A variable in the list may stand for any number of columns.
      const qualifier = nameOf(expression.table);
      const relations = scope.relations.filter(
        ({ alias }) => !qualifier || isSame(alias, qualifier),
      );
      if (name !== '*' || relations.length === 0) star ??= { tables: [], position: columns.length };
      const start = columns.length;
      for (const relation of name === '*' ? relations : []) {
        const position = star?.position ?? columns.length + (relation.star?.position ?? 0);
        if (relation.star)
          star = { position, tables: [...(star?.tables ?? []), ...relation.star.tables] };
        columns.push(...relation.columns);
        if (!star && !qualifier) columns.push(...joined(columns.splice(start), relation.using));
      }
    }
    if (isNode(node.into) && node.into.expr && !node.into.keyword)
      writes.add(tableOf({ table: node.into.expr }));
    // ORDER BY can name the result's own columns, too.
    sourcesOf(node.orderby, { ...scope, relations: [{ alias: '', columns }, ...scope.relations] });
    return { columns, star };
  };

  const change = (node: Node): void => {
    const isTable = node.keyword === undefined || /^(?:table|view)$/i.test(nameOf(node.keyword));
    const targets = nodesIn(node.view ?? node.table ?? node.name ?? node.from).filter(
      (each) => isTable && (each.table ?? each.view),
    );
    const [first] = targets;
    if (!first) return;
    const named =
      [...targets, ...nodesIn(node.from)].find(
        ({ as }) => as && isSame(nameOf(as), nameOf(first.table)),
      ) ?? first;
    const table = tableOf({ ...named, table: named.table ?? named.view });
    for (const each of /^(?:truncate|drop)$/.test(nameOf(node.type))
      ? targets.map(tableOf)
      : [table])
      writes.add(each);
    const query = unwrapped(node.query_expr ?? node.select ?? node.values);
    if (query.type === 'select') {
      const names = [node.columns].flat().map(nameOf);
      const { columns } = select(query, scopeOf({ with: node.with }, [], undefined));
      for (const [index, source] of columns.entries()) {
        const column = names[index] || (node.type === 'create' && source.name);
        if (column) assignments.push({ ...source, table, column });
      }
    } else if (node.type === 'update' || node.type === 'delete') {
      const wasRead = reads.has(table);
      const scope = scopeOf(
        node,
        [...(node.type === 'update' && named === first ? targets : []), ...nodesIn(node.from)],
        undefined,
      );
      if (!wasRead) reads.delete(table);
      for (const { column, value } of nodesIn(node.set))
        assignments.push({ ...columnOf(asNode(value), '', scope), table, column: nameOf(column) });
    }
  };

  const results = statements.map((node) => (node.type === 'select' ? select(node) : change(node)));
  return {
    result: (isWhole && results.at(-1)) || undefined,
    reads: [...reads],
    writes: [...writes],
    mentions: [...mentions],
    assignments,
  };
}

function renamed(result: Result, names: readonly string[]): Result {
  return {
    ...result,
    columns: result.columns.map((column, index) => ({
      ...column,
      name: names[index] || column.name,
    })),
  };
}

/** The columns of a USING come first, and only once. */
function joined(columns: readonly ResultColumn[], using: readonly string[] = []): ResultColumn[] {
  return [
    ...using.flatMap((key) => columns.find(({ name }) => isSame(name, key)) ?? []),
    ...columns.filter(({ name }) => !using.some((key) => isSame(name, key))),
  ];
}

/** A subquery comes with lists of its names around it. */
function unwrapped(value: unknown): Node {
  return isNode(value) ? (isNode(value.ast) ? value.ast : value) : {};
}

function asNode(value: unknown): Node {
  return isNode(value) ? value : {};
}

function isSame(first: string | undefined, second: string): boolean {
  return first?.toLowerCase() === second.toLowerCase();
}
