// Of a step's dozens of settings, those that somebody chose.
import type { Trail } from '../../analysis/diff/settings';
import type { Part, Setting } from '../../model/content';
import { valuesIn } from '../../model/editor';
import type { Job, Step } from '../../model/job';
import { isPlain } from '../../model/settings';

/** What the tools write for "not set", where a type does not declare its default. */
const UNSET = /^(?:N|false|-[12]|none|""|-)$/i;

/** The title of the change has the type, and the rest says how the step is drawn or stored. */
const ABOUT_THE_STEP = /^(?:type|componentName|componentVersion|UNIQUE_NAME|GUI|draw|row-meta)$/;

/** Without those that hold its `code`. */
export function chosenSettings(
  { body }: Part,
  step: Step,
  job: Job,
  code: readonly Trail[],
): Trail[] {
  const idle = new Set(
    valuesIn(job.editor.settingsOf(step)).flatMap(
      ({ isIdle, span }) => (isIdle && span?.start) || [],
    ),
  );
  const holders = new Set(code.map((trail) => trail.at(-1)));
  const chosen = (setting: Setting): Setting[] => {
    const { value, type, span, isBlank, isDormant, decode } = setting;
    if (isBlank || isDormant || holders.has(setting) || idle.has(span.start)) return [];
    if (decode) return [setting];
    const children = setting.children.flatMap(chosen);
    const isUsual =
      !value || (type?.initial || type?.absent ? isPlain(value, type) : UNSET.test(value));
    return isUsual && children.length === 0 ? [] : [{ ...setting, children }];
  };
  // A tag that only groups others is passed over, so that each row and value has a line.
  const trailsFrom = (trail: Trail): Trail[] => {
    const { value, type, children } = trail.at(-1) as Setting;
    const isHolder = !value && !type?.label && children.some((child) => child.type?.label);
    const isRow = trail.length > 1 && !isHolder;
    return isRow ? [trail] : children.flatMap((child) => trailsFrom([...trail, child]));
  };
  const own = body.children.filter(({ name }) => !ABOUT_THE_STEP.test(name)).flatMap(chosen);
  return trailsFrom([{ ...body, children: own }]);
}
