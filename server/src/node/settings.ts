// What a step, or a new one of a type, can be told.
import { settingLines } from '../features/edit/listing';
import { edited } from '../features/edit/operations';
import type { Shown } from '../secrets/gate';
import { withJobsIn } from './gate';
import { chooseJob, findStep } from './lookup';
import { indexRest } from './project';

/** With neither a step nor a type, the job's own settings and the types that it can get. */
export function settingsIn(
  file: string,
  { step, type, job }: { step?: string; type?: string; job?: string },
): Promise<Shown<string[]>> {
  return withJobsIn(file, async (views, project) => {
    const view = chooseJob(views, file, job);
    await indexRest(project, 'index');
    if (step !== undefined) return settingLines(view, findStep([view], file, step).step, project);
    if (type === undefined) {
      const types = view.job.editor.builder?.types().map(({ id, name }) => `${id} (${name})`) ?? [];
      return [
        ...settingLines(view, undefined, project),
        `Types: ${types.join(', ') || 'none can be added'}`,
      ];
    }
    const draft = edited(view, [{ op: 'addStep', type }], project);
    return settingLines(draft.document, draft.step(draft.made ?? ''), project);
  });
}
