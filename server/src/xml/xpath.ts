// The only importer of the XPath library.
import type { Node } from '@xmldom/xmldom';
import { lazy } from '../text/collections';

export interface Context {
  readonly node: Node;
  readonly namespaces?: (prefix: string) => string | undefined;
  readonly allowAnyNamespaceForNoPrefix?: boolean;
}

export interface XPath {
  select(context: Context): Node[];
  evaluateString(context: Context): string;
  evaluateNodeSet(context: Context): NodeSet;
}

interface NodeSet {
  nodes: Node[];
  size: number;
  tree: unknown;
  members?: Set<Node>;
  add(node: Node): void;
}

/** It is large, and loads when first needed. Its types leave this function out. */
// eslint-disable-next-line @typescript-eslint/no-require-imports
const library = lazy(() => require('xpath') as { parse(text: string): XPath });

export function parseXPath(text: string): XPath {
  return library().parse(text);
}

export function isValidXPath(text: string): boolean {
  try {
    parseXPath(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * As it comes, the library searches a whole set for each node that it adds, and the DOM searches
 * all siblings for each pair that it puts in order. Either is quadratic in the number of records.
 */
export function makeLinear(inOrder: readonly Node[]): void {
  const places = new Map(inOrder.map((node, index) => [node, index]));
  const [PRECEDING, FOLLOWING] = [2, 4];
  function compareDocumentPosition(this: Node, other: Node): number {
    return (places.get(other) ?? 0) < (places.get(this) ?? 0) ? PRECEDING : FOLLOWING;
  }
  for (const node of inOrder) node.compareDocumentPosition = compareDocumentPosition;

  const anySet = parseXPath('.').evaluateNodeSet({ node: inOrder[0] as Node });
  (Object.getPrototypeOf(anySet) as NodeSet).add = function (this: NodeSet, node: Node): void {
    this.members ??= new Set(this.nodes);
    if (this.members.has(node)) return;
    this.members.add(node);
    this.size = this.nodes.push(node);
    this.tree = null;
  };
}
