// The only user of the SQL parser. It gets one token a line, so a node's line says which token it is.
// eslint-disable-next-line no-restricted-imports -- The parser itself is a file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
// The package's own entry can only start asynchronously.
import {
  initSync,
  parse_sql,
} from '../../../node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm.js';
import { lazy } from '../text/collections';
import { MAX_SQL } from '../text/limits';
import { closerOf, isName, keyAt, type Token } from './tokens';

export type Node = { readonly [key: string]: unknown };

export interface Parsed {
  readonly tree: Node;
  /** Those that the parser saw. */
  readonly tokens: readonly Token[];
  /** A variable was left out that may hold further tables. */
  readonly isPartial: boolean;
}

/** The bundler sets this, and puts the parser beside the bundle. */
declare const BUILD: string | undefined;
const FOLDER =
  typeof BUILD === 'string' ? '.' : '../../../node_modules/@guanmingchiu/sqlparser-ts/wasm';
const start = lazy(() =>
  initSync({ module: readFileSync(join(__dirname, FOLDER, 'sqlparser_rs_wasm_bg.wasm')) }),
);

/** A job does not say which one it speaks. */
const DIALECTS = ['generic', 'mysql', 'postgresql', 'mssql', 'oracle'];

export function parse(statement: readonly Token[]): Parsed | undefined {
  if (statement.length > MAX_SQL.tokens || isTooDeep(statement)) return undefined;
  start();
  const whole = withoutExtras(statement);
  const shorter = withoutClauseVariables(whole);
  for (const tokens of shorter.length < whole.length ? [whole, shorter] : [whole]) {
    const text = tokens.map(spelling).join('\n');
    for (const dialect of DIALECTS) {
      try {
        const [tree] = nodesIn(parse_sql(dialect, text));
        if (tree) return { tree, tokens, isPartial: tokens !== whole };
      } catch {
        // The next dialect may know it.
      }
    }
  }
  return undefined;
}

/** Names and values are read from the tokens, so the parser only needs their kind. */
function spelling({ kind, text, key }: Token, index: number, tokens: readonly Token[]): string {
  if (kind === 'string') return "'1'";
  const isPart = keyAt(tokens, index - 1) === '.' || keyAt(tokens, index + 1) === '.';
  if (kind === 'word' ? isPart || !/^[a-z_]\w*$/.test(key) : kind === 'name') return 'x';
  return key === '?' ? '1' : key === '^=' ? '<>' : text;
}

/** Leaves out what says nothing about tables, and what the parser would stumble over. */
function withoutExtras(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const [{ key }, next] = [token, keyAt(tokens, index + 1)];
    const touchesWord = isName(tokens[index - 1]) && tokens[index - 1]?.end === token.start;
    if (key === '(' && next === '+' && keyAt(tokens, index + 2) === ')') index += 2;
    else if (/^(?:sub)?partition$/.test(key) && next === '(') index = closerOf(tokens, index + 1);
    else if (key === 'keep' && next === '(') index = closerOf(tokens, index + 1);
    else if (key.startsWith('@') && next === ':=') index++;
    else if (key === 'returning') break;
    else if (key === 'conflict' && keyAt(tokens, index - 1) === 'on') {
      kept.push(token);
      while (index + 1 < tokens.length && keyAt(tokens, index + 1) !== 'do') index++;
    } else if (key === 'perform') kept.push({ ...token, key: 'select', text: 'select' });
    else if (key === 'delete' && index === 0 && next !== 'from' && !hasOwnFrom(tokens))
      kept.push(token, { ...token, key: 'from', text: 'from' });
    else if (key === '.' && next === '.')
      kept.push(token, { ...token, kind: 'name', key: '', text: '' });
    else if (key === ':' && isName(tokens[index + 1])) continue;
    else if (!/^(?:nologging|siblings)$/.test(key) && !(key.startsWith('@') && touchesWord))
      kept.push(token);
  }
  return kept;
}

function hasOwnFrom(tokens: readonly Token[]): boolean {
  return tokens.find(({ key }) => key === 'from' || key === 'where')?.key === 'from';
}

/** After the first table, a variable may hold a whole clause, or nothing. */
function withoutClauseVariables(tokens: readonly Token[]): readonly Token[] {
  const from = tokens.findIndex(({ key }) => key === 'from');
  return tokens.filter(
    ({ key }, index) =>
      index <= from + 1 ||
      !/^\$\{[^]*\}$/.test(key) ||
      keyAt(tokens, index + 1) === '.' ||
      /^(?:join|from|and|or|where|on|by|in|like|limit|between|[^\w)$]+)$/.test(
        keyAt(tokens, index - 1),
      ),
  );
}

const CHAINING =
  /^(?:and|or|xor|union|except|intersect|minus|is|like|in|between|collate|at|not|[^\w,.()=$@#]+|\[)$/;

/** Each operator of a chain makes the tree deeper, and a parser that has run out of stack stays broken. */
function isTooDeep(tokens: readonly Token[]): boolean {
  const levels = [{ sets: 0, operators: 0 }];
  let equals = 0;
  for (const { key } of tokens) {
    const level = levels.at(-1) ?? { sets: 0, operators: 0 };
    equals = key === '=' ? equals + 1 : /^(?:,|and|or|when)$/.test(key) ? 0 : equals;
    if (key === '(' || key === 'case') levels.push({ sets: 0, operators: 0 });
    else if ((key === ')' || key === 'end') && levels.length > 1) levels.pop();
    else if (/^(?:union|except|intersect|minus)$/.test(key)) level.sets++;
    else if (key === ',' || key === 'when' || key === 'select') level.operators = 0;
    else if (CHAINING.test(key)) level.operators++;
    const chain = levels.reduce((sum, { sets, operators }) => sum + sets + operators, equals);
    if (levels.length > MAX_SQL.depth || chain > MAX_SQL.chain) return true;
  }
  return false;
}

export function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null;
}

export function nodesIn(value: unknown): Node[] {
  return [value].flat().filter(isNode);
}

/** The node at the end of the keys, or an empty one. */
export function at(value: unknown, ...keys: string[]): Node {
  const found = keys.reduce((node, key) => (isNode(node) ? node[key] : undefined), value);
  return isNode(found) ? found : {};
}

/** The parser wraps most nodes in an object whose one key is their kind. */
export function unwrap(value: unknown): [kind: string, node: Node] {
  const [[kind, node] = ['', {}]] = Object.entries(at(value));
  return [kind, at(node)];
}
