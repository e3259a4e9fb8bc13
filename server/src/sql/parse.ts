// The only importer of node-sql-parser. A job does not say which dialect it speaks, so several are tried.
import type { Parser } from 'node-sql-parser';
import { lazy } from '../text/collections';
import { MAX_SQL_LENGTH } from '../text/limits';

export type Node = { readonly [key: string]: unknown };

export interface Parsed {
  /** One for each statement that could be read. */
  readonly statements: readonly Node[];
  readonly isWhole: boolean;
  readonly print: (expression: Node) => string;
  /** Puts the variables back into a name or a printed expression. */
  readonly restore: (text: string) => string;
}

/* eslint-disable @typescript-eslint/no-require-imports -- Each grammar is large, and loads when first needed. */
const DIALECTS = [
  dialectOf('postgresql', /::|"/, () => require('node-sql-parser/build/postgresql') as unknown),
  dialectOf('mysql', /`/, () => require('node-sql-parser/build/mysql') as unknown),
  dialectOf(
    'transactsql',
    /(?<![\w)\]])\[\w|\btop\s+\d/i,
    () => require('node-sql-parser/build/transactsql') as unknown,
  ),
];
/* eslint-enable */

function dialectOf(
  database: string,
  mark: RegExp,
  load: () => unknown,
): { database: string; mark: RegExp; parser: () => Parser } {
  return { database, mark, parser: lazy(() => new (load() as { Parser: typeof Parser }).Parser()) };
}

/** Strings, quoted names and comments, in which nothing else counts. */
export const OPAQUE = String.raw`'(?:[^']|'')*'|"[^"]*"|\$\$[^]*?\$\$|--.*|/\*[^]*?\*/`;
const VARIABLE = /\$\{(?:[^{}]|\{[^{}]*\})*\}|%%[\w.]+%%/g;
const PLACEHOLDER = /zzv(\d+)z/gi;
/** The parser backtracks, and on some nesting would take minutes. A count, unlike a clock, gives the same result under any load. */
const MAX_READS = 20_000_000;
const RISKY_DEPTH = 4;
const RISKY_LENGTH = 10_000;

export function parseSql(sql: string): Parsed {
  if (sql.length > MAX_SQL_LENGTH)
    return { statements: [], isWhole: false, print: () => '', restore: (text) => text };
  const variables: string[] = [];
  const text = sql
    .replace(
      VARIABLE,
      (variable) =>
        `zzv${variables.includes(variable) ? variables.indexOf(variable) : variables.push(variable) - 1}z`,
    )
    // JDBC's parameters, and Oracle's mark for an outer join.
    .replace(new RegExp(String.raw`${OPAQUE}|\?|\(\+\)`, 'g'), (token) =>
      token === '?' ? 'NULL' : token === '(+)' || /^(?:--|\/\*)/.test(token) ? ' ' : token,
    );
  const dialects = DIALECTS.toSorted(
    (a, b) => Number(b.mark.test(text)) - Number(a.mark.test(text)),
  );
  const parts = (text.match(new RegExp(`(?:${OPAQUE}|[^;])+`, 'g')) ?? []).filter((part) =>
    part.trim(),
  );
  let printer = dialects[0];
  let mayLackTables = false;
  const budget = { reads: MAX_READS };
  const statements = parts.flatMap((part): Node[] => {
    for (const variant of new Set(budget.reads < 0 ? [] : variantsOf(part))) {
      for (const dialect of dialects) {
        const isRisky = variant.length > RISKY_LENGTH || depthOf(variant) > RISKY_DEPTH;
        try {
          const tree: unknown = dialect
            .parser()
            .astify(isRisky ? metered(variant.trim(), budget) : variant, {
              database: dialect.database,
              trimQuery: !isRisky,
            });
          printer = dialect;
          mayLackTables ||= variant !== part && /(?:\bselect|\bdistinct|,)\s*\*/i.test(part);
          return nodesIn(tree);
        } catch {
          if (budget.reads < 0) return [];
        }
      }
    }
    return [];
  });
  const restore = (name: string): string =>
    name.replace(PLACEHOLDER, (found, index: string) => variables[Number(index)] ?? found);
  return {
    statements,
    isWhole: statements.length === parts.length && !mayLackTables,
    restore,
    print(expression) {
      try {
        return restore(
          printer?.parser().exprToSQL(expression, { database: printer.database }) ?? '',
        );
      } catch {
        return '';
      }
    },
  };
}

/** Stands in for the text, and throws once the parser has looked at it too often. */
function metered(text: string, budget: { reads: number }): string {
  const spend = (): string => {
    if (--budget.reads < 0) throw new RangeError('The query takes too much work.');
    return text;
  };
  return {
    length: text.length,
    charAt: (index: number) => spend().charAt(index),
    charCodeAt: (index: number) => spend().charCodeAt(index),
    substr: (start: number, length: number) => spend().slice(start, start + length),
    substring: (start: number, end: number) => text.substring(start, end),
  } as unknown as string;
}

/** After the tables, a variable may hold a whole clause, or nothing. */
function variantsOf(statement: string): string[] {
  const from = statement.search(/\bfrom\s+\S+/i);
  const end =
    from < 0 ? statement.length : from + (/\bfrom\s+\S+/i.exec(statement)?.[0].length ?? 0);
  return [
    statement,
    statement.slice(0, end) +
      statement
        .slice(end)
        .replace(
          /(?<=[\w')]\s+)(?<!\b(?:join|and|or|where|on|by|in|like|limit)\s+)zzv\d+z(?![\w.])/gi,
          '',
        ),
  ];
}

function depthOf(statement: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of statement.matchAll(/[()]|\bcase\b|\bend\b/gi))
    deepest = Math.max(deepest, (depth += /\(|case/i.test(bracket) ? 1 : -1));
  return deepest;
}

export function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null;
}

export function nodesIn(value: unknown): Node[] {
  return [value].flat().filter(isNode);
}
