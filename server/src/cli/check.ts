import { withoutKnown, writeBaseline } from '../node/baseline';
import { type CheckedFiles, type CheckOptions, checkPaths } from '../node/check';
import type { PlacedFinding } from '../node/findings';
import { fixFile } from '../node/fix';
import { gateOf } from '../node/gate';
import type { Notice } from '../node/notices';
import type { Severity } from '../rules/rule';
import { Refusal } from '../text/refusal';
import { counted } from '../text/wording';
import { asAnnotation, asSarif, asGroupedText } from './check-formats';
import {
  BY_SHAPE,
  EXIT,
  inert,
  print,
  printJson,
  printNotice,
  printRaw,
  reportNotices,
} from './output';

export interface GateOptions extends CheckOptions {
  readonly format: 'text' | 'json' | 'sarif' | 'github';
  readonly maxWarnings?: number;
  readonly fix?: boolean;
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

export async function runCheck(paths: readonly string[], options: GateOptions): Promise<number> {
  const { format, maxWarnings = Infinity } = options;
  // Writing one excuses every finding, so the gate would pass whatever the other file holds.
  if (options.baseline && options.writeBaseline)
    throw new Refusal('Give --baseline or --write-baseline, not both.');
  const { files, findings: all, notices, project } = await checkAndFix(paths, options);
  const redactor = all.length > 0 ? await gateOf(project) : BY_SHAPE;
  const exitCode = reportNotices(notices);
  const checked = files.map(({ file }) => file);
  const baseline = files.length > 0 ? (options.writeBaseline ?? options.baseline) : undefined;
  if (baseline && options.writeBaseline) writeBaseline(redactor.show(all), checked, baseline);
  const { left: findings, stale } = baseline
    ? withoutKnown(all, checked, baseline, redactor)
    : { left: all, stale: 0 };

  const count = (...severities: Severity[]): number =>
    findings.filter(({ result }) => severities.includes(result.severity)).length;
  const totals = [
    counted(count('error'), 'error'),
    counted(count('warning'), 'warning'),
    counted(count('information', 'hint'), 'note'),
  ].join(', ');
  const where = options.writeBaseline ? `written to ${baseline}` : 'in the baseline';
  const known = baseline ? ` ${all.length - findings.length} more ${where}.` : '';
  const fixable = options.fix ? 0 : findings.filter(({ hasSafeFix }) => hasSafeFix).length;
  const advice = fixable > 0 ? ` --fix removes ${fixable}.` : '';
  const summary =
    files.length > 0 || !exitCode
      ? [`${counted(files.length, 'file')} checked: ${totals}.${known}${advice}`]
      : [];

  const shown = redactor.show({ findings, notices });
  if (format === 'json') printJson(shown, (data) => data.findings.map(({ result }) => result));
  else if (format === 'sarif') printJson(shown, (data) => asSarif(data.findings, data.notices));
  else if (format === 'github')
    printRaw(shown, (data) =>
      [...data.findings.map(asAnnotation), ...summary].map((line) => `${inert(line)}\n`).join(''),
    );
  else
    print(shown, (data) => [
      ...asGroupedText(data.findings),
      ...summary.map((line) => [['bold', line] as const]),
    ]);

  if (stale > 0)
    printNotice(
      `${baseline}: ${counted(stale, 'entry')} no longer ${stale === 1 ? 'matches' : 'match'} a finding, and would excuse a new one. Write the baseline again to drop ${stale === 1 ? 'it' : 'them'}.`,
    );
  const hasTooMany = count('warning') > maxWarnings;
  if (hasTooMany)
    printNotice(`${counted(count('warning'), 'warning')}, but --max-warnings is ${maxWarnings}`);
  return exitCode || (count('error') > 0 || hasTooMany ? EXIT.errors : EXIT.clean);
}

async function checkAndFix(
  paths: readonly string[],
  options: GateOptions,
): Promise<CheckedFiles<'check' | 'checkAndQuote'>> {
  const task = options.format === 'text' ? 'checkAndQuote' : 'check';
  const checked = await checkPaths(task, paths, options);
  if (!options.fix) return checked;
  const fixable = (findings: readonly PlacedFinding[]): Set<string> =>
    new Set(findings.flatMap(({ hasSafeFix, result }) => (hasSafeFix ? result.file : [])));
  const failures: Notice[] = [];
  let hasWritten = false;
  for (const file of fixable(checked.findings)) {
    const outcome = fixFile(file, checked.project);
    if (typeof outcome !== 'number') failures.push(outcome);
    else if (outcome > 0) printNotice(`${file}: fixed ${counted(outcome, 'finding')}`);
    hasWritten ||= typeof outcome === 'number' && outcome > 0;
  }
  const left = hasWritten ? await checkPaths(task, paths, options) : checked;
  return { ...left, notices: [...left.notices, ...failures] };
}
