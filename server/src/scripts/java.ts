// Whether a piece of Java can be parsed.
import type * as Lezer from '@lezer/java';
import { lazy, perText } from '../text/collections';
import type { SyntaxFault } from '../text/span';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Most Kettle files have no Java.
const parser = lazy(() => (require('@lezer/java') as typeof Lezer).parser);

const FRAMES = {
  expression: ['class C { Object o = (', '\n); }'],
  statements: ['class C { void m() { ', '\n} }'],
  members: ['class C { ', '\n}'],
} as const;

const PLAIN = /^\s*(?:[\w$.]*|"[^"\\]*")\s*$/;
const MAX_LENGTH = 200_000;

export function faultInJava(
  code: string,
  form: keyof typeof FRAMES = 'statements',
): SyntaxFault | undefined {
  return (form === 'expression' && PLAIN.test(code)) || code.length > MAX_LENGTH
    ? undefined
    : FINDERS[form](code);
}

const FINDERS = {
  expression: finder('expression'),
  statements: finder('statements'),
  members: finder('members'),
};

function finder(form: keyof typeof FRAMES): (code: string) => SyntaxFault | undefined {
  const [before, after] = FRAMES[form];
  return perText((code) => {
    // Only the kind of a literal counts, and Studio lets one hold line breaks.
    const text = code.replace(
      /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\[^'\n]*'?)'|^\s*import\s[\w\s.*]+;|\$\{[\w.]+\}|[^\0-\x7f]/gm,
      (found) =>
        /^["']/.test(found)
          ? `"${' '.repeat(found.length - 2)}"`
          : /^\$|^\p{L}$/u.test(found)
            ? 'x'.repeat(found.length)
            : ' '.repeat(found.length),
    );
    if (!text.trim()) return undefined;
    const cursor = parser()
      .parse(before + text + after)
      .cursor();
    while (!cursor.type.isError) if (!cursor.next()) return undefined;
    const position = Math.max(0, cursor.from - before.length);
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
