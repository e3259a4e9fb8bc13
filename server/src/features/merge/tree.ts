// One version of a file as the merge sees it: elements and rows, each with what it means.
import { pairUp } from '../../analysis/diff/pairing';
import type { MergeRole, MergeRules } from '../../formats/format';
import { groupBy, lazy } from '../../text/collections';
import type { Span } from '../../text/span';
import { attributesOf } from '../../xml/attributes';
import type { XmlElement } from '../../xml/element';

export interface Node extends Span {
  readonly source: string;
  readonly tag: string;
  /** Absent for a row that is only a run of cells. */
  readonly element?: XmlElement;
  readonly parent: XmlElement;
  readonly role?: MergeRole;
  readonly rules: MergeRules;
  readonly children: () => readonly Node[];
  /** Equal for nodes that mean the same, and empty for one that means nothing. */
  readonly meaning: () => string;
}

export function treeOf(element: XmlElement, rules: MergeRules, parent = element): Node {
  const childrenOf = (elements: readonly XmlElement[]): Node[] =>
    elements.map((child) => treeOf(child, rules, element));
  const { source, start, end, name } = element;
  const rowOf = (cells: readonly XmlElement[]): Node =>
    nodeOf(
      {
        source,
        start: cells[0]?.start ?? 0,
        end: cells.at(-1)?.end ?? 0,
        tag: 'row',
        parent: element,
        role: {},
        rules,
      },
      () => childrenOf(cells),
    );
  return nodeOf(
    {
      source,
      start,
      end,
      tag: name.toLowerCase(),
      element,
      parent,
      role: rules.roleOf(element, parent),
      rules,
    },
    () => rules.rowsIn?.(element)?.map(rowOf) ?? childrenOf(element.children),
  );
}

function nodeOf(own: Omit<Node, 'children' | 'meaning'>, read: () => Node[]): Node {
  const { element, rules } = own;
  const children = lazy(read);
  const meaning = lazy(() => {
    const values = element
      ? [
          ...(element.children.length > 0 ? [] : [['', rules.meaningOf(element)]]),
          ...attributesOf(element).map(([name]) => [name, rules.meaningOf(element, name)]),
        ]
      : [];
    return joined([...values, ['/', meaningOfAll(children())]]);
  });
  return { ...own, children, meaning };
}

export function meaningOfAll(nodes: readonly Node[]): string {
  return joined(
    [...groupBy(nodes, ({ tag }) => tag)].flatMap(([tag, same]) =>
      same.map(({ role, meaning }, index) => [
        `${tag} ${role?.isUnordered ? (role.identity ?? '') : index}`,
        meaning(),
      ]),
    ),
  );
}

function joined(pairs: readonly (readonly (string | undefined)[])[]): string {
  return pairs
    .flatMap(([key, value]) => (value ? `${key}=${value.length}:${value}` : []))
    .sort()
    .join();
}

/** For each node of the second list, the one of the first that it is a version of. */
export function counterparts(
  olds: readonly Node[],
  news: readonly Node[],
  mayBeEdited = true,
): Map<Node, Node> {
  const isValue = [...olds, ...news].every(
    (node) => node.role?.identity === undefined && node.children().length === 0 && !node.role?.hint,
  );
  const pairs = pairUp(olds, news, [
    // Bare values belong to those beside them by their places.
    (node) =>
      isValue && mayBeEdited && olds.length === news.length
        ? Math.max(olds.indexOf(node), news.indexOf(node))
        : undefined,
    ({ role, meaning }) => `${role?.identity}\n${meaning()}`,
    ({ role }) => role?.identity ?? (role?.isUnordered && !mayBeEdited ? undefined : role?.hint),
  ]);
  const found = new Map(pairs.flatMap(([old, now]) => (old && now ? [[now, old] as const] : [])));
  if (!mayBeEdited) return found;
  // Rows that take the place of as many others are those, edited.
  const taken = new Set(found.values());
  const gapsIn = (
    nodes: readonly Node[],
    anchorOf: (node: Node) => Node | undefined,
  ): Map<Node | undefined, Node[]> => {
    let anchor: Node | undefined;
    const placed = nodes.map((node) => ({ node, anchor: (anchor = anchorOf(node) ?? anchor) }));
    const loose = placed.filter(({ node }) => !anchorOf(node) && !node.role?.isUnordered);
    return new Map(
      [...groupBy(loose, (each) => each.anchor)].map(([key, own]) => [
        key,
        own.map(({ node }) => node),
      ]),
    );
  };
  const oldGaps = gapsIn(olds, (node) => (taken.has(node) ? node : undefined));
  for (const [anchor, added] of gapsIn(news, (node) => found.get(node))) {
    const removed = oldGaps.get(anchor) ?? [];
    if (removed.length === added.length)
      for (const [index, node] of added.entries()) found.set(node, removed[index] as Node);
  }
  return found;
}
