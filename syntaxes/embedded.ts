// The editor's own grammars cannot colour this code: they do not know that &apos; is a quote, and
// an open string or comment of theirs would run on past the end tag.
import { include, type Pattern, spelled } from './pattern';

export type Language = 'sql' | 'js' | 'java';

const KEYWORDS: Readonly<Record<Language, string>> = {
  sql: `add all alter and any as asc begin between by call cascade case cast column commit constraint create
    cross declare default delete desc distinct drop else end except exec execute exists fetch foreign from
    full function grant group having if ilike in index inner insert intersect into is join key left like limit
    materialized merge minus not offset on or order outer over partition primary procedure references refresh
    returning right rollback schema select sequence set table then top truncate union unique update using
    values view when where with`,
  js: `break case catch const continue default delete do else finally for function if in instanceof let new
    return switch this throw try typeof var void while`,
  java: `abstract boolean break byte case catch char class continue default do double else extends final finally
    float for if implements import instanceof int interface long new package private protected public return
    short static super switch synchronized this throw throws try void while`,
};

const SLASH = spelled('/');
const STAR = spelled('*');
const LINE_END = String.raw`$|&#(?:0*1[03]|x0*[aAdD]);`;

/** `stop` matches where the code ends. Every string and comment ends there at the latest. */
export function embeddedPatterns(language: Language, stop: string): Pattern[] {
  const isSql = language === 'sql';
  const keywords = KEYWORDS[language].split(/\s+/).join('|');
  const caseMode = isSql ? '(?i)' : '';
  const region = (scope: string, begin: string, end: string, ...inner: Pattern[]): Pattern => ({
    name: `${scope}.${language}`,
    begin,
    end: `(?=${stop})|${end}`,
    patterns: [include('variable'), ...inner],
  });
  const string = (kind: string, quote: string): Pattern =>
    isSql
      ? region(`string.quoted.${kind}`, quote, quote)
      : region(`string.quoted.${kind}`, quote, `${quote}|(?=${LINE_END})`, {
          name: `constant.character.escape.${language}`,
          match: String.raw`${spelled('\\')}(?!${stop})(?:&#?\w+;|.)`,
        });
  return [
    include('variable'),
    region('comment.line', isSql ? spelled('-').repeat(2) : SLASH + SLASH, `(?=${LINE_END})`),
    region('comment.block', SLASH + STAR, STAR + SLASH),
    string('single', spelled("'", 'apos')),
    string('double', spelled('"', 'quot')),
    include('entity'),
    { name: `keyword.other.${language}`, match: String.raw`${caseMode}(?<!\.)\b(?:${keywords})\b` },
    {
      name: `constant.language.${language}`,
      match: String.raw`${caseMode}\b(?:null|true|false)\b`,
    },
    { name: `constant.numeric.${language}`, match: String.raw`\b\d+(?:\.\d+)?\b` },
    { name: `support.function.${language}`, match: String.raw`\b[A-Za-z_]\w*+(?=${spelled('(')})` },
  ];
}
