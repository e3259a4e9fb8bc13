// A component sets its counts when it ends, which is after the last row of its whole flow.
import { hopsInto, hopsOutOf } from '../../../analysis/hops';
import { behaviourOf } from '../../../analysis/streams';
import type { Flaw } from '../../../model/behaviour';
import type { Hop, Job, Step } from '../../../model/job';
import { groupBy, perObject, uniqueBy } from '../../../text/collections';
import { touches } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { spanOf } from '../../../xml/element';
import type { Component } from './design';

const COUNT = /^source of (NB_LINE(?:_(?:INSERTED|UPDATED|DELETED|REJECTED))?)$/;
/** Their templates set the count as they go. */
const COUNTS_EARLY = /^t(?:ELT|ExtractXMLField|MemorizeRows|MondrianInput|NamedPipe)|Bulk|GPLoad/;

export function earlyCounts(component: Component, step: Step, job: Job): Flaw[] {
  // The code for the end runs after that of the components before it, and so does a trigger's.
  const atTheEnd = component.settings.get('CODE_END')?.element;
  const reads = (countReadsIn(job).get(step) ?? []).filter(
    ({ span }) =>
      touches(step.span, span.start) && !(atTheEnd && touches(spanOf(atTheEnd), span.start)),
  );
  if (reads.length === 0) return [];
  const flow = flowAround(step, job);
  return uniqueBy(reads, ({ source, count }) => `${source.id} ${count}`)
    .filter(({ source }) => flow.has(source) && source.demands && !COUNTS_EARLY.test(source.type))
    .map(({ span, source, count }) => ({
      rule: 'stale-variable',
      span,
      text: `reads ${count} of ${quoted(source.name)}, which is only set when that has ended, so it is still null here. Read it after a trigger.`,
    }));
}

const countReadsIn = perObject(({ references }: Job) =>
  groupBy(
    references.flatMap(({ owner, target, purpose, span }) => {
      const count = COUNT.exec(purpose)?.[1];
      return count && target?.symbol === 'step' ? { owner, source: target, span, count } : [];
    }),
    ({ owner }) => owner,
  ),
);

/** The components that are surely under way while the step gets a row. */
function flowAround(step: Step, job: Job): Set<Step> {
  const passesRows = ({ enabled, kind, columns, mergeOrder }: Hop): boolean =>
    enabled && !!columns && kind !== 'lookup' && mergeOrder === undefined;
  // One that sorts or groups has ended its input before it gives out a row.
  const worksRowByRow = (each: Step): boolean =>
    each.type !== 'tXMLMap' &&
    (behaviourOf(each).order === 'kept' || /^(?:script|log)$/.test(each.category));
  const flow = new Set([step]);
  for (const each of flow) {
    if (each !== step && !worksRowByRow(each)) continue;
    for (const { from } of hopsInto(job, each).filter(passesRows)) flow.add(from.target ?? step);
  }
  const later = new Set([step]);
  for (const each of later)
    for (const { to } of hopsOutOf(job, each).filter(passesRows)) later.add(to.target ?? step);
  return new Set([...flow, ...later]);
}
