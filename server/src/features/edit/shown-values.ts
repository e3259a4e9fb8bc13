// A form hides just what the diff does, which judges a setting by those around it.
import type { Part, Setting } from '../../model/content';
import type { SettingValue } from '../../model/editor';
import type { Step } from '../../model/job';
import { secrecyOf, shownValue } from '../../secrets/settings';
import { append, cached, perObject } from '../../text/collections';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import type { XmlElement } from '../../xml/element';

const contents = perObject<XmlElement, Map<unknown, readonly Part[]>>(() => new Map());

/** The function that it gives also takes a text that is to replace the one in the file. */
export function valueShower(
  { xml: { root }, job, format, path }: JobDocument,
  step: Step | undefined,
  project: Project,
): (entry: SettingValue, inFile?: string) => string {
  const redactor = redactorOf(project);
  const parts =
    root && format
      ? cached(
          contents(root),
          job,
          () => format.contentOf(root, job, { path, files: project.files }).parts,
        )
      : [];
  const trails = new Map<number, Setting[][]>();
  const note = (trail: Setting[], setting: Setting): void => {
    const own = [...trail, setting];
    if (setting.value) append(trails, setting.span.start, own);
    for (const child of setting.children) note(own, child);
  };
  // A copy of an entry shows the settings of the first.
  for (const part of parts) if (part.step?.name === step?.name) note([], part.body);
  return ({ stored, span, type }, inFile = stored) => {
    if (type.kind === 'secret') return shownValue(stored, 'whole', redactor);
    const all = trails.get(span?.start ?? -1) ?? [];
    const own =
      all.length > 1
        ? all.filter(
            (trail) => trail.at(-1)?.value.trim() === inFile.replace(/\r\n?/g, '\n').trim(),
          )
        : all;
    const found = own.map((trail) => secrecyOf(trail, redactor));
    const secrecy = (['whole', 'literals'] as const).find((each) => found.includes(each)) ?? 'none';
    return shownValue(stored, secrecy, redactor);
  };
}
