// Which steps of a transformation can get a row at all.
import type { Hop, Job, Step } from '../model/job';
import { perObject } from '../text/collections';
import { hopsInto } from './hops';
import { alongHops, behaviourOf, inputsOf, mainInputsOf } from './streams';

/** It starts, but its work is on rows and none can come: their source is off, or lacks an input itself. */
export function getsNoRows(job: Job, step: Step): boolean {
  // No finding names the cause where the step is all that the job has so far.
  return job.flow === 'rows' && job.steps.length > 1 && !!starvedIn(job)(step);
}

const starvedIn = perObject((job: Job) =>
  alongHops<boolean>(job, (step, isStarved) => {
    const isEmpty = ({ from: { target: source }, carriesNothing }: Hop): boolean =>
      !!carriesNothing || (!!source && !!isStarved(source) && !behaviourOf(source).standsIn);
    const isLoose = ({ enabled, from }: Hop): boolean => enabled && !from.target;
    if (hopsInto(job, step).some(isLoose)) return false;
    if (step.demands?.leastInputs) return mainInputsOf(job, step).every(isEmpty);
    const inputs = inputsOf(job, step);
    const { order, ignoresInput } = behaviourOf(step);
    const isCutOff = step.category === 'flow' && hopsInto(job, step).length > 0;
    const worksOnRows = !ignoresInput && (order === 'kept' || step.category === 'join');
    return worksOnRows && (inputs.length > 0 || isCutOff) && inputs.every(isEmpty);
  }),
);
