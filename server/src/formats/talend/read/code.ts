// The SQL and Java of components. A query is saved as the Java expression that makes it.
import type { EmbeddedCode, Step } from '../../../model/job';
import { type Decoded, decodedAgain, escapesIn } from '../../../text/decoded';
import type { TextEdit } from '../../../text/span';
import { attributeSpan } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { decodedAttribute } from '../../../xml/values';
import { codeAccess, type Wrapping } from '../../embedded-code';
import type { Component } from './design';
import { isLiteral, STRING_ESCAPE, termsOf, tokenize, unescaped, withoutSemicolon } from './java';
import { lockOn } from './ownership';
import { useOf } from './switches';

type Sql = Wrapping & { decode(java: Decoded): Decoded };

/** A `${…}` that holds a name, or an expression with a member, a call, a string or a condition in it. */
const TYPED_JAVA = /\$\{(?:[A-Za-z_]\w*|[\w(!][^{}$\n.("?]*[.("?][^{}\n]+|"[^{}\n]*"[^{}\n]+)\}/;

const LABELS: Readonly<Record<string, string>> = {
  CODE_START: 'start',
  CODE_MAIN: 'main',
  CODE_END: 'end',
  IMPORT: 'imports',
  ADVANCED_COND: 'condition',
};

export function embeddedCode(
  root: XmlElement,
  stepOf: ReadonlyMap<Component, Step>,
): EmbeddedCode[] {
  return [...stepOf].flatMap(([component, step]) =>
    [...component.settings.values()].flatMap((setting): EmbeddedCode[] => {
      const { element, name, field, value } = setting;
      const span = /^MEMO_(?:SQL|JAVA|IMPORT)$/.test(field) && attributeSpan(element, 'value');
      if (!span || useOf(component, setting) === 'unused') return [];
      // Every script component has a place for imports, which mostly holds only Studio's sample.
      if (field === 'MEMO_IMPORT' && tokenize(value).length === 0) return [];
      const java = (): Decoded => decodedAttribute(element, 'value') as Decoded;
      const sql = field === 'MEMO_SQL' ? asSql(withoutSemicolon(value)) : undefined;
      return [
        {
          step,
          key: name,
          label: LABELS[name] ?? '',
          language: sql ? 'sql' : 'java',
          form: sql && useOf(component, setting) === 'used' ? 'statements' : undefined,
          span,
          lock: lockOn(component, name),
          ...(sql ? codeAccess(root, () => sql.decode(java()), sql) : codeAccess(root, java)),
        },
      ];
    }),
  );
}

/**
 * Shows a concatenation as the text that it makes, with `${…}` for what is computed. Gives nothing
 * where writing that back could lose something, such as a comment.
 */
function asSql(expression: string): Sql | undefined {
  if (expression === '') return asFirstSql();
  const terms = termsOf(expression) ?? [];
  const literals = terms.filter(isLiteral).flat();
  const [first, last] = [literals[0], literals.at(-1)];
  const withoutBlanks = (text: string): string => text.replace(/\s/g, '');
  const isOnlyTerms =
    withoutBlanks(expression) ===
    terms.map((term) => withoutBlanks(term.map(({ text }) => text).join(''))).join('+');
  if (!first || !last || !isOnlyTerms) return undefined;

  // Each stretch from one literal's closing quote to the next one's opening quote.
  const gaps = [undefined, ...literals].map((literal, index): TextEdit => {
    const next = literals[index];
    const [start, end] = [literal?.end ?? 0, next?.start ?? expression.length];
    const code = expression.slice(start, end).replace(/^[\s+]+|\s*\+?\s*$/g, '');
    return {
      span: { start: literal ? start - 1 : 0, end: next ? end + 1 : end },
      text: code && `\${${code}}`,
    };
  });
  const computed = gaps.map(({ text }) => text).filter(Boolean);
  const alternatives = computed.map((text) => text.replace(/[^\w\s]/g, '\\$&'));
  const units = new RegExp([...alternatives, TYPED_JAVA.source].join('|'), 'g');
  if (
    computed.some((text) => text.includes('\r')) ||
    literals.some(({ text }) => text.search(units) >= 0)
  )
    return undefined;

  const [startsComputed, endsComputed] = [first !== terms[0]?.[0], last !== terms.at(-1)?.[0]];
  const escapes = literals.flatMap(({ text, start }, index) => [
    ...gaps.slice(index, index + 1),
    ...escapesIn(text, STRING_ESCAPE, unescaped).map(({ span, text: character }) => ({
      span: { start: start + span.start, end: start + span.end },
      text: character,
    })),
  ]);
  // The last gap is left out unless it shows something, so that the end lies before the last quote.
  const trailing = gaps.slice(-1).filter(() => endsComputed);
  const shownEnd = endsComputed ? expression.length : last.end - 1;
  const escapesBreaks =
    literals.some(({ text }) => text.includes('\\n')) &&
    literals.every(({ text }) => !text.includes('\n'));
  return {
    units,
    decode: (java) =>
      decodedAgain({ ...java, text: java.text.slice(0, shownEnd) }, [...escapes, ...trailing]),
    wrap(text, { start, end }, length) {
      const wrapped = text.replace(
        new RegExp(`(${units.source})|["\\\\\n]`, 'g'),
        (match, unit?: string) =>
          unit
            ? `" + ${computed.includes(unit) ? unit.slice(2, -1) : asTerm(unit.slice(2, -1))} + "`
            : match !== '\n'
              ? `\\${match}`
              : escapesBreaks
                ? '\\n'
                : match,
      );
      const [opens, closes] = [startsComputed && start === 0, endsComputed && end === length];
      // An insertion at a computed end leaves that end standing, outside any string.
      const before = closes && start === length ? ' + "' : opens ? '"' : '';
      const after = opens && end === 0 ? '" + ' : closes ? '"' : '';
      return before + wrapped + after;
    },
  };
}

/** A query that was never filled in has not even its quotes. */
function asFirstSql(): Sql {
  const { units, wrap } = asSql('""') as Sql;
  return { units, decode: (java) => java, wrap: (...typed) => `"${wrap(...typed)}"` };
}

/** Brackets keep an operator of typed Java from reaching into the text around it. */
function asTerm(java: string): string {
  const isPlain = tokenize(java).every(({ text }) => /^["'\w$.(),[\]]/.test(text));
  return isPlain ? java : `(${java})`;
}
