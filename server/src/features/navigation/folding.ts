import type { Span } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { walk } from '../../xml/element';

/** From the start of each element to its end tag; the caller drops those that are on one line. */
export function foldableSpans({ xml: { root } }: JobDocument): Span[] {
  if (!root) return [];
  const spans: Span[] = [{ start: root.start, end: root.contentEnd }];
  walk(root, ({ start, contentStart, contentEnd }) => {
    if (contentStart < contentEnd) spans.push({ start, end: contentEnd });
  });
  return spans;
}
