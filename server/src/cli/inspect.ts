import { inspect, type Inspection } from '../features/inspect';
import { nodeHost } from '../node/host';
import { rangeFinder } from '../text/lines';
import { quoted } from '../text/wording';
import { Workspace } from '../workspace/workspace';
import { forEachJobFile } from './job-files';
import { EXIT, print, printNotice } from './output';

export function runInspect(paths: readonly string[], asJson: boolean): number {
  let status: number = EXIT.clean;
  const { hadTrouble } = forEachJobFile(
    paths,
    new Workspace(nodeHost),
    (file, { job, text, xml: { problem } }) => {
      if (problem) {
        // Listing only the intact part would pass for the whole job.
        status = EXIT.errors;
        const { line, character } = rangeFinder(text)(problem.span).start;
        printNotice(`${file}:${line + 1}:${character + 1}: skipped: ${problem.message}`);
      } else if (job) {
        const inspection = inspect(job);
        print(asJson ? [JSON.stringify({ file, ...inspection })] : toLines(file, inspection));
      }
    },
  );
  return hadTrouble ? EXIT.trouble : status;
}

function toLines(
  file: string,
  { kind, name, steps, hops, deleted, superseded }: Inspection,
): string[] {
  return [
    `${file}: ${kind} ${quoted(name)}${deleted ? ', deleted' : ''}${superseded ? ', superseded' : ''}`,
    ...steps.map((step) => `  ${step.name} (${step.type}${step.disabled ? ', does not run' : ''})`),
    ...hops.map(
      (hop) => `  ${hop.from} -> ${hop.to} (${hop.kind}${hop.enabled ? '' : ', disabled'})`,
    ),
  ];
}
