// Jobs and the data that they read and write, in the form that the job graph has.
import { basename } from 'node:path';
import type { DatasetUse } from '../../model/datasets';
import { fact } from '../../model/details';
import type { Category } from '../../model/job';
import type { Card, GraphEdge, GraphNode, GraphResult, Link } from '../../protocol/views';
import { uniqueBy } from '../../text/collections';
import { capitalized } from '../../text/wording';
import { type Dataset, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { linkGroup } from '../cards/cards';
import { targetOf } from '../navigation/places';
import { nodeId, nodeOf } from '../project/project-graph';

const CATEGORIES: Readonly<Record<DatasetUse['kind'], Category>> = {
  table: 'database-input',
  file: 'file',
  queue: 'queue',
  endpoint: 'network',
};

/** Past this many, a dataset that only one job uses is left out: it joins nothing. */
const MAX_DATASETS = 80;

export function dataGraph(project: Project, only?: ReadonlySet<string>): GraphResult {
  const all = datasetsOf(project).all.filter(
    ({ uses }) => !only || uses.some(({ job }) => only.has(job.id)),
  );
  const isShared = ({ uses }: Dataset): boolean => new Set(uses.map(({ job }) => job.id)).size > 1;
  const hidesOwn = all.length > MAX_DATASETS && all.some(isShared);
  const datasets = hidesOwn ? all.filter(isShared) : all;
  const links = datasets.flatMap((dataset) =>
    dataset.uses.map(({ job, use }): GraphEdge => {
      const [data, user] = [dataId(dataset.id), nodeId(job)];
      const [from, to] = use.access === 'read' ? [data, user] : [user, data];
      return {
        id: `${data}-${use.access}-${user}`,
        from,
        to,
        kind: `${use.access}s`,
        enabled: true,
        problems: [],
      };
    }),
  );
  const edges = uniqueBy(links, ({ id }) => id);
  const shown = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes: GraphNode[] = [
    ...project
      .jobs()
      .filter((job) => shown.has(nodeId(job)))
      .map((job) => ({ ...nodeOf(job, project), category: 'call' as const })),
    ...datasets
      .filter(({ id }) => shown.has(dataId(id)))
      .map(({ id, kind, name, place }): GraphNode => ({
        id: dataId(id),
        name: shortName(redactorOf(project).text(name)),
        identifier: name,
        typeName: capitalized(kind),
        summary: shortName(redactorOf(project).text(place)),
        category: CATEGORIES[kind],
        state: 'active',
        problems: [],
      })),
  ];
  const remark = hidesOwn
    ? `${all.length - datasets.length} datasets that only one job uses not shown`
    : undefined;
  return {
    graph: {
      name: 'Data',
      isProject: true,
      stepNoun: 'node',
      hopNoun: 'link',
      remark,
      groups: [],
      ties: [],
      notes: [],
      problems: [],
      nodes,
      edges,
    },
  };
}

/** The card of a dataset, or of a link to it. */
export function dataCard(id: string | undefined, project: Project): Card | undefined {
  // The card of a job must not wait for the datasets.
  if (!id?.startsWith(dataId(''))) return undefined;
  const dataset = datasetsOf(project).all.find((each) => id.startsWith(dataId(each.id)));
  return dataset && datasetCard(dataset);
}

export function datasetCard(dataset: Dataset): Card {
  const users = (access: DatasetUse['access']): Link[] =>
    dataset.uses
      .filter(({ use }) => use.access === access)
      .map(({ job, use }) => ({
        text: job.name || basename(job.path),
        note: use.owner.name,
        target: targetOf({ file: job, span: use.span }),
      }));
  return {
    title: dataset.name,
    subtitle: capitalized(dataset.kind),
    links: [...linkGroup('Written by', users('write')), ...linkGroup('Read by', users('read'))],
    details: fact('In', dataset.place),
  };
}

export function dataId(id: string): string {
  return `data-${id}`;
}

/** Code would crowd out the name. Its first call, such as `addDate`, is enough to tell two apart. */
function shortName(name: string): string {
  return name
    .replace(/\$\{(?:\w+\.)?(\w+)\([^}]*\}/g, '{$1}')
    .replace(/^(?:[^/]*\/){3,}(?=[^/]*\/[^/]*$)/, '…/');
}
