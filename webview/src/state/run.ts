// In the graph of a run, the view follows the failure.
import { computed, effect, untracked } from '@preact/signals';
import { send } from '../host';
import { detailsMode } from './details';
import { graph } from './graph';
import { remembered } from './remembered';
import { select, selected } from './selection';

export const suspects = computed(() => graph.value?.run?.suspects ?? []);

/** The job that was shown last. A reload or a saved file must not take a selection away. */
const visited = remembered<string | undefined>('visitedInRun', undefined);

effect(() => {
  const way = graph.value?.run?.calls.map(({ id }) => id).join(' ');
  if (way === undefined || way === visited.peek()) return;
  visited.value = way;
  untracked(() => select(suspects.value[0]));
});

/** Goes to the next place that the log fits. */
export function showFailure(): void {
  const ids = suspects.value;
  if (ids.length > 1) return select(ids[(ids.indexOf(selected.value ?? '') + 1) % ids.length]);
  select(ids[0]);
  detailsMode.value = graph.value?.problems.length ? 'open' : 'auto';
  send({ type: 'showFailure' });
}
