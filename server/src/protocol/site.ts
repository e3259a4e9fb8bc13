// What the static site shows, as plain data with its secrets masked. The package `site` draws it.
import type { Detail } from '../model/details';
import type { Inventory, JobName, JobRow, SurveyFinding } from './inventory';
import type { Shown } from '../secrets/gate';
import type { Card, Graph, MappingView } from './views';

/** What a page's graph would ask the editor for. Here the `path` of a target is the address of a page. */
export interface GraphData {
  readonly graph?: Graph;
  readonly notice?: string;
  /** By the id of a node or edge. The whole graph's is under the empty id. */
  readonly cards: Readonly<Record<string, Card>>;
  readonly mappings: Readonly<Record<string, MappingView>>;
  /** The page behind each node that opens. */
  readonly pages: Readonly<Record<string, string>>;
}

export interface JobPage {
  /** By step, the rules of the columns that it writes. */
  readonly targets: Readonly<Record<string, readonly Detail[]>>;
  readonly row: JobRow;
  /** Who calls it and whom it calls. */
  readonly links: Card['links'];
  readonly findings: readonly SurveyFinding[];
  readonly data: GraphData;
}

export interface SearchEntry extends JobName {
  readonly page: string;
  /** The name of each step, and all else that it can be found by. The first is the job's own. */
  readonly items: readonly (readonly [name: string, text: string])[];
}

export interface DatasetEntry {
  readonly kind: string;
  readonly name: string;
  readonly place: string;
  readonly page: string;
  /** Of its node in the data graph. */
  readonly id: string;
}

export interface Site {
  readonly title: string;
  readonly inventory: Shown<Inventory>;
  /** The address of each job's page from the site's root, in the order of the inventory's jobs. */
  readonly pages: readonly string[];
  /** Each reads a file, so they are made one by one. */
  readonly jobPage: (index: number) => Shown<JobPage>;
  readonly calls: Shown<GraphData>;
  readonly data: Shown<GraphData>;
  /** With the procedures. */
  readonly datasets: Shown<readonly DatasetEntry[]>;
  readonly datasetCard: (index: number) => Shown<Card>;
}

export interface SitePage {
  readonly path: string;
  readonly make: () => { readonly html: string; readonly entry: SearchEntry };
}

export interface SiteFile {
  readonly path: string;
  readonly content: () => string | Uint8Array;
}

/** What dist/render.js exports. */
export interface Renderer {
  svgOf(graph: Shown<Graph>, layout: 'RIGHT' | 'DOWN' | 'SAVED'): Promise<string>;
  /** Those of the jobs and datasets. Any thread can make any of them. */
  pagesOf(site: Site): SitePage[];
  /** The rest. `searchIndex` is whole once all pages are made. */
  filesOf(site: Site, searchIndex: readonly SearchEntry[]): SiteFile[];
}
