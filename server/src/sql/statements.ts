// What each statement of a script does. One that cannot be read costs only itself.
import type { Definition, Query, Statement, Table } from '../model/sql';
import { cached, groupBy, perText, uniqueBy } from '../text/collections';
import { definitionOf, madeFrom, readDefinition } from './definitions';
import { builtStatementsIn } from './dynamic';
import { fillTables, fillVariables } from './locals';
import { parse } from './parse';
import { analyse, type Locals, type Script } from './query';
import {
  columnsAt,
  gapIn,
  isTransient,
  nameAt,
  namesFrom,
  possibleCallsIn,
  tablesInTokens,
} from './references';
import { type Piece, piecesOf, type Routine } from './split';
import { closerOf, dialectOf, keyAt, skipping, type Token, tokenize, wordSet } from './tokens';

/** All statements of a step as one. */
export const analyseSql: (sql: string) => Query = perText((sql): Query => {
  const statements = statementsIn(sql);
  return {
    ...combined(statements.map(({ query }) => query)),
    result: statements.findLast(({ title }) => title)?.query.result,
  };
});

export function statementsIn(sql: string): Statement[] {
  const script = { sql, dialect: dialectOf(sql) };
  const pieces = piecesOf(tokenize(sql, script.dialect));
  const neighbours = groupBy(pieces, ({ routine }) => routine);
  const [allLocals, watchedBy] = [
    new Map<Routine | undefined, Locals>(),
    tablesOfTriggerFunctions(pieces),
  ];
  const statements = pieces.flatMap((piece, index): Statement[] => {
    const { verb, tokens, routine } = piece;
    const locals = cached(allLocals, routine, () => ({
      watched: routine && (routine.watches ?? watchedBy.get(routine.table.name.toLowerCase())),
      records: new Map(),
      tables: new Map(),
    }));
    const built = builtStatementsIn(piece, neighbours.get(routine) ?? []);
    const query = built
      ? combined([{ gaps: built.gaps }, ...built.texts.map((text) => lessSure(analyseSql(text)))])
      : read(piece, script, locals);
    const [before, record, after] =
      pieces[index - 1]?.tokens.filter(({ key }) => key !== '(').slice(-3) ?? [];
    if (query.result && record && before?.key === 'for' && after?.key === 'in')
      fillVariables(locals, [record.text], query.result);
    if (routine) fillTables(locals, query);
    const mayCall = /^(?:routine|alter|drop|grant|revoke|comment)$/.test(verb)
      ? []
      : possibleCallsIn(tokens);
    const lists = Object.entries({ ...query, mayCall }).filter(([, value]) =>
      Array.isArray(value) ? value.length > 0 : value,
    );
    const { start, end } = verb === 'routine' && routine ? routine.span : (tokens[0] as Token);
    const owner = routine ?? query.definitions?.find(({ kind }) => kind === 'view');
    const title = owner ? `${owner.kind} ${owner.table.name}` : verb.toUpperCase();
    return lists.length > 0 || verb === 'select'
      ? [{ span: { start, end }, title, routine: routine?.table, query: Object.fromEntries(lists) }]
      : [];
  });
  // A file of data repeats one statement thousands of times.
  return uniqueBy(statements, (each) =>
    each.title === 'INSERT' && !each.query.reads ? JSON.stringify(each.query) : each,
  );
}

/** In PostgreSQL, a trigger only names the function that does its work. */
function tablesOfTriggerFunctions(pieces: readonly Piece[]): Map<string, Table> {
  return new Map(
    pieces.flatMap(({ verb, tokens, routine }) => {
      const named = verb === 'execute' && nameAt(tokens, skipping(tokens, 1, BEFORE_PROCEDURE));
      return named && routine?.watches
        ? [[named.table.name.toLowerCase(), routine.watches] as const]
        : [];
    }),
  );
}

/** Only the definitions of tables and views, which takes no parser. */
export function definitionsIn(sql: string): Definition[] {
  if (!/\b(?:create|alter|rename)\s|_col|sp_rename/i.test(sql)) return [];
  const pieces = piecesOf(tokenize(sql));
  const neighbours = groupBy(pieces, ({ routine }) => routine);
  return pieces.flatMap((piece) => {
    const { verb, tokens, routine } = piece;
    const built = builtStatementsIn(piece, neighbours.get(routine) ?? []);
    const { start, end } = tokens[0] as Token;
    if (built)
      return built.texts
        .flatMap(definitionsIn)
        .map((each) => ({ ...each, span: { start, end }, columns: [], drops: [], isOpen: true }));
    return (
      (DEFINING.has(verb) ? readDefinition(tokens, sql, () => ({})) : changeByCall(tokens))
        .definitions ?? []
    );
  });
}

export function combined(queries: readonly Partial<Query>[]): Query {
  const all = <Key extends Exclude<keyof Query, 'result'>>(key: Key): Query[Key][number][] =>
    queries.flatMap((query): readonly Query[Key][number][] => query[key] ?? []);
  const tables = (key: 'reads' | 'writes' | 'uses' | 'unsure' | 'calls' | 'mayCall'): Table[] =>
    uniqueBy(all(key), ({ database, schema, name }) =>
      `${database}.${schema}.${name}`.toLowerCase(),
    );
  return {
    reads: tables('reads'),
    writes: tables('writes'),
    uses: tables('uses'),
    unsure: all('unsure'),
    calls: tables('calls'),
    mayCall: tables('mayCall'),
    mentions: all('mentions'),
    assignments: all('assignments'),
    definitions: all('definitions'),
    transfers: all('transfers'),
    gaps: all('gaps'),
  };
}

/** Its places are not those of the script, so it defines nothing that can be relied on. */
function lessSure(query: Query): Query {
  const changed = query.definitions.map(({ table }) => table);
  const writes = [...query.writes, ...changed];
  return { ...query, writes, definitions: [], gaps: [], unsure: [...query.reads, ...writes] };
}

const DEFINING = wordSet('create alter drop rename');
const BEFORE_TABLE = wordSet(
  'table only materialized view concurrently into ignore insert low_priority delayed',
);
const OTHER_OBJECTS = wordSet(
  'all constraint database directory domain extension function index language object package procedure role routine schema sequence tablespace trigger type',
);
const BEFORE_PROCEDURE = wordSet('procedure function');

function read({ verb, tokens, routine }: Piece, script: Script, locals: Locals): Partial<Query> {
  const readQuery = (own: readonly Token[]): Partial<Query> => parsed(own, script, locals);
  if (DEFINING.has(verb)) return readDefinition(tokens, script.sql, readQuery);
  switch (verb) {
    case 'routine':
      return routine
        ? {
            definitions: [
              { kind: routine.kind, table: routine.table, span: routine.span, columns: [] },
            ],
            reads: routine.watches && [routine.watches],
          }
        : {};
    case 'grant':
    case 'revoke':
    case 'comment':
      return subjectOf(tokens);
    case 'truncate':
    case 'refresh':
      return { writes: namesFrom(tokens, skipping(tokens, 1, BEFORE_TABLE)) };
    case 'call':
    case 'exec':
    case 'execute': {
      const named = nameAt(
        tokens,
        keyAt(tokens, 2) === '=' ? 3 : skipping(tokens, 1, BEFORE_PROCEDURE),
      );
      return { calls: named && [named.table], ...changeByCall(tokens) };
    }
    case 'copy':
    case 'load':
    case 'bulk':
      return transfer(tokens, readQuery);
    case 'select':
    case 'with':
    case 'perform':
      return {
        ...changeByCall(tokens),
        ...selection(
          tokens,
          routine && script.dialect !== 'sqlserver' ? locals : undefined,
          readQuery,
        ),
      };
    case 'insert':
    case 'replace':
      return locals.watched ||
        locals.records.size > 0 ||
        tokens.some(({ key }) => key === 'select' || key === 'set')
        ? readQuery(tokens)
        : plainInsert(tokens);
    case 'update':
    case 'delete':
    case 'merge':
      return readQuery(tokens);
    default:
      // PL/pgSQL lets an assignment have a FROM.
      if (!verb && keyAt(tokens, 0) !== 'fetch' && tokens.some(({ key }) => key === ':='))
        return { ...changeByCall(tokens), reads: tablesInTokens(tokens).reads };
      return verb ? {} : changeByCall(tokens);
  }
}

function parsed(tokens: readonly Token[], script: Script, locals: Locals): Partial<Query> {
  const tree = parse(tokens);
  if (tree) return analyse(tree, script, locals);
  const { reads, writes } = tablesInTokens(tokens);
  return {
    reads,
    writes,
    unsure: [...reads, ...writes],
    gaps: [gapIn('could not be parsed', tokens)],
  };
}

/** No rows move, but the statement fails without the table or column. */
function subjectOf(tokens: readonly Token[]): Partial<Query> {
  const on = tokens.findIndex(({ key }) => key === 'on');
  const kind = keyAt(tokens, on + 1);
  if (on < 0 || OTHER_OBJECTS.has(kind)) return {};
  if (kind !== 'column') return { uses: namesFrom(tokens, skipping(tokens, on + 1, BEFORE_TABLE)) };
  const { name: column = '', schema: name, database: schema } = nameAt(tokens, on + 2)?.table ?? {};
  const table = name && { name, schema };
  return table ? { uses: [table], mentions: [{ table, column }] } : {};
}

function plainInsert(tokens: readonly Token[]): Partial<Query> {
  const named = nameAt(tokens, skipping(tokens, 1, BEFORE_TABLE));
  if (!named || isTransient(named.table)) return {};
  const { table, next } = named;
  return {
    writes: [table],
    assignments: columnsAt(tokens, next).map(({ text }) => ({ table, column: text, sources: [] })),
  };
}

/** INTO leads to variables, a file or a new table. */
function selection(
  tokens: readonly Token[],
  variables: Locals | undefined,
  readQuery: (tokens: readonly Token[]) => Partial<Query>,
): Partial<Query> {
  let into = 0;
  for (; into < tokens.length && !/^(?:into|bulk|insert|merge)$/.test(keyAt(tokens, into)); into++)
    if (keyAt(tokens, into) === '(') into = closerOf(tokens, into);
  if (!/^(?:into|bulk)$/.test(keyAt(tokens, into))) return readQuery(tokens);
  const targetAt = skipping(tokens, into, INTO);
  const named = nameAt(tokens, targetAt);
  const isFile = /^(?:outfile|dumpfile)$/.test(keyAt(tokens, targetAt));
  let end = named?.next ?? targetAt;
  while (isFile ? end < tokens.length && keyAt(tokens, end) !== 'from' : keyAt(tokens, end) === ',')
    end = isFile ? end + 1 : (nameAt(tokens, end + 1)?.next ?? end + 1);
  const { result, ...query } = readQuery([...tokens.slice(0, into), ...tokens.slice(end)]);
  if (isFile)
    return { ...query, transfers: [{ path: tokens[targetAt + 1]?.text ?? '', columns: [] }] };
  if (named && !isTransient(named.table) && (!variables || named.table.name.startsWith('#')))
    return madeFrom({ ...query, result }, named, 'table');
  if (variables && result)
    fillVariables(
      variables,
      namesFrom(tokens, targetAt).map(({ name }) => name),
      result,
    );
  return query;
}

const INTO = wordSet('bulk collect into strict temp temporary table :');

/** COPY, LOAD DATA and BULK INSERT. */
function transfer(
  tokens: readonly Token[],
  readQuery: (tokens: readonly Token[]) => Partial<Query>,
): Partial<Query> {
  const queryEnd = keyAt(tokens, 1) === '(' ? closerOf(tokens, 1) : 0;
  const path = tokens
    .slice(queryEnd)
    .find(
      ({ kind }, index, all) =>
        kind === 'string' && /^(?:from|to|infile|inpath)$/.test(keyAt(all, index - 1)),
    )?.text;
  const files = (into?: Table, columns: string[] = []): Query['transfers'] =>
    path ? [{ path, into, columns }] : [];
  if (queryEnd)
    return { ...readQuery(tokens.slice(2, queryEnd)), result: undefined, transfers: files() };
  const isLoad = keyAt(tokens, 0) === 'load';
  const named = nameAt(
    tokens,
    skipping(tokens, isLoad ? tokens.findIndex(({ key }) => key === 'into') : 1, BEFORE_TABLE),
  );
  if (!named) return {};
  const { table, next } = named;
  const open = isLoad ? tokens.findIndex(({ key }) => key === '(' || key === 'set') : next;
  const columns = columnsAt(tokens, open).map(({ text }) => text);
  const direction = keyAt(tokens, keyAt(tokens, next) === '(' ? closerOf(tokens, next) + 1 : next);
  return direction === 'to'
    ? { reads: [table], transfers: files() }
    : { writes: [table], transfers: files(table, columns) };
}

/** Upgrade scripts often add and drop columns through a helper that takes the table's name. */
function changeByCall(tokens: readonly Token[]): Partial<Query> {
  const index = tokens
    .slice(0, 5)
    .findIndex(({ key }) => /(?:add|drop|rename|change)_?col|^sp_rename$/.test(key));
  const token =
    index < 0
      ? undefined
      : tokens.slice(index + 1, index + 3).find(({ kind }) => kind === 'string');
  if (!token) return namesPassedIn(tokens);
  const parts = token.text.split('.');
  const name = parts.at(keyAt(tokens, index) === 'sp_rename' && parts.length > 1 ? -2 : -1) ?? '';
  return {
    definitions: [{ ...definitionOf('table', { table: { name }, token }, [], true), drops: [] }],
  };
}

/** A routine can build any statement from a name that it is given. */
function namesPassedIn(tokens: readonly Token[]): Partial<Query> {
  const names = tokens.filter(
    ({ kind, text }) => kind === 'string' && /^[\p{L}_][\p{L}\p{N}_.]+$/u.test(text),
  );
  const isCall =
    /^(?:call|exec|execute)$/.test(keyAt(tokens, 0)) || possibleCallsIn(tokens).length > 0;
  return names.length > 0 && isCall && !tokens.some(({ key }) => key === 'from')
    ? { gaps: [gapIn('gives this name to a routine', names)] }
    : {};
}
