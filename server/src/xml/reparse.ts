import { elementsAround, type XmlElement } from './element';
import { buildTree, MAX_DEPTH } from './tree';
import { validate } from './validate';

const CHUNK = 2048;

/**
 * The tree of `text`, made from the tree of an earlier well-formed version by reading only the
 * element around the change. Gives nothing when that element is not well-formed by itself.
 */
export function reparse(oldRoot: XmlElement, text: string): XmlElement | undefined {
  const oldText = oldRoot.source;
  const growth = text.length - oldText.length;
  const start = commonPrefix(oldText, text);
  const end = oldText.length - commonSuffix(oldText, text, start);
  const around = elementsAround(oldRoot, { start, end });
  const changed = around.findLast((element) => element.start < start && end < element.end);
  if (!changed || changed === oldRoot) return undefined;

  const fragment = text.slice(changed.start, changed.end + growth);
  // A declaration is only legal at the top of a file, and the depth limit counts from there too.
  const mayBeTooDeep = around.length + fragment.split('</').length > MAX_DEPTH;
  if (fragment.startsWith('<?') || mayBeTooDeep || validate(fragment)) return undefined;
  let replacement: XmlElement | undefined;
  try {
    [replacement] = buildTree(text, changed.start, changed.end + growth);
  } catch {
    return undefined;
  }
  if (!replacement) return undefined;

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

function commonPrefix(first: string, second: string): number {
  return matchingLength(
    Math.min(first.length, second.length),
    (from, to) => first.slice(from, to) === second.slice(from, to),
  );
}

function commonSuffix(first: string, second: string, prefix: number): number {
  const tail = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  return matchingLength(
    Math.min(first.length, second.length) - prefix,
    (from, to) => tail(first, from, to) === tail(second, from, to),
  );
}

/** Comparing whole slices is far quicker than comparing characters one by one. */
function matchingLength(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of [CHUNK, 1]) {
    while (length + stride <= limit && matches(length, length + stride)) length += stride;
  }
  return length;
}
