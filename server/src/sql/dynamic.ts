// SQL that a procedure puts together from strings, and then executes.
import type { Gap } from '../model/sql';
import { perObject } from '../text/collections';
import { gapIn } from './references';
import type { Piece } from './split';
import { keyAt, type Token } from './tokens';

const STATEMENT =
  /^\s*(?:insert\s+into|delete\s|update\s+\S+.*\sset|truncate\s|merge\s+into|select\s|with\s|call\s|load\s+data|(?:create|drop|alter|rename)\s)/is;
/** They only look after tables, whose rows stay as they are. */
const UPKEEP =
  /^\s*(?:analy[sz]e|vacuum|grant|revoke|set|comment|(?:create|drop|alter)\s+(?:\w+\s+)?(?:index|sequence|session))\b/i;
const REASON = 'runs SQL that is put together at run time';

/** Nothing unless the piece executes a text. `neighbours` are all pieces of its procedure. */
export function builtStatementsIn(
  { verb, tokens }: Piece,
  neighbours: readonly Piece[],
): { texts: string[]; gaps: Gap[] } | undefined {
  if (!/^(?:exec|execute|prepare)$/.test(verb)) return undefined;
  const argument = tokens.slice(
    verb === 'prepare' ? 3 : /^(?:immediate|sp_executesql)$/.test(keyAt(tokens, 1)) ? 2 : 1,
  );
  const [first] = argument;
  if (
    first?.kind === 'string' ||
    (argument[1]?.kind === 'string' && keyAt(argument, 0) === '(') ||
    (keyAt(argument, 0) === 'format' && argument[2]?.kind === 'string')
  ) {
    const text = concatenated(argument, neighbours);
    return STATEMENT.test(text) || UPKEEP.test(text)
      ? { texts: [text], gaps: [] }
      : { texts: [], gaps: [{ reason: REASON }] };
  }
  const name = keyAt(argument, Number(first?.key === '('));
  const assigned = assignmentsIn(neighbours).filter((each) => each.name === name);
  const isPrepared = neighbours.some(
    (other) => other.verb === 'prepare' && keyAt(other.tokens, 1) === name,
  );
  if (isPrepared && verb !== 'prepare') return { texts: [], gaps: [] };
  const isText =
    assigned.length > 0 ||
    argument.length < tokens.length - 1 ||
    (/^[(@]/.test(first?.key ?? '') && keyAt(argument, 1) !== '=') ||
    isDeclared(name, neighbours);
  if (!isText) return undefined;
  const texts = assigned.map(({ value }) => concatenated(value, neighbours));
  const whole = texts.filter((text) => STATEMENT.test(text) || UPKEEP.test(text));
  // Parts that are added later can name further tables.
  const gaps =
    whole.length === 0
      ? [{ reason: REASON }]
      : whole.length < texts.length
        ? [
            gapIn(
              REASON,
              assigned.flatMap(({ value }) => value),
            ),
          ]
        : [];
  return { texts: whole, gaps };
}

function isDeclared(name: string, pieces: readonly Piece[]): boolean {
  return pieces.some(
    ({ verb, tokens }) =>
      !verb &&
      tokens.some(
        ({ key }, index) =>
          key === name && /^(?:text|varchar|character)$/.test(keyAt(tokens, index + 1)),
      ),
  );
}

const assignmentsIn = perObject((pieces: readonly Piece[]) =>
  pieces.flatMap(({ verb, tokens }) => {
    const index =
      verb && verb !== 'select'
        ? -1
        : tokens.findLastIndex(
            ({ key }, at) =>
              key === ':=' ||
              (key === '=' &&
                (tokens[at - 1]?.startsLine || /^(?:set|select)$/.test(keyAt(tokens, at - 2)))),
          );
    return index > 0 ? { name: keyAt(tokens, index - 1), value: tokens.slice(index + 1) } : [];
  }),
);

/** With `${…}` for what is computed. A variable that the procedure sets just once is put in. */
function concatenated(tokens: readonly Token[], neighbours: readonly Piece[] = []): string {
  const isFormat = keyAt(tokens, 0) === 'format';
  const wrapper = /^(?:concat|format)$/.test(keyAt(tokens, 0))
    ? 2
    : Number(keyAt(tokens, 0) === '(');
  let [text, depth] = ['', 0];
  for (const { kind, key, text: own } of tokens.slice(wrapper)) {
    depth += key === '(' ? 1 : key === ')' ? -1 : 0;
    if (depth === 0 && (/^(?:using|into|;)$/.test(key) || (key === ',' && (isFormat || !wrapper))))
      break;
    const [only, second] =
      kind === 'word' ? assignmentsIn(neighbours).filter(({ name }) => name === key) : [];
    if (depth === 0 && kind === 'string') text += own;
    else if (depth === 0 && only && !second) text += concatenated(only.value);
    else if (depth === 0 && !/^(?:\|\||[+,])$/.test(key) && !text.endsWith('${…}')) text += '${…}';
  }
  return isFormat ? text.replace(/%(?:\d\$)?[sIL]/g, '${…}') : text;
}
