// The literals in code that may be secrets. Shapes alone never cover every way to write one.
import type { Span } from '../text/span';
import { isDoubtfulValue } from './names';
import { hasSecretWord } from './shapes';
import { isHarmless, looksRandom } from './values';

/** An apostrophe inside a word opens nothing. */
export const LITERAL = String.raw`(?<!\\)"(?:[^"\\]|\\[^])*"|(?<![\p{L}\d](?<!\b[NE]))(?:'[^']*')+`;

const LITERALS = new RegExp(LITERAL, 'gu');
const PIECES = new RegExp(
  String.raw`(${LITERAL})|(?<!:)//.*|-- .*|/\*[^]*?(?:\*/|$)|[;\n()]`,
  'gu',
);
const SQL = /\b(?:select|insert|update|merge|create|alter|grant|call|exec|values|where)\b/i;
/** Prose has those words too, but not in these forms. */
const SQL_STATEMENT =
  /\bselect\b[^]*\bfrom\b|\b(?:insert|merge)\s+into\b|\b(?:create|alter)\s+(?:user|role|login)\b|\bvalues\s*\(|\bexec\s/i;
/** What a literal is given to, or compared with. */
const SUBJECT = /([\p{L}\d_]+)(?:\s*[=(]+|["']\s*[:,])\s*N?$/u;
/** In a longer list, a word such as "PW" is just another item. */
const MAX_LITERALS_BESIDE_A_NAME = 12;
/** Too plain to be a secret that nothing points at: a code, a separator, a date's pattern. */
const PLAIN = /^(?:.{0,2}|\W*|\d{0,3}|utf-?8|(?:[dmyhs]{2,4}\d{0,2}\W?){2,})$/i;

interface Literal extends Span {
  readonly text: string;
  readonly before: string;
}

interface Statement {
  code: string;
  readonly literals: Literal[];
}

/** The contents of all literals that hold more than a variable. */
export function literalsIn(code: string): Span[] {
  return [...code.matchAll(LITERALS)].flatMap(({ 0: literal, index }) =>
    isHarmless(literal.slice(1, -1)) ? [] : { start: index + 1, end: index + literal.length - 1 },
  );
}

/** What a literal stands for, less its quotes and their escapes. */
export function contentOf(literal: string): string {
  return literal.slice(1, -1).replace(literal.startsWith('"') ? /\\(["\\])/g : /'(')/g, '$1');
}

/** Those in one statement with a password word, or given to a variable that holds a secret. */
export function suspectLiteralsIn(text: string, isSecret: (variable: string) => boolean): Span[] {
  if (!/["']/.test(text)) return [];
  return statementsIn(text).flatMap(({ code, literals }) => {
    const isSql = SQL.test(code);
    const isCode = SQL_STATEMENT.test(code) || /\w\(|=/.test(code);
    const named =
      hasSecretWord(code) || literals.length > MAX_LITERALS_BESIDE_A_NAME
        ? undefined
        : literals.find(namesSecret);
    const target = /\bcontext\.(\w+)\s*=[^=]/.exec(code)?.[1];
    const isGiven = ({ before }: Literal): boolean =>
      isSecret(target ?? /\(\s*["']([^"']+)["']\s*,\s*$/.exec(before)?.[1] ?? '');
    const isAboutSecret = isCode && (!!named || hasSecretWord(code));

    return literals.flatMap((literal): Span[] => {
      const { start, end, text: content, before } = literal;
      if (isHarmless(content) || !isValue(literal, text, isSql)) return [];
      if (isGiven(literal)) return [{ start, end }];
      // A query or a sentence that mentions a password is no password, but may hold one.
      if (/\s/.test(content) && hasSecretWord(content))
        return suspectLiteralsIn(content, isSecret).map((inner) => ({
          start: start + inner.start,
          end: start + inner.end,
        }));
      const isSuspect = isAboutSecret
        ? literal !== named && !PLAIN.test(content)
        : isDoubtfulValue(SUBJECT.exec(before)?.[1] ?? '', content);
      return isSuspect ? [{ start, end }] : [];
    });
  });
}

/** Whole values and literals with any sign in them, and runs of letters and digits anywhere. */
export function randomTokensIn(text: string): Span[] {
  if (text.length < 12 || !/\d/.test(text)) return [];
  return [/(?<=^|["'])[^\s"']{12,}(?=["']|$)/g, /[\w+/-]{16,}={0,2}/g].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 0: token, index: start }): Span[] => {
      // Of a path, only the random parts.
      const isPath = /(?:^|\/)[a-z_-]{3,}\/|^\//.test(token);
      const parts = isPath ? [...token.matchAll(/[^/]+/g)] : [{ 0: token, index: 0 }];
      return parts.flatMap(({ 0: part, index }) =>
        looksRandom(part) ? { start: start + index, end: start + index + part.length } : [],
      );
    }),
  );
}

/** A line ends a statement too, unless that is SQL or plainly goes on. */
function statementsIn(text: string): Statement[] {
  let current: Statement = { code: '', literals: [] };
  const statements = [current];
  let [copiedUpTo, depth, isSql] = [0, 0, false];
  for (const { 0: piece, 1: literal, index } of text.matchAll(PIECES)) {
    const between = text.slice(copiedUpTo, index);
    isSql ||= SQL.test(between);
    current.code += between;
    copiedUpTo = index + piece.length;
    if (literal) {
      const span = { start: index + 1, end: copiedUpTo - 1 };
      const before = text.slice(Math.max(0, index - 60), index);
      current.literals.push({ ...span, text: literal.slice(1, -1), before });
    }
    depth += piece === '(' ? 1 : piece === ')' ? -1 : 0;
    const around = text.slice(Math.max(0, index - 2), index + 40);
    const goesOn = isSql || depth > 0 || /[=+,&|?:\\] ?\n|\n\s*[+.,?:]/.test(around);
    if (piece === ';' || (piece === '\n' && !goesOn)) {
      statements.push((current = { code: '', literals: [] }));
      [depth, isSql] = [0, false];
    } else current.code += piece === '(' ? piece : ' ';
  }
  current.code += text.slice(copiedUpTo);
  return statements;
}

function namesSecret({ text, before }: Literal): boolean {
  const isGrade = /^pass$/i.test(text) && /(?:=|\bthen|\belse)\s*$/i.test(before);
  return !isGrade && hasSecretWord(text);
}

/** As in `getVariable("NAME", …)`, `put("name", …)` and `{"name": …}`. */
function isKey({ before, end }: Literal, text: string): boolean {
  const [, verb, rest = ''] = /\b(get|set|put|add)(\w*)\(\s*$/.exec(before) ?? [];
  const after = text.slice(end + 1, end + 10);
  if (verb) return !hasSecretWord(rest) && (verb === 'get' || /^\s*,/.test(after));
  return /^\s*:/.test(after) && /[{,]\s*$/.test(before);
}

/** Double quotes also stand around names: in SQL, and in the product's own sentences. */
function isValue(literal: Literal, text: string, isSql: boolean): boolean {
  const { start, end, before } = literal;
  if (isKey(literal, text)) return false;
  if (text[start - 1] === "'") return true;
  if (!isSql) return /(?:[(,=+[:?]|\breturn)\s*$/.test(before);
  const isInValues = /\bvalues\b[^;]*$/i.test(text.slice(Math.max(0, start - 2000), start));
  return text[end + 1] !== '.' && (isInValues || /=\s*$/.test(before));
}
