// Finds the job and the step that a user names.
import { resolve } from 'node:path';
import { unknown } from '../analysis/near-misses';
import type { Files } from '../formats/format';
import type { Job, Step } from '../model/job';
import { rangeIn } from '../text/lines';
import { Refusal } from '../text/refusal';
import { listed, quoted } from '../text/wording';
import { type JobDocument, readDocumentFromBytes, viewsOf } from '../workspace/files/document';
import { linesIn } from '../workspace/index/summary';
import { readJobFile } from './host';
import { trouble } from './notices';

export type JobView = JobDocument & { readonly job: Job };

const MAX_CHOICES = 10;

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
  if (views.length === 0)
    throw new Refusal(`${file} is ${document.text.trim() ? 'not a job file' : 'empty'}.`);
  return views;
}

/** Only an export holds several. There a name can repeat or be empty, so "#2" stands for the second. */
export function chooseJob(
  views: readonly JobView[],
  file: string,
  name: string | undefined,
): JobView {
  const numberOf = (view: JobView): string => `#${views.indexOf(view) + 1}`;
  const named = views.filter(({ job }) => job.name === (name ?? job.name));
  const [chosen, second] =
    named.length > 0 ? named : views.filter((view) => numberOf(view) === name);
  if (chosen && !second) return chosen;
  const choices = listed(
    (chosen ? named : views).map((view) => {
      const { kind, name: own, outside } = view.job;
      const folder = outside.address.folder?.text.replace(/^\/$/, '');
      return `${numberOf(view)} ${kind} ${quoted(own)}${folder ? ` in ${folder}` : ''}`;
    }),
    MAX_CHOICES,
  );
  if (chosen)
    throw new Refusal(
      `${file} holds ${choices}. Say which job you mean, by its name or as "${numberOf(second ?? chosen)}".`,
    );
  const { message } = unknown(
    `${file} has no job`,
    name ?? '',
    views.map(({ job }) => job),
  );
  throw new Refusal(`${message} It holds ${choices}.`);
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
