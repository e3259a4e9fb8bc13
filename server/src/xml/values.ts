// Reads and writes stretches inside a value: an element's text, a CDATA section or an attribute.
import { type Decoded, decodedBy, escapesIn } from '../text/decoded';
import { perObject } from '../text/collections';
import { Refusal } from '../text/refusal';
import { applyEdits, type Span, type TextEdit } from '../text/span';
import { attributeSpan } from './attributes';
import { replaceContent } from './edits';
import { elementsAround, hasContent, isCdata, spanOf, valueSpan, type XmlElement } from './element';
import {
  type Delimiter,
  escaperOf,
  refuseUnwritable,
  unescapeAttribute,
  unescapeText,
} from './escaping';

const LINE_BREAK = {
  text: /(?:&#(?:13|xd);)?(?:&#(?:10|xa);|\r?\n)/i,
  attribute: /(?:&#(?:13|xd);)?&#(?:10|xa);/i,
};

const escaperFor = perObject((root: XmlElement) => escaperOf(root.source));

/** The same text as `leadingText` gives. */
export function decodedText(element: XmlElement): Decoded {
  if (!hasContent(element)) return { text: '', sourceSpan: () => spanOf(element) };
  const { start, end } = valueSpan(element);
  const written = element.source.slice(start, end);
  const escapes = isCdata(element)
    ? escapesIn(written, /\r\n?/g, () => '\n')
    : escapesIn(written, /&#?\w+;|\r\n?|<!--[^]*?-->|<[^]*/g, (escape) =>
        escape.startsWith('<') ? '' : unescapeText(escape),
      );
  // What follows the leading text is no part of the value, so no span may reach into it.
  const last = escapes.at(-1)?.span;
  return last && /^<(?!!--)/.test(written.slice(last.start))
    ? decodedBy(written.slice(0, last.start), escapes.slice(0, -1), start)
    : decodedBy(written, escapes, start);
}

export function decodedAttribute(element: XmlElement, name: string): Decoded | undefined {
  const span = attributeSpan(element, name);
  if (!span) return undefined;
  const written = element.source.slice(span.start, span.end);
  return decodedBy(
    written,
    escapesIn(written, /&#?\w+;|\r\n|[\r\n\t]/g, unescapeAttribute),
    span.start,
  );
}

/** Turns edits with plain text into edits in the file's own escaping. Each lies within one value. */
export function writeValues(root: XmlElement, edits: readonly TextEdit[]): TextEdit[] {
  return edits.flatMap(({ span, text }) => {
    refuseUnwritable(text);
    const element = elementsAround(root, span).at(-1);
    if (!element) return [];
    const isWhole = span.start === element.start;
    if (isWhole && (element.children.length > 0 || span.end < element.end))
      throw new Refusal(`A setting is missing in <${element.name}>, so it cannot be changed.`);
    if (!isWhole && span.start < element.contentStart) {
      return { span, text: escaped(root, text, ...attributeAround(element, span)) };
    }
    const content = root.source.slice(element.contentStart, element.contentEnd);
    if (isWhole) return replaceContent(element, escaped(root, text, '<', ''));
    if (!isCdata(element)) return inText(root.source, span, escaped(root, text, '<', content));

    const { start, end } = valueSpan(element);
    const plain = text.replaceAll('\n', lineBreakIn(root, content));
    const section = applyEdits(root.source.slice(start, end), [
      { span: { start: span.start - start, end: span.end - start }, text: plain },
    ]);
    const wide = text.replace(/[\0-\x7f]/g, '');
    const isWritable = escaperFor(root)(wide, '<') === wide;
    // Some readers stop at the end of the first section, so it cannot be split in two.
    return isWritable && !section.includes(']]>')
      ? { span, text: plain }
      : replaceContent(element, escaped(root, section.replace(/\r\n?/g, '\n'), '<', ''));
  });
}

/** For a value that is not in the file yet. */
export function escapedValue(root: XmlElement, text: string, delimiter: Delimiter): string {
  refuseUnwritable(text);
  return escaped(root, text, delimiter, '');
}

/** Text may not hold `]]>`, which an edit can form together with its neighbours. */
function inText(source: string, span: Span, text: string): TextEdit {
  const before = source.slice(span.start - 2, span.start);
  const after = /^\]?>/.exec(source.slice(span.end, span.end + 2))?.[0] ?? '';
  return (before + text + after).includes(']]>')
    ? {
        span: { start: span.start, end: span.end + after.length },
        text: (text + after).replaceAll('>', '&gt;'),
      }
    : { span, text };
}

/** Line breaks are spelt like those that the value has already. */
function escaped(root: XmlElement, text: string, delimiter: Delimiter, value: string): string {
  const escape = (line: string): string => escaperFor(root)(line, delimiter);
  const own = LINE_BREAK[delimiter === '<' ? 'text' : 'attribute'].exec(value)?.[0];
  return text
    .split('\n')
    .map(escape)
    .join(own ?? escape('\n').replace('\n', lineBreakIn(root, '')));
}

function lineBreakIn(root: XmlElement, value: string): string {
  return /\r?\n/.exec(value)?.[0] ?? /\r?\n/.exec(root.source)?.[0] ?? '\n';
}

function attributeAround(element: XmlElement, span: Span): [Delimiter, string] {
  const tag = element.source.slice(element.start, element.contentStart);
  for (const { 0: value, index } of tag.matchAll(/"[^"]*"|'[^']*'/g)) {
    if (element.start + index + value.length > span.end) return [value[0] as Delimiter, value];
  }
  return ['"', ''];
}
