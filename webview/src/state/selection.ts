import { batch, computed, effect, signal } from '@preact/signals';
import { send } from '../host';
import { edgesById, graph, nodesById, showNeighbours } from './graph';
import { remembered } from './remembered';

const firstChoice = remembered<string | undefined>('selected', undefined);
const secondChoice = remembered<string | undefined>('second', undefined);

/** Which of the paths between the two steps is shown; none means all of them. */
export const pathIndex = remembered<number | undefined>('pathIndex', undefined);
export const revealsInXml = remembered('revealsInXml', true);

/** A step's id follows from its name. These are its ids before and after the last rename. */
const renamed = signal<readonly string[]>([]);

/** All ids under which the graph may have this item, the given one first. */
export function idsOf(id: string | undefined): string[] {
  if (!id) return [];
  return renamed.value.includes(id) ? [id, ...renamed.value] : [id];
}

export function followRename(from: string, to: string): void {
  batch(() => {
    if (selected.value === from) firstChoice.value = to;
    renamed.value = [from, to];
  });
}

/** The node or edge that is selected. A choice outlives its step, so an undo brings it back. */
export const selected = computed(() =>
  idsOf(firstChoice.value).find((id) => nodesById.value.has(id) || edgesById.value.has(id)),
);

/** The other end of the paths. */
export const second = computed(() => {
  const id = secondChoice.value;
  return id && nodesById.value.has(id) && nodesById.value.has(selected.value ?? '')
    ? id
    : undefined;
});

export const focused = signal<string | undefined>(undefined);

/** What the viewport should bring into view. A new object is a new request. */
export const wantedInView = signal<{ id: string } | undefined>(undefined);

export function select(id: string | undefined): void {
  choose(id, undefined);
  if (id) revealIfWanted(id);
}

/** Selects the other end of the paths, or the first end if there is none yet. */
export function selectSecond(id: string): void {
  const first = selected.value;
  if (!first || first === id || !nodesById.value.has(first)) return select(id);
  choose(first, id);
  revealIfWanted(id);
}

/** Opens the job behind a node, or its neighbours. Anything else is shown in the XML. */
export function open(id: string): void {
  const change = graph.value?.review?.changes.find((each) => each.id === id);
  if (change)
    return send({ type: 'showLines', lines: { oldLine: change.oldLine, line: change.line } });
  const node = nodesById.value.get(id);
  if (node?.hidden && !node.opens) return showNeighbours(id);
  send(node?.opens ? { type: 'drill', id } : { type: 'reveal', id, mayOpen: true });
}

/** What was just typed or made may not be in the picture yet. It waits here, and takes no selection away. */
const awaited = signal('');

export function selectOnceDrawn(id: string): void {
  awaited.value = id;
}

effect(() => {
  const id = awaited.value;
  if (!nodesById.value.has(id) && !edgesById.value.has(id)) return;
  awaited.value = '';
  if (id !== selected.peek() && id !== second.peek()) choose(id, undefined);
});

function choose(first: string | undefined, other: string | undefined): void {
  batch(() => {
    awaited.value = '';
    firstChoice.value = first;
    secondChoice.value = other;
    pathIndex.value = undefined;
    const id = other ?? first;
    if (!id) return;
    wantedInView.value = { id };
    if (nodesById.value.has(id)) focused.value = id;
  });
}

function revealIfWanted(id: string): void {
  if (revealsInXml.value && !graph.value?.isProject && !graph.value?.review)
    send({ type: 'reveal', id, mayOpen: false });
}
