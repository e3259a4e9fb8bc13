// The file logs/pdi.log. A line names the files that are running, and its step only by its thread.
import type { LogEvent, LogReader } from '../../../model/log';
import { eventIn } from './log-events';

const LINE =
  /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\.\d+ (ERROR|WARN|INFO|DEBUG|TRACE) +<(.*?)> (?:\[(.*?)\]  )?(.*)/;
const FILE = /([^/\\]*)\.(ktr|kjb)$/i;
const OTHER: LogEvent = { kind: 'other' };

export function pdiLogReader(): LogReader {
  let hasBegun = false;
  /** The thread and files of the last line, if that was an error. */
  let failing: string | undefined;
  /** The transformation that started last, and whether one of its steps has failed. */
  let running = { name: '', hasFailed: false };
  return (line) => {
    const [, time, level, thread = '', files = '', text = ''] = LINE.exec(line.trimEnd()) ?? [];
    if (!time) return !hasBegun ? undefined : failing ? { kind: 'more', text: line } : OTHER;
    hasBegun = true;
    const [, file = '', extension = ''] = FILE.exec(files.split('  ').at(-1) ?? '') ?? [];
    const job = decodeURIComponent(file.replace(/%(?!20)/g, '%25'));
    const isTransformation = extension.toLowerCase() === 'ktr';
    const step = isTransformation ? stepOf(thread, running.name) : undefined;
    const [before, source] = [failing, `${thread} ${files}`];
    failing = level === 'ERROR' ? source : undefined;
    if (failing && failing === before) return { kind: 'more', text };
    if (failing) {
      // A transformation reports the failure of a step in whichever thread ends next.
      const culprit = running.hasFailed ? undefined : step;
      running.hasFailed ||= !!step;
      return { kind: 'error', time, subject: culprit ?? job, isStep: !!culprit, job, text };
    }
    if (step) {
      const event = eventIn(`${step}.0 - ${text}`, time);
      return event?.kind === 'step' ? event : OTHER;
    }
    if (!isTransformation) return eventIn(`${job} - ${text}`, time) ?? OTHER;
    const name = /^[^[]*\[([^/\\]+)\]$/.exec(text)?.[1];
    if (!name) return OTHER;
    running = { name, hasFailed: false };
    return { kind: 'job', time, job };
  };
}

/** Threads are named "transformation - step", and "init of step.0 (Thread-4)" before that. */
function stepOf(thread: string, transformation: string): string | undefined {
  if (thread.startsWith(`${transformation} - `)) return thread.slice(transformation.length + 3);
  const isOfJob = / UUID: | \(Thread-\d+\)$/.test(thread);
  return (isOfJob ? /^init of (.*)\.\d+ \(/ : / - (.*)/).exec(thread)?.[1];
}
