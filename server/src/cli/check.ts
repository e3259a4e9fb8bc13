import { withoutKnown, writeBaseline } from '../node/baseline';
import { type CheckedFiles, type CheckOptions, checkPaths } from '../node/check';
import type { PlacedFinding } from '../node/findings';
import { fixFile } from '../node/fix';
import type { Notice } from '../node/notices';
import type { Severity } from '../rules/rule';
import { Refusal } from '../text/refusal';
import { counted } from '../text/wording';
import { asAnnotation, asSarif, asText } from './check-formats';
import { EXIT, printCommands, printJson, printNotice, printStyled, reportNotices } from './output';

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
  const { files, findings: all, notices } = await checkAndFix(paths, options);
  const exitCode = reportNotices(notices);
  if (options.writeBaseline && files.length > 0)
    writeBaseline(
      all,
      files.map(({ file }) => file),
      options.writeBaseline,
    );
  const baseline = files.length > 0 ? (options.writeBaseline ?? options.baseline) : undefined;
  const findings = baseline ? withoutKnown(all, baseline) : all;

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

  if (format === 'json') printJson(findings.map(({ result }) => result));
  else if (format === 'sarif') printJson(asSarif(findings, notices));
  else if (format === 'github') printCommands([...findings.map(asAnnotation), ...summary]);
  else
    printStyled([...findings.flatMap(asText), ...summary.map((line) => [['bold', line] as const])]);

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
