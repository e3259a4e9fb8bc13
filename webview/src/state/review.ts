import { computed, effect, signal } from '@preact/signals';
import type { Lines } from '../../../server/src/protocol/diff';
import { send } from '../host';
import { graph } from './graph';
import { select, selected } from './selection';

export const review = computed(() => graph.value?.review);

const chosenIndex = signal(-1);

/** The change that the list is at, or -1. */
export const currentChange = computed(() =>
  chosenIndex.value < (review.value?.changes.length ?? 0) ? chosenIndex.value : -1,
);

export function goToChange(index: number): void {
  const change = review.value?.changes[index];
  if (!change) return;
  chosenIndex.value = index;
  select(change.id);
}

/** Goes round at either end. */
export function stepThroughChanges(direction: 1 | -1): void {
  const [count, current] = [review.value?.changes.length ?? 0, currentChange.value];
  goToChange(((current < 0 && direction < 0 ? 0 : current) + direction + count) % count);
}

export function showLines({ oldLine, line }: Lines): void {
  send({ type: 'showLines', lines: { oldLine, line } });
}

// A click in the graph moves the list to that step's first change.
effect(() => {
  const [id, changes = []] = [selected.value, review.peek()?.changes];
  if (changes[chosenIndex.peek()]?.id !== id)
    chosenIndex.value = id ? changes.findIndex((change) => change.id === id) : -1;
});
