// A step's mapping or preview, which is shown in place of the graph.
import { effect, signal } from '@preact/signals';
import type { StepView } from '../../../server/src/protocol/views';
import { send } from '../host';
import type { SheetContent } from '../protocol';
import { graph } from './graph';

export const sheet = signal<{ id: string; view: StepView } | undefined>(undefined);
export const sheetContent = signal<SheetContent | undefined>(undefined);

export function openSheet(id: string, view: StepView): void {
  sheetContent.value = undefined;
  sheet.value = { id, view };
}

export function closeSheet(): void {
  sheet.value = undefined;
  send({ type: 'closeSheet' });
}

export function receiveSheet(id: string, content: SheetContent): void {
  if (sheet.value?.id === id && sheet.value.view === content.view) sheetContent.value = content;
}

effect(() => {
  if (graph.value && sheet.value) send({ type: 'requestSheet', ...sheet.value });
});
