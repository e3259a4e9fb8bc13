// Finds one job of a run, and how the run's failure bears on it.
import type { Job, Step } from '../../model/job';
import type { RunCall } from '../../protocol/views';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { documentOf } from '../../workspace/queries/rows';
import { failuresOf } from './failure';
import { chainOf, type Frame, type LoggedError, type Place, type Run } from './frames';
import { type Outcome, outcomesIn } from './outcomes';
import type { RunTracker } from './tracker';

export interface RunPart {
  readonly run: Run;
  readonly frame: Frame;
  readonly document: JobDocument & { readonly job: Job };
  /** Those that lead here from the outermost job. */
  readonly calls: readonly RunCall[];
  readonly failure: LoggedError | undefined;
  /** For each place of the failure that lies in this job or below it, the way there from here. */
  readonly ways: readonly (readonly Place[])[];
  readonly outcomeOf: (step: Step) => Outcome | undefined;
}

/**
 * Of the first run that failed, or else the last. `ids` are those of the calls to follow.
 * Without them, it goes as far towards the failure as the log is sure.
 */
export function partOfRun(
  tracker: RunTracker,
  ids: readonly string[] | undefined,
  project: Project,
): RunPart | undefined {
  const runs = tracker.runs.map((run) => ({ run, failure: failuresOf(run, tracker, project)[0] }));
  const { run, failure } = runs.find((each) => each.failure) ?? runs.at(-1) ?? {};
  let ways = failure?.places.map((place) => chainOf(place).reverse()) ?? [];
  let frame = ways[0]?.[0]?.frame ?? run?.root;
  let part: RunPart | undefined;
  let calls: RunCall[] = [];
  while (run && frame?.jobs[0]) {
    const [summary] = frame.jobs;
    const document = documentOf(summary, project);
    const job = document?.job;
    if (!document || !job) break;
    ways = ways.filter(([first]) => first?.frame.jobs[0] === summary);
    const suspects = job.steps.filter(({ name }) => ways.some(([first]) => first?.step === name));
    const isSure = ways.length === failure?.places.length;
    const outcomeOf = outcomesIn(job, frame, suspects, isSure);
    part = { run, frame, document: { ...document, job }, calls, failure, ways, outcomeOf };

    const next = job.steps.find((step) =>
      ids ? step.id === ids[calls.length] : outcomeOf(step) === 'failed',
    );
    if (!next) break;
    ways = ways.flatMap(([first, ...further]) => (first?.step === next.name ? [further] : []));
    frame = ways[0]?.[0]?.frame ?? (ids && frame.steps.get(next.name)?.callee);
    calls = [...calls, { id: next.id, caller: job.name }];
  }
  return part;
}
