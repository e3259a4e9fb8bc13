import { changedSpan } from '../text/difference';
import { elementsAround, type XmlElement } from './element';
import { buildTree, MAX_DEPTH } from './tree';
import { validate } from './validate';

/** A conflict marker or a NUL. */
const SPOILS_FILE = /[<=>|]{7}|\0/;

/**
 * The tree of `text`, made from the tree of an earlier well-formed version by reading only the
 * element around the change. Gives nothing when that element is not well-formed by itself.
 */
export function reparse(oldRoot: XmlElement, text: string): XmlElement | undefined {
  const oldText = oldRoot.source;
  const growth = text.length - oldText.length;
  const { start, end } = changedSpan(oldText, text);
  const around = elementsAround(oldRoot, { start, end });
  const changed = around.findLast((element) => element.start < start && end < element.end);
  if (!changed || changed === oldRoot) return undefined;

  const fragment = text.slice(changed.start, changed.end + growth);
  // A declaration is only legal at the top of a file, and the depth limit counts from there too.
  const mayBeTooDeep = around.length + fragment.split('</').length > MAX_DEPTH;
  if (fragment.startsWith('<?') || mayBeTooDeep || SPOILS_FILE.test(fragment) || validate(fragment))
    return undefined;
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
