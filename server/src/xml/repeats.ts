// Design tools write the same long sections into every file. Each distinct one is checked and
// parsed once; in the files, a short stand-in takes its place.
import type { XmlElement } from './element';
import { OPAQUE_SECTION } from './problem';
import { buildTree } from './tree';
import { validate } from './validate';

interface Section {
  /** Where its stand-in is in the shortened text. */
  readonly offset: number;
  readonly element: XmlElement;
}

const STAND_IN = '<a/>';
const MIN_LENGTH = 200;
const MAX_REMEMBERED_LENGTH = 4_000_000;

const remembered = new Map<string, XmlElement | undefined>();
let rememberedLength = 0;

/** The root of a well-formed text, or nothing. `tags` are those of the sections that tend to repeat. */
export function readWellFormed(text: string, tags: readonly string[] = []): XmlElement | undefined {
  const sections: Section[] = [];
  const starts = new RegExp(`${OPAQUE_SECTION}|<(${tags.join('|')})>`, 'g');
  let shortened = '';
  let copiedUpTo = 0;
  for (let match = tags.length > 0 && starts.exec(text); match; match = starts.exec(text)) {
    if (!match[1]) continue;
    const endTag = `</${match[1]}>`;
    const end = text.indexOf(endTag, match.index) + endTag.length;
    if (end < match.index + endTag.length) break;
    starts.lastIndex = end;
    const element = end - match.index >= MIN_LENGTH && sectionOf(text.slice(match.index, end));
    if (!element) {
      // The end tag may have been in a comment, so we no longer know what is markup.
      if (element === undefined || text.slice(match.index, end).includes('<!')) break;
      continue;
    }
    shortened += text.slice(copiedUpTo, match.index);
    sections.push({ offset: shortened.length, element });
    shortened += STAND_IN;
    copiedUpTo = end;
  }
  const root = parse(shortened + text.slice(copiedUpTo));
  return root && sections.length > 0 ? withSections(root, sections, text) : root;
}

function sectionOf(slice: string): XmlElement | undefined {
  const known = remembered.get(slice);
  if (known) return known;
  if ((rememberedLength += slice.length) > MAX_REMEMBERED_LENGTH) {
    remembered.clear();
    rememberedLength = slice.length;
  }
  // A slice would keep its whole file in memory.
  const text = structuredClone(slice);
  const element = parse(text);
  remembered.set(text, element);
  return element;
}

function parse(text: string): XmlElement | undefined {
  try {
    return validate(text) ? undefined : buildTree(text)[0];
  } catch {
    return undefined;
  }
}

function withSections(root: XmlElement, sections: readonly Section[], source: string): XmlElement {
  let [next, shift] = [0, 0];
  const place = (element: XmlElement, isInSection: boolean): XmlElement => {
    const section = sections[next];
    if (!isInSection && section?.offset === element.start) {
      const outerShift = shift;
      shift += element.start;
      const placed = place(section.element, true);
      [next, shift] = [next + 1, outerShift + section.element.end - STAND_IN.length];
      return placed;
    }
    const [start, contentStart] = [element.start + shift, element.contentStart + shift];
    const children =
      element.children.length > 0
        ? element.children.map((child) => place(child, isInSection))
        : element.children;
    return {
      name: element.name,
      start,
      end: element.end + shift,
      contentStart,
      contentEnd: element.contentEnd + shift,
      children,
      source,
    };
  };
  return place(root, false);
}
