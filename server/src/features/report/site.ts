import { basename } from 'node:path';
import type { Summary } from '../../model/summary';
import type { JobRow } from '../../protocol/inventory';
import type { GraphData, JobPage, Site } from '../../protocol/site';
import type { Card, Graph, Link, LinkGroup, Target } from '../../protocol/views';
import { checkDocument } from '../../rules';
import type { Finding } from '../../rules/rule';
import { digestOf } from '../../text/digest';
import { capitalized } from '../../text/wording';
import { type JobDocument, viewsOf } from '../../workspace/files/document';
import { datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { summaryCard } from '../cards/call-cards';
import { linkGroup } from '../cards/cards';
import { cardOf, graphOf } from '../graph/graph';
import { mappingViewOf } from '../graph/step-views';
import { dataGraph, dataId, datasetCard } from '../lineage/data-graph';
import { jobsRunBy } from '../navigation/calls';
import { partOf } from '../navigation/places';
import { nodeId, projectGraph } from '../project/project-graph';
import { inventoryOf, type SurveyedJob } from './inventory';

export function siteOf(title: string, jobs: readonly SurveyedJob[], project: Project): Site {
  const redactor = redactorOf(project);
  const inventory = redactor.show(inventoryOf(jobs, project));
  const pageById = new Map(jobs.map((job) => [job.summary.id, pageOf(job)]));
  const linker = new Linker(pageById);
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
    ...datasetsOf(project).all.map(
      (dataset) => [dataId(dataset.id), linker.card(datasetCard(dataset))] as const,
    ),
  ]);
  const pagesOfNodes = new Map([...pageById].map(([id, page]) => [nodeId({ id }), page]));
  const overview = (graph: Graph | undefined): GraphData => {
    const pick = <Value>(all: ReadonlyMap<string, Value>): Record<string, Value> =>
      Object.fromEntries(
        (graph?.nodes ?? []).flatMap(({ id }) => (all.has(id) ? [[id, all.get(id) as Value]] : [])),
      );
    const pages = pick(pagesOfNodes);
    return { graph: withOpenings(graph, pages), cards: pick(cards), mappings: {}, pages };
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
        ...datasetLinks(summary, project),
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
    };
  };
  return {
    title,
    inventory,
    pages: [...pageById.values()],
    jobPage: (index) => redactor.show(jobPage(index)),
    calls: redactor.show(overview(projectGraph(project, shown).graph)),
    data: redactor.show(overview(dataGraph(project, own).graph)),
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
  return { graph: withOpenings(graph, pages), notice, cards, mappings, pages };
}

function datasetLinks(job: Summary, project: Project): LinkGroup[] {
  return (['read', 'write'] as const).flatMap((access) => {
    const uses = (job.datasets ?? []).filter((use) => use.access === access && use.owner.isActive);
    const datasets = new Set(uses.flatMap((use) => datasetsOf(project).of(job, use) ?? []));
    const links = [...datasets].map(({ name, kind, place }) => ({
      text: name,
      note: place ? `${kind} in ${place}` : kind,
    }));
    return linkGroup(capitalized(`${access}s`), links);
  });
}

function withOpenings(graph: Graph | undefined, pages: GraphData['pages']): Graph | undefined {
  return (
    graph && { ...graph, nodes: graph.nodes.map((node) => ({ ...node, opens: node.id in pages })) }
  );
}

/** Turns places in files into pages, so that no path of this machine is left. */
class Linker {
  constructor(readonly pages: ReadonlyMap<string, string>) {}

  card(card: Card): Card {
    return {
      ...card,
      links: card.links.map(({ label, links }) => ({
        label,
        links: links.map((link) => this.link(link)),
      })),
    };
  }

  private link({ text, note, id, target }: Link): Link {
    return { text, note, id, target: target && this.target(target) };
  }

  private target({ path, range, job }: Target): Target | undefined {
    const page = this.pages.get(job?.part === undefined ? path : `${path}#${job.part}`);
    return page ? { path: page, range } : undefined;
  }
}

/** Readable, the same in each build, and distinct even where letter case does not count. */
function pageOf({ file, summary }: SurveyedJob): string {
  const stem = basename(file)
    .replace(/\.\w+$/, '')
    .replace(/[^a-z\d]+/gi, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
  const hash = digestOf(`${file}#${partOf(summary)}`).slice(0, 10);
  return `jobs/${stem || 'job'}-${hash}.html`;
}
