// What Studio changes along with a setting: the same fact in another place, and what follows from it.
import type { EditContext, Verdict } from '../../../model/editor';
import { declarationsOf, isLater, type Summary } from '../../../model/summary';
import { groupBy } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { listed, quoted } from '../../../text/wording';
import { setAttribute } from '../../../xml/edits';
import { type Component, isMarkedHidden, isOn, raw } from '../read/design';
import { constantOf } from '../read/java';
import { FILLED_BY_EDITOR, isSwitchedOn } from '../read/switches';
import { typeOf } from '../types';

type Values = Record<string, string>;

/** The values of parameters by their names, that of the setting itself among them. */
export function valuesWith(
  component: Component,
  name: string,
  stored: string,
  context: EditContext | undefined,
): Values {
  const { settings } = component;
  const own = { [name]: stored };
  if (stored === raw(component, name)) return own;
  if (settings.has(`${name}:PROCESS_TYPE_PROCESS`) && context)
    return calleeValues(component, name, stored, context);
  if (settings.has(`${name}:ENCODING_TYPE`)) {
    const encoding = constantOf(stored) ?? '';
    return {
      ...own,
      [`${name}:ENCODING_TYPE`]: /^(?:UTF-8|ISO-8859-15)$/.test(encoding) ? encoding : 'CUSTOM',
    };
  }
  if (stored !== 'true') return own;
  const rivals = (radioGroupsOf(component).find((group) => group.includes(name)) ?? []).filter(
    (each) => each !== name && isChosen(component, each),
  );
  if (rivals.length < 2)
    return { ...Object.fromEntries(rivals.map((each) => [each, 'false'])), ...own };
  context?.note(
    `${name} is one of several choices. Switch off the one of ${listed(rivals, 6)} that it replaces.`,
  );
  return own;
}

/** Studio finds the callee by its id. The label only shows it. */
function calleeValues(
  component: Component,
  name: string,
  labels: string,
  context: EditContext,
): Values {
  const callees = labels
    .split(';')
    .filter(Boolean)
    .map((label) => versionsOf(label, context));
  if (callees.length > 1 && !isOn(component, 'USE_DYNAMIC_JOB'))
    throw new Refusal(`${component.name} can only list several jobs if it picks one at run time.`);
  const [versions = []] = callees;
  const latest = callees.flatMap((each) => each[0] ?? []);
  const values: Values = {
    [name]: latest.map((job) => job.name).join(';'),
    [`${name}:PROCESS_TYPE_PROCESS`]: latest.map(({ address }) => address.id).join(';'),
  };
  const [version, environment] = [`${name}:PROCESS_TYPE_VERSION`, `${name}:PROCESS_TYPE_CONTEXT`];
  if (
    /^\d/.test(raw(component, version)) &&
    !versions.some(({ address }) => address.version === raw(component, version))
  ) {
    values[version] = 'Latest';
    context.note(
      `${quoted(labels)} has no version ${raw(component, version)}, so ${component.name} now runs its latest.`,
    );
  }
  // The default context comes first.
  const contexts = latest
    .slice(0, 1)
    .flatMap(declarationsOf)
    .flatMap(({ sets }) => sets?.note ?? []);
  const [usual, asked] = [contexts[0], raw(component, environment)];
  if (usual && asked && !contexts.includes(asked)) {
    values[environment] = usual;
    context.note(
      `${quoted(labels)} has no context ${quoted(asked)}, so ${component.name} now runs it in ${quoted(usual)}.`,
    );
  }
  return values;
}

/** The latest comes first. */
function versionsOf(label: string, context: EditContext): Summary[] {
  const own = context.own();
  const all = context
    .jobsNamed(label)
    .filter(
      ({ kind, address }) =>
        kind !== 'joblet' &&
        address.id &&
        !address.isDeleted &&
        address.project?.path === own?.address.project?.path,
    );
  const ids = new Set(all.map(({ address }) => address.id));
  if (ids.size !== 1)
    throw new Refusal(
      `Studio finds a job by its id, and the project has ${ids.size > 1 ? 'several jobs' : 'no job'} named ${quoted(label)} to take it from.`,
    );
  return all.toSorted((a, b) => (isLater(a.address.version, b.address.version) ? -1 : 1));
}

/** Studio marks the settings that are switched off, and a reader takes the mark at its word. */
export function hiddenMarks(component: Component, values: Values): TextEdit[] {
  const settings = new Map(component.settings);
  for (const [name, value] of Object.entries(values))
    settings.set(name, {
      element: component.element,
      field: '',
      ...settings.get(name),
      name,
      value,
    });
  const changed = { ...component, settings };
  return [...component.settings.values()].flatMap((setting) => {
    const [wasOff, isOff] = [component, changed].map(
      (each) => isSwitchedOn(each, setting) === false,
    );
    const isKept =
      wasOff === isOff || isOff === isMarkedHidden(setting) || FILLED_BY_EDITOR.test(setting.name);
    return isKept || !component.design.marksHidden
      ? []
      : setAttribute(setting.element, 'show', isOff ? 'false' : undefined);
  });
}

export function verdictsOnChoices(component: Component): Verdict[] {
  return radioGroupsOf(component)
    .filter((group) => group.length > 1 && !group.some((name) => isChosen(component, name)))
    .map((group) => ({
      about: group.join(),
      fault: `One of ${listed(group, 6)} must be on. Switch another on instead.`,
    }));
}

function radioGroupsOf(component: Component): string[][] {
  const declared = typeOf(component).settings ?? {};
  const names = new Set([
    ...Object.keys(declared).filter((name) => declared[name]?.widget === 'RADIO'),
    ...[...component.settings.values()]
      .filter(({ field }) => field === 'RADIO')
      .map(({ name }) => name),
  ]);
  return [...groupBy([...names], (name) => declared[name]?.group).values()];
}

function isChosen(component: Component, name: string): boolean {
  return (
    (component.settings.get(name)?.value ?? typeOf(component).settings?.[name]?.absent) === 'true'
  );
}
