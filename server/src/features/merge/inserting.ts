import type { TextEdit } from '../../text/span';
import { appendChild, markupOf, spaceBefore } from '../../xml/edits';
import type { XmlElement } from '../../xml/element';
import { COMMENT, type Node } from './tree';
import { transplanted } from './values';

/**
 * Each goes after what it follows in theirs, and after what ours added there. `places` has, for a
 * node of theirs, where ours has it in the end.
 */
export function inserting(
  root: XmlElement,
  nodes: readonly Node[],
  places: ReadonlyMap<Node, Node>,
  { ours, theirs }: { ours: Node; theirs: Node },
): TextEdit[] {
  const [own, siblings] = [ours.children(), theirs.children()];
  const markup = (node: Node): string => transplanted(root, markupOf(node));
  const sorted = nodes.toSorted((a, b) => a.start - b.start);
  if (own.length === 0)
    return nodes.length > 0 && ours.element ? [appendChild(ours.element, sorted.map(markup))] : [];
  const shared = new Set(places.values());
  const placeAfter = (node: Node): number => {
    const before = siblings.slice(0, siblings.indexOf(node)).filter((each) => places.has(each));
    const placeOf = (each: Node | undefined): number =>
      own.indexOf(places.get(each as Node) as Node);
    if (node.tag === COMMENT) return placeOf(before.at(-1));
    const previous = before.findLast(({ tag }) => tag === node.tag);
    if (previous) return placeOf(previous);
    const first = own.findIndex((each) => each.tag === node.tag && shared.has(each));
    if (first >= 0) return first - 1;
    const last = own.findLastIndex(({ tag }) => tag === node.tag);
    return last >= 0 ? last : placeOf(before.at(-1));
  };
  return sorted.map((node) => {
    let index = placeAfter(node);
    while (own[index + 1]?.tag === node.tag && !shared.has(own[index + 1] as Node)) index++;
    const neighbour = own[Math.max(0, index)] as Node;
    const space = spaceBefore(neighbour);
    const offset = index < 0 ? neighbour.start - space.length : neighbour.end;
    return { span: { start: offset, end: offset }, text: space + markup(node) };
  });
}
