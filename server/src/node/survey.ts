// Reads all that the inventory and the site say about the jobs at some paths.
import type { SurveyedJob } from '../features/report/inventory';
import { groupBy } from '../text/collections';
import { rangeIn } from '../text/lines';
import type { Project } from '../workspace/queries/project';
import { type CheckOptions, checkPaths } from './check';
import type { Notice } from './notices';

export interface Survey {
  readonly jobs: readonly SurveyedJob[];
  readonly project: Project;
  readonly notices: readonly Notice[];
}

export async function surveyPaths(
  paths: readonly string[],
  options: CheckOptions,
): Promise<Survey> {
  const { files, findings, project, notices } = await checkPaths('survey', paths, options);
  const byFile = groupBy(
    findings.map(({ result }) => result),
    ({ file }) => file,
  );
  const jobs = files.flatMap(({ file, summaries, measures }) => {
    const starts = measures.map(
      ({ span }, index) => rangeIn(summaries[index]?.lines ?? new Uint32Array(1), span).start,
    );
    // In an export, a finding belongs to the last job that starts before it.
    const owners = groupBy(byFile.get(file) ?? [], ({ line, column }) =>
      Math.max(
        0,
        starts.findLastIndex(
          (start) => (start.line + 1 - line || start.character + 1 - column) <= 0,
        ),
      ),
    );
    return summaries.map((summary, index) => ({
      file,
      summary,
      measures: measures[index],
      findings: owners.get(index) ?? [],
    }));
  });
  // Their figures would otherwise pass for true.
  const damaged = new Set(jobs.filter(({ summary }) => summary.isDamaged).map(({ file }) => file));
  const warnings = [...damaged].map((file): Notice => ({
    kind: 'skipped',
    message: `${file}: damaged, so only what could be read is counted`,
  }));
  return { jobs, project, notices: [...notices, ...warnings] };
}
