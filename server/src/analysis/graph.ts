// Traversals use explicit stacks, so that a chain of any length fits.
import { append } from '../text/collections';

export interface Edge<Node> {
  readonly from: Node;
  readonly to: Node;
}

export type Adjacency<Node> = ReadonlyMap<Node, readonly Node[]>;

/** Each node's successors in the order of the edges, a repeated edge counting once. */
export function adjacencyOf<Node>(edges: readonly Edge<Node>[]): Adjacency<Node> {
  const successors = new Map<Node, Node[]>();
  for (const { from, to } of edges) append(successors, from, to);
  for (const [node, next] of successors) successors.set(node, [...new Set(next)]);
  return successors;
}

export function reversed<Node>(edges: readonly Edge<Node>[]): Edge<Node>[] {
  return edges.map(({ from, to }) => ({ from: to, to: from }));
}

/** Includes the starts. */
export function reachableFrom<Node>(
  starts: readonly Node[],
  edges: readonly Edge<Node>[],
): Set<Node> {
  return new Set(finishOrder(starts, adjacencyOf(edges)));
}

/** Depth-first post-order: unless there is a cycle, a node comes after all its successors. */
export function finishOrder<Node>(
  starts: Iterable<Node>,
  adjacency: Adjacency<Node>,
  visited = new Set<Node>(),
): Node[] {
  const finished: Node[] = [];
  const stack: { node: Node; successors: Iterator<Node> }[] = [];
  const enter = (node: Node): void => {
    if (visited.has(node)) return;
    visited.add(node);
    stack.push({ node, successors: (adjacency.get(node) ?? []).values() });
  };
  for (const start of starts) {
    enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.successors.next();
      if (!next.done) {
        enter(next.value);
      } else {
        finished.push(top.node);
        stack.pop();
      }
    }
  }
  return finished;
}

/** The edges that lie on a cycle, grouped by strongly connected component (Kosaraju). */
export function cycles<Node, Link extends Edge<Node>>(
  edges: readonly (Link & Edge<Node>)[],
): Link[][] {
  const forward = adjacencyOf(edges);
  const backward = adjacencyOf(reversed(edges));
  const visited = new Set<Node>();
  const leaders = new Map<Node, Node>();
  for (const leader of finishOrder(forward.keys(), forward).reverse()) {
    for (const member of finishOrder([leader], backward, visited)) leaders.set(member, leader);
  }
  const groups = new Map<Node | undefined, Link[]>();
  for (const edge of edges) {
    const leader = leaders.get(edge.from);
    if (leader === leaders.get(edge.to)) append(groups, leader, edge);
  }
  return [...groups.values()];
}

/** An edge between two groups stands for all of both, so it leads from each end of one to each start of the other. */
export function betweenWholeGroups<Each extends { readonly from: string; readonly to: string }>(
  edges: readonly Each[],
  groups: readonly { readonly members: readonly string[] }[],
): Each[] {
  const groupOf = new Map(groups.flatMap(({ members }) => members.map((id) => [id, members])));
  const isInner = ({ from, to }: Each): boolean => groupOf.get(from) === groupOf.get(to);
  const inner = edges.filter(isInner);
  const [senders, receivers] = [inner.map(({ from }) => from), inner.map(({ to }) => to)].map(
    (ids) => new Set(ids),
  );
  const outermost = (id: string, others?: ReadonlySet<string>): string[] =>
    (groupOf.get(id) ?? [id]).filter((member) => !others?.has(member));
  return edges.flatMap((edge) =>
    isInner(edge)
      ? edge
      : outermost(edge.from, senders).flatMap((from) =>
          outermost(edge.to, receivers).map((to) => ({ ...edge, from, to })),
        ),
  );
}

/** Each after all that lead to it, and otherwise as given. */
export function inFlowOrder<Node>(
  nodes: readonly Node[],
  edges: readonly { from: Node; to: Node }[],
): Node[] {
  return finishOrder(nodes.toReversed(), adjacencyOf(edges.toReversed())).reverse();
}
