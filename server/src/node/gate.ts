// Makes the redactor for a command. Any file can show that a value is a secret, so it reads them all.
import { dirname, resolve } from 'node:path';
import type { Redactor, Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import { summaryOf } from '../workspace/index/summary';
import type { Project } from '../workspace/queries/project';
import { redactorOf } from '../workspace/queries/secrets';
import { jobsInFile, type JobView } from './lookup';
import { addToIndex, indexRest, projectAround } from './project';

export async function gateOf(project: Project): Promise<Redactor> {
  await indexRest(project, 'index');
  return redactorOf(project);
}

/** A refusal can quote the files too, as when it suggests a name. */
export async function throughGate<Data>(
  project: Project,
  work: () => Data | Promise<Data>,
): Promise<Shown<Data>> {
  try {
    const data = await work();
    return (await gateOf(project)).show(data);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal((await gateOf(project)).text(error.message));
  }
}

/** Answers a question about one file, in its project. */
export async function withJobsIn<Data>(
  file: string,
  work: (views: JobView[], project: Project) => Data | Promise<Data>,
): Promise<Shown<Data>> {
  const project = projectAround([dirname(resolve(file))]);
  const views = jobsInFile(file, project.files);
  addToIndex(
    project,
    views.flatMap((view) => summaryOf(view) ?? []),
  );
  return throughGate(project, () => work(views, project));
}
