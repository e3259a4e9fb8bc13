// The project around the files that the user names.
import { resolve } from 'node:path';
import type { Summary } from '../model/summary';
import { groupBy } from '../text/collections';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import { RecordingWorkspace } from '../workspace/files/recording';
import { INFERRED_ROOT_LIMIT, projectRootOf } from '../workspace/files/roots';
import { scanFolder } from '../workspace/files/scan';
import type { Workspace } from '../workspace/files/workspace';
import { LinkedProject } from '../workspace/queries/linked-project';
import type { Project } from '../workspace/queries/project';
import { fence, nodeHost } from './host';
import type { JobFile } from './job-files';
import type { Notice } from './notices';
import { runOnJobFiles } from './threads';

export function workspaceWith(config?: string): Workspace {
  if (config !== undefined && !nodeHost.stampOf(config))
    throw new Refusal(`${config}: no such file`);
  return new RecordingWorkspace(nodeHost, config && resolve(config));
}

export function projectAround(folders: readonly string[], files = workspaceWith()): Project {
  const project = new LinkedProject(files);
  const rootOf = (folder: string): string =>
    fence()?.find((each) => isInside(each, folder)) ?? projectRootOf(folder, project.files);
  const roots = [...new Set(folders.map(rootOf))];
  project.roots = roots
    .filter((root) => !roots.some((other) => other !== root && isInside(other, root)))
    .map((path) => ({ path }));
  return project;
}

export function addToIndex(project: Project, summaries: readonly Summary[]): void {
  for (const [path, own] of groupBy(summaries, (job) => job.path)) project.setSaved(path, own);
}

/**
 * Reads the project's files that the index lacks, and the `extra` ones that a scan would leave out.
 * With `data`, it also reads those again whose datasets are not known. Says what it could not read.
 */
export async function indexRest(
  project: Project,
  task: 'index' | 'data',
  extra: readonly JobFile[] = [],
): Promise<Notice[]> {
  if (task === 'index' && project.roots.every(({ isIndexed }) => isIndexed !== undefined))
    return [];
  const known = project.all().filter(({ datasets }) => task === 'index' || datasets);
  const skipped = new Set(known.map(({ path }) => path));
  const limit = INFERRED_ROOT_LIMIT + (known.length + extra.length) * 10;
  const scans = project.roots.map(({ path }) => ({
    path,
    ...scanFolder(nodeHost, path, { limit }),
  }));
  const paths = new Set([
    ...scans.flatMap((scan) => scan.paths.filter((path) => !project.files.isExcluded(path))),
    ...extra.map(({ path }) => resolve(path)),
  ]);
  const files = [...paths]
    .filter((path) => !skipped.has(path))
    .map((path) => ({ path, isRequested: false }));
  const { results, notices } = await runOnJobFiles(task, files, project);
  addToIndex(project, results.flat());
  project.roots = scans.map(({ path, isComplete }) => ({ path, isIndexed: isComplete }));
  return notices;
}
