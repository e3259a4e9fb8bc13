// What the code that Studio generates prints, by itself and through log4j. It is in English everywhere.
import { isStackLine, type LogReader } from '../../../model/log';

const EXCEPTION = /Exception in component (\w+)(?: \((.+)\))?\s*$/;
/** A job's class is project.job_0_1.job. */
const CLASS = String.raw`\w+\.\w+_\d+_\d+\.(\w+)`;
const FRAME = new RegExp(String.raw`\bat ${CLASS}[.$]`);
const LOG4J = new RegExp(
  String.raw`\[?\b(FATAL|ERROR|WARN|INFO|DEBUG|TRACE) ?\]?.*?\b${CLASS} ?- (.*)`,
);
const START = /\bStarting job (\w+) at |TalendJob: '(\w+)' - Start/;
const EXIT =
  /\bJob (\w+) .*\d\d:\d\d.*\[[^\]=]*code[^\]=]*= *(-?\d+)\]|TalendJob: '(\w+)' - Finished - .*returnCode: (-?\d+)/i;
const DYING = 'The die message: ';
const OTHER = /^\[statistics\] |\bJob \w+ ended at /;
const TIME = /\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d/;

export function logReader(): LogReader {
  /** While a message goes on: how long a scheduler's prefix is. */
  let indent: number | undefined;
  /** Without log4j, this is all that a tDie leaves. */
  let lastPrinted: string | undefined;
  return (line) => {
    const exit = /Job\b/.test(line) ? EXIT.exec(line) : undefined;
    if (exit) {
      const [job = '', code] = exit.slice(1).filter(Boolean);
      const text = lastPrinted;
      indent = lastPrinted = undefined;
      return { kind: 'exit', job, code: Number(code), text };
    }
    const exception = line.includes('Exception in') ? EXCEPTION.exec(line) : undefined;
    if (exception) {
      const [, subject = '', job] = exception;
      indent = exception.index;
      return { kind: 'error', time: TIME.exec(line)?.[0], subject, isStep: true, job, text: '' };
    }
    const [, level, owner, text = ''] =
      (/_\d+_\d+\./.test(line) && !isStackLine(line) && LOG4J.exec(line)) || [];
    const [, started, logged] = (/Start/.test(line) && START.exec(line)) || [];
    if (indent !== undefined && !level && !started) {
      const job = FRAME.exec(line)?.[1];
      const event = job ? { job } : { text: line.slice(indent) };
      if (job) indent = undefined;
      return { kind: 'more', ...event };
    }
    const [job, time] = [started ?? logged, level && TIME.exec(line)?.[0]];
    if (job) return { kind: 'job', time, job };
    const [, step, message = ''] = /^(\w+_\d+\w*) (?:- )?(.*)/.exec(text) ?? [];
    if (step && (level === 'FATAL' || message.startsWith(DYING)))
      return {
        kind: 'error',
        time,
        subject: step,
        isStep: true,
        job: owner,
        text: message.replace(DYING, ''),
      };
    if (step) return { kind: 'step', time, step };
    if (level || OTHER.test(line)) return { kind: 'other' };
    if (line.trim()) lastPrinted = line.trim();
    return undefined;
  };
}
