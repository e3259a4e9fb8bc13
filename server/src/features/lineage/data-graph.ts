// Jobs, procedures and the data that they read and write, in the form that the job graph has.
import type { Access, DatasetKind } from '../../model/datasets';
import type { Category } from '../../model/job';
import type { Summary } from '../../model/summary';
import type { Card, GraphEdge, GraphNode, GraphResult } from '../../protocol/views';
import { groupBy, perObject, uniqueBy } from '../../text/collections';
import type { User } from '../../workspace/queries/data-users';
import { type Dataset, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { linkGroup } from '../cards/cards';
import { dataLinks, datasetCard, nounOf } from '../cards/data-cards';
import { placeOfFile, shownPath, targetOf } from '../navigation/places';
import { nodeId, nodeOf } from '../project/project-graph';
import { folderOf } from '../project/project-tree';

const CATEGORIES: Readonly<Record<DatasetKind, Category>> = {
  table: 'database-input',
  file: 'file',
  queue: 'queue',
  endpoint: 'network',
  procedure: 'sql',
};

const EDGE_KINDS: Readonly<Partial<Record<Access, GraphEdge['kind']>>> = {
  read: 'reads',
  write: 'writes',
  use: 'uses',
  call: 'call',
};

/** All of it: the viewer opens it on one node. `focus` is the id of that node's job or dataset. */
export function dataGraph(project: Project, focus?: string): GraphResult {
  const { all, procedures, runners } = datasetsOf(project);
  const files = new Map<string, Summary>();
  const fileNode = (file: Summary): string => (files.set(nodeId(file), file), nodeId(file));
  /** Within a procedure or a view, that is what acts. */
  const actorsOf = (user: User): string[] => {
    const holders = holdersOf(user, project);
    return holders.length > 0 ? holders.map(({ id }) => dataId(id)) : [fileNode(user.job)];
  };
  const edge = (from: string, to: string, kind: GraphEdge['kind']): GraphEdge => ({
    id: `${from}-${kind}-${to}`,
    from,
    to,
    kind,
    enabled: true,
    problems: [],
  });
  const links = [...all, ...procedures].flatMap(({ id, uses }) =>
    uses.flatMap((user) => {
      const kind = EDGE_KINDS[user.access];
      // An index or a foreign key moves no data.
      if (!kind || (kind === 'uses' && !user.job.isJob)) return [];
      return actorsOf(user).map((actor) =>
        kind === 'reads' ? edge(dataId(id), actor, kind) : edge(actor, dataId(id), kind),
      );
    }),
  );
  const runs = [...runners].flatMap(([script, users]) =>
    users.map(({ job }) => edge(fileNode(job), fileNode(script), 'call')),
  );
  const redactor = redactorOf(project);
  const nodes: GraphNode[] = [
    ...[...files.values()].map((file): GraphNode =>
      file.isJob
        ? { ...nodeOf(file, project), category: 'call' }
        : {
            id: nodeId(file),
            name: file.name,
            typeName: file.kind,
            summary: folderOf(file, project),
            category: 'script',
            state: 'active',
            problems: [],
          },
    ),
    ...[...all, ...procedures].map((dataset): GraphNode => ({
      id: dataId(dataset.id),
      name: shortName(redactor.text(dataset.name)),
      identifier:
        dataset.kind === 'table' && dataset.place
          ? `${dataset.place}.${dataset.name}`
          : dataset.name,
      typeName: nounOf(dataset),
      summary: shortName(redactor.text(dataset.place || dataset.server.kind)),
      category: CATEGORIES[dataset.kind],
      state: 'active',
      problems: [],
    })),
  ];
  const start =
    focus && nodes.find(({ id }) => id === dataId(focus) || id === nodeId({ id: focus }))?.id;
  return {
    graph: {
      name: 'Data',
      isProject: true,
      explores: { start },
      stepNoun: 'node',
      hopNoun: 'link',
      groups: [],
      ties: [],
      notes: [],
      problems: [],
      nodes,
      edges: [
        ...groupBy(
          [...links, ...runs].filter(({ from, to }) => from !== to),
          ({ from, to }) => [from, to].sort().join(),
        ).values(),
      ].flatMap(asOne),
    },
  };
}

/** Two lines between the same cards would be a circle to the layout. */
function asOne(edges: readonly GraphEdge[]): GraphEdge[] {
  const [writes, reads] = ['writes', 'reads'].map((wanted) =>
    edges.find(({ kind }) => kind === wanted),
  );
  return writes && reads ? [{ ...writes, kind: 'updates' }] : uniqueBy(edges, ({ id }) => id);
}

const usesByOwner = perObject(({ datasets = [] }: Summary) =>
  groupBy(datasets, ({ owner }) => owner.id),
);
const headsIn = perObject(
  ({ datasets = [] }: Summary) => new Map(datasets.map((use) => [use.definition?.table, use])),
);

/** The procedure or view in whose definition the use stands. */
function holdersOf({ job, use }: User, project: Project): readonly Dataset[] {
  const routine = job.statements?.[Number(use.owner.id)]?.routine;
  const head = routine
    ? headsIn(job).get(routine)
    : job.statements &&
      usesByOwner(job)
        .get(use.owner.id)
        ?.find(({ definition }) => definition?.kind === 'view');
  return head ? datasetsOf(project).of(job, head) : [];
}

/** The card of a dataset or a file of SQL, or of a link from one. */
export function dataCard(id: string | undefined, project: Project): Card | undefined {
  const script =
    id?.startsWith('job-') &&
    project.all().find((file) => file.statements && id.startsWith(nodeId(file)));
  if (script) return scriptCard(script, project);
  // The card of a job must not wait for the datasets.
  if (!id?.startsWith(dataId(''))) return undefined;
  const { all, procedures } = datasetsOf(project);
  const dataset = [...all, ...procedures].find((each) => id.startsWith(dataId(each.id)));
  return dataset && datasetCard(dataset, project);
}

export function scriptCard(script: Summary, project: Project): Card {
  const file = { text: shownPath(script.path, project), target: targetOf(placeOfFile(script)) };
  return {
    title: script.name,
    subtitle: script.kind,
    links: [...linkGroup('File', [file]), ...dataLinks(script, script.datasets ?? [], project)],
    details: [],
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
