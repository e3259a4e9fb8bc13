// What a line of Kettle's tells, by its punctuation alone.
import type { LogEvent } from '../../../model/log';

const COUNTS =
  /^(.*?)\.\d+ - .*\([^=(]+=\d+, [^=]+=\d+, [^=]+=(\d+), [^=]+=(\d+), [^=]+=\d+, [^=]+=(\d+)\)?$/;
const RESULT = /^(.*\]) ?\([^[\]]*=\[(true|false)\]\)$/;

/** `text` is a subject, " - ", and the message. */
export function eventIn(text: string, time: string): LogEvent | undefined {
  if (text.endsWith(']')) {
    // A transformation announces itself by its own name.
    const job = /^(.+) - [^[]*\[\1\]$/.exec(text)?.[1];
    return job ? { kind: 'job', time, job, text } : { kind: 'start', time, text };
  }
  const [, head, result] = (text.endsWith('])') && RESULT.exec(text)) || [];
  if (head) return { kind: 'finish', time, text: head, succeeded: result === 'true' };
  const [, step, ...numbers] = (text.includes('=') && COUNTS.exec(text)) || [];
  const [read = 0, written = 0, errors = 0] = numbers.map(Number);
  return step ? { kind: 'step', time, step, counts: { read, written, errors } } : undefined;
}
