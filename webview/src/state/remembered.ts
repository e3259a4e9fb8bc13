import { effect, type Signal, signal } from '@preact/signals';
import { loadState, saveState } from '../host';

const SAVE_DELAY_MS = 100;

const state = loadState();
let pendingSave: ReturnType<typeof setTimeout> | undefined;

/** A signal whose value survives hiding the tab and reloading the window. It must be plain JSON. */
export function remembered<Value>(key: string, initial: Value): Signal<Value> {
  const current = signal(key in state ? (state[key] as Value) : initial);
  effect(() => {
    state[key] = current.value;
    clearTimeout(pendingSave);
    pendingSave = setTimeout(() => saveState(state), SAVE_DELAY_MS);
  });
  return current;
}
