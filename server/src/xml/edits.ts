import { applyEdits, type Span, type TextEdit } from '../text/span';
import { attributeSpan } from './attributes';
import type { XmlElement } from './element';

/** Replaces what is between the tags. `markup` must be escaped already. */
export function replaceContent(element: XmlElement, markup: string): TextEdit {
  if (element.contentStart === element.end) {
    const span = { start: element.end - '/>'.length, end: element.end };
    return { span, text: `>${markup}</${element.name}>` };
  }
  return { span: { start: element.contentStart, end: element.contentEnd }, text: markup };
}

/** Takes the line break and indentation before the element along, so no blank line is left. */
export function removeElement(element: Pick<XmlElement, 'source' | 'start' | 'end'>): TextEdit {
  return {
    span: { start: element.start - spaceBefore(element).length, end: element.end },
    text: '',
  };
}

/** Adds a last child. `lines` are indented relative to it with tabs, which become the file's own. */
export function appendChild(parent: XmlElement, lines: readonly string[]): TextEdit {
  const lastChild = parent.children.at(-1);
  if (lastChild) return insertAfter(lastChild, ...lines);
  const parentSpace = spaceBefore(parent) || lineBreakOf(parent);
  const markup = laidOut(parent, parentSpace + unitOf(parent), lines);
  if (parent.contentStart === parent.end) return replaceContent(parent, markup + parentSpace);
  return insertion(parent.contentStart, markup);
}

/** Adds a sibling on lines of its own, if the element has one. */
export function insertAfter(element: XmlElement, ...lines: string[]): TextEdit {
  return insertion(element.end, laidOut(element, spaceBefore(element), lines));
}

export function insertBefore(element: XmlElement, ...lines: string[]): TextEdit {
  const space = spaceBefore(element);
  return insertion(element.start - space.length, laidOut(element, space, lines));
}

/** The element as it is written, with some edits inside it. */
export function markupOf(
  { source, start, end }: Pick<XmlElement, 'source' | 'start' | 'end'>,
  edits: readonly TextEdit[] = [],
): string {
  return applyEdits(
    source.slice(start, end),
    edits.map(({ span, text }) => ({
      span: { start: span.start - start, end: span.end - start },
      text,
    })),
  );
}

/** Puts the stretches in another order, and leaves what is between them. */
export function rearranged(
  source: string,
  slots: readonly Span[],
  order: readonly Span[],
): TextEdit[] {
  return slots.flatMap((slot, index) => {
    const { start, end } = order[index] ?? slot;
    return start === slot.start
      ? []
      : { span: { start: slot.start, end: slot.end }, text: source.slice(start, end) };
  });
}

/** `markup` must be escaped already. Without it, the attribute is taken out. */
export function setAttribute(element: XmlElement, name: string, markup?: string): TextEdit[] {
  const { source, start, contentStart } = element;
  const span = attributeSpan(element, name);
  if (span && markup !== undefined)
    return [{ span, text: source[span.end] === "'" ? markup.replaceAll("'", '&apos;') : markup }];
  if (span) {
    const from = start + source.slice(start, span.start).search(/\s+[^\s=]+\s*=\s*["']$/);
    return [{ span: { start: from, end: span.end + 1 }, text: '' }];
  }
  const end = start + source.slice(start, contentStart).search(/\s*\/?>$/);
  return markup === undefined ? [] : [insertion(end, ` ${name}="${markup}"`)];
}

/** The element's content as it is written, with the escaping of the tool that saved it. */
export function rawContent(element: XmlElement): string {
  return element.source.slice(element.contentStart, element.contentEnd);
}

/** As the file writes most elements without content. */
export function emptied(element: XmlElement): TextEdit {
  const { source, start, contentStart, end } = element;
  return contentStart < end && source.includes('/>')
    ? { span: { start, end }, text: `${source.slice(start, contentStart - 1)}/>` }
    : { span: { start: contentStart, end: element.contentEnd }, text: '' };
}

function insertion(offset: number, text: string): TextEdit {
  return { span: { start: offset, end: offset }, text };
}

function laidOut(neighbour: XmlElement, space: string, lines: readonly string[]): string {
  const unit = space && unitOf(neighbour);
  return lines
    .map((line) => space + line.replace(/^\t+/, (tabs) => unit.repeat(tabs.length)))
    .join('');
}

function lineBreakOf({ source }: XmlElement): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? '';
}

function unitOf({ source }: XmlElement): string {
  return /^[ \t]+(?=<)/m.exec(source)?.[0] ?? '';
}

/** The line break and indentation before an element that starts its line. */
export function spaceBefore({ source, start }: Pick<XmlElement, 'source' | 'start'>): string {
  return /(?:\r\n?|\n)[ \t]*$/.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? '';
}
