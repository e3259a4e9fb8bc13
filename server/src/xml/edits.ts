import type { TextEdit } from '../text/span';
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
export function removeElement(element: XmlElement): TextEdit {
  return {
    span: { start: element.start - spaceBefore(element).length, end: element.end },
    text: '',
  };
}

/** Adds a last child. `lines` are indented relative to it with tabs, which become the file's own. */
export function appendChild(parent: XmlElement, lines: readonly string[]): TextEdit {
  const lastChild = parent.children.at(-1);
  const parentSpace = spaceBefore(parent);
  const lineBreak = /\r\n?|\n/.exec(parent.source)?.[0] ?? '';
  const unit = /^[ \t]+(?=<)/m.exec(parent.source)?.[0] ?? '';
  const space = lastChild ? spaceBefore(lastChild) : (parentSpace || lineBreak) + unit;
  const markup = lines
    .map((line) => space + line.replace(/^\t+/, (tabs) => (space ? unit.repeat(tabs.length) : '')))
    .join('');
  if (parent.contentStart === parent.end) return replaceContent(parent, markup + parentSpace);
  const offset = lastChild?.end ?? parent.contentStart;
  return { span: { start: offset, end: offset }, text: markup };
}

/** Adds a sibling on a line of its own, if the element has one. */
export function insertAfter(element: XmlElement, markup: string): TextEdit {
  return { span: { start: element.end, end: element.end }, text: spaceBefore(element) + markup };
}

/** The element's content as it is written, with the escaping of the tool that saved it. */
export function rawContent(element: XmlElement): string {
  return element.source.slice(element.contentStart, element.contentEnd);
}

/** The line break and indentation before an element that starts its line. */
function spaceBefore({ source, start }: XmlElement): string {
  return /(?:\r\n?|\n)[ \t]*$/.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? '';
}
