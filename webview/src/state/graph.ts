import { batch, computed, signal } from '@preact/signals';
import type { Graph, GraphResult } from '../../../server/src/protocol/views';
import { centreOf, neighbourhoodOf } from '../layout/neighbourhood';
import { remembered } from './remembered';

export const wholeGraph = signal<Graph | undefined>(undefined);

/** In a graph that is explored: the node that it is about, and then those whose neighbours were asked for. */
export const opened = remembered<readonly string[] | 'all' | undefined>('opened', undefined);

/** Up to here, a graph is readable as a whole at once, and can be made out on request. */
export const WHOLE_GRAPH = { byDefault: 40, onRequest: 150 };

export const openedIds = computed((): readonly string[] | undefined => {
  const [whole, chosen] = [wholeGraph.value, opened.value];
  if (!whole?.explores || chosen === 'all') return undefined;
  const ids = (chosen ?? [whole.explores.start]).filter((id): id is string =>
    whole.nodes.some((node) => node.id === id),
  );
  const centre =
    whole.edges.length + whole.nodes.length > 2 * WHOLE_GRAPH.byDefault && centreOf(whole);
  return ids.length > 0 ? ids : centre ? [centre] : undefined;
});

/** What is drawn. */
export const graph = computed(() =>
  wholeGraph.value && openedIds.value
    ? neighbourhoodOf(wholeGraph.value, openedIds.value)
    : wholeGraph.value,
);

export function showNeighbours(id: string): void {
  opened.value = [...(openedIds.value ?? []), id];
}

/** Why the picture is not that of the current text. */
export const notice = signal<string | undefined>(undefined);
export const isConflicted = signal(false);

/** For an export: its jobs, and which of them is shown. */
export const partNames = signal<readonly string[]>([]);
export const shownPart = remembered<number | undefined>('part', undefined);

export const hostMemory = remembered<unknown>('memory', undefined);

/** The jobs through which the user came here, the outermost first. */
export const trail = signal<readonly string[]>([]);

export const nodesById = computed(() => new Map(graph.value?.nodes.map((node) => [node.id, node])));
export const edgesById = computed(() => new Map(graph.value?.edges.map((edge) => [edge.id, edge])));

export const isWritable = signal(false);
/** While it is off, nothing in the graph changes the file. */
export const isEditSwitchOn = remembered('isEditSwitchOn', false);
export const isEditable = computed(() => isWritable.value && isEditSwitchOn.value);

let hasGoodPicture = false;

/** While the file is damaged the last good picture stays. Without one, the intact steps are shown. */
export function receiveGraph(result: GraphResult, mayWrite = false): void {
  batch(() => {
    isConflicted.value = !!result.isConflicted;
    isWritable.value = mayWrite && !result.notice;
    if (!result.notice) {
      hasGoodPicture = true;
      notice.value = undefined;
      wholeGraph.value = result.graph;
      partNames.value = result.parts?.names ?? [];
      shownPart.value = result.parts?.shown;
    } else if (hasGoodPicture && !graph.value?.review) {
      notice.value = `${result.notice} This is the last good picture.`;
    } else {
      const hasSteps = !!result.graph?.nodes.length;
      notice.value = result.notice + (hasSteps ? ' These are the steps that are intact.' : '');
      wholeGraph.value = hasSteps ? result.graph : undefined;
    }
  });
}
