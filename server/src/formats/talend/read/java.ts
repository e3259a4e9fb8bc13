// Just enough Java to find names and string literals. Studio lets a literal hold raw line breaks.
import type { Span } from '../../../text/span';

export interface Token extends Span {
  readonly kind: 'word' | 'string' | 'other';
  readonly text: string;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|("[^"\\]*(?:\\[^][^"\\]*)*")|'(?:[^'\\]|\\[^']{0,5}'?)'|([\p{L}\p{N}_$]+)|\S/gu;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** Leaves out comments and blanks. */
export function tokenize(code: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, 1: string, 2: word, index: start } of code.matchAll(TOKEN)) {
    if (text.length > 1 && text.startsWith('/')) continue;
    const kind = word ? 'word' : string ? 'string' : 'other';
    tokens.push({ kind, text, start, end: start + text.length });
  }
  return tokens;
}

export const STRING_ESCAPE = /\\(?:u+[\da-fA-F]{4}|[0-3][0-7]{2}|[0-7]{1,2}|[^])/g;

export function unescaped(escape: string): string {
  if (/^\\[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape.slice(1), 8));
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(-4), 16));
  return ESCAPES[escape.charAt(1)] ?? escape.charAt(1);
}

export function contentOf({ text }: Token): string {
  return text.slice(1, -1).replace(STRING_ESCAPE, unescaped);
}

export function isLiteral(term: readonly Token[]): boolean {
  return term.length === 1 && term[0]?.kind === 'string';
}

/** The value of an expression that is only string literals. */
export function constantOf(expression: string): string | undefined {
  const terms = termsOf(expression);
  const isConstant = terms?.length && terms.every(isLiteral);
  return isConstant ? terms.flat().map(contentOf).join('') : undefined;
}

/** A concatenation as the text that it makes, with `${…}` for what is computed. Other code stays. */
export function readable(expression: string): string {
  const terms = expression.includes('"') ? termsOf(expression) : undefined;
  if (!terms?.some(isLiteral)) {
    const code = withoutSemicolon(expression).trim();
    return /^context\.\w+$/.test(code) || withoutCast(code) !== code
      ? `\${${withoutCast(code)}}`
      : code;
  }
  return terms
    .map((term) =>
      isLiteral(term)
        ? term.map(contentOf).join('')
        : `\${${withoutCast(expression.slice(term[0]?.start, term.at(-1)?.end))}}`,
    )
    .join('');
}

/** Studio writes its own after the value, so one more does no harm. */
export function withoutSemicolon(expression: string): string {
  return expression.trimEnd().endsWith(';')
    ? expression.replace(/(?<![\s;])[\s;]+$/, '')
    : expression;
}

/** From the first token on, so that Studio's sample comments do not fill a caption. */
export function withoutLeadingComments(code: string): string {
  const [first] = tokenize(code);
  return first ? code.slice(first.start) : '';
}

/** The operands of the outermost `+`. Nothing if a conditional makes it more than a concatenation. */
export function termsOf(expression: string): Token[][] | undefined {
  const terms: Token[][] = [[]];
  let depth = 0;
  for (const token of tokenize(expression)) {
    if (depth === 0 && token.text === '?') return undefined;
    if (depth === 0 && token.text === ';') break;
    depth += '(['.includes(token.text) ? 1 : ')]'.includes(token.text) ? -1 : 0;
    if (depth === 0 && token.text === '+') terms.push([]);
    else terms.at(-1)?.push(token);
  }
  return terms.filter((term) => term.length > 0);
}

/** Studio writes `((String)globalMap.get("key"))`, in which only the key matters. */
function withoutCast(code: string): string {
  return /^\(?(?:\([\w.]+\)\s*)?globalMap\.get\("([^"]*)"\)\)?$/.exec(code)?.[1] ?? code;
}
