// The log of Kitchen or Pan. Its words are translated, so only its punctuation is read.
import { isStackLine, type LogEvent, type LogReader } from '../../../model/log';
import { eventIn } from './log-events';
import { pdiLogReader } from './pdi-log';

/** A scheduler may put anything before it. Up to version 4, a line starts with its level. */
const STAMP =
  /(?:(\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d)(?:\.\d+)? - )+|\b(INFO|ERROR|WARN|DEBUG) +(\d\d-\d\d \d\d:\d\d:\d\d),\d+ - /;
const ERROR = / - ERROR \(version .*?\) : /;
const EXCEPTION = /Exception in thread |\b(?:java|org|com)\.[\w.$]+(?:Exception|Error)(?::|$)/;
/** Kitchen and Pan print this by themselves when they give up before a run, in the user's language. */
const GIVING_UP =
  /(?<=^|[\]|>] )(?:ERROR|ERREUR|ERRORE|오류|エラー|错误): .*(?:Kitchen|Pan\b|transforma|trasforma|tâche|ジョブ|转换).*/;
const OTHER: LogEvent = { kind: 'other' };

export function logReader(): LogReader {
  const [fromFile, fromConsole] = [pdiLogReader(), consoleReader()];
  return (line) => fromFile(line) ?? fromConsole(line);
}

function consoleReader(): LogReader {
  /** What the lines of the last error start with. */
  let failing: { leadIn: string; time: string } | undefined;
  let hasBegun = false;
  /** Within an exception that Java printed by itself: how long a scheduler's prefix is. */
  let indent: number | undefined;
  const unstamped = (line: string): LogEvent => {
    if (indent !== undefined) return { kind: 'more', text: line.slice(indent) };
    indent = isStackLine(line) ? undefined : EXCEPTION.exec(line)?.index;
    return indent === undefined
      ? OTHER
      : { kind: 'error', subject: '', isStep: false, text: line.slice(indent) };
  };
  return (line) => {
    const stamp = STAMP.exec(line);
    const reason = stamp ? undefined : GIVING_UP.exec(line)?.[0];
    if (reason && indent === undefined)
      return { kind: 'error', subject: '', isStep: false, text: reason };
    if (!stamp) return hasBegun ? unstamped(line) : undefined;
    [hasBegun, indent] = [true, undefined];
    const [time = '', text] = [
      stamp[1] ?? stamp[3],
      line.slice(stamp.index + stamp[0].length).trimEnd(),
    ];
    const error = text.includes('ERROR') ? ERROR.exec(text) : undefined;
    const split = error ?? (stamp[2] === 'ERROR' ? / - /.exec(text) : undefined);
    if (split) {
      const [subject, message] = [
        text.slice(0, split.index),
        text.slice(split.index + split[0].length),
      ];
      const isSame = failing?.leadIn === `${subject} - ` && failing.time === time;
      failing = { leadIn: `${subject} - `, time };
      const step = /^(.*)\.\d+$/.exec(subject)?.[1];
      return isSame
        ? { kind: 'more', text: message }
        : { kind: 'error', time, subject: step ?? subject, isStep: !!step, text: message };
    }
    if (/^(?:Kitchen|Pan) - /.test(text)) return { kind: 'launcher', time };
    const event = /[)\]\d]$/.test(text) && !isStackLine(text) ? eventIn(text, time) : undefined;
    if (
      !failing ||
      event?.kind === 'step' ||
      event?.kind === 'finish' ||
      !text.startsWith(failing.leadIn) ||
      failing.time !== time
    )
      return event ?? OTHER;
    return event?.kind === 'start' && !/^.*\.\d+ - $/.test(failing.leadIn) && !text.includes(':')
      ? event
      : { kind: 'more', text: text.slice(failing.leadIn.length) };
  };
}
