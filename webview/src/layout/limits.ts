import { adjacencyOf, finishOrder } from '../../../server/src/analysis/graph';
import type { Graph } from '../../../server/src/protocol/views';
import { MAX_GRAPH } from '../../../server/src/text/limits';
import { Refusal } from '../../../server/src/text/refusal';
import type { Scene } from './scene';

export function isTooLarge({ nodes, edges }: Pick<Graph, 'nodes' | 'edges'>): boolean {
  return nodes.length > MAX_GRAPH.nodes || edges.length > MAX_GRAPH.edges;
}

export function refuseTooLarge(scene: Scene): void {
  if (!isTooLarge(scene)) return;
  throw new Refusal(
    `The graph has ${scene.nodes.length} nodes and ${scene.edges.length} lines. ETL Lens draws at most ${MAX_GRAPH.nodes} and ${MAX_GRAPH.edges}.`,
  );
}

export function refuseTangle({ edges }: Scene): void {
  const successors = adjacencyOf(edges);
  const columns = new Map<string, number>();
  const placed = new Set<string>();
  for (const id of finishOrder(successors.keys(), successors).reverse()) {
    placed.add(id);
    for (const next of successors.get(id) ?? [])
      if (!placed.has(next))
        columns.set(next, Math.max(columns.get(next) ?? 0, (columns.get(id) ?? 0) + 1));
  }
  // A step without input is drawn next to where it leads.
  const stretches = edges.reduce(
    (sum, { from, to }) =>
      sum + (columns.has(from) ? Math.abs((columns.get(to) ?? 0) - (columns.get(from) ?? 0)) : 1),
    0,
  );
  if (stretches > MAX_GRAPH.stretches)
    throw new Refusal('The graph has too many long lines for the automatic layout.');
}
