import { computed } from '@preact/signals';
import { betweenWholeGroups, reachableFrom, reversed } from '../../../server/src/analysis/graph';
import { countPaths, edgesBetween, shortestPaths } from '../../../server/src/analysis/paths';
import { isErrorHop } from '../../../server/src/protocol/hop-role';
import type { GraphEdge, GraphNode } from '../../../server/src/protocol/views';
import { fieldRoute } from './field-route';
import { edgesById, graph, nodesById, wholeGraph } from './graph';
import { remembered } from './remembered';
import { pathIndex, second, selected } from './selection';

export type Mark = 'selected' | 'upstream' | 'downstream' | 'both' | 'path' | 'match';

export const followsDisabledHops = remembered('followsDisabledHops', false);
export const followsErrorHops = remembered('followsErrorHops', true);
export const showsTies = remembered('showsTies', false);
export const searchText = remembered('searchText', '');

export const shownEdges = computed(() => [
  ...(graph.value?.edges ?? []),
  ...((showsTies.value && graph.value?.ties) || []),
]);

const followedEdges = computed(() =>
  shownEdges.value.filter(
    (edge) =>
      (edge.enabled || followsDisabledHops.value) && (!isErrorHop(edge) || followsErrorHops.value),
  ),
);

/** Also those that are not drawn. */
export const foundNodes = computed(() => {
  const words = searchText.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const holdsAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  // "tMap_1" means that very one, and only then tMap_14.
  const rank = ({ name, identifier = '' }: GraphNode): number => {
    const names = [name, identifier].map((each) => each.toLowerCase());
    if (names.includes(words.join(' '))) return 0;
    if (names.some((each) => words.every((word) => each.split(/\s+/).includes(word)))) return 1;
    return names.some(holdsAll) ? 2 : 3;
  };
  return (wholeGraph.value?.nodes ?? [])
    .filter(({ name, identifier = '', typeName, summary, tag }) =>
      holdsAll(`${name} ${identifier} ${typeName} ${summary} ${tag?.text ?? ''}`),
    )
    .sort((a, b) => rank(a) - rank(b));
});

export const matches = computed(() =>
  foundNodes.value.map(({ id }) => id).filter((id) => nodesById.value.has(id)),
);

/** What leads to the selected step, and what it leads to. */
export const surroundings = computed(() => {
  const id = selected.value;
  // In a review, the outlines are taken by what has changed.
  if (!id || second.value || edgesById.value.has(id) || graph.value?.review) return undefined;
  const edges = followedEdges.value;
  return { upstream: reachableFrom([id], reversed(edges)), downstream: reachableFrom([id], edges) };
});

/** The paths between the two selected steps, in whichever direction there are any. */
export const paths = computed(() => {
  const [first, other, plain] = [selected.value, second.value, followedEdges.value];
  if (!first || !other) return undefined;
  const isJoined =
    reachableFrom([first], plain).has(other) || reachableFrom([other], plain).has(first);
  const edges = isJoined ? plain : betweenWholeGroups(plain, graph.value?.groups ?? []);
  const isBackwards =
    !reachableFrom([first], edges).has(other) && reachableFrom([other], edges).has(first);
  const [start, end] = isBackwards ? [other, first] : [first, other];
  const between = edgesBetween(edges, start, end);
  const found: (readonly string[])[] = [];
  const remaining = shortestPaths(between, start, end);
  const pathAt = (index: number): readonly string[] | undefined => {
    while (found.length <= index) {
      const next = remaining.next();
      if (next.done) break;
      found.push(next.value);
    }
    return found[index];
  };
  return { start, end, between, pathAt, ...countPaths(between, start, end) };
});

export const shownPath = computed(() =>
  pathIndex.value === undefined ? undefined : paths.value?.pathAt(pathIndex.value),
);

/** The nodes and edges that are lit, by id. Everything else is dimmed while there are any. */
export const marks = computed(() => {
  const lit = new Map<string, Mark>();
  const light = (edge: GraphEdge, mark: Mark): void => {
    for (const id of [edge.id, edge.from, edge.to]) lit.set(id, mark);
  };

  const involved =
    nodesById.value.get(selected.value ?? '')?.problems.flatMap(({ involves = [] }) => involves) ??
    [];
  const selectedEdge = edgesById.value.get(selected.value ?? '');
  if (fieldRoute.value) {
    for (const id of [...fieldRoute.value.names.keys(), ...fieldRoute.value.hops])
      lit.set(id, 'path');
  } else if (selectedEdge) {
    light(selectedEdge, 'path');
  } else if (paths.value) {
    const path = shownPath.value;
    const nextOnPath = new Map(path?.map((id, index) => [id, path[index + 1]]));
    for (const edge of paths.value.between) {
      if (!path || nextOnPath.get(edge.from) === edge.to) light(edge, 'path');
    }
  } else if (involved.length > 0) {
    const steps = new Set([selected.value, ...involved]);
    for (const id of involved) lit.set(id, 'path');
    for (const edge of shownEdges.value)
      if (steps.has(edge.from) && steps.has(edge.to)) light(edge, 'path');
  } else if (surroundings.value) {
    const { upstream, downstream } = surroundings.value;
    const side = (id: string, isBefore: boolean, isAfter: boolean): void => {
      if (isBefore || isAfter)
        lit.set(id, isBefore && isAfter ? 'both' : isBefore ? 'upstream' : 'downstream');
    };
    for (const id of [...upstream, ...downstream]) side(id, upstream.has(id), downstream.has(id));
    for (const { id, from, to } of followedEdges.value)
      side(id, upstream.has(to), downstream.has(from));
  }
  for (const id of matches.value) if (lit.get(id) !== 'path') lit.set(id, 'match');
  for (const id of [selected.value, second.value]) if (id) lit.set(id, 'selected');
  return lit;
});
