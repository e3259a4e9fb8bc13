// Answers the graph from the page's own data, as the extension does from the language server.
import { render } from 'preact';
import type { GraphData } from '../../../server/src/protocol/site';
import { answerWith } from '../../../webview/src/host';
import { App } from '../../../webview/src/panel/app';
import type { FromWebview } from '../../../webview/src/protocol';
import { receive } from '../../../webview/src/receive';
import { select } from '../../../webview/src/state/selection';

export function showGraph(frame: HTMLElement, json: string): void {
  const data = JSON.parse(json) as GraphData;
  answerWith((message) => queueMicrotask(() => answer(message, data)));
  // Within a longer page, the plain wheel belongs to the page.
  if (!frame.classList.contains('whole-page')) {
    const leaveToPage = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
    };
    frame.addEventListener('wheel', leaveToPage, { capture: true, passive: true });
  }
  document.addEventListener('click', ({ target }) => {
    const id = (target as HTMLElement).dataset.select;
    if (id) select(id);
  });
  render(<App />, frame);
  const explores = data.graph?.explores && { start: location.hash.slice(1) || undefined };
  receive({ type: 'graph', result: { graph: data.graph && { ...data.graph, explores } } });
}

function answer(message: FromWebview, { graph, cards, mappings, pages }: GraphData): void {
  const go = (page: string | undefined): void => {
    if (page) location.href = (document.body.dataset.root ?? '') + page;
  };
  if (message.type === 'requestCard') {
    const { id } = message;
    const source = graph?.edges.find((edge) => edge.id === id)?.from ?? '';
    const title = graph?.nodes.find((node) => node.id === id)?.name ?? graph?.name ?? '';
    const card = cards[id ?? ''] ??
      cards[source] ?? { title, subtitle: '', links: [], details: [] };
    receive({ type: 'card', id, card });
  } else if (message.type === 'requestSheet') {
    receive({
      type: 'sheet',
      id: message.id,
      content: { view: 'mapping', data: mappings[message.id] ?? null },
    });
  } else if (message.type === 'drill') {
    go(pages[message.id]);
  } else if (message.type === 'open') {
    go(message.target.path);
  } else if (message.type === 'export') {
    const href = `data:application/octet-stream;base64,${message.base64}`;
    Object.assign(document.createElement('a'), {
      href,
      download: `${graph?.name}.${message.format}`,
    }).click();
  } else if (message.type === 'failure') {
    alert(message.message);
  }
}
