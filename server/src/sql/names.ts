// The names that a query gives its columns, where it writes them out plainly. A check needs no
// more, and so it seldom has to parse.
import { MAX_SQL } from '../text/limits';
import type { Span } from '../text/span';

export interface Heading {
  readonly names: readonly string[];
  /** It also selects all columns of a table. */
  readonly hasStar: boolean;
}

/** Strings, quoted names and comments, in which nothing else counts. */
const OPAQUE = String.raw`'(?:[^']|'')*'|"[^"]*"|\$\$[^]*?\$\$|--.*|/\*[^]*?\*/`;
/** In the outline of a query, `~` stands for a bracket with all in it, and `?` for a string. */
const SELECT = /^(with\s[^;]*?~\s*)?select\s+(?:distinct\s+)?([^;]*?)\sfrom\s([^;]*);?$/i;
const NAME = String.raw`(?:[a-z_]\w*|"\w[\w ]*"|\x60\w[\w ]*\x60)`;
const PATH = String.raw`(?:${NAME}\.)*`;
const COLUMN = new RegExp(
  String.raw`(?:^${PATH}|\sas\s+|^(?!(?:not|all|top|distinct\w*|unique|binary|prior|interval|sql_\w+|straight_join|high_priority)\b)(?:${PATH}${NAME}(?:\s+~)?|case\s[^]*\send)\s+)(${NAME})$`,
  'i',
);
const STAR = new RegExp(String.raw`^${PATH}\*$`, 'i');
const KEYWORD =
  /^(?:null|isnull|notnull|true|false|end|current_\w+|local\w*time\w*|(?:session_|system_)?user)$/i;
/** Each can change what the text or its result means. */
const DOUBTFUL = /[\\#~]|\b(?:into|for\s+(?:xml|json))\b/i;
const MAX_DEPTH = 20;

/** Nothing if there is any doubt. */
export function plainHeadingOf(sql: string): Heading | undefined {
  if (sql.length > MAX_SQL.characters || DOUBTFUL.test(sql)) return undefined;
  let outline = sql.replace(new RegExp(OPAQUE, 'g'), (token) =>
    /^[-/]/.test(token) ? ' ' : /^"[\w ]*"$/.test(token) ? token : '?',
  );
  for (let depth = 0; depth < MAX_DEPTH && outline.includes('('); depth++)
    outline = outline.replace(/\([^()]*\)/g, ' ~ ');
  const [, prelude, list, tables = ''] = SELECT.exec(outline.replace(/\s+/g, ' ').trim()) ?? [];
  if (!list || /[()[{%']/.test(list)) return undefined;

  const items = list.split(',').map((item) => item.trim());
  const names = items
    .filter((item) => !STAR.test(item))
    .map((item) => COLUMN.exec(item)?.[1]?.replace(/["`]/g, '') ?? '');
  const hasStar = names.length < items.length;
  // The columns of a subquery can be known, which takes the parser.
  if (hasStar && (prelude || /~|\bdual\b/i.test(tables.replace(/\swhere\s.*/i, ''))))
    return undefined;
  return names.every((name) => name && !KEYWORD.test(name)) ? { names, hasStar } : undefined;
}

const END_OF_COLUMN = /["'`\]]?\s*(?:,|from\b|--|\/\*|$)/iy;

/** Finds where the query names each of its columns, which must be asked for in their order. */
export function columnFinder(sql: string): (name: string) => Span | undefined {
  let position = 0;
  return (name) => {
    for (
      let start = sql.indexOf(name, position);
      start >= 0;
      start = sql.indexOf(name, start + 1)
    ) {
      const end = (END_OF_COLUMN.lastIndex = start + name.length);
      if (!/[\w$]/.test(sql.charAt(start - 1)) && END_OF_COLUMN.test(sql))
        return { start: (position = start), end };
    }
    return undefined;
  };
}
