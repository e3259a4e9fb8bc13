// Which tables a parsed statement uses, and which of their columns each result column is made from.
import type { Assignment, Query, Result, ResultColumn, Table, TableColumn } from '../model/sql';
import { cached } from '../text/collections';
import { oneLine } from '../text/wording';
import { at, isNode, type Node, nodesIn, type Parsed, unwrap } from './parse';
import { isTransient, tableOf } from './references';
import { type Dialect, itemsFrom, keyAt, type Token, wordSet } from './tokens';

interface Relation extends Result {
  readonly alias: string;
  readonly table?: Table;
  /** The name of the table variable or temporary table that it is. */
  readonly local?: string;
  /** The columns of a `JOIN … USING`. */
  readonly using?: readonly string[];
}

interface Scope {
  readonly relations: readonly Relation[];
  readonly named: ReadonlyMap<string, Result>;
  readonly outer?: Scope;
}

const UNKNOWN_COLUMNS: Result = { columns: [], star: { tables: [], position: 0 } };
const AFTER_LIST = wordSet('from into where union except intersect minus order limit when');
const TAKE_UNIT = wordSet(
  'timestampdiff timestampadd dateadd datepart datename datetrunc datediff_big',
);
const NO_COLUMN = /^(?:\$\{|(?:sysdate|systimestamp|rownum|rowid|level|nextval|currval)$)/i;

/** What a statement within a routine knows from those before it. */
export interface Locals {
  /** The table whose rows a trigger gets. */
  readonly watched?: Table;
  /** Records by their names; under the empty name, the single variables. */
  readonly records: Map<string, Result>;
  /** Table variables and temporary tables. */
  readonly tables: Map<string, Result>;
}

export function analyse(parsed: Parsed, script: Script, locals?: Locals): Partial<Query> {
  return new Analysis(parsed, script).run(locals);
}

export interface Script {
  readonly sql: string;
  readonly dialect: Dialect;
}

/** Copies a result into a table, into the listed columns or else by position. */
export function assignmentsOf(
  { columns, star }: Result,
  table: Table,
  names: readonly string[],
): Assignment[] {
  const starred = (column: string): TableColumn[] =>
    (star?.tables ?? []).map((each) => ({ table: each, column }));
  // After a `*` the places count from the end.
  const hidden = star ? Math.max(0, names.length - columns.length) : 0;
  const first = star?.position ?? Infinity;
  if (names.length > 0)
    return names.map((column, index) => {
      const source =
        index < first
          ? columns[index]
          : index >= first + hidden
            ? columns[index - hidden]
            : undefined;
      return { sources: starred(column), ...source, table, column };
    });
  return [
    ...columns.map((source, index) => ({
      ...source,
      table,
      column: source.name ?? '',
      position: index < first ? index : undefined,
    })),
    ...(star?.tables.length ? [{ table, column: '*', sources: starred('*') }] : []),
  ];
}

class Analysis {
  private readonly tables = new Map<string, Table>();
  private readonly columns = new Map<string, TableColumn>();
  private readonly reads: Table[] = [];
  private readonly writes = new Set<Table>();
  private readonly mentions = new Set<TableColumn>();
  private readonly assignments: Assignment[] = [];

  constructor(
    private readonly parsed: Parsed,
    private readonly script: Script,
  ) {}

  run({ watched, records = new Map(), tables = new Map() }: Partial<Locals> = {}): Partial<Query> {
    const asWatched = (...aliases: string[]): Relation[] =>
      watched ? aliases.map((alias) => relationOf(watched, alias)) : [];
    const result = this.body(this.parsed.tree, {
      relations: [
        ...Array.from(records, ([alias, record]) => ({ ...record, alias })),
        ...asWatched('new', 'old'),
      ],
      named: new Map([
        ...tables,
        ...asWatched('inserted', 'deleted').map((each) => [each.alias, each] as const),
      ]),
    });
    const real = (tables: Iterable<Table>): Table[] =>
      [...new Set(tables)].filter((table) => !isTransient(table));
    const own = new Set(this.tables.values());
    const throughLocals = [...this.mentions, ...this.assignments.flatMap(({ sources }) => sources)]
      .map(({ table }) => table)
      .filter((table) => !own.has(table));
    const { isPartial, tokens } = this.parsed;
    const mayLackTables =
      isPartial &&
      tokens.some(({ key }, index) => key === '*' && /^(?:from|,)$/.test(keyAt(tokens, index + 1)));
    return {
      result: mayLackTables ? undefined : result,
      reads: real([...this.reads, ...(watched ? [watched] : []), ...throughLocals]),
      writes: real(this.writes),
      mentions: [...this.mentions],
      assignments: this.assignments,
    };
  }

  private indexOf(node: unknown): number {
    return Number(at(at(node).Identifier ?? node, 'span', 'start').line) - 1;
  }

  private partsOf(name: unknown): Token[] {
    return nodesIn(name).flatMap((part) => this.parsed.tokens[this.indexOf(part)] ?? []);
  }

  private nameOf(name: unknown): string {
    return this.partsOf(name).at(-1)?.text ?? '';
  }

  private table(name: unknown): Table {
    const table = tableOf(this.partsOf(name));
    return cached(
      this.tables,
      `${table.database}.${table.schema}.${table.name}`.toLowerCase(),
      () => table,
    );
  }

  private textOf(tokens: readonly Token[] = []): string {
    return oneLine(this.script.sql.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0));
  }

  private lookUp(
    qualifier: string,
    name: string,
    scope: Scope | undefined,
  ): readonly TableColumn[] {
    if (!scope) return [];
    const relations = scope.relations.filter(({ alias }) => !qualifier || isSame(alias, qualifier));
    const listed = relations
      .flatMap(({ columns }) => columns)
      .find((column) => isSame(column.name, name));
    // Without the tables' own columns, an unqualified name may belong to any of them.
    const possible = (name.startsWith('@') ? [] : relations)
      .flatMap(({ star }) => star?.tables ?? [])
      .map((table) =>
        cached(this.columns, `${table.schema}.${table.name}.${name}`, () => ({
          table,
          column: name,
        })),
      );
    return (
      listed?.sources ??
      (possible.length > 0 ? possible : this.lookUp(qualifier, name, scope.outer))
    );
  }

  private sourcesOf(root: unknown, scope: Scope): TableColumn[] {
    const sources = new Set<TableColumn>();
    // A long chain of operators is as deep as it is long.
    const stack = [root];
    while (stack.length > 0) {
      const node = stack.pop();
      if (!isNode(node)) continue;
      const reference = node.Identifier ?? node.CompoundIdentifier;
      if (node.body) {
        for (const { sources: own } of this.query(node, scope)?.columns ?? [])
          for (const source of own) sources.add(source);
      } else if (reference) {
        const [name, qualifier] = this.partsOf(reference).reverse();
        for (const source of !name || NO_COLUMN.test(name.text) || this.isUnit(node)
          ? []
          : this.lookUp(qualifier?.text ?? '', name.text, scope)) {
          sources.add(source);
          this.mentions.add(source);
        }
      } else {
        for (const [key, child] of Object.entries(node).reverse())
          if (key !== 'name' && key !== 'span' && key !== 'data_type') stack.push(child);
      }
    }
    return [...sources];
  }

  /** The parser takes the first word in `DATEDIFF(day, a, b)` for a column. */
  private isUnit(node: Node): boolean {
    const [{ tokens }, index] = [this.parsed, this.indexOf(node)];
    return (
      keyAt(tokens, index - 1) === '(' &&
      (TAKE_UNIT.has(keyAt(tokens, index - 2)) ||
        // MySQL's has two dates and no unit.
        (keyAt(tokens, index - 2) === 'datediff' && itemsFrom(tokens, index).length === 3))
    );
  }

  private query(node: Node, outer: Scope): Result | undefined {
    const named = new Map(outer.named);
    const scope = { relations: [], named, outer };
    for (const { alias, query } of nodesIn(at(node.with).cte_tables)) {
      const name = this.nameOf(at(alias).name).toLowerCase();
      // A recursive query names itself, which must not be taken for a table.
      named.set(name, { columns: [] });
      named.set(name, this.renamed(this.query(at(query), scope) ?? UNKNOWN_COLUMNS, alias));
    }
    return this.body(node.body, scope, node.order_by);
  }

  private body(wrapped: unknown, scope: Scope, order?: unknown): Result | undefined {
    const [kind, node] = unwrap(wrapped);
    if (kind === 'Query') return this.query(node, scope);
    if (kind === 'Select') return this.select(node, scope, order);
    if (kind === 'SetOperation') return this.union(node, scope);
    if (kind === 'Values') return { columns: this.values(node, scope) };
    // After WITH, a change is wrapped twice.
    const change = at(node[kind] ?? node);
    if (kind === 'Insert') this.insert(change, scope);
    else if (kind === 'Update') this.update(change, scope);
    else if (kind === 'Delete') this.delete(change, scope);
    else if (kind === 'Merge') this.merge(change, scope);
    return undefined;
  }

  private values({ rows }: Node, scope: Scope): ResultColumn[] {
    return nodesIn(nodesIn(rows)[0]?.content).map((value) => ({
      sources: this.sourcesOf(value, scope),
    }));
  }

  /** The first part names the columns. */
  private union(node: Node, scope: Scope): Result {
    const parts = [node.right];
    let { left } = node;
    for (; at(left).SetOperation; left = at(left, 'SetOperation').left)
      parts.push(at(left, 'SetOperation').right);
    const [first = UNKNOWN_COLUMNS, ...others] = [left, ...parts.reverse()].map((part) =>
      this.body(part, scope),
    );
    const sourcesAt = (index: number): TableColumn[] => [
      ...new Set([first, ...others].flatMap((part) => part?.columns[index]?.sources ?? [])),
    ];
    return {
      ...first,
      columns: first.columns.map((column, index) => ({ ...column, sources: sourcesAt(index) })),
    };
  }

  private scopeOf(from: readonly Node[], outer: Scope): Scope {
    const relations: Relation[] = [];
    const scope = { relations, named: outer.named, outer };
    const conditions: unknown[] = [];
    const addFactor = (factor: unknown, using?: readonly string[]): void => {
      const [kind, node] = unwrap(factor);
      if (kind === 'NestedJoin') return addJoined(at(node.table_with_joins));
      const alias = this.nameOf(at(node.alias).name ?? node.name);
      const known =
        nodesIn(node.name).length === 1 && scope.named.get(this.nameOf(node.name).toLowerCase());
      const push = (result: Result): void =>
        void relations.push({ ...this.renamed(result, node.alias), alias, using });
      if (kind === 'Derived') push(this.query(at(node.subquery), scope) ?? UNKNOWN_COLUMNS);
      else if (known) {
        const table = this.table(node.name);
        const isLocal = /^[@#]/.test(table.name);
        if (isLocal) this.reads.push(table);
        push(isLocal ? ({ ...known, local: table.name } as Result) : known);
      } else if (kind === 'Table' && !node.args) {
        const table = this.table(node.name);
        this.reads.push(table);
        if (!isSame(table.name, 'dual')) relations.push({ ...relationOf(table, alias), using });
      } else {
        // A PIVOT makes columns of values, and a function of anything.
        if (node.table) this.scopeOf([{ relation: node.table }], scope);
        else conditions.push(node);
        push(UNKNOWN_COLUMNS);
      }
    };
    const addJoined = ({ relation, joins }: Node): void => {
      addFactor(relation);
      for (const join of nodesIn(joins)) {
        const [, constraint] = unwrap(join.join_operator);
        addFactor(
          join.relation,
          nodesIn(constraint.Using).map((name) => this.nameOf(name)),
        );
        conditions.push(constraint);
      }
    };
    from.forEach(addJoined);
    this.sourcesOf(conditions, scope);
    return scope;
  }

  private select(node: Node, outer: Scope, order: unknown): Result {
    const scope = this.scopeOf(nodesIn(node.from), outer);
    const items = itemsFrom(this.parsed.tokens, this.indexOf(node.select_token) + 1, AFTER_LIST);
    const columns: ResultColumn[] = [];
    let star: Result['star'];
    for (const [index, item] of nodesIn(node.projection).entries()) {
      const [kind, inner] = unwrap(item);
      const isVariable =
        kind === 'UnnamedExpr' && /^\$\{[^]*\}$/.test(this.nameOf(inner.Identifier));
      if (!kind.endsWith('Wildcard') && !isVariable) {
        const [tokens = [], { op, left, right }] = [items[index], at(inner.BinaryOp)];
        // SQL Server can put the name first.
        const isNamed = this.script.dialect === 'sqlserver' && op === 'Eq' && at(left).Identifier;
        columns.push(
          isNamed
            ? {
                ...this.column(at(right), undefined, tokens.slice(2), scope),
                name: this.nameOf(left),
              }
            : this.column(at(inner.expr ?? inner), inner.alias, tokens, scope),
        );
        continue;
      }
      const qualifier = kind === 'QualifiedWildcard' ? this.nameOf(at(inner, '0').ObjectName) : '';
      // A variable in the list may stand for any number of columns.
      const relations = isVariable
        ? []
        : scope.relations.filter(({ alias }) => !qualifier || isSame(alias, qualifier));
      if (relations.length === 0) star ??= { tables: [], position: columns.length };
      const start = columns.length;
      for (const relation of relations) {
        const position = star?.position ?? columns.length + (relation.star?.position ?? 0);
        if (relation.star)
          star = { position, tables: [...(star?.tables ?? []), ...relation.star.tables] };
        columns.push(...relation.columns);
        if (!star && !qualifier) columns.push(...joined(columns.splice(start), relation.using));
      }
    }
    this.sourcesOf([node.selection, node.connect_by], scope);
    // These can name the result's own columns, too.
    this.sourcesOf([node.group_by, node.having, order], {
      ...scope,
      relations: [{ alias: '', columns }, ...scope.relations],
    });
    return { columns, star };
  }

  private column(
    expression: Node,
    alias: unknown,
    item: readonly Token[],
    scope: Scope,
  ): ResultColumn {
    const reference = expression.Identifier ?? expression.CompoundIdentifier;
    const written = item.slice(
      Number(/^(?:distinct|all)$/.test(item[0]?.key ?? '')),
      alias ? (item.at(-2)?.key === 'as' ? -2 : -1) : undefined,
    );
    return {
      name: this.nameOf(alias ?? reference) || undefined,
      expression: reference ? undefined : this.textOf(written),
      sources: this.sourcesOf(expression, scope),
    };
  }

  private renamed(result: Result, alias: unknown): Result {
    const names = nodesIn(at(alias).columns).map(({ name }) => this.nameOf(name));
    return {
      ...result,
      columns: result.columns.map((column, index) => ({
        ...column,
        name: names[index] || column.name,
      })),
    };
  }

  private insert(node: Node, scope: Scope): void {
    const table = this.table(at(node.table).TableName);
    this.writes.add(table);
    const names = nodesIn(node.columns).map((name) => this.nameOf(name));
    const result = node.source ? this.query(at(node.source), scope) : undefined;
    if (result) this.assignments.push(...assignmentsOf(result, table, names));
    this.assign(node.assignments, table, scope);
    if (!node.on) return;
    const update = at(node.on, 'OnConflict', 'action', 'DoUpdate');
    const { relations } = this.scopeOf(nodesIn(at(node.source, 'body', 'Select').from), scope);
    const columns = this.assignments.map(({ column: name, sources }) => ({ name, sources }));
    const inner = {
      ...scope,
      relations: [relationOf(table, this.nameOf(node.table_alias) || table.name), ...relations],
      outer: { ...scope, relations: [{ alias: 'excluded', columns }], outer: scope },
    };
    this.assign(update.assignments ?? at(node.on).DuplicateKeyUpdate, table, inner);
    this.sourcesOf(update.selection, inner);
  }

  /** Changing a table is not counted as reading it, unless the statement names it a second time. */
  private change(table: Table): void {
    if (!this.writes.has(table) && this.reads.includes(table))
      this.reads.splice(this.reads.indexOf(table), 1);
    this.writes.add(table);
  }

  private assign(list: unknown, usual: Table | undefined, scope: Scope): void {
    for (const { target, value } of nodesIn(list)) {
      const names = at(target).Tuple ? nodesIn(at(target).Tuple) : [at(target).ColumnName];
      const row =
        names.length > 1 && at(value).Subquery
          ? this.query(at(value, 'Subquery'), scope)
          : undefined;
      for (const [index, name] of names.entries()) {
        const [column, qualifier] = this.partsOf(name).reverse();
        const table = tableCalled(qualifier?.text ?? '', scope) ?? usual;
        if (!table || !column) continue;
        const [written] = itemsFrom(
          this.parsed.tokens,
          this.indexOf(nodesIn(name).at(-1)) + 2,
          AFTER_LIST,
        );
        this.change(table);
        this.assignments.push({
          ...(row?.columns[index] ?? this.column(at(value), undefined, written ?? [], scope)),
          table,
          column: column.text,
        });
      }
    }
  }

  private update(node: Node, outer: Scope): void {
    const from = nodesIn(unwrap(node.from)[1]);
    const name = this.nameOf(at(node.table, 'relation', 'Table').name);
    // In SQL Server, the target can be one of the tables after FROM.
    const probe = new Analysis(this.parsed, this.script).scopeOf(from, outer);
    const scope = this.scopeOf(tableCalled(name, probe) ? from : [at(node.table), ...from], outer);
    this.sourcesOf(node.selection, scope);
    this.assign(node.assignments, tableCalled(name, scope) ?? tableBehind(name, scope), scope);
  }

  private delete(node: Node, outer: Scope): void {
    const scope = this.scopeOf([...nodesIn(unwrap(node.from)[1]), ...nodesIn(node.using)], outer);
    this.sourcesOf(node.selection, scope);
    const listed = nodesIn(node.tables).map(
      (name) => tableCalled(this.nameOf(name), scope) ?? this.table(name),
    );
    for (const table of listed.length > 0 ? listed : [tableBehind('', scope)])
      if (table) this.change(table);
  }

  private merge(node: Node, outer: Scope): void {
    const scope = this.scopeOf([{ relation: node.table }, { relation: node.source }], outer);
    const table = scope.relations[0]?.table;
    if (!table) return;
    this.change(table);
    this.sourcesOf(node.on, scope);
    for (const { action, predicate } of nodesIn(node.clauses)) {
      const [kind, { kind: how, columns }] = unwrap(action);
      this.sourcesOf(predicate, scope);
      if (kind === 'Update') this.assign(at(how).Set, table, scope);
      if (kind !== 'Insert') continue;
      const values = this.values(at(how, 'Values'), {
        ...scope,
        relations: scope.relations.slice(1),
      });
      this.assignments.push(
        ...assignmentsOf(
          { columns: values },
          table,
          nodesIn(columns).map((name) => this.nameOf(name)),
        ),
      );
    }
  }
}

function relationOf(table: Table, alias: string): Relation {
  return { alias, table, columns: [], star: { tables: [table], position: 0 } };
}

/** A change to a common table expression goes to the table that it selects from. */
function tableBehind(alias: string, { relations }: Scope): Table | undefined {
  const relation = relations.find((each) => isSame(each.alias, alias)) ?? relations[0];
  if (relation?.local) return { name: relation.local };
  return (
    relation?.table ??
    relation?.star?.tables[0] ??
    relation?.columns.flatMap(({ sources }) => sources)[0]?.table
  );
}

function tableCalled(alias: string, { relations }: Scope): Table | undefined {
  return relations.find((relation) => isSame(relation.alias, alias))?.table;
}

/** The columns of a USING come first, and only once. */
function joined(columns: readonly ResultColumn[], using: readonly string[] = []): ResultColumn[] {
  return [
    ...using.flatMap((key) => columns.find(({ name }) => isSame(name, key)) ?? []),
    ...columns.filter(({ name }) => !using.some((key) => isSame(name, key))),
  ];
}

function isSame(first: string | undefined, second: string): boolean {
  return first?.toLowerCase() === second.toLowerCase();
}
