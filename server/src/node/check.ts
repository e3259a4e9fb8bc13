import { resolve } from 'node:path';
import { undeclaredReads } from '../model/summary';
import { checkLinks, isLeftToCaller } from '../rules';
import { lazy } from '../text/collections';
import { withoutRetired } from '../workspace/index/revisions';
import type { Project } from '../workspace/queries/project';
import { placed, type PlacedFinding } from './findings';
import { findJobFiles, withoutJobs } from './job-files';
import type { Notice } from './notices';
import { addToIndex, indexRest, projectAround, workspaceWith } from './project';
import type { Results } from './tasks';
import { runOnJobFiles } from './threads';

export interface CheckOptions {
  /** A file to read in place of the nearest etl-lens.json. */
  readonly config?: string;
}

export interface CheckedFiles<Task extends Checking> {
  readonly files: readonly Results[Task][];
  readonly findings: readonly PlacedFinding[];
  readonly notices: readonly Notice[];
  readonly project: Project;
}

type Checking = 'check' | 'checkAndQuote' | 'survey';

/** Throws a Refusal for a faulty config file. */
export async function checkPaths<Task extends Checking>(
  task: Task,
  paths: readonly string[],
  { config }: CheckOptions = {},
): Promise<CheckedFiles<Task>> {
  const workspace = workspaceWith(config);
  const search = findJobFiles(paths, workspace);
  const project = projectAround(search.folders, workspace);
  const { results, notices } = await runOnJobFiles(task, search.files, project);
  const jobs = results.flatMap(({ summaries }) => summaries);
  addToIndex(project, jobs);
  // Jobs without a finding or any tie to others are done, however large their project is.
  if (
    task === 'survey' ||
    results.some(({ findings }) => findings.length > 0) ||
    jobs.some(
      (job) => job.calls.length > 0 || job.columnDemands?.length || undeclaredReads(job).length > 0,
    )
  )
    await indexRest(project, task === 'survey' ? 'data' : 'index');

  const files = withoutRetired(results);
  const findings = files.flatMap(({ file, findings: own, summaries }) => {
    const quotable = lazy(() =>
      task === 'checkAndQuote' ? workspace.document(resolve(file)) : undefined,
    );
    return summaries
      .flatMap((job) =>
        checkLinks(job, project).map((finding) => placed(file, job.lines, finding, quotable())),
      )
      .concat(own.filter(({ result }) => !isLeftToCaller(result.rule, summaries, project)))
      .sort(({ result: a }, { result: b }) => a.line - b.line || a.column - b.column);
  });
  const problems = [...search.notices, ...notices];
  return {
    files,
    findings,
    project,
    notices: [...problems, ...withoutJobs(search, results, problems)],
  };
}
