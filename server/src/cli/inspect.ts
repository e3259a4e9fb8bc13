import { quoted } from '../text/wording';
import { findJobFiles } from '../node/job-files';
import { print, reportNotices } from './output';
import type { Results } from '../node/tasks';
import { runOnJobFiles } from '../node/threads';

export async function runInspect(paths: readonly string[], asJson: boolean): Promise<number> {
  const search = findJobFiles(paths);
  const { results, notices } = await runOnJobFiles('inspect', search.files);
  print(results.flat().flatMap((job) => (asJson ? [JSON.stringify(job)] : toLines(job))));
  return reportNotices([...search.notices, ...notices]);
}

function toLines({
  file,
  kind,
  name,
  steps,
  hops,
  deleted,
  superseded,
}: Results['inspect'][number]): string[] {
  return [
    `${file}: ${kind} ${quoted(name)}${deleted ? ', deleted' : ''}${superseded ? ', superseded' : ''}`,
    ...steps.map((step) => `  ${step.name} (${step.type}${step.disabled ? ', does not run' : ''})`),
    ...hops.map(
      (hop) => `  ${hop.from} -> ${hop.to} (${hop.kind}${hop.enabled ? '' : ', disabled'})`,
    ),
  ];
}
