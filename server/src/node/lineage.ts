// Answers questions about fields and tables. Each function throws a Refusal for what does not exist.
import { dirname, relative, resolve } from 'node:path';
import { impactOf, lineageOf } from '../features/data-flow';
import { fieldOfStep } from '../features/field-route';
import type { Step } from '../model/job';
import type { Impact, LineageField } from '../model/results';
import type { JobRows, Row } from '../model/rows';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import { quoted } from '../text/wording';
import { datasetsOf } from '../workspace/datasets';
import type { Project } from '../workspace/project';
import { rowsOf } from '../workspace/rows';
import { findJobFiles } from './job-files';
import { chooseJob, findStep, jobsInFile, unknown } from './lookup';
import { indexRest, projectAround } from './project';

export async function outputOfStep(file: string, stepName: string, job?: string): Promise<Row> {
  const { project, step, rows } = openStep(file, stepName, job);
  // Only a row that is still open can gain from the rest of the project.
  if (rows().of(step).output().opening) await indexRest(project, [], 'data');
  return rows().of(step).output();
}

export async function lineageOfField(
  file: string,
  stepName: string,
  name: string,
  job?: string,
): Promise<LineageField[]> {
  const { project, step, rows } = openStep(file, stepName, job);
  await indexRest(project, [], 'data');
  const field = fieldOfStep(step, name, rows());
  if (!field)
    throw unknown(`${quoted(step.name)} has no field`, name, rows().of(step).output().fields);
  return lineageOf(field, project).map((each) => ({ ...each, file: relative('', each.file) }));
}

export async function impactOfTable(wanted: string, paths: readonly string[]): Promise<Impact[]> {
  const { files, folders, notices } = findJobFiles(paths);
  const failure = notices.find(({ kind }) => kind === 'trouble');
  if (failure) throw new Refusal(failure.message);
  const project = projectAround(folders);
  await indexRest(project, [], 'data', files);
  const all = impactOf(wanted, project);
  if (!all) throw unknown('No job reads or writes', wanted, datasetsOf(project).all);
  return all
    .filter(({ file }) => paths.some((path) => isInside(resolve(path), file)))
    .map((impact) => ({ ...impact, file: relative('', impact.file) }));
}

/** `rows` follows the index as it grows. */
function openStep(
  file: string,
  name: string,
  job: string | undefined,
): { project: Project; step: Step; rows: () => JobRows } {
  const project = projectAround([dirname(resolve(file))]);
  const views = jobsInFile(file, project.files);
  // In an export, the job need only be named if several have such a step.
  const holders = views.filter((each) => each.job.steps.some((step) => step.name === name));
  const { view, step } = findStep(
    job !== undefined || holders.length > 1 ? [chooseJob(views, file, job)] : views,
    file,
    name,
  );
  if (view.job.flow === 'control')
    throw new Refusal(`${file} is a job, whose entries have no fields. Name a transformation.`);
  return { project, step, rows: () => rowsOf(view, project) as JobRows };
}
