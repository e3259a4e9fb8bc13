import type { Summary } from '../../model/summary';
import type { Failure, Link, LogReport, RunReport } from '../../protocol/run';
import { rangeIn } from '../../text/lines';
import { shortened } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { failuresOf, stepAt } from './failure';
import { chainOf, type LoggedError, type Place } from './frames';
import type { RunTracker } from './tracker';

const MAX_MESSAGE_LENGTH = 3000;

export function reportOf(
  tracker: RunTracker,
  project: Project,
  shownPath: (path: string) => string,
): LogReport {
  const linkTo = ({ frame, step, isAssumed }: Place): Link => {
    const { name, path, lines, steps, nameSpan } = frame.jobs[0] as Summary;
    const span = steps.find((each) => each.name === step)?.span ?? nameSpan;
    return {
      job: name,
      file: shownPath(path),
      line: rangeIn(lines, span).start.line + 1,
      step,
      assumed: isAssumed || undefined,
    };
  };
  const describe = (error: LoggedError): Failure => ({
    step: error.subject || (error.places[0]?.step ?? ''),
    message: messageOf(error, project),
    time: error.time,
    logLine: error.logLine,
    places: error.places.map((place) => {
      const step = stepAt(place, project);
      return {
        ...linkTo(place),
        chain: chainOf(place).slice(1).reverse().map(linkTo),
        type: step?.typeName ?? '',
        settings: step?.describe().details ?? [],
      };
    }),
  });
  const runs = tracker.runs.map((run): RunReport => {
    const { root, time, logLine, succeeded, errors } = run;
    const [failure, ...others] = failuresOf(run, tracker, project);
    return {
      job: root?.jobs[0]?.name,
      time,
      logLine,
      outcome: failure ? 'failed' : succeeded ? 'succeeded' : 'unknown',
      errors: errors.length,
      failure: failure && describe(failure),
      others: others.map(describe),
    };
  });
  return {
    failure: runs.find(({ failure }) => failure)?.failure ?? null,
    runs,
    runCount: tracker.runCount,
  };
}

export function messageOf({ lines }: LoggedError, project: Project): string {
  const text = lines.filter((line) => !/^[\w.$]+(?:Exception|Error):$/.test(line)).join('\n');
  return (
    shortened(redactorOf(project).text(text), MAX_MESSAGE_LENGTH) ||
    'It failed, and the log has no message.'
  );
}
