import { batch, computed, signal } from '@preact/signals';
import type { Graph, GraphResult } from '../../../server/src/features/views';

export const graph = signal<Graph | undefined>(undefined);

/** Why the picture is not that of the current text. */
export const notice = signal<string | undefined>(undefined);

export const nodesById = computed(() => new Map(graph.value?.nodes.map((node) => [node.id, node])));
export const edgesById = computed(() => new Map(graph.value?.edges.map((edge) => [edge.id, edge])));

let hasGoodPicture = false;

/** While the file is damaged the last good picture stays. Without one, the intact steps are shown. */
export function receiveGraph(result: GraphResult): void {
  batch(() => {
    if (!result.notice) {
      hasGoodPicture = true;
      notice.value = undefined;
      graph.value = result.graph;
    } else if (hasGoodPicture) {
      notice.value = `${result.notice} This is the last good picture.`;
    } else {
      const hasSteps = !!result.graph?.nodes.length;
      notice.value = result.notice + (hasSteps ? ' These are the steps that are intact.' : '');
      graph.value = hasSteps ? result.graph : undefined;
    }
  });
}
