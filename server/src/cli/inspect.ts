import type { Inspection } from '../features/inspect';
import { findJobFiles, withoutJobs } from '../node/job-files';
import { addToIndex, indexRest, projectAround } from '../node/project';
import { runOnJobFiles } from '../node/threads';
import { quoted } from '../text/wording';
import { shownValueOf } from '../workspace/secret-variables';
import { print, reportNotices } from './output';

type Listed = Inspection & { readonly file: string };

export async function runInspect(paths: readonly string[], asJson: boolean): Promise<number> {
  const search = findJobFiles(paths);
  const project = projectAround(search.folders);
  const { results, notices } = await runOnJobFiles('inspect', search.files, project);
  const all = results.flatMap(({ summaries }) => summaries);
  addToIndex(project, all);
  // A default can be a secret because of how a called job uses it.
  const hasDefaults = results.some(({ jobs }) =>
    jobs.some(({ parameters }) => parameters.some((each) => each.defaultValue)),
  );
  if (asJson && hasDefaults && all.some(({ calls }) => calls.length > 0))
    await indexRest(project, search.files, 'index');

  const listed = results.flatMap(({ file, jobs, summaries }) =>
    jobs.map((job, index): Listed => {
      const summary = summaries[index];
      const parameters = job.parameters.map(({ name, defaultValue }) => ({
        name,
        defaultValue: summary ? shownValueOf(name, defaultValue, summary, project) : defaultValue,
      }));
      return { file, ...job, parameters };
    }),
  );
  print(listed.flatMap((job) => (asJson ? [JSON.stringify(job)] : toLines(job))));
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
