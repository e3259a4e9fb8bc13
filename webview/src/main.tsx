import { render } from 'preact';
import './drawing/picture.css';
import './panel/panel.css';
import { send } from './host';
import { warmUp } from './layout/worker';
import { App } from './panel/app';
import type { ToWebview } from './protocol';
import { receive } from './receive';
import { hostMemory, shownPart } from './state/graph';

window.addEventListener('message', ({ data, origin }: MessageEvent<ToWebview>) => {
  if (origin === window.origin) receive(data);
});
render(<App />, document.body);
send({ type: 'ready', part: shownPart.value, memory: hostMemory.value });
// The real layout tells of any failure.
warmUp().catch(() => undefined);
