import type { VNode } from 'preact';
import type { DatasetEntry } from '../../../server/src/protocol/site';
import type { Card } from '../../../server/src/protocol/views';
import { detail } from '../../../webview/src/panel/detail';
import { Frame } from './frame';
import { linkGroup, ROOT } from './links';

export function DatasetPage({
  siteTitle,
  entry,
  card,
}: {
  siteTitle: string;
  entry: DatasetEntry;
  card: Card;
}): VNode {
  return (
    <Frame siteTitle={siteTitle} title={card.title} root={ROOT}>
      <main class="page">
        <h1>
          {card.title} <small>{card.subtitle}</small>
        </h1>
        <p class="lead">
          <a href={`${ROOT}data.html#${entry.id}`}>Show in the data graph</a>. {card.status}
        </p>
        <section class="details dataset">
          <dl>
            {card.details.map(detail)}
            {card.links.map((group) => linkGroup(group))}
          </dl>
        </section>
      </main>
    </Frame>
  );
}
