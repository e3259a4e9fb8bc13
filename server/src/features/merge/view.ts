// The graph of a merge as it stands with the choices so far.
import type { Choices, MergeState, Side as Which } from '../../protocol/merge';
import type { GraphNode, GraphResult } from '../../protocol/views';
import type { Redactor } from '../../secrets/gate';
import { capitalized, shortened } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { diffJob } from '../diff/job-diff';
import { reviewOf } from '../diff/review';
import type { ReadVersion, Side } from '../diff/sides';
import { conflictOf, withNames } from './conflicts';
import { asChosen, type Merge } from './merge';
import { cached, perObject } from '../../text/collections';
import { type Change, type Drawn } from '../../protocol/diff';

type Changes = readonly Drawn<Change>[];

const workOfSides = perObject<Merge, Map<Which, Changes>>(() => new Map());

/** Under the names that the merged job has, which hide the side's own renames. */
function workOf(side: Which, { versions, first }: Merge, redactor: Redactor): Changes {
  if (!versions.base || !first.base) return [];
  const { changes } = diffJob(first.base, first[side], redactor);
  if (first.base === versions.base) return changes;
  const own = diffJob(versions.base, versions[side], redactor).changes;
  return [...own.filter(({ kind }) => kind.endsWith('-renamed')), ...changes];
}

export function faultsWith(merge: Merge, choices: Choices): string[] {
  const faults = merge.faultsOf(asChosen(choices));
  return [...faults.values()].map((fault) => `${capitalized(fault)}.`);
}

export function mergeView(
  merge: Merge,
  { id, sides, choices }: Pick<MergeState, 'id' | 'sides' | 'choices'>,
  project: Project,
  redactor: Redactor,
): GraphResult {
  const merged = merge.result(asChosen(choices));
  const versionOf = (side: Side): ReadVersion => ({
    document: side.document,
    sides: () => [side],
    whole: () => side,
  });
  const { graph, notice } = reviewOf(
    versionOf(merge.versions.base ?? merge.versions.ours),
    versionOf(merged),
    undefined,
    project,
    redactor,
  );
  if (!graph?.review) return { notice };
  const [fromOurs, fromTheirs] = (['ours', 'theirs'] as const).map((side) =>
    cached(workOfSides(merge), side, () => workOf(side, merge, redactor)),
  ) as [Changes, Changes];
  const conflicts = [...merge.clashes.values()].map((clash) =>
    conflictOf(clash, merge, redactor, sides),
  );
  const open = conflicts.filter(({ key }) => !choices[key]);
  const originOf = (node: GraphNode): GraphNode['tag'] => {
    if (open.some((each) => each.id === node.id)) return { text: 'clash', tone: 'bad' };
    const [isOurs, isTheirs] = [fromOurs, fromTheirs].map((changes) =>
      changes.some((each) => each.id === node.id),
    );
    if (isOurs === isTheirs) return isOurs ? { text: 'both' } : undefined;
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
