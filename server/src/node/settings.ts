// What a step, or a new one of a type, can be told.
import { listedSettings, type SettingsListing } from '../features/edit/listing';
import { edited } from '../features/edit/operations';
import type { Shown } from '../secrets/gate';
import { withJobsIn } from './gate';
import { chooseJob, findStep } from './lookup';
import { indexRest } from './project';

/** With neither a step nor a type, the job's own settings and the types that it can get. */
export function settingsIn(
  file: string,
  { step, type, job }: { step?: string; type?: string; job?: string },
): Promise<Shown<SettingsListing>> {
  return withJobsIn(file, async (views, project) => {
    const view = chooseJob(views, file, job);
    await indexRest(project, 'index');
    if (step !== undefined)
      return { settings: listedSettings(view, findStep([view], file, step).step, project) };
    if (type === undefined) {
      const types = view.job.editor.builder?.types().map(({ id, name }) => ({ id, name })) ?? [];
      return { settings: listedSettings(view, undefined, project), types };
    }
    const draft = edited(view, [{ op: 'addStep', type }], project);
    return { settings: listedSettings(draft.document, draft.step(draft.made ?? ''), project) };
  });
}
