// One version of a file as the merge sees it: elements, rows and comments, each with what it means.
import type { MergeRole, MergeRules } from '../../formats/format';
import { groupBy, lazy } from '../../text/collections';
import type { Span } from '../../text/span';
import { attributesOf } from '../../xml/attributes';
import { leadingText, type XmlElement } from '../../xml/element';

export interface Node extends Span {
  readonly source: string;
  readonly tag: string;
  /** Absent for the whole file, a comment, and a row that is only a run of cells. */
  readonly element?: XmlElement;
  readonly parent: XmlElement;
  readonly role?: MergeRole;
  readonly rules: MergeRules;
  readonly children: () => readonly Node[];
  /** Equal for nodes that mean the same, and empty for one that means nothing. */
  readonly meaning: () => string;
}

/** The same thing in each version that has it. */
export interface Triple {
  readonly base?: Node;
  readonly ours?: Node;
  readonly theirs?: Node;
}

/** The role of an element that has none, once any version shows that it repeats. */
export const REPEATED: MergeRole = {};

export const COMMENT = '#comment';

export function treeOf(root: XmlElement, rules: MergeRules): Node {
  const { source } = root;
  const hasComments = source.includes('<!--');
  const common = { source, rules };

  const withComments = (nodes: Node[], within: Span, parent: XmlElement): Node[] => {
    if (!hasComments) return nodes;
    const between = (start: number, end: number): Node[] =>
      Array.from(source.slice(start, end).matchAll(/<!--[^]*?-->/g), ({ 0: text, index }) => {
        const meaning = text.replace(/\s+/g, ' ');
        return {
          ...common,
          start: start + index,
          end: start + index + text.length,
          tag: COMMENT,
          parent,
          role: { identity: meaning, isUnordered: true },
          children: () => [],
          meaning: () => meaning,
        };
      });
    return [
      ...nodes.flatMap((node, index) => [
        ...between(nodes[index - 1]?.end ?? within.start, node.start),
        node,
      ]),
      ...between(nodes.at(-1)?.end ?? within.start, within.end),
    ];
  };

  const rowOf = (cells: readonly XmlElement[], parent: XmlElement): Node =>
    nodeOf(
      {
        ...common,
        start: cells[0]?.start ?? 0,
        end: cells.at(-1)?.end ?? 0,
        tag: 'row',
        parent,
        role: {},
      },
      () => cells.map((cell) => elementOf(cell, parent)),
    );

  const elementOf = (element: XmlElement, parent: XmlElement): Node => {
    const { start, end, contentStart, contentEnd, children } = element;
    const tag = element === root ? 'root' : element.name.toLowerCase();
    const role = rules.roleOf(element, parent);
    return nodeOf({ ...common, start, end, tag, element, parent, role }, () => {
      if (children.length === 0 && !(hasComments && /^\s*\n\s*$/.test(leadingText(element))))
        return [];
      const nodes =
        rules.rowsIn?.(element)?.map((cells) => rowOf(cells, element)) ??
        children.map((child) => elementOf(child, element));
      return withComments(nodes, { start: contentStart, end: contentEnd }, element);
    });
  };

  const whole = { start: 0, end: source.length };
  return nodeOf({ ...common, ...whole, tag: '', parent: root }, () =>
    withComments([elementOf(root, root)], whole, root),
  );
}

function nodeOf(own: Omit<Node, 'children' | 'meaning'>, read: () => Node[]): Node {
  const children = lazy(read);
  const meaning = lazy(() =>
    sourceOf(own) ? '' : joined([...valuesOf(own), ['/', meaningOfAll(children())]]),
  );
  return { ...own, children, meaning };
}

/** What its text and each of its attributes mean. The text has no name. */
export function valuesOf({ element, rules }: Pick<Node, 'element' | 'rules'>): [string, string][] {
  if (!element) return [];
  const names = [
    ...(element.children.length > 0 ? [] : ['']),
    ...attributesOf(element).map(([name]) => name),
  ];
  return names.map((name) => [name, rules.meaningOf(element, name || undefined)]);
}

export function sourceOf({ tag, rules }: Pick<Node, 'tag' | 'rules'>): string | undefined {
  return rules.sourceOf?.(tag);
}

export function isLayout({ element, parent, rules, tag }: Node, attribute?: string): boolean {
  return !!element && rules.isLayout(attribute || tag, element, parent);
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
