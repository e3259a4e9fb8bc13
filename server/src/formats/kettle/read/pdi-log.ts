// The file logs/pdi.log. A line names the files that are running, and its step only by its thread.
import type { LogEvent, LogReader } from '../../../model/log';
import { cached } from '../../../text/collections';
import { eventIn } from './log-events';

const LINE = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\.\d+ (ERROR|WARN|INFO|DEBUG|TRACE) +<(.*)/;
const WITH_FILES = /^(.*?)> \[(.*?)\] {2}(.*)/;
const WITHOUT_FILES = /^(.*?)> ()(.*)/;
const FILE = /([^/\\]*)\.(ktr|kjb)$/i;
const OTHER: LogEvent = { kind: 'other' };

interface Line {
  readonly time: string;
  readonly isError: boolean;
  readonly thread: string;
  /** The outermost first. */
  readonly files: readonly string[];
  readonly text: string;
}

/** All runs on a machine write to this one file, so each outermost job is read by itself. */
export function pdiLogReader(): LogReader {
  const readers = new Map<string, (line: Line) => LogEvent>();
  let last: { source: string; isError: boolean } | undefined;
  return (written) => {
    const [, time, level, rest = ''] = LINE.exec(written) ?? [];
    if (!time)
      return last && (last.isError ? { kind: 'more', text: written, source: last.source } : OTHER);
    const [, thread = '', chain = '', text = ''] =
      WITH_FILES.exec(rest) ?? WITHOUT_FILES.exec(rest) ?? [];
    const files = chain.split('  ');
    const source = files[0] || (last?.source ?? '');
    const isError = level === 'ERROR';
    last = { source, isError };
    const read = cached(readers, source, runReader);
    return { ...read({ time, isError, thread, files, text: text.trimEnd() }), source };
  };
}

function runReader(): (line: Line) => LogEvent {
  /** The thread and files of the last line, if that was an error. */
  let failing: string | undefined;
  /** The transformation that started last, and whether one of its steps has failed. */
  let running = { name: '', hasFailed: false };
  return ({ time, isError, thread, files, text }) => {
    const [, file = '', extension = ''] = FILE.exec(files.at(-1) ?? '') ?? [];
    const job = file.replaceAll('%20', ' ');
    const isTransformation = extension.toLowerCase() === 'ktr';
    const step = isTransformation ? stepOf(thread, running.name) : undefined;
    const before = failing;
    failing = isError ? `${thread} ${files.join()}` : undefined;
    if (isError && failing === before) return { kind: 'more', text };
    if (isError) {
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
