// The commands that say what a job does, and why it failed.
import { explanationLines } from '../features/explain/markdown';
import type { Detail } from '../model/details';
import { explainFile } from '../node/explain';
import { readLog } from '../node/log';
import type { Failure, Link, LogReport, RunReport } from '../protocol/run';
import { counted, quoted } from '../text/wording';
import { EXIT, print, printJson } from './output';

export async function runExplain(
  file: string,
  options: { step?: string; job?: string; json?: boolean },
): Promise<void> {
  const explanation = await explainFile(file, options);
  if (options.json) printJson(explanation);
  else print(explanation, explanationLines);
}

export async function runLog(
  log: string,
  paths: readonly string[],
  { json }: { json?: boolean },
): Promise<number> {
  const report = await readLog(log, paths);
  if (json) printJson(report);
  else print(report, logLines);
  return report.failure ? EXIT.errors : EXIT.clean;
}

export function logLines({ failure, runs, runCount }: LogReport): string[] {
  const all =
    runs.length > 1
      ? [
          '',
          `The log has ${counted(runCount, 'run')}${runs.length < runCount ? ', among them' : ''}:`,
          ...runs.map((run) => `  ${runLine(run)}`),
        ]
      : [];
  const others = (runs.find((run) => run.failure)?.others ?? []).map(
    ({ step, logLine, message, places: [place] }) =>
      `  line ${logLine}: ${quoted(step)}${place ? ` in ${place.file}` : ''}: ${message.split('\n').at(-1)}`,
  );
  if (failure)
    return [
      ...failureLines(failure),
      ...(others.length > 0 ? ['', 'These failed in the same run:', ...others] : []),
      ...all,
    ];
  const [only] = runs;
  if (!only) return ['The log has no error, and names no job of these paths.'];
  return runs.length > 1 ? ['No failure.', ...all] : [`No failure. ${runLine(only)}`];
}

function runLine({ job, time, logLine, outcome, errors, failure }: RunReport): string {
  const end = failure
    ? `failed at ${quoted(failure.step)}: ${failure.message.split('\n').at(-1)}`
    : outcome === 'succeeded'
      ? `succeeded${errors > 0 ? `, after ${counted(errors, 'error')} that it got over` : ''}.`
      : 'goes well as far as the log goes, which does not say how it ended.';
  return `The run${job ? ` of ${quoted(job)}` : ''} from ${time ?? `line ${logLine}`} ${end}`;
}

function failureLines({ step, message, time, logLine, places }: Failure): string[] {
  const at = ({ file, line, step: name, assumed }: Link): string =>
    `${file}:${line}  ${name}${assumed ? ' (not in the log, but the only caller)' : ''}`.trimEnd();
  const doubt =
    places.length > 1
      ? [`The log fits ${places.length} places.`]
      : places.length === 0 && step
        ? [`No job of these paths has ${quoted(step)}.`]
        : [];
  return [
    `${step ? quoted(step) : 'The run'} failed${time ? ` at ${time}` : ''}, in line ${logLine} of the log:`,
    ...message.split('\n').map((line) => `  ${line}`),
    ...doubt.flatMap((line) => ['', line]),
    ...places.flatMap((place) => [
      '',
      ...[...place.chain, place].map(
        (link, depth) =>
          `${'  '.repeat(Math.max(0, depth - 1))}${depth > 0 ? '→ ' : ''}${at(link)}${link === place && place.type ? ` (${place.type})` : ''}`,
      ),
      ...place.settings
        .flatMap(plainLines)
        .map((line) => `${'  '.repeat(place.chain.length + 1)}${line}`),
    ]),
  ];
}

function plainLines(detail: Detail): string[] {
  if (detail.kind === 'fact') return [`${detail.label}: ${detail.value}`];
  const lines =
    detail.kind === 'code'
      ? detail.text.split('\n')
      : [detail.columns, ...detail.rows].map((row) => row.join(' | '));
  return [`${detail.label}:`, ...lines.map((line) => `  ${line}`)];
}
