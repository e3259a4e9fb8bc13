import { quoted } from '../text/wording';
import { findJobFiles } from './job-files';
import { print } from './output';
import type { Results } from './tasks';
import { runOnJobFiles } from './threads';

export async function runInspect(paths: readonly string[], asJson: boolean): Promise<number> {
  const { results, exitCode } = await runOnJobFiles('inspect', findJobFiles(paths));
  print(results.flat().flatMap((job) => (asJson ? [JSON.stringify(job)] : toLines(job))));
  return exitCode;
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
