import { type Span, touches } from '../text/span';
import { unescapeText } from './escaping';

/** Spans from the `<` of its start tag to the `>` of its end tag. */
export interface XmlElement extends Span {
  readonly name: string;
  /** Both are `end` when the element is one self-closing tag. */
  readonly contentStart: number;
  readonly contentEnd: number;
  readonly children: readonly XmlElement[];
  /** The text that the offsets point into. */
  readonly source: string;
}

const COMMENTS = /<!--[^]*?-->/g;
const LEADING_CDATA = /^(?:<!--(?:(?!-->)[^])*-->)*<!\[CDATA\[([^]*?)\]\]>/;

/** What a DOM without comments holds as the first child: a run of text or one CDATA section. */
export function leadingText(element: XmlElement): string {
  const raw = element.source.slice(
    element.contentStart,
    element.children[0]?.start ?? element.contentEnd,
  );
  if (!raw.includes('<')) return unescapeText(raw);
  const cdata = LEADING_CDATA.exec(raw)?.[1];
  if (cdata !== undefined) return cdata.replace(/\r\n?/g, '\n');
  return unescapeText(raw.replace(COMMENTS, '').replace(/<[^]*/, ''));
}

export function hasContent(element: XmlElement): boolean {
  return element.contentStart < element.contentEnd;
}

/** The text between the tags, or the whole element when there is none to point at. */
export function valueSpan(element: XmlElement): Span {
  const { source, contentStart, contentEnd } = element;
  if (!hasContent(element)) return spanOf(element);
  const cdata =
    source[contentStart] === '<' && LEADING_CDATA.exec(source.slice(contentStart, contentEnd));
  if (!cdata) return { start: contentStart, end: contentEnd };
  const end = contentStart + cdata[0].length - ']]>'.length;
  return { start: end - (cdata[1]?.length ?? 0), end };
}

export function isCdata(element: XmlElement): boolean {
  return hasContent(element) && valueSpan(element).start > element.contentStart;
}

/** A bare span, which does not keep the tree alive. */
export function spanOf(element: Span): Span {
  return { start: element.start, end: element.end };
}

export function startTagSpan(element: XmlElement): Span {
  return { start: element.start, end: element.contentStart };
}

/** The elements that hold the whole span, outermost first. */
export function elementsAround(root: XmlElement, span: Span): XmlElement[] {
  const holds = (element: XmlElement): boolean =>
    touches(element, span.start) && touches(element, span.end);
  const chain: XmlElement[] = [];
  for (let next = [root].find(holds); next; next = next.children.find(holds)) chain.push(next);
  return chain;
}

export function walk(
  element: XmlElement,
  visit: (element: XmlElement, parent: XmlElement) => void,
): void {
  for (const child of element.children) {
    visit(child, element);
    if (child.children.length > 0) walk(child, visit);
  }
}

/** The same element as part of another text. */
export function movedTo(element: XmlElement, source: string, shift: number): XmlElement {
  const { children } = element;
  return {
    name: element.name,
    start: element.start + shift,
    end: element.end + shift,
    contentStart: element.contentStart + shift,
    contentEnd: element.contentEnd + shift,
    children:
      children.length > 0 ? children.map((child) => movedTo(child, source, shift)) : children,
    source,
  };
}

/** A copy to read values from, in which the elements that start at these offsets hold other texts. */
export function withTexts(element: XmlElement, texts: ReadonlyMap<number, string>): XmlElement {
  const { name, start, end, contentStart, contentEnd, source } = element;
  const text = texts.get(start);
  if (text !== undefined) {
    const own = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const span = { start: 0, end: own.length };
    return { name, ...span, contentStart: 0, contentEnd: span.end, children: [], source: own };
  }
  if (![...texts.keys()].some((offset) => start < offset && offset < end)) return element;
  const children = element.children.map((child) => withTexts(child, texts));
  return { name, start, end, contentStart, contentEnd, children, source };
}
