import type { Severity } from '../rules/rule';
import { counted } from '../text/wording';
import { withoutRetired } from '../workspace/revisions';
import { EXIT, print } from './output';
import type { CheckResult } from './tasks';
import { runOnJobFiles } from './threads';

export async function runCheck(paths: readonly string[], format: 'text' | 'json'): Promise<number> {
  const { results, exitCode } = await runOnJobFiles('check', paths);
  const files = withoutRetired(results);
  const findings = files.flatMap((file) => file.findings);

  if (format === 'json') print(JSON.stringify(findings, undefined, 2).split('\n'));
  else if (files.length > 0 || exitCode === EXIT.clean)
    print([...findings.map(toLine), summary(findings, files.length)]);
  return (
    exitCode || (findings.some(({ severity }) => severity === 'error') ? EXIT.errors : EXIT.clean)
  );
}

function toLine({ file, line, column, rule, severity, message }: CheckResult): string {
  return `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`;
}

function summary(results: readonly CheckResult[], fileCount: number): string {
  const count = (...severities: Severity[]): number =>
    results.filter(({ severity }) => severities.includes(severity)).length;
  const totals = [
    counted(count('error'), 'error'),
    counted(count('warning'), 'warning'),
    counted(count('information', 'hint'), 'note'),
  ];
  return `${counted(fileCount, 'file')} checked: ${totals.join(', ')}.`;
}
