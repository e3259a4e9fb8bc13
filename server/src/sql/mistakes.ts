// Mistakes that no dialect allows, and that can be named. What the parser cannot read is not among them.
import { perText } from '../text/collections';
import type { SyntaxFault } from '../text/span';
import { isName, keyAt, type Token, tokenize } from './tokens';

export const tokensOf = perText((sql) => tokenize(sql), 100_000);

/** A variable, or a piece of Java that Talend joins to the text. */
const COMPUTED = /\$\{(?:[^{}]|\{[^{}]*\})*\}/g;

const AFTER_LIST = /^(?:from|and|or|where|having|union|\)|,)$/;
const BEFORE_NAME =
  /^(?:[.,(=]|from|join|into|update|table|as|by|within|select|with|and|or|on|where|create|alter|drop|to|add|set|log)$/;

/** Comments and quotes that only some databases have, and behind which the tokens may be wrong. */
const FOREIGN =
  /\\"|"""|\bnq'|--\d|(?:^|\s)\/\/|\/\*(?:(?!\*\/)[^])*\/\*|(?<![$'"])\{[^{}]*'|\bmatch_recognize\b/i;

export function hasForeignSyntax(sql: string): boolean {
  // Within a plain string they mean nothing, unless they shift its ends.
  return FOREIGN.test(sql.replace(/(?<![\w"])'[^'\n]*'(?!\w)/g, "''"));
}

export interface SqlFault extends SyntaxFault {
  /** A computed part could mend it. */
  readonly isDoubtful?: boolean;
}

/** These let a list end in a comma. */
const LENIENT_DATABASE = /bigquery|snowflake|duckdb|clickhouse/i;

/** `database` gives any text that names the database for which the SQL is meant. */
export function faultInSql(written: string, database: () => string): SqlFault | undefined {
  const sql = written.replace(COMPUTED, ({ length }) => `\${${'x'.repeat(length - 3)}}`);
  // MDX goes by the same tag.
  if (/\bon\s+(?:columns|rows)\b/i.test(sql) || hasForeignSyntax(sql)) return undefined;
  const tokens = withoutDollarStrings(tokensOf(sql));
  const at = ({ start, end }: Token, text: string): SyntaxFault => ({ start, end, text });
  const last = tokens.at(-1);
  // A variable can hold any piece of a statement.
  const isWhole = !tokens.some(({ key }) => /^(?:\$\{[^]*\}|%%.*%%)$/.test(key));
  if (last?.isCut) return openQuote(last, written);

  const open: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    const [before, { key }, next] = [keyAt(tokens, index - 1), token, keyAt(tokens, index + 1)];
    if (
      key === ',' &&
      AFTER_LIST.test(next) &&
      (next === ',' || !LENIENT_DATABASE.test(database())) &&
      !(next === ')' && isInTableDefinition(tokens, index))
    )
      return at(
        token,
        next === ','
          ? 'has two commas in a row'
          : `has a comma before ${next === ')' ? 'a closing bracket' : next.toUpperCase()}`,
      );
    if (
      /^(?:order|group)$/.test(key) &&
      !BEFORE_NAME.test(before) &&
      isName(tokens[index + 1]) &&
      !/^(?:by|siblings|all|from|\$\{.*)$/.test(next) &&
      tokens.slice(0, index).some((each) => each.key === 'select')
    )
      return at(token, `has ${key.toUpperCase()} without BY`);
    if (!isWhole || before === '.') continue;
    const inner = open.at(-1);
    if (
      key === '(' ||
      (key === 'case' &&
        !/^(?:end|from|join|as|:|into|update|table)$/.test(before) &&
        sql[token.end] !== '#')
    )
      open.push(token);
    else if (key === 'end' && inner?.key === 'case') open.pop();
    else if (key === ')' && inner?.key !== '(')
      return inner
        ? at(inner, 'has a CASE without END')
        : at(token, 'has a closing bracket too many');
    else if (key === ')') open.pop();
  }
  const unclosed = open.at(-1);
  return (
    unclosed &&
    at(
      unclosed,
      unclosed.key === '(' ? 'has a bracket that is never closed' : 'has a CASE without END',
    )
  );
}

function openQuote({ start }: Token, sql: string): SqlFault | undefined {
  const computed = sql.match(COMPUTED) ?? [];
  // Code that escapes quotes adds them in pairs. Any other may well add the one that is missing.
  const addsQuote = (part: string): boolean =>
    /'|\\"/.test(part.replace(/\.replace(?:All)?\([^()]*\)/g, ''));
  if (computed.some(addsQuote)) return undefined;
  const text = 'has a quote that is never closed';
  return computed.length > 0
    ? { start, end: start + 1, text: `${text}, unless a variable holds one`, isDoubtful: true }
    : { start, end: start + 1, text };
}

/** SQL Server lets the columns of a new table end in a comma. */
function isInTableDefinition(tokens: readonly Token[], index: number): boolean {
  const before = tokens.slice(0, index).map(({ key }) => key);
  return (
    before.lastIndexOf('table') >
    Math.max(before.lastIndexOf(';'), before.lastIndexOf('select'), before.lastIndexOf('values'))
  );
}

/** A variable that is begun and not ended reaches the database as it is written. */
export function unclosedVariableIn(sql: string): SqlFault | undefined {
  const withoutComments = sql.replace(/'[^'\n]*'|--.*|\/\*[^]*?\*\//g, (found) =>
    found.startsWith("'") ? found : ' '.repeat(found.length),
  );
  const start = withoutComments
    .replace(COMPUTED, ({ length }) => ' '.repeat(length))
    .search(/(?<!\$)\$\{[a-z_(]/i);
  const text = 'has a "${" that is never closed, so the database gets it as text';
  return start < 0 ? undefined : { start, end: start + 2, text, isDoubtful: true };
}

/** Only after AS or DO is the text between two dollar quotes code. */
function withoutDollarStrings(tokens: readonly Token[]): Token[] {
  let within: 'code' | 'text' | undefined;
  return tokens.filter(({ kind }, index) => {
    if (kind !== 'dollar') return within !== 'text';
    within = within ? undefined : /^(?:as|do)$/.test(keyAt(tokens, index - 1)) ? 'code' : 'text';
    return true;
  });
}
