// Finds the job and the step that a user names.
import { resolve } from 'node:path';
import { closest } from '../analysis/near-misses';
import type { Job, Step } from '../model/job';
import { Refusal } from '../text/refusal';
import { listed, quoted } from '../text/wording';
import { type JobDocument, readDocumentFromBytes, viewsOf } from '../workspace/document';
import type { Files } from '../formats/format';
import { rangeIn } from '../text/lines';
import { linesIn } from '../workspace/summary';
import { readJobFile } from './host';
import { trouble } from './notices';

export type JobView = JobDocument & { readonly job: Job };

/** Each function here throws a Refusal that says what is wrong. */
export function jobsInFile(file: string, files: Files): JobView[] {
  let bytes: Uint8Array;
  try {
    bytes = readJobFile(file);
  } catch (error) {
    throw new Refusal(trouble(file, error).message, { cause: error });
  }
  return jobsIn(readDocumentFromBytes(bytes, { path: resolve(file), files }), file);
}

export function jobsIn(document: JobDocument, file: string): JobView[] {
  const { problem } = document.xml;
  if (problem) {
    const { line, character } = rangeIn(linesIn(document), problem.span).start;
    throw new Refusal(`${file}:${line + 1}:${character + 1}: ${problem.message}`);
  }
  const views = viewsOf(document).filter((view): view is JobView => !!view.job);
  if (views.length === 0) throw new Refusal(`${file} is not a job file.`);
  return views;
}

/** The name is only needed for an export, which holds several. */
export function chooseJob(
  views: readonly JobView[],
  file: string,
  name: string | undefined,
): JobView {
  const chosen = name === undefined ? views : views.filter(({ job }) => job.name === name);
  if (!chosen[0])
    throw unknown(
      `${file} has no job`,
      name ?? '',
      views.map(({ job }) => job),
    );
  if (name === undefined && views.length > 1)
    throw new Refusal(
      `${file} holds ${listed(views.map(({ job }) => quoted(job.name)))}. Say which job you mean.`,
    );
  return chosen[0];
}

export function findStep(
  views: readonly JobView[],
  file: string,
  name: string,
): { view: JobView; step: Step } {
  const all = views.flatMap((view) => view.job.steps.map((step) => ({ view, step })));
  const found =
    all.findLast(({ step }) => step.name === name) ??
    all.find(({ step }) =>
      [step.name, step.label].some((each) => each?.toLowerCase() === name.toLowerCase()),
    );
  if (!found)
    throw unknown(
      `${file} has no step`,
      name,
      all.map(({ step }) => step),
    );
  return found;
}

export function unknown(
  leadIn: string,
  name: string,
  candidates: readonly { name: string }[],
): Refusal {
  const suggestion = closest(name, candidates);
  return new Refusal(
    `${leadIn} ${quoted(name)}.${suggestion?.isNear ? ` Did you mean ${quoted(suggestion.candidate.name)}?` : ''}`,
  );
}
