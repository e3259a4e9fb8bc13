import { basename } from 'node:path';
import type { JobRows } from '../../model/rows';
import type { JobRow } from '../../protocol/inventory';
import type { GraphData, JobPage, Site } from '../../protocol/site';
import type { Card, Graph, Link, LinkGroup, Target } from '../../protocol/views';
import { checkDocument } from '../../rules';
import type { Finding } from '../../rules/rule';
import type { Redactor } from '../../secrets/gate';
import { verbatim } from '../../secrets/verbatim';
import { digestOf } from '../../text/digest';
import { type JobDocument, viewsOf } from '../../workspace/files/document';
import { type Dataset, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { summaryCard } from '../cards/call-cards';
import { dataLinks, datasetCard } from '../cards/data-cards';
import { targetsOf, targetTables } from '../explain/targets';
import { cardOf, graphOf } from '../graph/graph';
import { mappingViewOf } from '../graph/step-views';
import { dataGraph, dataId, scriptCard } from '../lineage/data-graph';
import { jobsRunBy } from '../navigation/calls';
import { partOf } from '../navigation/places';
import { nodeId, projectGraph } from '../project/project-graph';
import { inventoryOf, type SurveyedJob } from './inventory';

export function siteOf(title: string, jobs: readonly SurveyedJob[], project: Project): Site {
  const redactor = redactorOf(project);
  const inventory = redactor.show(inventoryOf(jobs, project));
  const pageById = new Map(jobs.map((job) => [job.summary.id, pageOf(job)]));
  const { all, procedures } = datasetsOf(project);
  const datasets = [...all, ...procedures];
  const linker = new Linker(
    pageById,
    new Map(datasets.map((dataset) => [dataset.id, pageOfDataset(dataset, redactor)])),
  );
  const own = new Set(pageById.keys());
  // Jobs beyond the paths are drawn where they call or are called, but have no page.
  const near = project.graph.edges
    .filter(({ from, to }) => own.has(from) || own.has(to))
    .flatMap(({ from, to }) => [from, to]);
  const shown = new Set([...own, ...near]);
  const cards = new Map([
    ...[...shown]
      .flatMap((id) => project.byId(id) ?? [])
      .map((job) => [nodeId(job), linker.card(summaryCard(job, project))] as const),
    ...project
      .all()
      .flatMap((file) =>
        file.statements ? [[nodeId(file), linker.card(scriptCard(file, project))] as const] : [],
      ),
    ...datasets.map(
      (dataset) =>
        [
          dataId(dataset.id),
          brief(linker.card(datasetCard(dataset, project)), linker.datasets.get(dataset.id)),
        ] as const,
    ),
  ]);
  const pagesOfNodes = new Map([...pageById].map(([id, page]) => [nodeId({ id }), page]));
  const overview = (graph: Graph | undefined): GraphData => {
    const pick = <Value>(all: ReadonlyMap<string, Value>): Record<string, Value> =>
      Object.fromEntries(
        (graph?.nodes ?? []).flatMap(({ id }) => (all.has(id) ? [[id, all.get(id) as Value]] : [])),
      );
    const pages = pick(pagesOfNodes);
    return {
      graph: withOpenings(graph, pages),
      cards: pick(cards),
      mappings: {},
      pages: verbatim(pages),
    };
  };

  // The jobs of an export follow each other, so one file is enough to keep.
  let latest: { path: string; views: JobDocument[]; findings: Finding[] } | undefined;
  const jobPage = (index: number): JobPage => {
    const { summary, findings } = jobs[index] as SurveyedJob;
    const { path } = summary;
    if (latest?.path !== path) {
      const document = project.files.document(path);
      latest = {
        path,
        views: document ? viewsOf(document) : [],
        findings: document ? checkDocument(document, project) : [],
      };
    }
    const view = latest.views[partOf(summary) ?? 0];
    return {
      row: inventory.jobs[index] as JobRow,
      links: [
        ...(cards.get(nodeId(summary))?.links.filter(({ label }) => label !== 'File') ?? []),
        ...linker.groups(
          dataLinks(
            summary,
            (summary.datasets ?? []).filter(({ owner }) => owner.isActive),
            project,
          ),
        ),
      ],
      findings: findings.map(({ line, rule, severity, message }) => ({
        line,
        rule,
        severity,
        message,
      })),
      data: view
        ? jobData(view, latest.findings, linker, project)
        : { notice: 'The file could not be read.', cards: {}, mappings: {}, pages: {} },
      targets: targetsByStep(view && rowsOf(view, project), redactor),
    };
  };
  return {
    title,
    inventory,
    pages: [...pageById.values()],
    jobPage: (index) => redactor.show(jobPage(index)),
    calls: redactor.show(overview(projectGraph(project, shown).graph)),
    data: redactor.show(overview(dataGraph(project).graph)),
    datasets: redactor.show(
      datasets.map(({ id, kind, name, place }) =>
        verbatim(
          { kind, name, place, page: linker.datasets.get(id) ?? '', id: dataId(id) },
          'page',
        ),
      ),
    ),
    datasetCard: (index) =>
      redactor.show(linker.card(datasetCard(datasets[index] as Dataset, project))),
  };
}

function jobData(
  view: JobDocument,
  findings: readonly Finding[],
  linker: Linker,
  project: Project,
): GraphData {
  const { graph, notice } = graphOf(view, findings, project);
  const nodes = graph?.nodes ?? [];
  const byId = <Value>(
    ids: readonly { id: string }[],
    make: (id: string) => Value | undefined,
  ): Record<string, Value> =>
    Object.fromEntries(
      ids.flatMap(({ id }) => {
        const value = make(id);
        return value === undefined ? [] : [[id, value]];
      }),
    );
  const cards = byId([{ id: '' }, ...nodes, ...(graph?.edges ?? [])], (id) => {
    const card = cardOf(view, id || undefined, project);
    // A preview would put the rows of a data file on the site.
    return (
      card && linker.card({ ...card, views: card.views?.filter((name) => name !== 'preview') })
    );
  });
  const pages = byId(
    nodes.filter(({ opens }) => opens),
    (id) =>
      jobsRunBy(view, id, project)
        .map((job) => linker.pages.get(job.id))
        .find(Boolean),
  );
  const mappings = byId(
    nodes.filter(({ id }) => cards[id]?.views?.length),
    (id) => mappingViewOf(view, id, project),
  );
  return { graph: withOpenings(graph, pages), notice, cards, mappings, pages: verbatim(pages) };
}

function targetsByStep(rows: JobRows | undefined, redactor: Redactor): JobPage['targets'] {
  return Object.fromEntries(
    rows?.job.steps.flatMap((step) => {
      const tables = step.idle ? [] : targetTables(targetsOf(step, rows, redactor));
      return tables.length > 0 ? [[step.id, tables]] : [];
    }) ?? [],
  );
}

const MAX_LINKS = 12;

/** The graph's page holds every card, so the long lists are left to the dataset's own. */
function brief(card: Card, page = ''): Card {
  const target = pageTarget(page);
  const links = card.links.map(({ label, links: all }) => ({
    label,
    links:
      all.length > MAX_LINKS
        ? [...all.slice(0, MAX_LINKS), { text: `${all.length - MAX_LINKS} more`, target }]
        : all,
  }));
  return { ...card, links: [{ label: 'Page', links: [{ text: card.title, target }] }, ...links] };
}

const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

function pageTarget(path: string, range: Target['range'] = START): Target {
  return verbatim({ path, range });
}

function withOpenings(graph: Graph | undefined, pages: GraphData['pages']): Graph | undefined {
  return (
    graph && { ...graph, nodes: graph.nodes.map((node) => ({ ...node, opens: node.id in pages })) }
  );
}

/** Turns places in files into pages, so that no path of this machine is left. */
class Linker {
  constructor(
    readonly pages: ReadonlyMap<string, string>,
    readonly datasets: ReadonlyMap<string, string>,
  ) {}

  card(card: Card): Card {
    return { ...card, links: this.groups(card.links) };
  }

  groups(groups: readonly LinkGroup[]): LinkGroup[] {
    return groups.map(({ label, links }) => ({
      label,
      links: links.map((link) => this.link(link)),
    }));
  }

  private link({ text, note, id, target, dataset = '' }: Link): Link {
    const page = this.datasets.get(dataset);
    return {
      text,
      note,
      id,
      target: page ? pageTarget(page) : target && this.target(target),
    };
  }

  private target({ path, range, job }: Target): Target | undefined {
    const page = this.pages.get(job?.part === undefined ? path : `${path}#${job.part}`);
    return page ? pageTarget(page, range) : undefined;
  }
}

/** Readable, the same in each build, and distinct even where letter case does not count. */
function pageOf({ file, summary }: SurveyedJob): string {
  return `jobs/${stemOf(basename(file).replace(/\.\w+$/, '')) || 'job'}-${digestOf(`${file}#${partOf(summary)}`).slice(0, 10)}.html`;
}

function pageOfDataset({ id, name }: Dataset, redactor: Redactor): string {
  return `data/${stemOf(redactor.text(name)) || 'data'}-${id.slice(0, 10)}.html`;
}

function stemOf(name: string): string {
  return name
    .replace(/[^a-z\d]+/gi, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
}
