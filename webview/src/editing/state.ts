import { computed, effect, signal } from '@preact/signals';
import type {
  EditOutcome,
  Form,
  Operation,
  StepTypeOffer,
} from '../../../server/src/protocol/form';
import { send } from '../host';
import { detailsId, detailsMode, showsDetails } from '../state/details';
import { graph, isEditable } from '../state/graph';
import { select } from '../state/selection';

export const canGrow = computed(() => isEditable.value && !!graph.value?.canGrow);
export const stepTypes = signal<readonly StepTypeOffer[]>([]);
export const form = signal<{ id: string | undefined; content: Form | null } | undefined>(undefined);

/** Why the last edit was not made, or what else it changed. */
export const remark = signal<{ isRefusal: boolean; lines: readonly string[] } | undefined>(
  undefined,
);

/** Goes up with each refusal, so that a control drops a value that was refused. */
export const refusals = signal(0);

export function edit(...operations: Operation[]): void {
  remark.value = undefined;
  send({ type: 'edit', operations });
}

export function receiveForm(id: string | undefined, content: Form | null): void {
  if (id === detailsId.value) form.value = { id, content };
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

export function receiveOutcome({ made, notes, refusal }: EditOutcome & { refusal?: string }): void {
  if (refusal) refusals.value++;
  if (refusal || notes.length > 0)
    remark.value = { isRefusal: !!refusal, lines: refusal ? [refusal] : notes };
  if (made) select(made);
}

effect(() => {
  if (graph.value && isEditable.value && showsDetails.value)
    send({ type: 'requestForm', id: detailsId.value });
});

const kindOfSteps = computed(() => canGrow.value && graph.value?.stepNoun);
effect(() => {
  if (kindOfSteps.value) send({ type: 'requestStepTypes' });
});
