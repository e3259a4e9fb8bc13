// Answers questions about fields and tables. Each function throws a Refusal for what does not exist.
import { relative, resolve } from 'node:path';
import { unknown } from '../analysis/near-misses';
import { whyOpen } from '../features/cards/field-list';
import { impactOf } from '../features/lineage/impact';
import { lineageOf } from '../features/lineage/lineage';
import { fieldOfStep } from '../features/lineage/field-route';
import { hasJobExtension } from '../formats';
import type { Step } from '../model/job';
import type { ImpactResult, Lineage } from '../model/results';
import type { JobRows } from '../model/rows';
import type { Shown } from '../secrets/gate';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import { counted, quoted } from '../text/wording';
import { datasetsOf } from '../workspace/queries/datasets';
import type { Project } from '../workspace/queries/project';
import { rowsOf } from '../workspace/queries/rows';
import { throughGate, withJobsIn } from './gate';
import { findJobFiles } from './job-files';
import { chooseJob, findStep } from './lookup';
import { indexRest, projectAround } from './project';

export interface StepFields {
  readonly fields: { name: string; type: string }[];
  /** Why there may be more, as a sentence. */
  readonly opening: string | undefined;
}

export function fieldsOfStep(
  file: string,
  stepName: string,
  job?: string,
): Promise<Shown<StepFields>> {
  return withStep(file, stepName, job, async (step, rows, project) => {
    // Only a row that is still open can gain from the datasets of the project.
    if (rows().of(step).output().opening) await indexRest(project, 'data');
    const row = rows().of(step).output();
    return { fields: row.fields.map(({ name, type }) => ({ name, type })), opening: whyOpen(row) };
  });
}

export function lineageOfField(
  file: string,
  stepName: string,
  name: string,
  job?: string,
): Promise<Shown<Lineage>> {
  return withStep(file, stepName, job, async (step, rows, project) => {
    await indexRest(project, 'data');
    const field = fieldOfStep(step, name, rows());
    if (!field)
      throw unknown(`${quoted(step.name)} has no field`, name, rows().of(step).output().fields);
    const { fields, unanalysed } = lineageOf(field, project);
    return { fields: fields.map(fromHere), unanalysed: unanalysed.map(fromHere) };
  });
}

export async function impactOfTable(
  wanted: string,
  paths: readonly string[],
): Promise<Shown<ImpactResult>> {
  const { files, folders, notices } = findJobFiles(paths);
  const failure = notices.find(({ kind }) => kind === 'trouble');
  if (failure) throw new Refusal(failure.message);
  const project = projectAround(folders);
  const unread = await indexRest(project, 'data', files);
  return throughGate(project, () => {
    const { impacts, unanalysed } = impactOf(wanted, project);
    if (!impacts && !unanalysed.some(({ named }) => named)) {
      const { message } = unknown('No job reads or writes', wanted, datasetsOf(project).all);
      const doubt =
        unanalysed.length > 0
          ? ` ${counted(unanalysed.length, 'step')} could come by that name at run time, such as ${quoted(unanalysed[0]?.step ?? '')} in ${relative('', unanalysed[0]?.file ?? '')}.`
          : '';
      throw new Refusal(message + doubt);
    }
    // The SQL often lies beside the folder of the jobs, and belongs to them all the same.
    const isWanted = ({ file }: { file: string }): boolean =>
      !hasJobExtension(file) || paths.some((path) => isInside(resolve(path), file));
    const damaged = project
      .all()
      .filter(({ isDamaged }) => isDamaged)
      .map(({ path }) => ({ file: path, reason: 'is damaged' }));
    const unreadable = unread.map(({ message }) => ({
      file: message.replace(/: .*/s, ''),
      reason: 'could not be read',
    }));
    const wholeFiles = [...damaged, ...unreadable].map((each) => ({
      ...each,
      line: 1,
      step: 'the file',
      named: false,
    }));
    return {
      impacts: (impacts ?? []).filter(isWanted).map(fromHere),
      unanalysed: [...unanalysed, ...wholeFiles].filter(isWanted).map(fromHere),
      outside: [
        ...new Set(
          (impacts ?? []).filter((each) => !isWanted(each)).map((each) => fromHere(each).file),
        ),
      ],
    };
  });
}

function fromHere<Item extends { file: string }>(item: Item): Item {
  return { ...item, file: relative('', item.file) };
}

/** `rows` follows the index as it grows. */
function withStep<Data>(
  file: string,
  name: string,
  job: string | undefined,
  work: (step: Step, rows: () => JobRows, project: Project) => Promise<Data>,
): Promise<Shown<Data>> {
  return withJobsIn(file, (views, project) => {
    // In an export, the job need only be named if several have such a step.
    const holders = views.filter((each) => each.job.steps.some((step) => step.name === name));
    const { view, step } = findStep(
      job !== undefined || holders.length > 1 ? [chooseJob(views, file, job)] : views,
      file,
      name,
    );
    if (view.job.flow === 'control')
      throw new Refusal(`${file} is a job, whose entries have no fields. Name a transformation.`);
    return work(step, () => rowsOf(view, project) as JobRows, project);
  });
}
