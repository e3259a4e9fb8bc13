// Turns elements into settings. Whatever is not known to be noise or a default is kept.
import { group, isEmpty, leaf, type Setting } from '../../../model/content';
import { essenceOf, meaningOf } from '../../../model/settings';
import { mayBeSecret } from '../../../secrets/names';
import { withDataGuarded } from '../../../secrets/settings';
import { secretsIn } from '../../../secrets/shapes';
import { perObject } from '../../../text/collections';
import { attributesOf } from '../../../xml/attributes';
import { leadingText, spanOf, type XmlElement } from '../../../xml/element';
import { withJsonUnfolded } from '../../json-content';
import { resolveType } from '../types';
import { CONDITION, conditionOf } from '../types/condition';
import { ENTRY_SETTINGS, FILE_SETTINGS, STEP_SETTINGS } from '../types/file-settings';
import type { KettleSetting, KettleSettings } from '../types/settings';
import { commandLineOf } from './clues';
import { isOn, rows, section, value } from './settings';

/** Tested on "parent/tag", in lower case: positions, who saved when, and how a note looks. */
const NOISE = new RegExp(
  [
    '^(?:gui|entry|notepad)/[xy]loc$',
    '^(?:info|job)/(?:created|modified)_(?:date|user)$',
    '^notepad/(?:width|heigth|height|font\\w+|(?:background|border)color\\w+|drawshadow)$',
  ].join('|'),
);

/** Lists that Kettle loads into a map, or searches by name. */
const UNORDERED =
  /^(?:attributes\/(?:attribute|group)|group\/attribute|[a-z]+-log-table\/field|(slaveserver|partitionschema|clusterschema)s\/\1|sharedobjects\/\w+|step_error_handling\/error)$/;

/** Spoon indents the end tag of an empty list, but a blank in a tag such as `separator` is its value. */
const LIST_TAG =
  /s$|^(?:in|out)put$|-distribution$|^(?:order|group|lookup|data|step_error_handling)$/;

/** They are off unless the file says otherwise. */
const LATER_LOG_COLUMNS = /^(?:EXECUTING_(?:SERVER|USER)|CLIENT|START_JOB_ENTRY|COPY_NR)$/;

/** What a setting usually starts as when a version brings it in. */
const NEUTRAL_VALUE = /^(?:N|no|false|-1|None)$/;

const NO_PASSWORD = 'Encrypted ';

/** The gzip of no bytes, whose header differs between versions of Java. */
const NO_SESSION_KEY = /^H4sIAAAAAAAA[A/][Aw]MAAAAAAAAAAAA=$/;

/** The declarations that hold for an element's children. */
interface Scope {
  readonly types: KettleSettings;
  /** Leads from the step or row to the element. */
  readonly prefix: string;
}

export const settingsOfFile = perObject((root: XmlElement): Setting =>
  settingOf(root, '', { types: FILE_SETTINGS, prefix: '' }),
);

export function settingsOfStep(element: XmlElement, types: KettleSettings): Setting {
  return settingOf(element, '', { types, prefix: '' });
}

function settingOf(
  element: XmlElement,
  parentTag: string,
  scope: Scope,
  type?: KettleSetting,
): Setting {
  const [{ name }, span] = [element, spanOf(element)];
  const tag = name.toLowerCase();
  const children = [
    ...attributesOf(element).flatMap(([key, text]) => leaf(key, text, span)),
    ...childrenOf(element, tag, scope),
  ];
  const text = textOf(element, tag);
  const [filled] = leaf(name, type?.absentIn ? '' : essenceOf(text, type), span);
  const setting = { ...(filled ?? group(name, span, [])), children, type };
  if (type?.kind === 'dropped') return group(name, span, []);
  if (type?.kind === 'secret') return { ...setting, secrecy: 'secret' };
  if (type?.absent === undefined && NEUTRAL_VALUE.test(text))
    return { ...setting, comesWithVersion: true };
  if (parentTag === 'attribute' && tag === 'value') return withJsonUnfolded(setting);
  if (UNORDERED.test(`${parentTag}/${tag}`)) return { ...setting, isUnordered: true };
  if (tag === 'calculation') return withConstantGuarded(setting, element);
  if (tag === 'entry') return { ...setting, children: withArgumentsGuarded(children, element) };
  if (tag === 'key_for_session_key') return { ...setting, secrecy: 'secret' };
  const setsVariable =
    tag === 'parameter' || children.some((child) => /^variable(?:_?name)?$/.test(child.name));
  return setsVariable ? { ...setting, setsVariable } : setting;
}

function childrenOf(element: XmlElement, tag: string, scope: Scope): Setting[] {
  const kept: Setting[] = [];
  const filled = new Set<string>();
  // From the end: an empty tag only counts as a gap before a filled one of its name.
  for (const child of element.children.toReversed()) {
    const childTag = child.name.toLowerCase();
    if (NOISE.test(`${tag}/${childTag}`) || isViewState(child) || isIdleLogColumn(child, element))
      continue;
    const type = inLowerCase(scope.types).get(scope.prefix + childTag);
    const setting = settingOf(child, tag, scopeIn(child, type, scope), type);
    if (!isEmpty(setting) || childTag === 'line') filled.add(childTag);
    if (childTag === 'compare' && !isEmpty(setting))
      kept.push({ ...setting, type: CONDITION, decode: () => conditionOf(element) });
    else if (filled.has(childTag)) kept.push(setting);
  }
  kept.reverse();
  if (value(element, 'type') === 'DataGrid') return kept.map((each) => byColumn(each, element));
  return scope.prefix ? kept : [...kept, ...dependentSettings(element, scope.types)];
}

const inLowerCase = perObject(
  (types: KettleSettings) =>
    new Map(Object.entries(types).map(([path, type]) => [path.toLowerCase(), type])),
);

function scopeIn(element: XmlElement, type: KettleSetting | undefined, outer: Scope): Scope {
  if (!type?.cells)
    return { types: outer.types, prefix: `${outer.prefix}${element.name.toLowerCase()}/` };
  const owner = type.cells === STEP_SETTINGS ? 'step' : type.cells === ENTRY_SETTINGS && 'entry';
  const types = owner
    ? resolveType(owner, value(element, 'type'), element).allSettings()
    : type.cells;
  return { types, prefix: '' };
}

/** Their absence has no one meaning, so each is spelt out, whether the file has it or not. */
function dependentSettings(holder: XmlElement, types: KettleSettings): Setting[] {
  return Object.entries(types).flatMap(([path, type]) => {
    if (!type.absentIn) return [];
    const meaning = meaningOf(value(holder, path) || type.absentIn(holder), type);
    return leaf(path, meaning, spanOf(section(holder, path) ?? holder)).map((each) => ({
      ...each,
      type: { ...type, absent: undefined },
    }));
  });
}

/** Each version lists the columns that it knows, also of a table that is not written. */
function isIdleLogColumn(column: XmlElement, table: XmlElement): boolean {
  if (column.name !== 'field' || !table.name.endsWith('-log-table')) return false;
  return (
    !value(table, 'table') ||
    (LATER_LOG_COLUMNS.test(value(column, 'id')) && !isOn(column, 'enabled'))
  );
}

function textOf(element: XmlElement, tag: string): string {
  const text = leadingText(element);
  if (text.trim()) return NO_SESSION_KEY.test(text) || text === NO_PASSWORD ? '' : text;
  return element.children.length > 0 ||
    ((text.length > 1 || text === '\n') && LIST_TAG.test(tag)) ||
    /\n[ \t]+$/.test(text)
    ? ''
    : text;
}

/** The calculator keeps a constant in the tag that otherwise names a field. */
function withConstantGuarded(calculation: Setting, element: XmlElement): Setting {
  const isSecret =
    /^constant$/i.test(value(element, 'calc_type')) &&
    mayBeSecret(value(element, 'field_name'), value(element, 'field_a'));
  const children = calculation.children.map((cell): Setting =>
    isSecret && cell.name.toLowerCase() === 'field_a' ? { ...cell, secrecy: 'secret' } : cell,
  );
  return { ...calculation, children };
}

function withArgumentsGuarded(settings: Setting[], entry: XmlElement): Setting[] {
  const textsOfSecrets = (text: string): string[] =>
    secretsIn(text).map(({ start, end }) => text.slice(start, end));
  const secrets = textsOfSecrets(commandLineOf(entry).join(' '));
  const isGivenAway = ({ name, value: text }: Setting): boolean =>
    /^argument\d+$/.test(name) &&
    secrets.some((each) => text.includes(each) && !textsOfSecrets(text).includes(each));
  return settings.map((each) => (isGivenAway(each) ? { ...each, secrecy: 'secret' } : each));
}

/** What Spoon's data explorer last showed. */
function isViewState(element: XmlElement): boolean {
  return element.name === 'group' && value(element, 'name') === 'explorerState';
}

/** The cells of a data grid are all called "item". Named by their fields, they can be read, and masked. */
function byColumn(data: Setting, step: XmlElement): Setting {
  if (data.name !== 'data') return data;
  const taken = new Set<string>();
  const names = rows(step, 'fields/field').map((field, index) => {
    const name = value(field, 'name');
    // Under one name, a value could move from one column to the other unseen.
    if (taken.has(name.toLowerCase())) return `${name} ${index + 1}`;
    taken.add(name.toLowerCase());
    return name;
  });
  const lines = data.children.map((line) => ({
    ...line,
    children: withDataGuarded(line.children)
      .map((cell, index) => ({
        ...cell,
        name: names[index] || `${cell.name} ${index + 1}`,
        column: index,
      }))
      .filter((cell) => !isEmpty(cell)),
  }));
  return { ...data, children: lines };
}
