// Picks the error that made a run fail, and finds its place where the log does not say.
import type { Step } from '../../model/job';
import type { Summary } from '../../model/summary';
import type { Project } from '../../workspace/queries/project';
import { documentOf } from '../../workspace/queries/rows';
import {
  chainOf,
  type Frame,
  hasStep,
  type LoggedError,
  namesOf,
  type Place,
  type Run,
  runOf,
} from './frames';
import type { RunTracker } from './tracker';

const MAX_DEPTH = 20;

/** Their errors only announce an earlier one. */
const MESSENGERS: readonly unknown[] = ['abort', 'mail', 'log'];

/** The one that made the run fail, and then the run's others. Each of their places has exactly one job. */
export function failuresOf(run: Run, tracker: RunTracker, project: Project): LoggedError[] {
  if (run.succeeded) return [];
  const errors = run.errors.map((error) => ({
    ...error,
    places: placesOf(error, run, tracker, project),
  }));
  const categoryAt = (place: Place | undefined): string | undefined =>
    place && stepAt(place, project)?.category;
  // A job around it ended well, or a step only logged a message at the level of errors.
  const isHarmless = ({ places }: LoggedError): boolean =>
    places.length > 0 &&
    places.every(
      (place) =>
        categoryAt(place) === 'log' ||
        chainOf(place).some((link, index) => endedWell(link, index > 0)),
    );
  const crash = run.crash && { ...run.crash, places: run.crash.places.flatMap(inEachJob) };
  const harmful = errors.filter((error) => !isHarmless(error));
  const later = crash?.isStep ? [...harmful, crash] : harmful;
  const tolerated = harmful.filter((error) => isTolerated(error, later, project));
  const real = harmful.filter((error) => !tolerated.includes(error));
  // A transformation, and each call around it, repeats that its step has failed.
  const echoes = (error: LoggedError, cause: LoggedError): boolean =>
    cause.places
      .flatMap(chainOf)
      .some(({ frame, step }) =>
        error.places.some(
          (place) =>
            frame.jobs.some((job) => place.frame.jobs.includes(job)) &&
            (place.step === step || !place.step || (cause.isStep && error.isStep)),
        ),
      );
  const causes: LoggedError[] = [];
  for (const error of real) {
    const last = causes.at(-1);
    // It can say so before the step has said why.
    if (last && !last.isStep && error.isStep && (last.places.length === 0 || echoes(last, error)))
      causes.splice(-1, 1, error);
    else if (!last || (error.places.length > 0 && !causes.some((cause) => echoes(error, cause))))
      causes.push(error);
  }
  const own = causes.filter(
    ({ places }, index) => index === 0 || !MESSENGERS.includes(categoryAt(places[0])),
  );
  const isRecovered = ({ places }: LoggedError): boolean =>
    places.flatMap(chainOf).some((link) => runOf(link).isRecovered);
  const first = own.find((error) => !isRecovered(error)) ?? own[0] ?? crash ?? silentFailure(run);
  return first ? [first, ...tolerated, ...own.filter((error) => error !== first)] : [];
}

/** A Talend job that its child's failure ends says so. This one went on, and failed at another step. */
function isTolerated(error: LoggedError, all: readonly LoggedError[], project: Project): boolean {
  const job = error.places[0]?.frame.jobs[0];
  const calls = job?.flow === 'subjobs' ? project.callersOf(job) : [];
  const inCallers = all
    .filter(({ logLine }) => logLine > error.logLine)
    .flatMap(({ places }) => places)
    .filter(({ frame }) => calls.some(({ caller }) => frame.jobs.includes(caller)));
  return (
    inCallers.length > 0 &&
    !inCallers.some(({ step }) => calls.some(({ call }) => call.owner.name === step))
  );
}

export function stepAt(
  {
    frame: {
      jobs: [job],
    },
    step,
  }: Place,
  project: Project,
): Step | undefined {
  return job && documentOf(job, project)?.job?.steps.find(({ name }) => name === step);
}

function endedWell({ frame, step }: Place, isCall: boolean): boolean {
  const own = frame.steps.get(step);
  const hasCleanCounts =
    !isCall &&
    own?.counts?.errors === 0 &&
    [...frame.steps.values()].every(({ counts }) => !counts?.errors) &&
    !!frame.caller &&
    frame.caller.frame.succeeded === true;
  return hasCleanCounts || frame.succeeded === true;
}

/** An entry can fail without a word, as a test does that has no hop for false. */
function silentFailure({ root, succeeded, logLine }: Run): LoggedError | undefined {
  let frame = root;
  if (succeeded !== false || !frame) return undefined;
  for (
    let next: Frame | undefined = frame;
    next?.current !== undefined;
    next = next.steps.get(next.current)?.callee
  )
    frame = next;
  const step = frame.current ?? '';
  return {
    subject: step,
    isStep: false,
    logLine,
    lines: [],
    places: inEachJob({ frame, step }),
  };
}

function inEachJob({ frame, step }: Place): Place[] {
  return frame.jobs
    .filter((job) => !step || hasStep(job, step))
    .map((job) => ({ step, frame: { ...frame, jobs: [job] } }));
}

function placesOf(error: LoggedError, run: Run, tracker: RunTracker, project: Project): Place[] {
  const { subject, isStep, job: jobName, places } = error;
  const later = run.errors.filter(({ logLine }) => logLine > error.logLine);
  const narrowed = (all: Place[]): Place[] => {
    const names = later.filter((other) => !other.isStep).map((other) => other.subject);
    const mentioned = all.filter(({ frame }) =>
      frame.jobs.flatMap(namesOf).some((name) => names.includes(name)),
    );
    return mentioned.length > 0 ? mentioned : all;
  };
  if (places.length > 0) return narrowed(places.flatMap(inEachJob));
  // Talend splits some components in two, and adds a suffix to their name.
  const names = [subject, subject.replace(/(?<=_\d+)_[A-Za-z]\w*$/, '')];
  return narrowed(
    (jobName ? tracker.named(jobName) : tracker.jobs).flatMap((job) => {
      const step = names.find((name) => hasStep(job, name));
      return step !== undefined && isStep === (job.flow !== 'control')
        ? { step, frame: frameFor(job, later, project) }
        : [];
    }),
  );
}

/** With the callers that later errors name, or the only ones there are. */
function frameFor(job: Summary, later: readonly LoggedError[], project: Project, depth = 0): Frame {
  const frame: Frame = { jobs: [job], steps: new Map(), isWhole: false };
  const calls = project.callersOf(job).filter(({ call }) => call.owner.isActive);
  const named = calls.filter(({ caller, call }) =>
    later.some(
      (error) =>
        error.subject === call.owner.name && (!error.job || namesOf(caller).includes(error.job)),
    ),
  );
  // Each Talend job around a failure reports it too.
  const [only, other] = named.length > 0 || job.flow === 'subjobs' ? named : calls;
  if (only && !other && depth < MAX_DEPTH) {
    frame.caller = {
      frame: frameFor(only.caller, later, project, depth + 1),
      step: only.call.owner.name,
      isAssumed: named.length === 0,
    };
    runOf(frame.caller).callee = frame;
  }
  return frame;
}
