// The part of a large graph that is shown: one node, and the neighbours of those that were opened.
import type { Graph } from '../../../server/src/protocol/views';
import { append, bestBy, perObject } from '../../../server/src/text/collections';

/** How many neighbours each opening adds, on each side. */
const PAGE = 6;

const neighboursIn = perObject(({ edges }: Graph) => {
  const [before, after] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { from, to } of edges) {
    append(before, to, from);
    append(after, from, to);
  }
  return (id: string): string[][] => [before.get(id) ?? [], after.get(id) ?? []];
});

/** The busiest table that something both writes and reads. */
export function centreOf(graph: Graph): string | undefined {
  const scoreOf = ({ id, category }: Graph['nodes'][number]): number =>
    Math.min(...neighboursIn(graph)(id).map(({ length }) => length)) +
    (category === 'database-input' ? 1000 : 0);
  return bestBy(graph.nodes, scoreOf)[0]?.id;
}

/** A node that is opened again shows more. Only links of opened nodes are drawn, which keeps the picture a tree, nearly. */
export function neighbourhoodOf(graph: Graph, opened: readonly string[]): Graph {
  const sidesOf = neighboursIn(graph);
  const shown = new Set(opened);
  for (const id of opened)
    for (const side of sidesOf(id))
      for (const next of side.filter((each) => !shown.has(each)).slice(0, PAGE)) shown.add(next);
  const edges = graph.edges.filter(
    ({ from, to }) =>
      shown.has(from) && shown.has(to) && (opened.includes(from) || opened.includes(to)),
  );
  const hiddenOf = (id: string): number => {
    const linked = new Set(
      edges.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])),
    );
    return new Set(
      sidesOf(id)
        .flat()
        .filter((each) => !linked.has(each)),
    ).size;
  };
  return {
    ...graph,
    nodes: graph.nodes
      .filter(({ id }) => shown.has(id))
      .map((node) => ({ ...node, hidden: hiddenOf(node.id) })),
    edges,
    remark: `of ${graph.nodes.length} and ${graph.edges.length}. Search finds the rest.`,
  };
}
