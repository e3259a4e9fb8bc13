import { batch, computed, signal } from '@preact/signals';
import type { Graph, GraphResult } from '../../../server/src/protocol/views';
import { remembered } from './remembered';

export const graph = signal<Graph | undefined>(undefined);

/** Why the picture is not that of the current text. */
export const notice = signal<string | undefined>(undefined);

/** For an export: its jobs, and which of them is shown. */
export const partNames = signal<readonly string[]>([]);
export const shownPart = remembered<number | undefined>('part', undefined);

export const hostMemory = remembered<unknown>('memory', undefined);

/** The jobs through which the user came here, the outermost first. */
export const trail = signal<readonly string[]>([]);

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
      partNames.value = result.parts?.names ?? [];
      shownPart.value = result.parts?.shown;
    } else if (hasGoodPicture && !graph.value?.review) {
      notice.value = `${result.notice} This is the last good picture.`;
    } else {
      const hasSteps = !!result.graph?.nodes.length;
      notice.value = result.notice + (hasSteps ? ' These are the steps that are intact.' : '');
      graph.value = hasSteps ? result.graph : undefined;
    }
  });
}
