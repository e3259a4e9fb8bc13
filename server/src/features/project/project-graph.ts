// The calls between jobs, in the form that the job graph has.
import { basename } from 'node:path';
import { reachableFrom, reversed } from '../../analysis/graph';
import type { Summary } from '../../model/summary';
import type { Card, Graph, GraphEdge, GraphNode, GraphResult } from '../../protocol/views';
import { checkLinks } from '../../rules';
import { lastPartOf } from '../../secrets/shapes';
import { groupBy } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { capitalized, counted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { summaryCard } from '../cards/call-cards';
import { problemsIn } from '../graph/graph';
import { folderOf } from './project-tree';

/** More jobs without any call would bury the others. */
const MAX_LONE_JOBS = 20;

/** The job, what leads to it and what it leads to. */
export function jobsAround(id: string, { graph: { edges } }: Project): Set<string> {
  return new Set([...reachableFrom([id], edges), ...reachableFrom([id], reversed(edges))]);
}

export function projectGraph(project: Project, only?: ReadonlySet<string>): GraphResult {
  const all = project.jobs().filter(({ id }) => !only || only.has(id));
  const isLone = (job: Summary): boolean =>
    project.callersOf(job).length === 0 && !job.calls.some(({ runs }) => runs === 'job');
  const lone = all.filter(isLone);
  const hidesLone = lone.length > MAX_LONE_JOBS && lone.length < all.length;
  const jobs = hidesLone ? all.filter((job) => !isLone(job)) : all;
  const shown = new Set(jobs.map(({ id }) => id));

  const ghosts = new Map<string, GraphNode>();
  const edges = jobs.flatMap((job) =>
    job.calls
      .filter(({ runs }) => runs === 'job')
      .flatMap((call) => {
        const { callees, failure, expected, usesVariables } = project.resolve(call, job);
        const edge = { from: nodeId(job), enabled: call.owner.isActive, problems: [] };
        if (failure !== 'missing') {
          return callees
            .filter(({ id }) => shown.has(id))
            .map((callee) => ({
              ...edge,
              to: nodeId(callee),
              isSure: callee.match !== 'guess' && !usesVariables,
            }));
        }
        const id = `ghost-${digestOf(`${expected} ${basename(call.shown)}`)}`;
        const name = lastPartOf(call.shown);
        ghosts.set(id, {
          id,
          name,
          typeName: 'No such job',
          summary: '',
          category: 'unknown',
          state: 'ghost',
          problems: [],
        });
        return [{ ...edge, to: id, isSure: true }];
      }),
  );
  return {
    graph: {
      name: 'Project',
      isProject: true,
      stepNoun: 'job',
      hopNoun: 'call',
      remark: hidesLone ? `${counted(lone.length, 'job')} without any call not shown` : undefined,
      groups: [],
      ties: [],
      notes: [],
      problems: [],
      nodes: [...jobs.map((job) => nodeOf(job, project)), ...ghosts.values()],
      edges: [...groupBy(edges, ({ from, to }) => `${from}-${to}`)].flatMap(([id, same]) =>
        same.slice(0, 1).map(({ from, to }): GraphEdge => ({
          id: `call-${id}`,
          from,
          to,
          kind: same.some(({ isSure }) => isSure) ? 'call' : 'likely-call',
          label: same.length > 1 ? `×${same.length}` : undefined,
          enabled: same.some(({ enabled }) => enabled),
          problems: [],
        })),
      ),
    } satisfies Graph,
  };
}

/** For a call or a missing job: the caller. */
export function jobInProjectGraph(id: string, project: Project): Summary | undefined {
  const [wanted] = /job-\w+/.exec(id) ?? [];
  return /^(?:job|call)-/.test(id)
    ? project.jobs().find((job) => nodeId(job) === wanted)
    : undefined;
}

export function projectCard(id: string | undefined, project: Project): Card {
  const job = id && jobInProjectGraph(id, project);
  if (job) return summaryCard(job, project);
  const [title, status] = id
    ? ['No such job', 'A call names it, but it is not in the project.']
    : [
        'Project',
        `${counted(project.jobs().length, 'job')}, ${counted(project.graph.edges.length, 'call')}.`,
      ];
  return { title, subtitle: '', status, links: [], details: [] };
}

export function nodeOf(job: Summary, project: Project): GraphNode {
  const isEntry = project.callersOf(job).length === 0;
  return {
    id: nodeId(job),
    name: job.name || basename(job.path),
    identifier: basename(job.path),
    typeName: capitalized(job.kind),
    summary: folderOf(job, project),
    category: job.flow === 'rows' ? 'transform' : isEntry ? 'start' : 'call',
    state: 'active',
    opens: true,
    problems: problemsIn(checkLinks(job, project)),
  };
}

/** Holds no path, because ids also go into the static site. */
export function nodeId({ id }: { id: string }): string {
  return `job-${digestOf(id)}`;
}
