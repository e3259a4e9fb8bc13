// Lists and writes the settings of a component, the expressions of a tMap among them.
import {
  type EditContext,
  type RowChange,
  type SettingList,
  type SettingValue,
  valueWithAddress,
} from '../../../model/editor';
import {
  initialOf,
  type SettingAddress,
  type SettingKind,
  type SettingType,
} from '../../../model/settings';
import { withMoved } from '../../../text/collections';
import type { Decoded } from '../../../text/decoded';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { attribute, childrenNamed } from '../../../xml/attributes';
import {
  appendChild,
  emptied,
  insertAfter,
  insertBefore,
  rearranged,
  removeElement,
  setAttribute,
} from '../../../xml/edits';
import { spanOf, startTagSpan, type XmlElement } from '../../../xml/element';
import { decodedAttribute, escapedValue } from '../../../xml/values';
import { codeAccess } from '../../embedded-code';
import { COMMON_NAMES } from '../read/describe';
import { type Component, type Row, rowsOf, type Setting } from '../read/design';
import { entriesOf, filterOf, mapOf } from '../read/maps';
import { lockOn, repositoryLinksOf, sourceLabel } from '../read/ownership';
import { useOf } from '../read/switches';
import { typeOf } from '../types';
import { kind } from '../types/parts';
import { COMMON } from '../types/settings';
import { asJava } from './java-values';
import { hiddenMarks, valuesWith } from './twins';

const WIDGETS: Partial<Record<SettingKind, string>> = {
  flag: 'CHECK',
  choice: 'CLOSED_LIST',
  secret: 'PASSWORD',
  file: 'FILE',
  field: 'COLUMN_LIST',
  step: 'COMPONENT_LIST',
  connection: 'COMPONENT_LIST',
};

/** Others belong to an editor of their own, or name something in Studio's repository. */
const PLAIN_WIDGET =
  /^(?:TEXT|FILE|DIRECTORY|DBTABLE|CHECK|RADIO|PASSWORD|TABLE|ENCODING_TYPE|MEMO\w*|\w+_LIST)$/;
const STUDIOS_OWN =
  /^(?:UNIQUE_NAME|ACTIVATE|START(?:ABLE)?|SUBTREE_START|END_OF_FLOW|DUMMY|FAMILY|VERSION|HELP|HINT|INFORMATION|CONNECTION_FORMAT|PARALLELIZE\w*|VALIDATION_RULES|UPDATE_COMPONENTS|\w*_PATH|\w+:.*)$/;
const SOURCES = { BUILT_IN: 'built-in', REPOSITORY: 'the repository' };
const EXPRESSION = kind.text('Expression');
const COLUMN = { ...kind.text('Column'), isReadOnly: true };

export function settingsOf(component: Component): (SettingValue | SettingList)[] {
  const declared = typeOf(component).settings ?? {};
  const names = new Set([...Object.keys(declared), ...component.settings.keys()]);
  const entries = [...names].flatMap((name): SettingValue | SettingList | [] => {
    const setting = component.settings.get(name);
    const type = Object.hasOwn(declared, name) ? declared[name] : undefined;
    if (
      (STUDIOS_OWN.test(name) && !(type && name.endsWith('_PATH'))) ||
      !(type ?? PLAIN_WIDGET.test(setting?.field ?? ''))
    )
      return [];
    if (!type?.cells && setting?.field !== 'TABLE')
      return {
        ...valueOf(setting, [name], {
          ...(type ?? undeclared(setting)),
          isCommon: name in COMMON || COMMON_NAMES.test(name),
        }),
        lock: lockOn(component, name),
        // A type's declaration also covers the settings of other versions and vendors.
        isIdle:
          !setting || (useOf(component, setting) === 'unused' && !/^(?:LABEL|COMMENT)$/.test(name)),
      };
    const [rows, columns] = [rowsOf(setting), columnsOf(setting, type)];
    const lock = lockOn(component, name);
    const isIdle = !setting || useOf(component, setting) === 'unused';
    return {
      path: name,
      label: isIdle ? '' : (type?.label ?? ''),
      columns,
      lock,
      rows: rows.map((row, index) =>
        columns.map(([key, cell]) => ({
          ...valueOf(row.get(key), [name, index, key], cell),
          isIdle,
          lock,
        })),
      ),
      // Studio fills such a table from the schema.
      isFixed: columns.length === 0 || columns.some(([key]) => key === 'SCHEMA_COLUMN'),
    };
  });
  const sources = repositoryLinksOf(component).map(({ link, noun }) =>
    valueOf(link, [link.name], kind.choice(sourceLabel(noun), SOURCES, { isMain: true })),
  );
  return [...sources, ...mapSettings(component), ...entries];
}

function undeclared(setting: Setting | undefined): SettingType {
  const isFlag = /^(?:true|false)$/.test(setting?.value ?? '');
  return (setting?.field === 'PASSWORD' ? kind.secret : isFlag ? kind.flag : kind.text)('');
}

/** The file's own columns come first: a row that lacks one would run into the next. */
function columnsOf(
  table: Setting | undefined,
  type: SettingType | undefined,
): [string, SettingType][] {
  const [first] = rowsOf(table);
  return first
    ? [...first].map(([key, cell]) => [
        key,
        key === 'SCHEMA_COLUMN' ? COLUMN : (type?.cells?.[key] ?? undeclared(cell)),
      ])
    : Object.entries(type?.cells ?? {});
}

function valueOf(
  setting: Setting | undefined,
  address: SettingAddress,
  type: SettingType,
): SettingValue {
  return { address, type, stored: setting?.value ?? '', span: setting && spanOf(setting.element) };
}

interface MapTable {
  label: string;
  table?: XmlElement;
  entries: readonly XmlElement[];
}

function tablesOf(component: Component): Map<string, MapTable> {
  const map = component.type === 'tMap' ? mapOf(component) : undefined;
  const named = (
    side: string,
    noun: string,
    tables: readonly XmlElement[] = [],
  ): [string, MapTable][] =>
    tables.map((table, index) => {
      const name = attribute(table, 'name');
      // Only a lookup's columns have expressions: they are its keys.
      const entries = side === 'inputs' && index === 0 ? [] : entriesOf(table);
      return [`${side}/${name}`, { label: `${noun} ${name}`, table, entries }];
    });
  return new Map([
    ...named('outputs', 'Output', map?.outputs),
    ['variables', { label: 'Variables', entries: map?.variables ?? [] }],
    ...named('inputs', 'Input', map?.inputs),
  ]);
}

function mapSettings(component: Component): (SettingValue | SettingList)[] {
  return [...tablesOf(component)].flatMap(([path, { label, table, entries }]) => {
    const rows = entries.map((entry, index) => [
      { address: [path, index, 'name'], type: COLUMN, stored: attribute(entry, 'name') },
      {
        address: [path, index, 'expression'],
        type: EXPRESSION,
        stored: attribute(entry, 'expression'),
        span: spanOf(entry),
      },
    ]);
    const columns = Object.entries({ name: COLUMN, expression: EXPRESSION });
    return [
      ...(rows.length > 0 ? [{ path, label, columns, rows, isFixed: true }] : []),
      ...(table
        ? [
            {
              address: [`${path}/filter`],
              type: kind.text(`${label}: filter`),
              stored: filterOf(table),
              span: startTagSpan(table),
            },
          ]
        : []),
    ];
  });
}

/** With all that Studio would change along with it. */
export function setEverywhere(
  root: XmlElement,
  component: Component,
  address: SettingAddress,
  typed: string | undefined,
  context?: EditContext,
): TextEdit[] {
  const [name, isParameter] = [
    String(address[0]),
    address.length === 1 && !String(address[0]).includes('/'),
  ];
  const entry = valueWithAddress(settingsOf(component), address);
  const stored =
    typed && entry ? asJava(component, address, entry.type, entry.stored, typed) : typed;
  if (!isParameter || stored === undefined) return writeSetting(root, component, address, stored);
  if (stored === 'BUILT_IN' && entry?.stored === 'REPOSITORY')
    context?.note(`${component.name} keeps its values, and no longer follows the repository.`);
  const values = valuesWith(component, name, stored, context);
  return [
    ...Object.entries(values).flatMap(([each, value]) =>
      writeSetting(root, component, [each], value),
    ),
    ...hiddenMarks(component, values),
  ];
}

export function writeSetting(
  root: XmlElement,
  component: Component,
  [path, index, cell]: SettingAddress,
  stored: string | undefined,
): TextEdit[] {
  const name = String(path);
  const { table, entries = [] } =
    tablesOf(component).get(name.replace(/(?<=\/.+)\/filter$/, '')) ?? {};
  const entry = entries[Number(index)];
  if (entry) return writeAttribute(root, entry, 'expression', stored || undefined);
  if (table) {
    return [
      ...writeAttribute(root, table, 'expressionFilter', stored || undefined),
      ...setAttribute(table, 'activateExpressionFilter', stored ? 'true' : undefined),
    ];
  }
  const parameter = component.settings.get(name);
  if (index !== undefined) {
    const row = typeof index === 'number' ? rowsOf(parameter)[index] : undefined;
    const last = row && [...row.values()].at(-1);
    if (!last || typeof cell !== 'string')
      throw new Refusal(`There is no such cell in row ${index} of ${name}.`);
    const element = row.get(cell)?.element;
    return element
      ? replaceValue(root, element, stored ?? '')
      : [insertAfter(last.element, cellMarkup(root, cell, stored ?? ''))];
  }
  const { kind: sort = 'text', language, widget } = typeOf(component).settings?.[name] ?? {};
  if (sort === 'list' || parameter?.field === 'TABLE')
    throw new Refusal(`${name} is a table, not a value.`);
  if (stored === undefined) return parameter ? [removeElement(parameter.element)] : [];
  if (parameter) return replaceValue(root, parameter.element, stored);
  const field =
    widget ??
    WIDGETS[sort] ??
    (language ? (language === 'sql' ? 'MEMO_SQL' : 'MEMO_JAVA') : 'TEXT');
  return [
    addParameter(
      component.element,
      `<elementParameter field="${field}" name=${quoted(root, name)} value=${quoted(root, stored)}/>`,
    ),
  ];
}

export function addParameter(owner: XmlElement, ...lines: string[]): TextEdit {
  const last = childrenNamed(owner, 'elementParameter').at(-1);
  return last ? insertAfter(last, ...lines) : appendChild(owner, lines);
}

export function changeRows(
  root: XmlElement,
  component: Component,
  name: string,
  { from, to, values = {} }: RowChange,
): TextEdit[] {
  const table = component.settings.get(name);
  const cellsOf = (row: Row | undefined): XmlElement[] =>
    [...(row?.values() ?? [])].map(({ element }) => element);
  const rows = rowsOf(table);
  if (from === undefined) {
    const lines = columnsOf(table, typeOf(component).settings?.[name]).map(([key, type]) =>
      cellMarkup(
        root,
        key,
        values[key] === undefined
          ? initialOf(type)
          : asJava(component, [name, 0, key], type, '', values[key]),
      ),
    );
    const [next] = cellsOf(rows[to ?? rows.length]);
    if (table) return [next ? insertBefore(next, ...lines) : appendChild(table.element, lines)];
    const start = `<elementParameter field="TABLE" name=${quoted(root, name)}>`;
    return [
      addParameter(
        component.element,
        start,
        ...lines.map((line) => `\t${line}`),
        '</elementParameter>',
      ),
    ];
  }
  if (to === undefined)
    return table && rows.length === 1
      ? [emptied(table.element)]
      : cellsOf(rows[from]).map(removeElement);
  const spans = rows
    .map(cellsOf)
    .map((cells) => ({ start: cells[0]?.start ?? 0, end: cells.at(-1)?.end ?? 0 }));
  return rearranged(root.source, spans, withMoved(spans, from, to));
}

function cellMarkup(root: XmlElement, column: string, stored: string): string {
  return `<elementValue elementRef=${quoted(root, column)} value=${quoted(root, stored)}/>`;
}

function quoted(root: XmlElement, text: string): string {
  return `"${escapedValue(root, text, '"')}"`;
}

function replaceValue(root: XmlElement, element: XmlElement, stored: string): TextEdit[] {
  const isHex = attribute(element, 'hexValue') === 'true';
  return writeAttribute(
    root,
    element,
    'value',
    isHex ? Buffer.from(stored).toString('hex') : stored,
  );
}

export function writeAttribute(
  root: XmlElement,
  element: XmlElement,
  name: string,
  text: string | undefined,
): TextEdit[] {
  return text && attribute(element, name)
    ? codeAccess(root, () => decodedAttribute(element, name) as Decoded).write(text)
    : setAttribute(element, name, text && escapedValue(root, text, '"'));
}
