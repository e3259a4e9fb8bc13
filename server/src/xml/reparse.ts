import { changedSpan } from '../text/difference';
import { elementsAround, movedTo, type XmlElement } from './element';
import { readWellFormed } from './repeats';
import { MAX_DEPTH } from './tree';

/** A conflict marker or a NUL. */
const SPOILS_FILE = /[<=>|]{7}|\0/;

/** Beyond this many changed sections, reading the whole text is as quick. */
const MAX_CHANGED_SECTIONS = 30;

/**
 * The tree of `text`, made from the tree of an earlier well-formed version by reading only what
 * changed. Gives nothing when that is not well-formed by itself.
 */
export function reparse(oldRoot: XmlElement, text: string): XmlElement | undefined {
  const growth = text.length - oldRoot.source.length;
  const { start, end } = changedSpan(oldRoot.source, text);
  const around = elementsAround(oldRoot, { start, end });
  const changed = around.findLast((element) => element.start < start && end < element.end);
  if (!changed) return undefined;
  if (changed === oldRoot)
    return oldRoot.contentStart <= start && end <= oldRoot.contentEnd
      ? withSections(oldRoot, text)
      : undefined;

  const [replacement, second] =
    elementsIn(text, changed.start, changed.end + growth, around.length) ?? [];
  if (
    !replacement ||
    second ||
    replacement.start !== changed.start ||
    replacement.end !== changed.end + growth
  )
    return undefined;

  const moved = (element: XmlElement): XmlElement => {
    if (element === changed) return replacement;
    const startShift = element.start >= changed.end ? growth : 0;
    const endShift = element.end > changed.start ? growth : 0;
    return {
      name: element.name,
      start: element.start + startShift,
      end: element.end + endShift,
      contentStart: element.contentStart + startShift,
      contentEnd: element.contentEnd + endShift,
      children: element.children.length > 0 ? element.children.map(moved) : element.children,
      source: text,
    };
  };
  return moved(oldRoot);
}

/** For changes in several places. Each child of the root that is still there is kept. */
function withSections(oldRoot: XmlElement, text: string): XmlElement | undefined {
  const growth = text.length - oldRoot.source.length;
  const contentEnd = oldRoot.contentEnd + growth;
  const children: XmlElement[] = [];
  let [position, misses] = [oldRoot.contentStart, 0];
  // If what lies before a section is whole by itself, the section is no part of a comment or another element.
  const readUpTo = (end: number): boolean => {
    const between = elementsIn(text, position, end, 1);
    for (const element of between ?? []) children.push(element);
    return !!between;
  };
  for (const child of oldRoot.children) {
    const section = child.source.slice(child.start, child.end);
    const start = text.indexOf(section, position);
    if (start < 0 || start + section.length > contentEnd) {
      if (++misses > MAX_CHANGED_SECTIONS) return undefined;
      continue;
    }
    if (!readUpTo(start)) return undefined;
    children.push(movedTo(child, text, start - child.start));
    position = start + section.length;
  }
  return readUpTo(contentEnd)
    ? { ...oldRoot, end: oldRoot.end + growth, contentEnd, children, source: text }
    : undefined;
}

/** Nothing unless the stretch is well-formed as the content of an element at this depth. */
function elementsIn(
  text: string,
  start: number,
  end: number,
  depth: number,
): readonly XmlElement[] | undefined {
  const fragment = text.slice(start, end);
  if (/^[ \t\r\n]*$/.test(fragment)) return [];
  // A declaration is only legal at the top of a file.
  if (fragment.includes('<?') || SPOILS_FILE.test(fragment)) return undefined;
  const holder = readWellFormed(`<a>${fragment}</a>`);
  return holder && depth + depthOf(holder) < MAX_DEPTH
    ? holder.children.map((child) => movedTo(child, text, start - '<a>'.length))
    : undefined;
}

function depthOf({ children }: XmlElement): number {
  return children.reduce((deepest, child) => Math.max(deepest, 1 + depthOf(child)), 0);
}
