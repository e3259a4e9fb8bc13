// The project around the files that the user names.
import { resolve } from 'node:path';
import { hasJobExtension } from '../formats';
import { type Summary, undeclaredReads } from '../model/summary';
import { nodeHost } from '../node/host';
import { groupBy } from '../text/collections';
import { isInside } from '../text/paths';
import { Project } from '../workspace/project';
import { INFERRED_ROOT_LIMIT, projectRootOf } from '../workspace/roots';
import { scanFolder } from '../workspace/scan';
import { Workspace } from '../workspace/workspace';
import type { Search } from './job-files';
import { runOnJobFiles } from './threads';

export function projectAround(folders: readonly string[]): Project {
  const project = new Project(new Workspace(nodeHost));
  const roots = [...new Set(folders.map((folder) => projectRootOf(folder, project.files)))];
  project.roots = roots
    .filter((root) => !roots.some((other) => other !== root && isInside(other, root)))
    .map((path) => ({ path }));
  return project;
}

/** Adds the jobs that were read, and the rest of the project unless they have no ties to it. */
export async function completeIndex(
  project: Project,
  { files }: Search,
  read: readonly Summary[],
): Promise<void> {
  const add = (summaries: readonly Summary[]): void => {
    for (const [path, own] of groupBy(summaries, (job) => job.path)) project.setSaved(path, own);
  };
  add(read);
  if (read.every((job) => job.calls.length === 0 && undeclaredReads(job).length === 0)) return;

  const known = new Set(files.map(({ path }) => resolve(path)));
  const limit = INFERRED_ROOT_LIMIT + files.length * 10;
  const scans = project.roots.map(({ path }) => ({
    path,
    ...scanFolder(nodeHost, path, { limit }),
  }));
  const others = scans
    .flatMap(({ paths }) => paths)
    .filter((path) => hasJobExtension(path) && !known.has(path))
    .map((path) => ({ path, isRequested: false }));
  add((await runOnJobFiles('index', { files: others, hadTrouble: false }, project)).results.flat());
  project.roots = scans.map(({ path, isComplete }) => ({ path, isIndexed: isComplete }));
}
