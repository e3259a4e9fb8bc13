import { computed, effect, signal } from '@preact/signals';
import type { Card } from '../../../server/src/protocol/views';
import { send } from '../host';
import { graph } from './graph';
import { remembered } from './remembered';
import { second, selected } from './selection';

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

export const card = signal<{ id: string | undefined; content: Card | null } | undefined>(undefined);

export function receiveCard(id: string | undefined, content: Card | null): void {
  if (id === detailsId.value) card.value = { id, content };
}

effect(() => {
  if (graph.value && showsDetails.value) send({ type: 'requestCard', id: detailsId.value });
});
