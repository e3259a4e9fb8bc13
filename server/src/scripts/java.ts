// Whether a piece of Java can be parsed.
import type * as Lezer from '@lezer/java';
import type { CodeForm } from '../model/job';
import { lazy, perText } from '../text/collections';
import type { SyntaxFault } from '../text/span';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Most Kettle files have no Java.
const parser = lazy(() => (require('@lezer/java') as typeof Lezer).parser);

const FRAMES = {
  expression: ['class C { Object o = (', '\n); }'],
  assigned: ['class C { void m() { o = ', '\n; } }'],
  // More of the generated code follows, so a last `if (…)` has its statement.
  statements: ['class C { void m() { ', '\nm(); } }'],
  members: ['class C { ', '\n}'],
} as const;

const PLAIN = /^\s*(?:[\w$.]*|"[^"\\]*")\s*$/;
const MAX_LENGTH = 200_000;

export function faultInJava(code: string, form: CodeForm = 'statements'): SyntaxFault | undefined {
  const isValue = form === 'expression' || form === 'assigned';
  if ((isValue && PLAIN.test(code)) || code.length > MAX_LENGTH) return undefined;
  return FINDERS[form](code);
}

const FINDERS = {
  expression: finder('expression'),
  assigned: finder('assigned'),
  statements: finder('statements'),
  members: finder('members'),
};

/** Forms of Java 14 and later, which the parser lacks. */
const MODERN =
  /\b(?:case\b[^:;]*|default\s*)->|\bcase\b[^:;]*,|\binstanceof\s+(?:final\s+)?[\w.[\]]+(?:\s+\w|\s*\()|\b(?:record|sealed)\s+\w+\s*[(<\w]|\byield\b|\b_\b|[=(]\s*switch\b|\breturn\s+switch\b/;
/** The parser takes these for keywords everywhere, though they only are in a module's declaration. */
const MODULE_WORDS = /\b(?:to|with|exports|requires|uses|provides|opens?|transitive|module)\b/g;
const TYPE_ARGUMENTS = /(?<=[\w.]\s*)<\s*(?:[A-Z?]|\w+[.[])(?:[\w\s.,?[\]]|&(?!&))*>/g;
const blank = ({ length }: string): string => ' '.repeat(length);

function finder(form: CodeForm): (code: string) => SyntaxFault | undefined {
  const [before, after] = FRAMES[form];
  const errorIn = (text: string): number | undefined => {
    const cursor = parser()
      .parse(before + text + after)
      .cursor();
    while (!cursor.type.isError) if (!cursor.next()) return undefined;
    return Math.max(0, cursor.from - before.length);
  };
  return perText((code) => {
    const text = outlineOf(code);
    if (!text.trim() || errorIn(text) === undefined) return undefined;
    // The parser reads the >> of nested type arguments as a shift.
    let bare = text;
    for (let last = ''; bare !== last;) [last, bare] = [bare, bare.replace(TYPE_ARGUMENTS, blank)];
    // And it gives up on a very long sum.
    bare = bare.replace(/"\s*\+\s*(?:[\w.]+\s*\+\s*)?"/g, blank);
    const position = MODERN.test(bare) ? undefined : errorIn(bare);
    if (position === undefined) return undefined;
    const start = position + Math.max(0, text.slice(position).search(/\S/));
    const word = /^(?:\w+|\S)/.exec(text.slice(start))?.[0];
    const last = text.trimEnd().length;
    return word
      ? {
          start,
          end: start + word.length,
          text: `does not compile: ${/^[^\w"]$/.test(word) ? `"${word}"` : word === '"' ? 'this string' : 'this word'} is not expected here`,
        }
      : { start: last - 1, end: last, text: 'does not compile: it ends too early' };
  });
}

/** Of the same length. Only the kind of a literal counts, and Studio lets one hold line breaks. */
function outlineOf(code: string): string {
  return code
    .replace(
      /\/\/.*|\/\*[^]*?\*\/|"""\s*\n(?:[^\\]|\\[^])*?"""|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\[^'\n]*'?)'|^\s*import\s[\w\s.*]+;|\$\{[\w.]+\}|[^\0-\x7f]/gm,
      (found) =>
        /^["']/.test(found)
          ? `"${blank(found.slice(2))}"`
          : /^\$|^\p{L}$/u.test(found)
            ? 'x'.repeat(found.length)
            : blank(found),
    )
    .replace(MODULE_WORDS, ({ length }) => 'x'.repeat(length));
}
