import { forgetLastEdit, receiveAnswer } from './editing/edits';
import { receiveForm, stepTypes } from './editing/state';
import type { ToWebview } from './protocol';
import { receiveCard } from './state/details';
import { receiveRoute } from './state/field-route';
import { hostMemory, isEditSwitchOn, receiveGraph, trail } from './state/graph';
import { selectOnceDrawn } from './state/selection';
import { openSheet, receiveSheet } from './state/sheet';

export function receive(message: ToWebview): void {
  if (message.type === 'graph') receiveGraph(message.result, message.isWritable);
  else if (message.type === 'form') receiveForm(message.id, message.form);
  else if (message.type === 'stepTypes') stepTypes.value = message.types;
  else if (message.type === 'edited' || message.type === 'refused') receiveAnswer(message);
  else if (message.type === 'editOutdated') forgetLastEdit();
  else if (message.type === 'startEditing') isEditSwitchOn.value = true;
  else if (message.type === 'card') receiveCard(message.id, message.card);
  else if (message.type === 'trail') trail.value = message.names;
  else if (message.type === 'remember') hostMemory.value = message.memory;
  else if (message.type === 'route') receiveRoute(message.pick, message.route);
  else if (message.type === 'openSheet') openSheet(message.id, message.view);
  else if (message.type === 'sheet') receiveSheet(message.id, message.content);
  else selectOnceDrawn(message.id);
}
