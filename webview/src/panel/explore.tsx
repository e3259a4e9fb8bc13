// The controls of a graph that is shown a part at a time.
import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { counted } from '../../../server/src/text/wording';
import {
  nodesById,
  opened,
  openedIds,
  showNeighbours,
  WHOLE_GRAPH,
  wholeGraph,
} from '../state/graph';
import { foundNodes, searchText } from '../state/highlight';
import { select } from '../state/selection';

export function startAt(id: string): void {
  batch(() => {
    opened.value = [id];
    searchText.value = '';
  });
  select(id);
}

export function Hits(): VNode | null {
  if (!openedIds.value || foundNodes.value.length === 0) return null;
  return (
    <div class="hits">
      {foundNodes.value.map(({ id, name, typeName, summary }) => (
        <button key={id} onClick={() => startAt(id)}>
          {name} <small>{[typeName, summary].filter(Boolean).join(' · ')}</small>
        </button>
      ))}
    </div>
  );
}

export function ExploreLinks({ id }: { id: string }): VNode | null {
  const node = nodesById.value.get(id);
  if (!node || !wholeGraph.value?.explores) return null;
  return (
    <p class="views">
      {!!node.hidden && (
        <button class="link" onClick={() => showNeighbours(id)}>
          Show more of its {counted(node.hidden, 'other neighbour')}
        </button>
      )}
      <button class="link" onClick={() => startAt(id)}>
        Start from here
      </button>
    </p>
  );
}

export function ExploreButtons(): VNode | null {
  const ids = openedIds.value;
  if (!ids) return null;
  return (
    <>
      {ids.length > 1 && (
        <button class="text-button" onClick={() => (opened.value = ids.slice(0, -1))}>
          Show less
        </button>
      )}
      {(wholeGraph.value?.nodes.length ?? 0) <= WHOLE_GRAPH.onRequest && (
        <button class="text-button" onClick={() => (opened.value = 'all')}>
          Show all
        </button>
      )}
    </>
  );
}
