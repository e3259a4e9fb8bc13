import { adjacencyOf } from '../analysis/graph';
import { allPaths } from '../analysis/paths';

/** The graph of the hops that it is given, whether they are enabled or not. */
export class JobGraph {
  /** For each step at either end of a hop, the steps that it leads to. */
  readonly adjacency: Map<string, string[]>;

  constructor(hops: Iterable<{ readonly from: string; readonly to: string }>) {
    const edges = [...hops];
    const successors = adjacencyOf(edges);
    const names = edges.flatMap(({ from, to }) => [from, to]);
    this.adjacency = new Map(names.map((name) => [name, [...(successors.get(name) ?? [])]]));
  }

  /** The paths that visit no step twice, depth first in the order of the hops. */
  *findAllPaths(start: string, end: string): IterableIterator<string[]> {
    const edges = [...this.adjacency].flatMap(([from, next]) => next.map((to) => ({ from, to })));
    yield* allPaths(edges, start, end);
  }
}
