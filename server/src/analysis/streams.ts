// How many rows travel on a hop, and which steps hold them up.
import type { Behaviour } from '../model/behaviour';
import type { Category, Hop, Job, Step } from '../model/job';
import { perObject } from '../text/collections';
import { adjacencyOf, finishOrder, reversed } from './graph';
import { hopsInto, hopsOutOf, isTrigger } from './hops';

/** Such a step works row by row. */
const ROW_BY_ROW = new Set<Category>([
  'abort',
  'calculate',
  'condition',
  'database-output',
  'fields',
  'file-output',
  'filter',
  'flow',
  'log',
  'lookup',
  'text',
  'transform',
  'validation',
  'variable',
  'wait',
]);
const ONE_TO_ONE = new Set<Category>(['calculate', 'fields', 'flow', 'log', 'text']);

export const behaviourOf = perObject((step: Step): Behaviour => ({
  order: ROW_BY_ROW.has(step.category) ? 'kept' : 'unknown',
  ...step.behaviour?.(),
}));

export function inputsOf(job: Job, step: Step): Hop[] {
  return hopsInto(job, step).filter(
    (hop) => hop.enabled && hop.from.target && !isTrigger(hop) && hop.kind !== 'iterate',
  );
}

export function mainInputsOf(job: Job, step: Step): Hop[] {
  return inputsOf(job, step).filter(({ kind }) => kind !== 'lookup');
}

export function copiesOf({ copies }: Step): number {
  return Number(copies) || 1;
}

const edgesOf = perObject((job: Job) =>
  job.steps.flatMap((to) =>
    inputsOf(job, to).map(({ from }) => ({ from: from.target as Step, to })),
  ),
);

/** Both with the step itself. */
export const upstreamOf = (job: Job, step: Step): Set<Step> =>
  new Set(finishOrder([step], predecessorsIn(job)));
export const downstreamOf = (job: Job, step: Step): Set<Step> =>
  new Set(finishOrder([step], successorsIn(job)));

const successorsIn = perObject((job: Job) => adjacencyOf(edgesOf(job)));
const predecessorsIn = perObject((job: Job) => adjacencyOf(reversed(edgesOf(job))));

/** Works a value out for a step after those before it, and only once. A step on a loop gets none for the later ones. */
export function alongHops<Value>(
  job: Job,
  compute: (step: Step, of: (step: Step) => Value | undefined) => Value,
): (step: Step) => Value | undefined {
  const [known, visited] = [new Map<Step, Value>(), new Set<Step>()];
  return (step) => {
    for (const each of visited.has(step) ? [] : finishOrder([step], predecessorsIn(job), visited))
      known.set(
        each,
        compute(each, (other) => known.get(other)),
      );
    return known.get(step);
  };
}

export interface Count {
  readonly least: number;
  readonly most: number;
}

const ANY: Count = { least: 0, most: Infinity };

const countsIn = perObject((job: Job) =>
  alongHops<Count>(job, (step, of) => {
    const { count, atMost, multiplies, order, needsOrder, buffers, startsAlone } =
      behaviourOf(step);
    const inputs = mainInputsOf(job, step);
    if (step.copies) return ANY;
    if (count !== undefined) return { least: inputs.length > 0 ? 0 : count, most: count };
    if (atMost !== undefined) return { least: 0, most: atMost };
    if (inputs.length === 0) return startsAlone && order === 'kept' ? { least: 1, most: 1 } : ANY;
    const { least, most } = sumOf(job, inputs, of);
    const isBounded =
      multiplies === false ||
      (!multiplies && (order === 'kept' || buffers || needsOrder?.kind === 'adjacent'));
    return {
      least: ONE_TO_ONE.has(step.category) && isBounded ? least : 0,
      most: isBounded ? most : Infinity,
    };
  }),
);

function sumOf(job: Job, hops: readonly Hop[], of: (step: Step) => Count | undefined): Count {
  const counts = hops.map((hop) => {
    const { least, most } = (hop.from.target && of(hop.from.target)) ?? ANY;
    const isWhole =
      !hop.takesTurns &&
      hopsOutOf(job, hop.from.target as Step).every(({ kind }) => kind === 'main');
    return { least: isWhole ? least : 0, most };
  });
  return {
    least: counts.reduce((sum, { least }) => sum + least, 0),
    most: counts.reduce((sum, { most }) => sum + most, 0),
  };
}

export function countOf(job: Job, step: Step): Count {
  return countsIn(job)(step) ?? ANY;
}

export function countOn(job: Job, hops: readonly Hop[]): Count {
  return sumOf(job, hops, countsIn(job));
}

/** The keys of the inputs that the step reads to their end before any other. */
export function readFirstBy(job: Job, step: Step): readonly string[] {
  const { readsFirst = [], readsFirstAllBut: main } = behaviourOf(step);
  if (main === undefined) return readsFirst;
  const keys = inputsOf(job, step).map(({ from }) => from.key);
  return keys.filter((key) => key !== (keys.includes(main) ? main : keys[0]));
}
