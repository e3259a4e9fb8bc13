import { explain } from '../features/explain/explain';
import type { Explanation } from '../protocol/explanation';
import type { Shown } from '../secrets/gate';
import { withJobsIn } from './gate';
import { chooseJob, findStep } from './lookup';
import { indexRest } from './project';

export function explainFile(
  file: string,
  { step, job }: { step?: string; job?: string } = {},
): Promise<Shown<Explanation>> {
  return withJobsIn(file, async (views, project) => {
    const view = chooseJob(views, file, job);
    const only = step === undefined ? undefined : findStep([view], file, step).step;
    await indexRest(project, 'data');
    return explain(view, file, project, only);
  });
}
