// One graph of both versions, with what differs marked in it.
import { adjacencyOf, finishOrder, reversed } from '../../analysis/graph';
import { type Mark, markOf } from '../../protocol/diff-wording';
import type { Graph, GraphEdge, GraphGroup, GraphNode, GraphResult } from '../../protocol/views';
import type { Redactor } from '../../secrets/gate';
import { groupBy } from '../../text/collections';
import type { Project } from '../../workspace/queries/project';
import { graphOf } from '../graph/graph';
import { findingsIn } from './consequences';
import { diffFile, type JobComparison } from './file-diff';
import { removedId } from './part-changes';
import type { ReadVersion } from './sides';

/** `part` chooses among the jobs of an export that have changes. */
export function reviewOf(
  old: ReadVersion | undefined,
  now: ReadVersion | undefined,
  part: number | undefined,
  project: Project,
  redactor: Redactor,
): GraphResult {
  const all = diffFile(old, now, project, redactor);
  const changed = all.filter(({ changes }) => changes.length > 0);
  const shown = changed[part ?? 0] ?? changed[0] ?? all[0];
  if (!shown) return { notice: 'The file is in neither version.' };
  const { changes, consequences } = shown;
  if (!shown.old && !shown.now) return { notice: changes.map(({ message }) => message).join(' ') };
  const names = changed.map(({ old: before, now: after }) => (after ?? before)?.job?.name ?? '');
  return {
    graph: { ...combinedGraph(shown, project, redactor), review: { changes, consequences } },
    parts: changed.length > 1 ? { names: names, shown: changed.indexOf(shown) } : undefined,
  };
}

const NO_GRAPH: Graph = {
  name: '',
  stepNoun: 'step',
  hopNoun: 'hop',
  groups: [],
  ties: [],
  nodes: [],
  edges: [],
  notes: [],
  problems: [],
};

function combinedGraph(
  { old, now, diff, changes }: JobComparison,
  project: Project,
  redactor: Redactor,
): Graph {
  const before = diff?.followed ?? old;
  const oldGraph = before && graphOf(before.document, [], project, redactor).graph;
  const newGraph = now && graphOf(now.document, findingsIn(now, project), project, redactor).graph;
  const base = newGraph ?? oldGraph ?? NO_GRAPH;
  const byId = groupBy(changes, ({ id }) => id);
  const markAt = (id: string): Mark | undefined =>
    diff ? byId.get(id)?.map(markOf)[0] : now ? 'added' : 'removed';
  const marked = <Item extends GraphNode | GraphEdge>(item: Item): Item => ({
    ...item,
    change: markAt(item.id),
  });
  const nodes = base.nodes.map((node) => marked({ ...node, opens: false }));
  const edges = base.edges.map(marked);
  if (!diff || !oldGraph) return { ...base, nodes, edges };

  const newIds = new Map(diff.pairs.map(([from, to]) => [from?.step?.id, to?.step?.id]));
  const present = new Set(nodes.map(({ id }) => id));
  const drawnId = (id: string): string =>
    newIds.get(id) ?? (newIds.has(id) || !present.has(id) ? removedId(id) : id);
  const removedEdges = oldGraph.edges
    .filter(({ id }) => byId.has(removedId(id)))
    .map((edge): GraphEdge => ({
      ...edge,
      id: removedId(edge.id),
      from: drawnId(edge.from),
      to: drawnId(edge.to),
      change: 'removed',
    }));
  const ends = new Set(removedEdges.flatMap(({ from, to }) => [from, to]));
  const removedNodes = oldGraph.nodes
    .filter(({ id }) => byId.has(removedId(id)) || ends.has(removedId(id)))
    .map((node): GraphNode => ({
      ...node,
      id: removedId(node.id),
      opens: false,
      change: 'removed',
    }));
  const graph = { ...base, nodes: [...nodes, ...removedNodes], edges: [...edges, ...removedEdges] };
  return base.groups.length > 0 ? { ...graph, groups: regrouped(graph) } : graph;
}

/** Only triggers may cross from one group to another, so a removed link joins the groups at its ends. */
function regrouped({ groups, nodes, edges }: Graph): GraphGroup[] {
  const flows = [
    ...edges.filter(({ kind }) => kind !== 'trigger' && kind !== 'run-if'),
    ...groups.flatMap(({ members }) => members.map((to) => ({ from: members[0] ?? to, to }))),
  ];
  const neighbours = adjacencyOf([...flows, ...reversed(flows)]);
  const titles = new Map(groups.map(({ members, title }) => [members[0], title]));
  const position = new Map(nodes.map(({ id }, index) => [id, index]));
  const visited = new Set<string>();
  return [...groups.flatMap(({ members }) => members), ...position.keys()].flatMap((id) => {
    const members = finishOrder([id], neighbours, visited).sort(
      (a, b) => (position.get(a) ?? 0) - (position.get(b) ?? 0),
    );
    const title = members.flatMap((member) => titles.get(member) ?? []).join(' + ') || 'Removed';
    return members.length > 0 ? { title, members } : [];
  });
}
