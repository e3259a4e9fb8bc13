import { computed, effect, signal } from '@preact/signals';
import type { FieldRoute } from '../../../server/src/protocol/views';
import { send } from '../host';
import type { FieldPick } from '../protocol';
import { graph } from './graph';
import { remembered } from './remembered';
import { second, selected } from './selection';

const lastPick = remembered<FieldPick | undefined>('pickedField', undefined);
const answer = signal<(FieldPick & { route: FieldRoute | null }) | undefined>(undefined);

export const pickedField = computed(() =>
  lastPick.value?.id === selected.value && !second.value ? lastPick.value : undefined,
);

export const fieldRoute = computed(() => {
  const [pick, { id, name, route } = {}] = [pickedField.value, answer.value];
  return pick && route && pick.id === id && pick.name === name
    ? { names: new Map(route.steps), hops: route.hops, sources: route.sources }
    : undefined;
});

export function toggleField(pick: FieldPick): void {
  lastPick.value = pickedField.value?.name === pick.name ? undefined : pick;
}

export function receiveRoute(pick: FieldPick, route: FieldRoute | null): void {
  answer.value = { ...pick, route };
}

effect(() => {
  if (graph.value && pickedField.value) send({ type: 'requestRoute', pick: pickedField.value });
});
