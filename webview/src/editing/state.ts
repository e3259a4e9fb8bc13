import { computed, effect, signal } from '@preact/signals';
import type { Form, StepTypeOffer } from '../../../server/src/protocol/form';
import { send } from '../host';
import { type About, about, detailsId, detailsMode, showsDetails } from '../state/details';
import { graph, isEditable } from '../state/graph';
import { select } from '../state/selection';

export const canGrow = computed(() => isEditable.value && !!graph.value?.canGrow);
export const stepTypes = signal<readonly StepTypeOffer[]>([]);
export const form = signal<About<Form> | undefined>(undefined);

export function receiveForm(id: string | undefined, content: Form | null): void {
  if (id === detailsId.value) form.value = about(id, content);
}

/** Selects the item, and waits for its form. */
export function formFor(id: string | undefined): Promise<Form> {
  if (detailsMode.value === 'closed') detailsMode.value = 'auto';
  select(id);
  return new Promise((resolve) => {
    const stop = effect(() => {
      const { content, id: own } = form.value ?? {};
      if (!content || own !== id) return;
      resolve(content);
      queueMicrotask(() => stop());
    });
  });
}

effect(() => {
  if (graph.value && isEditable.value && showsDetails.value)
    send({ type: 'requestForm', id: detailsId.value });
});

const kindOfSteps = computed(() => canGrow.value && graph.value?.stepNoun);
effect(() => {
  if (kindOfSteps.value) send({ type: 'requestStepTypes' });
});
