// Names of tables and procedures, picked from tokens.
import type { Gap, Query, Table } from '../model/sql';
import { closerOf, isName, keyAt, skipping, type Token, wordSet } from './tokens';

export interface Named {
  readonly table: Table;
  /** The last part of the name. */
  readonly token: Token;
  /** The index after it. */
  readonly next: number;
}

export function tableOf(parts: readonly Token[]): Table {
  const [name, schema, database] = parts.toReversed();
  return {
    name: name?.text ?? '',
    schema: schema?.text || undefined,
    database: database?.text,
    isQuoted: name?.kind === 'name' || undefined,
  };
}

export function nameAt(tokens: readonly Token[], start: number): Named | undefined {
  const first = tokens[start];
  if (!isName(first)) return undefined;
  const parts = [first];
  let next = start + 1;
  for (; keyAt(tokens, next) === '.'; next += 2) {
    // SQL Server lets the schema be left out, as in sales..orders.
    if (keyAt(tokens, next + 1) === '.') parts.push({ ...(tokens[next++] as Token), text: '' });
    const part = tokens[next + 1];
    if (!isName(part)) break;
    parts.push(part);
  }
  return { table: tableOf(parts), token: parts.at(-1) ?? first, next };
}

export function namesFrom(tokens: readonly Token[], start: number): Table[] {
  const tables: Table[] = [];
  for (let named = nameAt(tokens, start); named;) {
    tables.push(named.table);
    named = keyAt(tokens, named.next) === ',' ? nameAt(tokens, named.next + 1) : undefined;
  }
  return tables;
}

/** A table variable, or the rows that a trigger gets. */
export function isTransient({ name, schema }: Table): boolean {
  return /^@|^dual$/i.test(name) || (!schema && /^(?:inserted|deleted)$/i.test(name));
}

const BEFORE_TARGET = wordSet(
  'into from only ignore low_priority high_priority quick delayed all first overwrite table',
);
const KEYWORDS =
  wordSet(`select set values where on using lateral table unnest partition group order having limit
  union minus except intersect left right inner outer full cross join natural start connect when returning for into`);
const TAKE_FROM = wordSet('extract trim substring substr overlay position');

/** For a statement that the parser could not read. */
export function tablesInTokens(tokens: readonly Token[]): Pick<Query, 'reads' | 'writes'> {
  const [reads, writes]: [Named[], Named[]] = [[], []];
  const local = new Set<string>();
  const aliases = new Map<string, Table>();
  const levels = [{ function: '', isInFrom: false }];
  const take = (list: Named[], index: number): void => {
    const named = KEYWORDS.has(keyAt(tokens, index)) ? undefined : nameAt(tokens, index);
    const isCall = list === reads && keyAt(tokens, named?.next ?? -1) === '(';
    if (!named || isCall || writes.some(({ token }) => token === named.token)) return;
    list.push(named);
    aliases.set(
      keyAt(tokens, named.next + Number(keyAt(tokens, named.next) === 'as')),
      named.table,
    );
  };
  for (const [index, { key }] of tokens.entries()) {
    const [level = { function: '', isInFrom: false }, before] = [
      levels.at(-1),
      keyAt(tokens, index - 1),
    ];
    const afterBrackets = (): number => skipping(tokens, index + 1, OPENING);
    if (key === '(') levels.push({ function: before, isInFrom: false });
    else if (key === ')') levels.pop();
    else if (before === '.') continue;
    else if (key === 'as' && keyAt(tokens, index + 1) === '(') local.add(nameBefore(tokens, index));
    else if (
      /^(?:insert|update|delete|merge|replace)$/.test(key) &&
      !/^(?:for|key|do|then)$/.test(before)
    )
      take(writes, skipping(tokens, index + 1, BEFORE_TARGET));
    else if (key === 'into' && /^(?:all|first)$/.test(keyAt(tokens, 1))) take(writes, index + 1);
    else if (
      /^(?:from|join)$/.test(key)
        ? before !== 'distinct' && !TAKE_FROM.has(level.function)
        : key === 'using' && keyAt(tokens, index + 1) !== '('
    ) {
      level.isInFrom = true;
      take(reads, afterBrackets());
    } else if (key === ',' && level.isInFrom) take(reads, afterBrackets());
    else if (
      /^(?:where|group|order|having|select|set|connect|start|limit|when|returning)$/.test(key)
    )
      level.isInFrom = false;
  }
  const real = (list: readonly Named[]): Table[] =>
    list
      .map(({ table }) => (list === writes && aliases.get(table.name.toLowerCase())) || table)
      .filter((table) => !isTransient(table) && !local.has(table.name.toLowerCase()));
  return { reads: real(reads), writes: real(writes) };
}

const OPENING = wordSet('( only');

/** That of a common table expression, which may list its columns. */
function nameBefore(tokens: readonly Token[], as: number): string {
  let index = as - 1;
  if (keyAt(tokens, index) === ')') while (index > 0 && keyAt(tokens, index--) !== '(');
  return tokens[index]?.text.toLowerCase() ?? '';
}

const NOT_CALLED =
  wordSet(`and or not in exists values as on from where select over using when then else if while
  return count sum min max avg coalesce nvl isnull ifnull nullif cast convert decode upper lower trim ltrim rtrim substr
  substring replace length concat round to_char to_date to_number date now varchar varchar2 char number numeric decimal
  int key join by set all union`);

/** Whatever stands before a bracket may be a function of the project. */
export function possibleCallsIn(tokens: readonly Token[]): Table[] {
  const calls = new Map<string, Table>();
  for (const [index, token] of tokens.entries()) {
    if (!isName(token) || keyAt(tokens, index - 1) === '.' || NOT_CALLED.has(token.key)) continue;
    const { table, next } = nameAt(tokens, index) as Named;
    // In PL/SQL, a name by itself is a call.
    const isAlone =
      keyAt(tokens, next) === ';' &&
      (index === 0 || /^(?:;|begin|then|else|loop)$/.test(keyAt(tokens, index - 1)));
    const isNoTable = !/^(?:into|table|references|view)$/.test(keyAt(tokens, index - 1));
    if (isAlone || (keyAt(tokens, next) === '(' && isNoTable))
      calls.set(`${table.schema}.${table.name}`, table);
  }
  return [...calls.values()];
}

/** The names in the brackets that open at the index. */
export function columnsAt(tokens: readonly Token[], open: number): Token[] {
  if (keyAt(tokens, open) !== '(' || /^(?:select|with|\()$/.test(keyAt(tokens, open + 1)))
    return [];
  return tokens
    .slice(open, closerOf(tokens, open))
    .filter((token, index, all) => isName(token) && /^[(,]$/.test(keyAt(all, index - 1)));
}

export function wordsIn(text: string): string {
  return ` ${[...new Set(text.toLowerCase().match(/[\p{L}\p{N}_$]+/gu))].join(' ')} `;
}

export function gapIn(reason: string, tokens: readonly Token[]): Gap {
  return { reason, words: wordsIn(tokens.map(({ text }) => text).join(' ')) };
}
