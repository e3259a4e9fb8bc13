// The graph of a merge as it stands with the choices so far.
import type { Choices, MergeState } from '../../protocol/merge';
import type { GraphNode, GraphResult } from '../../protocol/views';
import type { Redactor } from '../../secrets/gate';
import { capitalized, shortened } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { diffJob } from '../diff/job-diff';
import { reviewOf } from '../diff/review';
import type { ReadVersion, Side } from '../diff/sides';
import { conflictOf, withNames } from './conflicts';
import type { Merge } from './merge';

export function faultsWith(merge: Merge, choices: Choices): string[] {
  const faults = merge.faultsOf((key) => choices[key] ?? 'ours');
  return [...faults.values()].map((fault) => `${capitalized(fault)}.`);
}

export function mergeView(
  merge: Merge,
  { id, sides, choices }: Pick<MergeState, 'id' | 'sides' | 'choices'>,
  project: Project,
  redactor: Redactor,
): GraphResult {
  const { ours, renumbered } = merge.first;
  // A step that only got another number is still theirs.
  const { theirs } = renumbered.length > 0 ? merge.first : merge.versions;
  const merged = merge.result((key) => choices[key] ?? 'ours');
  const versionOf = (side: Side): ReadVersion => ({
    document: side.document,
    sides: () => [side],
    whole: () => side,
  });
  const { graph, notice } = reviewOf(
    versionOf(merge.versions.base ?? ours),
    versionOf(merged),
    undefined,
    project,
    redactor,
  );
  if (!graph?.review) return { notice };
  // What the result has and one side lacks came from the other.
  const [fromOurs = [], fromTheirs = []] = [theirs, merge.versions.ours].map(
    (side) => diffJob(side, merged, redactor).changes,
  );
  const conflicts = [...merge.clashes.values()].map((clash) =>
    conflictOf(clash, merge, redactor, sides),
  );
  const open = conflicts.filter(({ key }) => !choices[key]);
  const originOf = (node: GraphNode): GraphNode['tag'] => {
    if (open.some((each) => each.id === node.id)) return { text: 'clash', tone: 'bad' };
    const [isOurs, isTheirs] = [fromOurs, fromTheirs].map((changes) =>
      changes.some((each) => each.id === node.id),
    );
    if (isOurs === isTheirs) return node.change && { text: 'both' };
    return { text: shortened(sides[isOurs ? 'ours' : 'theirs'].title, 20) };
  };
  const changes = [
    ...fromOurs.map((change) => ({ ...change, message: `${sides.ours.title}: ${change.message}` })),
    ...fromTheirs.map((change) => ({
      ...change,
      message: `${sides.theirs.title}: ${change.message}`,
    })),
  ];
  const notes = [...merge.notes].map((note) => withNames(note, sides));
  const faults = open.length === 0 ? faultsWith(merge, choices) : [];
  return {
    graph: {
      ...graph,
      nodes: graph.nodes.map((node) => ({ ...node, tag: originOf(node) })),
      review: {
        changes,
        consequences: graph.review.consequences.filter(({ severity }) => severity),
      },
      merge: { id, sides, conflicts, choices, notes, faults },
    },
  };
}
