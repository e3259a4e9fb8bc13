// The graph of a merge as it stands with the choices so far.
import type { Choices } from '../../protocol/merge';
import type { GraphNode, GraphResult } from '../../protocol/views';
import type { Redactor } from '../../secrets/gate';
import type { Project } from '../../workspace/queries/project';
import { diffJob } from '../diff/job-diff';
import { reviewOf } from '../diff/review';
import type { ReadVersion, Side } from '../diff/sides';
import { conflictsOf } from './conflicts';
import type { Merge } from './merge';

export function mergeView(
  merge: Merge,
  choices: Choices,
  project: Project,
  redactor: Redactor,
): GraphResult {
  const { base, ours, theirs } = merge.versions;
  const merged = merge.result((key) => choices[key] ?? 'ours');
  const versionOf = (side: Side): ReadVersion => ({
    document: side.document,
    sides: () => [side],
    whole: () => side,
  });
  const { graph, notice } = reviewOf(
    versionOf(base ?? ours),
    versionOf(merged),
    undefined,
    project,
    redactor,
  );
  if (!graph?.review) return { notice };
  // What the result has and one side lacks came from the other.
  const [fromOurs = [], fromTheirs = []] = [theirs, ours].map(
    (side) => diffJob(side, merged, redactor).changes,
  );
  const conflicts = conflictsOf(merge, redactor);
  const originOf = ({ id, change }: GraphNode): GraphNode['tag'] => {
    if (conflicts.some((each) => each.id === id && !choices[each.key]))
      return { text: 'clash', tone: 'bad' };
    const [isOurs, isTheirs] = [fromOurs, fromTheirs].map((changes) =>
      changes.some((each) => each.id === id),
    );
    return isOurs !== isTheirs ? { text: isOurs ? 'ours' : 'theirs' } : change && { text: 'both' };
  };
  const changes = [
    ...fromOurs.map((change) => ({ ...change, message: `Ours: ${change.message}` })),
    ...fromTheirs.map((change) => ({ ...change, message: `Theirs: ${change.message}` })),
  ];
  return {
    graph: {
      ...graph,
      nodes: graph.nodes.map((node) => ({ ...node, tag: originOf(node) })),
      review: {
        changes,
        consequences: graph.review.consequences.filter(({ severity }) => severity),
      },
      merge: { conflicts, choices, notes: [...merge.notes] },
    },
  };
}
