// Compares two versions of one job.
import type { Pair } from '../../analysis/diff/pairing';
import { pairParts, type Reordering, reorderings } from '../../analysis/diff/parts';
import type { Part } from '../../model/content';
import type { Change, Drawn } from '../../protocol/diff';
import type { Redactor } from '../../secrets/gate';
import type { Span } from '../../text/span';
import { followRenames } from './followed';
import { changeOfName, changesOfPart } from './part-changes';
import { orderOf } from './part-wording';
import { withResavingFolded } from './resaving';
import { lineOf, type Side } from './sides';

export interface JobDiff {
  readonly changes: readonly Drawn<Change>[];
  /** The old version, with the new names in it. */
  readonly followed: Side;
  /** Of the parts of `followed` and of the new version. */
  readonly pairs: readonly Pair<Part>[];
}

const ORDER = ['step', 'hop', 'order', 'connection', 'parameter', 'context', 'note', 'job', 'file'];

export function diffJob(old: Side, now: Side, redactor: Redactor): JobDiff {
  const { renames, followed, asSaved } = followRenames(old, now);
  const comparison = { old, now, followed, asSaved, redactor };
  const pairs = pairParts(followed.content.parts, now.content.parts);
  const rank = ({ kind }: Change): number => ORDER.indexOf(kind.split('-')[0] ?? '');
  const changes = [
    ...renames.map((rename) => changeOfName(rename, comparison)),
    ...pairs.flatMap((pair) => changesOfPart(pair, comparison)),
    ...reorderings(followed.content, now.content).map((each) => changeOfOrder(each, now)),
  ].sort((a, b) => rank(a) - rank(b));
  return { changes: withResavingFolded(changes), followed, pairs };
}

function changeOfOrder({ sequence, before, after }: Reordering, now: Side): Drawn<Change> {
  return {
    kind: 'order-changed',
    name: sequence.step?.name,
    message: `Order of ${sequence.title} changed`,
    settings: [{ kind: 'reordered', setting: 'order', old: orderOf(before), new: orderOf(after) }],
    line: lineOf(now, after[0]?.span as Span),
    id: sequence.step?.id,
  };
}
