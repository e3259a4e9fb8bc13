import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { csvOf, TABLE_NAMES } from '../../server/src/protocol/inventory-tables';
import type {
  JobPage,
  SearchEntry,
  Site,
  SiteFile,
  SitePage,
} from '../../server/src/protocol/site';
import type { Card } from '../../server/src/protocol/views';
import { oneLine } from '../../server/src/text/wording';
import { DatasetPage } from './pages/dataset-page';
import { scriptSafeJson } from './pages/frame';
import { GraphPage } from './pages/graph-page';
import { InventoryPage } from './pages/inventory-page';
import { JobView } from './pages/job-page';

export function pagesOf(site: Site): SitePage[] {
  const jobs = site.pages.map((path, index): SitePage => ({
    path,
    make() {
      const page = site.jobPage(index);
      return {
        html: htmlOf(<JobView siteTitle={site.title} page={page} />),
        entry: searchEntry(page, path),
      };
    },
  }));
  const datasets = site.datasets.map((entry, index): SitePage => ({
    path: entry.page,
    make() {
      const [{ name, place, page }, card] = [entry, site.datasetCard(index)];
      const file = [
        card.subtitle,
        [place, name].filter(Boolean).join(entry.kind === 'file' ? '/' : '.'),
      ].join(' ');
      return {
        html: htmlOf(<DatasetPage siteTitle={site.title} entry={entry} card={card} />),
        entry: { name, file, page, items: [['', textOf({ ...card, subtitle: '' })]] },
      };
    },
  }));
  return [...jobs, ...datasets];
}

export function filesOf(site: Site, searchIndex: readonly SearchEntry[]): SiteFile[] {
  const { title, inventory } = site;
  const html = (path: string, page: () => VNode): SiteFile => ({
    path,
    content: () => htmlOf(page()),
  });
  const bundled = (name: string): Buffer => readFileSync(join(__dirname, name));
  // A page that is opened from disk may load scripts, but may not fetch.
  const script = (path: string, name: string, value: () => unknown): SiteFile => ({
    path,
    content: () => `window.${name} = ${scriptSafeJson(value())};\n`,
  });
  return [
    html('calls.html', () => (
      <GraphPage siteTitle={title} section="Call graph" data={site.calls} />
    )),
    html('data.html', () => <GraphPage siteTitle={title} section="Data graph" data={site.data} />),
    ...TABLE_NAMES.map((name) => ({ path: `${name}.csv`, content: () => csvOf(inventory, name) })),
    { path: 'inventory.json', content: () => `${JSON.stringify(inventory, undefined, 2)}\n` },
    ...['site.js', 'site.css', 'THIRD-PARTY-NOTICES.txt'].map((name) => ({
      path: `assets/${name}`,
      content: () => bundled(name),
    })),
    script('assets/layout.js', 'layoutWorkerSource', () => bundled('layout-worker.js').toString()),
    script('assets/search.js', 'searchIndex', () => searchIndex),
    html('index.html', () => <InventoryPage site={site} />),
  ];
}

function htmlOf(page: VNode): string {
  return `<!DOCTYPE html>\n${renderToString(page)}\n`;
}

function searchEntry(
  { row: { name, file }, data: { graph, cards } }: JobPage,
  page: string,
): SearchEntry {
  const steps = (graph?.nodes ?? []).map(
    ({ id, name, identifier }) => [identifier ?? name, textOf(cards[id])] as const,
  );
  return { name, file, page, items: [['', textOf(cards[''])], ...steps] };
}

function textOf(card: Card | undefined): string {
  return oneLine(
    [
      card?.subtitle,
      card?.description,
      ...(card?.details ?? []).map((detail) =>
        detail.kind === 'fact'
          ? detail.value
          : detail.kind === 'code'
            ? detail.text
            : [...new Set(detail.rows.map(([first]) => first))].join(' '),
      ),
    ].join(' '),
  );
}
