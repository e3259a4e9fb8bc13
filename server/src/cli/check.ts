import { undeclaredReads } from '../model/summary';
import { checkLinks } from '../rules';
import type { Severity } from '../rules/rule';
import { counted } from '../text/wording';
import { withoutRetired } from '../workspace/revisions';
import { findJobFiles } from '../node/job-files';
import { EXIT, print, printJson, reportNotices } from './output';
import { addToIndex, indexRest, projectAround } from '../node/project';
import { type CheckResult, toResult } from '../node/tasks';
import { runOnJobFiles } from '../node/threads';

export async function runCheck(paths: readonly string[], format: 'text' | 'json'): Promise<number> {
  const search = findJobFiles(paths);
  const project = projectAround(search.folders);
  const { results, notices } = await runOnJobFiles('check', search.files, project);
  const exitCode = reportNotices([...search.notices, ...notices]);
  const jobs = results.flatMap(({ summaries }) => summaries);
  addToIndex(project, jobs);
  // Jobs without any tie to others are done, however large their project is.
  if (jobs.some((job) => job.calls.length > 0 || undeclaredReads(job).length > 0))
    await indexRest(project, search.files, 'index');
  const files = withoutRetired(results);
  const findings = files.flatMap(({ file, findings: own, summaries }) =>
    summaries
      .flatMap((job) =>
        checkLinks(job, project).map((finding) => toResult(file, job.lines, finding)),
      )
      .concat(own)
      .sort((a, b) => a.line - b.line || a.column - b.column),
  );

  if (format === 'json') printJson(findings);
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
