import {
  code,
  dataTable,
  type Description,
  type Detail,
  fact,
  UNSAID,
} from '../../../model/details';
import type { Supposition } from '../../../model/settings';
import { oneLine } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { escaperOf } from '../../../xml/escaping';
import { parseXml } from '../../../xml/parse';
import { typeOf } from '../types';
import { read, scopeOf } from '../types/parts';
import { type Component, rowsOf, type Setting } from './design';
import { readable } from './java';
import { describeJsonSettings } from './json-settings';
import { mapOf } from './maps';
import { describeSchema, ownSchema } from './schemas';
import { useOf } from './switches';

/** What every component has, and widgets that hold no setting. */
export const COMMON_NAMES =
  /:|^(?:UNIQUE_NAME|ACTIVATE|START|STARTABLE|SUBTREE_START|END_OF_FLOW|DUMMY|CONNECTION_FORMAT|INFORMATION|UPDATE_COMPONENTS|(?:TRANSLATED_)?COMPONENT_NAME|VERSION|CURRENT_OS|SCHEMA_OPT_NUM|SHOW_HINT|PARALLELIZE_\w+|SUBJOB_\w+|REPOSITORY_\w+)$/;
const SILENT_FIELDS =
  /^(?:TECHNICAL|LABEL|IMAGE|EXTERNAL|COLOR|PASSWORD|GUESS_SCHEMA|MAPPING_TYPE|\w*(?:SCHEMA|PROPERTY|QUERYSTORE)_TYPE|\w+_BUTTON)$/;

export function describeComponent(component: Component): Description {
  const { summary, shows, hidesSchema, unsaid } = typeOf(component);
  const scope = scopeOf(component);
  const details = shows ? shows.flatMap((part) => part(scope)) : describeSettings(component);
  return {
    summary: oneLine(summary ? read(summary, scope) : '').replaceAll('${context.', '${'),
    details: [
      ...details,
      ...fact(UNSAID, unsaid?.(scope) ?? ''),
      ...(hidesSchema || mapOf(component) ? [] : describeSchema('Schema', ownSchema(component))),
    ],
  };
}

/** The data of a map is left out if any of its values is meant. */
export function supposed(component: Component, values: Supposition): Component {
  const settings = new Map(component.settings);
  for (const [name, setting] of settings) {
    const value = values.get(setting.element.start);
    if (value !== undefined) settings.set(name, { ...setting, value });
    else if (setting.element.children.some(({ start }) => values.has(start))) {
      const children = setting.element.children.map((cell) =>
        withValue(cell, values.get(cell.start)),
      );
      settings.set(name, { ...setting, element: { ...setting.element, children } });
    }
  }
  const children = component.element.children.filter(
    ({ name, start, end }) =>
      name !== 'nodeData' || ![...values.keys()].some((offset) => start <= offset && offset < end),
  );
  return { ...component, settings, element: { ...component.element, children } };
}

function withValue(cell: XmlElement, value: string | undefined): XmlElement {
  if (value === undefined) return cell;
  const [name, text] = [attribute(cell, 'elementRef'), value].map((each) =>
    escaperOf('')(each, '"'),
  );
  return parseXml(`<elementValue elementRef="${name}" value="${text}"/>`).root ?? cell;
}

/** For a type without a catalogue entry: the settings that are in use, as they are saved. */
function describeSettings(component: Component): Detail[] {
  const settings = [...component.settings.values()].filter(
    (setting) =>
      !COMMON_NAMES.test(setting.name) &&
      !SILENT_FIELDS.test(setting.field) &&
      useOf(component, setting) !== 'unused',
  );
  const isSwitch = ({ field }: Setting): boolean => field === 'CHECK' || field === 'RADIO';
  const switchedOn = settings.filter((setting) => isSwitch(setting) && setting.value === 'true');
  const mayBeOff =
    settings.some((setting) => !isSwitch(setting) && useOf(component, setting) === 'unknown') &&
    settings.some((setting) => isSwitch(setting) && setting.value === 'false');
  return [
    ...fact(
      'Note',
      mayBeOff
        ? 'this item does not mark which settings are switched off, so some of these may be'
        : '',
    ),
    ...settings.filter((setting) => !isSwitch(setting)).flatMap(describeSetting),
    ...fact('Switched on', switchedOn.map(({ name }) => name).join(', ')),
  ];
}

function describeSetting(setting: Setting): Detail[] {
  const { name, field, value } = setting;
  if (field === 'TABLE') {
    const rows = rowsOf(setting);
    const columns = [...(rows[0]?.keys() ?? [])];
    return dataTable(
      name,
      columns,
      rows.map((row) => columns.map((column) => readable(row.get(column)?.value ?? ''))),
    );
  }
  if (name === 'PROPERTIES' && value.startsWith('{')) return describeJsonSettings(value);
  if (field === 'MEMO_SQL') return code(name, 'sql', readable(value));
  if (field === 'MEMO_JAVA' || field === 'MEMO_IMPORT') return code(name, 'java', value);
  return fact(name, readable(value));
}
