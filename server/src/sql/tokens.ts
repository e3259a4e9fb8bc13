// Cuts SQL of any dialect into tokens. Comments are left out, and a variable is part of a word.
import type { Span } from '../text/span';

export interface Token extends Span {
  /** A `break` is `GO`, a lone `/` or a custom delimiter. A `dollar` opens or closes a body. */
  readonly kind: 'word' | 'name' | 'string' | 'number' | 'sign' | 'break' | 'dollar';
  /** Without its quotes. */
  readonly text: string;
  /** A word in lower case, or a sign. Empty for all else, so that nothing quoted passes for a keyword. */
  readonly key: string;
  readonly startsLine: boolean;
  /** Its closing quote is missing. */
  readonly isCut?: boolean;
}

export type Dialect = 'mysql' | 'postgresql' | 'oracle' | 'sqlserver' | '';

const MARKS: readonly (readonly [Dialect, RegExp])[] = [
  ['postgresql', /\bplpgsql\b|\w::\w|\b(?:big)?serial\b|\bowner to\b|^\\\w|\bsearch_path\b/im],
  ['mysql', /`\w+`|\bengine\s*=|^\s*delimiter\s|\bauto_increment\b/im],
  ['sqlserver', /^\s*go\s*$|\[dbo\]|\bset nocount\b|\bdeclare @/im],
  ['oracle', /\bvarchar2\b|\bexecute immediate\b|^\s*\/\s*$|\bnologging\b/im],
];

export function dialectOf(sql: string): Dialect {
  return MARKS.find(([, mark]) => mark.test(sql))?.[0] ?? '';
}

const VARIABLE = String.raw`\$\{(?:[^{}]|\{[^{}]*\})*\}|%%[\w.]+%%`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const WORD = String.raw`(?:@@?|##?|&&?(?=\p{L}))?(?:${LETTER}+|${VARIABLE})(?:${VARIABLE}|[$#]${LETTER}+|(?<=[}%])${LETTER}+)*`;

function patternFor(hasEscapes: boolean): RegExp {
  const parts = [
    // MySQL's dumps keep real statements in comments of the form /*!50003 … */.
    String.raw`(\s+|--.*|/\*!\d*|\*/|/\*[^]*?(?:\*/|$)|#${hasEscapes ? '' : String.raw`(?![\w>-]|#\w)`}.*)`,
    String.raw`(${[
      String.raw`[qQ]'(?:\[[^]*?\]|\{[^]*?\}|\([^]*?\)|![^]*?!)'`,
      String.raw`${hasEscapes ? '[nN]?' : '[eE]'}'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?`,
      `[nNxXbB]?'[^']*(?:''[^']*)*'?`,
    ].join('|')})`,
    String.raw`("[^"]*(?:""[^"]*)*"?|\x60[^\x60]*\x60?|(?<![\w)\]])\[(?![\d'\s])[^\]\n]+\])`,
    String.raw`(\d+(?:\.\d*)?(?:[eE][+-]?\d+)?(?!${LETTER}))`,
    `(${WORD})`,
    String.raw`(\$\w*\$)`,
    String.raw`(<=>|[<>!:^]=|<>|=>|\|\||::|->>?|!?~\*?|[^])`,
  ];
  return new RegExp(parts.join('|'), 'uy');
}

const PATTERNS = [patternFor(false), patternFor(true)] as const;
/** Lines that are meant for the client program. */
const CLIENT_LINE =
  /(?:delimiter[ \t]+(\S+)|(go|\/)(?=[ \t]*(?:\r?\n|$))|(?:prompt|rem)[ \t].*|\\(?!copy\b)[a-z].*)/iy;

export function tokenize(sql: string, dialect = dialectOf(sql)): Token[] {
  const tokens = tokensOf(sql, dialect === 'mysql');
  // Only MySQL lets a backslash keep a quote from ending the string.
  return tokens.at(-1)?.isCut && sql.includes("\\'") ? tokensOf(sql, dialect !== 'mysql') : tokens;
}

function tokensOf(whole: string, hasEscapes: boolean): Token[] {
  const pattern = PATTERNS[hasEscapes ? 1 : 0];
  const tokens: Token[] = [];
  let [position, startsLine, delimiter] = [0, true, ''];
  // Within a body, the text ends where the body does, so that a stray quote spoils no more than that.
  let [sql, bodyTag] = [whole, ''];
  const push = (kind: Token['kind'], length: number, text = '', key = '', isCut = false): void => {
    tokens.push({ kind, text, key, start: position, end: (position += length), startsLine, isCut });
    startsLine = false;
  };
  while (position < whole.length) {
    if (position >= sql.length) {
      push('dollar', bodyTag.length);
      [sql, bodyTag] = [whole, ''];
      continue;
    }
    CLIENT_LINE.lastIndex = pattern.lastIndex = position;
    const line = startsLine && !bodyTag ? CLIENT_LINE.exec(sql) : null;
    const isBetween = /^(?:;|)$/.test(tokens.at(-1)?.text ?? '');
    if (line && (isBetween || line[0].startsWith('\\') || line[2] === 'go' || line[2] === 'GO')) {
      if (line[1]) delimiter = line[1] === ';' ? '' : line[1];
      push('break', line[0].length);
      continue;
    }
    if (delimiter && sql.startsWith(delimiter, position)) {
      push('break', delimiter.length);
      continue;
    }
    const [text, blank, string, name, number, word, dollar] = pattern.exec(sql) as RegExpExecArray;
    if (blank) {
      startsLine ||= blank.includes('\n');
      position += blank.length;
    } else if (string) {
      const isCut = !/^\w?'[^]*'$/.test(string);
      push('string', text.length, string.replace(/^\w?'|'$/g, '').replaceAll("''", "'"), '', isCut);
    } else if (name) push('name', text.length, name.slice(1, -1), '', !/^.[^]*["`\]]$/.test(name));
    else if (number) push('number', text.length, text);
    else if (word) push('word', text.length, text, text.toLowerCase());
    else if (dollar && !bodyTag && whole.includes(dollar, position + text.length)) {
      push('dollar', text.length);
      [sql, bodyTag] = [whole.slice(0, whole.indexOf(dollar, position)), dollar];
    } else {
      const hasData = text === ';' && tokens.at(-1)?.key === 'stdin';
      // Oracle takes the wide commas and brackets of East Asian keyboards.
      const sign = text.normalize('NFKC');
      push('sign', text.length, sign, sign);
      // In a dump of PostgreSQL, the rows follow.
      if (hasData) position = Math.max(position, sql.indexOf('\n\\.', position - 1) + 3);
    }
  }
  return tokens;
}

export function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'name';
}

export function keyAt(tokens: readonly Token[], index: number): string {
  return tokens[index]?.key ?? '';
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The index of the first token from `start` on that is none of the words. */
export function skipping(
  tokens: readonly Token[],
  start: number,
  words: ReadonlySet<string>,
): number {
  let index = start;
  while (words.has(keyAt(tokens, index))) index++;
  return index;
}

/** The index of the bracket that closes the one at `open`. */
export function closerOf(tokens: readonly Token[], open: number): number {
  let [index, depth] = [open, 0];
  for (; index < tokens.length; index++) {
    const key = keyAt(tokens, index);
    if ((depth += key === '(' ? 1 : key === ')' ? -1 : 0) === 0) break;
  }
  return index;
}

/** The items of a list from `start` on. It ends at a closing bracket, or at one of the words. */
export function itemsFrom(
  tokens: readonly Token[],
  start: number,
  ends?: ReadonlySet<string>,
): Token[][] {
  const items: Token[][] = [[]];
  for (let [index, depth] = [start, 0]; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    depth += /^[([]$/.test(token.key) ? 1 : /^[)\]]$/.test(token.key) ? -1 : 0;
    const isEnd = ends?.has(token.key) && !/^(?:\.|distinct)$/.test(keyAt(tokens, index - 1));
    if (depth < 0 || (depth === 0 && isEnd)) break;
    if (depth === 0 && token.key === ',') items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter(({ length }) => length > 0);
}
