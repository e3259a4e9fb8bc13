import { reachableFrom, reversed } from '../analysis/graph';
import { hopsInto, isTrigger } from '../analysis/hops';
import type { Hop, Step } from '../model/job';
import { quoted } from '../text/wording';
import type { Rule } from './rule';

export const misplacedTrigger: Rule = {
  id: 'misplaced-trigger',
  severity: 'error',
  *check({ job }) {
    const isMainFlow = (hop: Hop): boolean =>
      hop.enabled &&
      !isTrigger(hop) &&
      (hop.kind === 'iterate' || (!!hop.columns && hop.kind !== 'lookup'));
    const feederOf = (step: Step): Hop | undefined => hopsInto(job, step).find(isMainFlow);
    const flow = job.hops
      .filter(isMainFlow)
      .map((hop) => ({ from: hop.from.target, to: hop.to.target, hop }));
    const feeding = (isFirst: boolean): Set<Step | undefined> =>
      reachableFrom(
        flow
          .filter(({ hop }) => hop.mergeOrder && (hop.mergeOrder === 1) === isFirst)
          .map(({ from }) => from),
        reversed(flow),
      );
    const [onFirstBranch, onLaterBranch] = [feeding(true), feeding(false)];

    const lookupSources = job.hops
      .filter(({ enabled, kind }) => enabled && kind === 'lookup')
      .map(({ from }) => from.target);
    const onLookupBranch = reachableFrom(lookupSources, reversed(flow));

    for (const hop of job.hops) {
      if (!hop.enabled || !hop.trigger) continue;
      const name = hop.kind === 'run-if' ? 'Run if' : hop.label;
      for (const end of hop.trigger.scope === 'group'
        ? (['from', 'to'] as const)
        : (['to'] as const)) {
        const { target: step, span } = hop[end];
        // Without demands it is a custom component or a joblet, whose inside we cannot see.
        if (!step?.demands || step.idle) continue;
        const feeder = feederOf(step);
        const isLateBranch = end === 'to' && onLaterBranch.has(step) && !onFirstBranch.has(step);
        if (!feeder && !isLateBranch && !onLookupBranch.has(step)) continue;
        const reason = feeder
          ? `it is fed by ${quoted(feeder.from.name)}`
          : isLateBranch
            ? 'it is on a later branch of a merge'
            : 'it only feeds a lookup';
        yield {
          span,
          message: `${name} ${end === 'from' ? 'leaves' : 'enters'} ${quoted(step.name)}, which does not start its subjob: ${reason}. Move it to the first component.`,
          severity: feeder || isLateBranch ? 'error' : 'warning',
          subject: hop,
        };
      }
    }
  },
};
