import type { Inspection } from '../features/report/inspect';
import { gateOf } from '../node/gate';
import { findJobFiles, withoutJobs } from '../node/job-files';
import { addToIndex, projectAround } from '../node/project';
import { runOnJobFiles } from '../node/threads';
import { quoted } from '../text/wording';
import { print, reportNotices } from './output';

type Listed = Inspection & { readonly file: string };

export async function runInspect(paths: readonly string[], asJson: boolean): Promise<number> {
  const search = findJobFiles(paths);
  const project = projectAround(search.folders);
  const { results, notices } = await runOnJobFiles('inspect', search.files, project);
  addToIndex(
    project,
    results.flatMap(({ summaries }) => summaries),
  );
  const listed = results.flatMap(({ file, jobs }) => jobs.map((job): Listed => ({ file, ...job })));
  print((await gateOf(project)).show(listed), (shown) =>
    shown.flatMap((job) => (asJson ? [JSON.stringify(job)] : toLines(job))),
  );
  const problems = [...search.notices, ...notices];
  return reportNotices([...problems, ...withoutJobs(search, results, problems)]);
}

function toLines({ file, kind, name, steps, hops, deleted, superseded }: Listed): string[] {
  return [
    `${file}: ${kind} ${quoted(name)}${deleted ? ', deleted' : ''}${superseded ? ', superseded' : ''}`,
    ...steps.map((step) => `  ${step.name} (${step.type}${step.disabled ? ', does not run' : ''})`),
    ...hops.map(
      (hop) => `  ${hop.from} -> ${hop.to} (${hop.kind}${hop.enabled ? '' : ', disabled'})`,
    ),
  ];
}
