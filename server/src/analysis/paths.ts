import {
  type Adjacency,
  adjacencyOf,
  cycles,
  type Edge,
  finishOrder,
  reachableFrom,
  reversed,
} from './graph';

export interface PathCount {
  readonly count: bigint;
  /** If not, the count is a lower bound. */
  readonly isExact: boolean;
}

/** Bounds the work of listing paths, which is the only way to count them exactly among loops. */
const LISTING_BUDGET = 200_000;

/** The edges that lead from `start` to `end` without coming back to either. */
export function edgesBetween<Link extends Edge<string>>(
  edges: readonly Link[],
  start: string,
  end: string,
): Link[] {
  const usable = edges.filter(({ from, to }) => from !== end && to !== start && from !== to);
  const afterStart = reachableFrom([start], usable);
  const beforeEnd = reachableFrom([end], reversed(usable));
  return usable.filter(({ from, to }) => afterStart.has(from) && beforeEnd.has(to));
}

/** Counts the paths that visit no node twice. Without loops this takes linear time. */
export function countPaths(
  edges: readonly Edge<string>[],
  start: string,
  end: string,
  budget = LISTING_BUDGET,
): PathCount {
  const between = edgesBetween(edges, start, end);
  const adjacency = adjacencyOf(between);
  // An edge that closes a loop leads to a node without a count yet, and so adds nothing.
  const counts = new Map([[end, 1n]]);
  for (const node of finishOrder([start], adjacency)) {
    if (node === end) continue;
    const next = adjacency.get(node) ?? [];
    counts.set(
      node,
      next.reduce((sum, successor) => sum + (counts.get(successor) ?? 0n), 0n),
    );
  }
  const count = counts.get(start) ?? 0n;
  if (cycles(between).length === 0) return { count, isExact: true };

  let [listed, work] = [0, 0];
  for (const path of walk(adjacency, start, end)) {
    if (path.at(-1) === end) listed++;
    if (++work > budget) return { count: listed > count ? BigInt(listed) : count, isExact: false };
  }
  return { count: BigInt(listed), isExact: true };
}

/** Yields the paths that visit no node twice, depth first in the order of the edges. */
export function* allPaths(
  edges: readonly Edge<string>[],
  start: string,
  end: string,
): Generator<string[], void> {
  for (const path of walk(adjacencyOf(edgesBetween(edges, start, end)), start, end))
    if (path.at(-1) === end) yield [...path];
}

/** Yields the same array after each step, also on a way that turns out to be blocked. */
function* walk(
  adjacency: Adjacency<string>,
  start: string,
  end: string,
): Generator<readonly string[], void> {
  const path: string[] = [];
  const onPath = new Set<string | undefined>();
  const choices: Iterator<string, undefined>[] = [[start].values()];
  for (let top = choices.at(-1); top; top = choices.at(-1)) {
    const node = top.next().value;
    if (node === undefined) {
      choices.pop();
      onPath.delete(path.pop());
    } else if (!onPath.has(node)) {
      path.push(node);
      onPath.add(node);
      choices.push(((node !== end && adjacency.get(node)) || []).values());
      yield path;
    }
  }
}

interface Candidate {
  readonly path: readonly string[];
  /** Stands for all paths that share the nodes up to `fork` and do not go on to one of `barred`. */
  readonly fork: number;
  readonly barred: readonly string[];
}

/** Yields the paths that visit no node twice, shortest first, each in polynomial time (Yen, Lawler). */
export function* shortestPaths(
  edges: readonly Edge<string>[],
  start: string,
  end: string,
): Generator<readonly string[], void> {
  const adjacency = adjacencyOf(edgesBetween(edges, start, end));
  const candidates: Candidate[] = [];
  const consider = (prefix: readonly string[], barred: readonly string[]): void => {
    const path = extend(adjacency, prefix, barred, end);
    if (path) candidates.push({ path, fork: prefix.length - 1, barred });
  };

  consider([start], []);
  for (let best = candidates.shift(); best; best = candidates.shift()) {
    yield best.path;
    const { path, fork, barred } = best;
    for (const [index, node] of path.slice(0, -1).entries()) {
      if (index < fork || (adjacency.get(node)?.length ?? 0) < 2) continue;
      const taken = path.slice(index + 1, index + 2);
      consider(path.slice(0, index + 1), index === fork ? [...barred, ...taken] : taken);
    }
    candidates.sort((a, b) => a.path.length - b.path.length);
  }
}

/** The shortest continuation of the prefix whose first step is not barred. */
function extend(
  adjacency: Adjacency<string>,
  prefix: readonly string[],
  barred: readonly string[],
  end: string,
): string[] | undefined {
  const fixed = new Set(prefix);
  const cameFrom = new Map<string, string>();
  const queue = prefix.slice(-1);
  for (const node of queue) {
    if (node === end) {
      const tail: string[] = [];
      for (let at = end; !fixed.has(at); at = cameFrom.get(at) ?? at) tail.push(at);
      return [...prefix, ...tail.reverse()];
    }
    for (const next of adjacency.get(node) ?? []) {
      if (fixed.has(next) || cameFrom.has(next)) continue;
      if (fixed.has(node) && barred.includes(next)) continue;
      cameFrom.set(next, node);
      queue.push(next);
    }
  }
  return undefined;
}
