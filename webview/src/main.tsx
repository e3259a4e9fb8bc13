import { render } from 'preact';
import './drawing/picture.css';
import './panel/panel.css';
import { onMessage, send } from './host';
import { App } from './panel/app';
import { receiveCard } from './state/details';
import { receiveGraph, shownPart, trail } from './state/graph';
import { followCursor } from './state/selection';

onMessage((message) => {
  if (message.type === 'graph') receiveGraph(message.result);
  else if (message.type === 'card') receiveCard(message.id, message.card);
  else if (message.type === 'trail') trail.value = message.names;
  else followCursor(message.id);
});

render(<App />, document.body);
send({ type: 'ready', part: shownPart.value });
