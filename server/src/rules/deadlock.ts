import {
  alongHops,
  behaviourOf,
  countOf,
  downstreamOf,
  inputsOf,
  readFirstBy,
} from '../analysis/streams';
import type { Hop, Job, Step } from '../model/job';
import { perObject } from '../text/collections';
import { quoted } from '../text/wording';
import type { Report, Rule } from './rule';

export const deadlock: Rule = {
  id: 'deadlock',
  severity: 'warning',
  needs: 'rows',
  *check({ job }) {
    for (const step of job.hopCapacity ? job.steps : []) {
      const report = !step.idle && !step.copies && (selfWaiting(job, step) ?? rejoining(job, step));
      if (report) yield report;
    }
  },
};

function awaitedBy(job: Job, step: Step): Step[] {
  const { waitsFor = [] } = behaviourOf(step);
  return waitsFor.length > 0
    ? job.steps.filter(({ key, idle }) => !idle && waitsFor.includes(key))
    : [];
}

function selfWaiting(job: Job, step: Step): Report | undefined {
  const later = awaitedBy(job, step).find((each) => downstreamOf(job, step).has(each));
  return (
    later && {
      span: step.nameSpan,
      message: `${quoted(step.name)} waits for ${quoted(later.name)}, which waits for its rows, so the run cannot end well.`,
      severity: 'error',
      subject: step,
      involves: [later],
    }
  );
}

function rejoining(job: Job, step: Step): Report | undefined {
  const [{ needsOrder }, readsFirst] = [behaviourOf(step), readFirstBy(job, step)];
  const inputs = inputsOf(job, step);
  if (inputs.length < 2 && !behaviourOf(step).waitsFor) return undefined;
  const sourcesOf = (hops: readonly Hop[]): Step[] => hops.flatMap(({ from }) => from.target ?? []);
  const first = inputs.filter(({ from }) => readsFirst.includes(from.key));
  // Each pair is what must end before the step goes on, and the hops that fill up meanwhile.
  const waits: [Step[], Hop[]][] =
    needsOrder?.kind === 'ordered'
      ? inputs.map((hop) => [
          isHeldUp(job)(hop.from.target as Step)
            ? [...feeders(job, [hop]).keys()].filter((each) => behaviourOf(each).buffers)
            : [],
          inputs.filter((other) => other !== hop),
        ])
      : [
          [
            [...sourcesOf(first), ...awaitedBy(job, step)],
            inputs.filter((hop) => !first.includes(hop)),
          ],
        ];
  for (const [awaited, waiting] of waits) {
    const paths = awaited.length > 0 ? feeders(job, waiting) : new Map<Step, Step[]>();
    for (const target of awaited) {
      // A sort that feeds both sides gives each its rows at the same pace.
      const before =
        needsOrder && paths.has(target) ? new Set<Step>() : mustEndBefore(job, step, target);
      const [split, path] = [...paths].find(([each]) => before.has(each)) ?? [];
      const room = (job.hopCapacity ?? 0) * (path?.length ?? 0);
      if (!split || !path || path.some((each) => countOf(job, each).most <= room)) continue;
      return {
        span: step.nameSpan,
        message: `${quoted(step.name)} waits for ${split === target ? 'all rows of' : 'the end of'} ${quoted(target.name)}${split === target ? '' : `, which gets its rows from ${quoted(split.name)}`}, and meanwhile does not read the ${split === target && !first.length ? '' : 'other '}rows of ${quoted(split.name)}. With more than about ${room.toLocaleString('en-US')} of those, the run hangs.`,
        // A cartesian join is seldom given many rows on both sides.
        severity:
          behaviourOf(step).readsFirstAllBut !== undefined && countOf(job, split).least <= room
            ? 'hint'
            : 'warning',
        subject: step,
        about: [step.name],
        involves: [...path, target],
        related: { span: split.nameSpan, message: 'Where the rows part' },
      };
    }
  }
  return undefined;
}

/** Whether each way to the step has one that takes in all its rows first. */
const isHeldUp = perObject((job: Job) =>
  alongHops<boolean>(job, (step, of) => {
    const held = inputsOf(job, step).map(({ from }) => !!from.target && of(from.target));
    const { buffers, order } = behaviourOf(step);
    // A join needs a row of each side.
    return !!buffers || (held.includes(true) && (order === 'joined' || !held.includes(false)));
  }),
);

/** The steps that must have given all their rows before the wait for `target` is over. */
function mustEndBefore(job: Job, waiter: Step, target: Step): Set<Step> {
  const [found, awaited] = [new Set([target]), awaitedBy(job, waiter)];
  for (const step of found) {
    const { endsEarly, count = 0 } = behaviourOf(step);
    if (endsEarly && !awaited.includes(step) && count <= (job.hopCapacity ?? 0)) continue;
    for (const { from } of inputsOf(job, step)) found.add(from.target as Step);
  }
  return found;
}

/** The steps that stop when these hops are full, the nearest first, each with its path to them. */
function feeders(job: Job, hops: readonly Hop[]): Map<Step, Step[]> {
  const found = new Map(
    hops.flatMap(({ from: { target } }) => (target ? [[target, [target]] as [Step, Step[]]] : [])),
  );
  for (const [step, path] of found) {
    const [{ buffers }, readsFirst] = [behaviourOf(step), readFirstBy(job, step)];
    for (const {
      from: { target, key },
    } of buffers ? [] : inputsOf(job, step))
      if (target && !found.has(target) && !readsFirst.includes(key) && path.length < MAX_PATH)
        found.set(target, [target, ...path]);
  }
  return found;
}

const MAX_PATH = 200;
