// The line of a file that a finding is on. Raw XML lacks the context that masking relies on, so a
// value is left out wherever there is any doubt about it.
import { Redactor } from '../../secrets/gate';
import { isSecretName } from '../../secrets/names';
import { MASK } from '../../secrets/values';
import { overlaps, type Span } from '../../text/span';
import { type JobDocument, viewAt } from '../../workspace/files/document';
import { elementsAround, type XmlElement } from '../../xml/element';
import { unescapeText } from '../../xml/escaping';

export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
  /** All of it, decoded and not cut. If the gate finds a secret there, the excerpt must go. */
  readonly whole: string;
}

interface Hidden extends Span {
  readonly standIn: string;
}

const CONTEXT_LENGTH = 60;
const MAX_MARKED_LENGTH = 100;
const MAX_DAMAGED_LINE = 1_000_000;

/** What these hold is named somewhere else, or may be used as a secret somewhere else. */
const ANY_VALUE =
  /value$|default(?!_target)|nullif|^(?:attribute|item|input|text|elementValue|contextParameter)$/i;

/** Only the whole project tells whether the variable is a secret. */
const SETS_VARIABLE = /\bcontext\.\w+\s*=[^=]|\bsetVariable\b/;

const BY_SHAPE = new Redactor();

export function excerptOf(document: JobDocument, span: Span): Excerpt | undefined {
  const { text, xml } = document;
  const lineStart = Math.max(text.lastIndexOf('\n', span.start - 1) + 1, 0);
  const newline = text.indexOf('\n', span.start);
  const line = { start: lineStart, end: newline < 0 ? text.length : newline };
  const element =
    xml.root && !xml.problem
      ? elementsAround(xml.root, { start: span.start + 1, end: span.start + 1 }).at(-1)
      : undefined;
  // Whatever else shares the line is not shown.
  const shown = element
    ? {
        start: Math.max(line.start, element.start),
        end: Math.min(line.end, element.children.length > 0 ? element.contentStart : element.end),
      }
    : line;
  if (!element && line.end - line.start > MAX_DAMAGED_LINE) return undefined;
  const passwords = viewAt(document, span.start).job?.passwords ?? [];
  const hidden = element
    ? doubtfulValues(
        element,
        span,
        passwords.some((each) => overlaps(each.span, shown)),
      )
    : allButTags(text, line);

  const part = (from: number, to: number): string => {
    const [start, end] = [Math.max(from, shown.start), Math.min(to, shown.end)];
    let [result, position] = ['', start];
    for (const each of hidden.filter((value) => value.start < end && value.end > start)) {
      result += text.slice(position, Math.max(position, each.start)) + each.standIn;
      position = each.end;
    }
    return (result + text.slice(position, Math.max(position, end))).replace(/[\t\r]/g, ' ');
  };
  const before = part(shown.start, span.start).trimStart();
  const marked = part(span.start, span.end);
  const after = part(span.end, shown.end).trimEnd();
  if (/^[\s…]*$/.test(before + marked + after)) return undefined;
  return {
    whole: unescapeText(before + marked + after).replaceAll(MASK, ' '),
    before: before.length > CONTEXT_LENGTH ? `…${before.slice(-CONTEXT_LENGTH)}` : before,
    marked: marked.length > MAX_MARKED_LENGTH ? `${marked.slice(0, MAX_MARKED_LENGTH)}…` : marked,
    after:
      marked.length > MAX_MARKED_LENGTH
        ? ''
        : after.length > CONTEXT_LENGTH
          ? `${after.slice(0, CONTEXT_LENGTH)}…`
          : after,
  };
}

function doubtfulValues(element: XmlElement, finding: Span, hasPassword: boolean): Hidden[] {
  const { source, name: tag, start, contentStart, contentEnd, children } = element;
  const startTag = source.slice(start, contentStart);
  const values = Array.from(
    startTag.matchAll(/([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g),
    ({ 0: all, 1: name = '', 2: value = '', index }) => {
      const end = start + index + all.length - 1;
      return { name, start: end - value.length + 2, end };
    },
  );
  if (children.length === 0) values.push({ name: tag, start: contentStart, end: contentEnd });
  const isAboutSecret = hasPassword || isSecretName(startTag);

  return values.flatMap(({ name, ...value }): Hidden[] => {
    if (value.start === value.end || (/^(?:name|field|type)$/.test(name) && name !== tag))
      return [];
    const decoded = unescapeText(source.slice(value.start, value.end));
    const holdsAnything =
      (ANY_VALUE.test(tag) && (name === tag || name === 'value')) || SETS_VARIABLE.test(decoded);
    const isPlainSwitch = /^(?:true|false)$/.test(decoded);
    if (isPlainSwitch || (!isAboutSecret && !holdsAnything && BY_SHAPE.text(decoded) === decoded))
      return [];
    const isWhole = finding.start <= value.start && finding.end >= value.end;
    if (hasPassword || isWhole || !overlaps(finding, value))
      return [{ ...value, standIn: isAboutSecret ? MASK : '…' }];
    // A name inside the value is what the message quotes anyway.
    return [
      { start: value.start, end: finding.start, standIn: '…' },
      { start: finding.end, end: value.end, standIn: '…' },
    ].filter((each) => each.start < each.end);
  });
}

/** In a damaged file nothing tells what a value is. */
function allButTags(text: string, line: Span): Hidden[] {
  const pieces = text
    .slice(line.start, line.end)
    .matchAll(/(^[<=>|]{7}|<\/?[\w:.-]+\/?>|^\s*<[\w:.-]+ |\s+)|[^][^<]*/g);
  return [...pieces].flatMap(({ 0: piece, 1: kept, index }) =>
    kept ? [] : { start: line.start + index, end: line.start + index + piece.length, standIn: '…' },
  );
}
