import { computed, effect, signal } from '@preact/signals';
import type { Card } from '../../../server/src/protocol/views';
import { send } from '../host';
import { graph } from './graph';
import { remembered } from './remembered';
import { idsOf, second, selected } from './selection';

/** With `auto`, the pane is open while something is selected. With `open`, it shows the job otherwise. */
export const detailsMode = remembered<'auto' | 'open' | 'closed'>('detailsMode', 'auto');

/** Until the user drags its edge, a pane below the graph is only as high as its content. */
export const isDetailsSized = remembered('isDetailsSized', false);

/** How much of the panel the pane takes, in percent. */
export const detailsShare = remembered('detailsShare', 38);

export const detailsId = computed(() => second.value ?? selected.value);

export const showsDetails = computed(
  () =>
    !!graph.value &&
    !graph.value.review &&
    (detailsMode.value === 'open' || (detailsMode.value === 'auto' && !!detailsId.value)),
);

/** What the server said about an item, and during which visit to it. */
export interface About<Content> {
  readonly id: string | undefined;
  readonly visit: number;
  readonly content: Content | null;
}

let latest: { id: string | undefined; visit: number } = { id: undefined, visit: 0 };

/** A visit lasts through a rename, so the pane keeps its boxes and the focus. */
export function about<Content>(id: string | undefined, content: Content | null): About<Content> {
  const isSame = id === latest.id || idsOf(id).includes(latest.id ?? '');
  latest = { id, visit: latest.visit + (isSame ? 0 : 1) };
  return { ...latest, content };
}

export const card = signal<About<Card> | undefined>(undefined);

export function receiveCard(id: string | undefined, content: Card | null): void {
  if (id === detailsId.value) card.value = about(id, content);
}

effect(() => {
  if (graph.value && showsDetails.value) send({ type: 'requestCard', id: detailsId.value });
});
