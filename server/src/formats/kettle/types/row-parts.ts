import type { DatasetUse } from '../../../model/datasets';
import type { Field, Row } from '../../../model/rows';
import { leadingText, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { tableNamed, tablesIn, type UseOf } from '../../queries';
import { isOn, rows, section, value } from '../read/settings';
import { FIELDS } from './parts';
import type { Reading, RowBuilder } from './row-builder';
import type { StepType } from './step-type';

export const PASSES: StepType = { rows: () => undefined };

/** A value as it stands in an expression. A lone quote in it would end the part that gets masked. */
export function sqlLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** It passes its row on, and reads the fields in a list. */
export function reading(list = FIELDS, tag = 'name'): StepType {
  return { rows: (row) => void row.readAll(list, tag) };
}

/** It adds the fields that the tags name, made from those that `sourceTags` name. */
export function adding(types: Record<string, string>, ...sourceTags: string[]): StepType {
  return {
    rows: (row) => row.addTags(types, { from: sourceTags.flatMap((tag) => row.read(row.at(tag))) }),
  };
}

/** The fields in the list, or all fields when it is empty. */
export function listedOrAll(row: RowBuilder, step: XmlElement, list = FIELDS): readonly Field[] {
  return rows(step, list).length > 0 ? row.readAll(list) : row.row.fields;
}

/** The fields of a row that are not among the picked ones, sorted by name. */
export function unspecified({ fields, opening }: Row, picked: readonly Field[]): Row {
  const taken = new Set(picked);
  const rest = fields.filter((field) => !taken.has(field));
  return { fields: rest.sort((a, b) => (a.name < b.name ? -1 : 1)), opening };
}

/** The condition of a filter or a cartesian join. */
export function readCondition(row: RowBuilder, step: XmlElement, ifUnknown?: string): void {
  const conditions = [section(step, 'compare/condition')];
  for (const condition of conditions) {
    if (!condition) continue;
    const parts = rows(condition, 'conditions/condition');
    conditions.push(...parts);
    if (parts.length > 0 || value(condition, 'function') === 'TRUE') continue;
    row.read(row.at('leftvalue', condition), { ifUnknown });
    // A filter checks even the name that its comparison does not use.
    if (!ifUnknown || !value(condition, 'function').startsWith('IS '))
      row.read(row.at('rightvalue', condition), {
        ifUnknown: ifUnknown && 'the comparison has no second value',
      });
  }
}

export function tableUse(
  access: DatasetUse['access'],
  tableTag = 'table',
  schemaTag = 'schema',
): (step: XmlElement) => UseOf[] {
  return (step) =>
    tableNamed(value(step, tableTag), value(step, schemaTag), access, { isStrict: true });
}

/** Where the switch is on, the rows name the dataset. */
export function named(
  kind: DatasetUse['kind'],
  access: DatasetUse['access'],
  names: (step: XmlElement) => string[],
  fromField?: { readonly when: string; readonly field: string },
  isPositional?: boolean,
): (step: XmlElement) => UseOf[] {
  return (step) =>
    fromField && isOn(step, fromField.when)
      ? [
          {
            kind,
            access,
            name: `the ${kind} in field ${value(step, fromField.field)}`,
            isLocal: true,
          },
        ]
      : names(step).map((name) => ({ kind, access, name, isPositional }));
}

export const at =
  (path: string) =>
  (step: XmlElement): string[] => [value(step, path)];

/** Inputs list their files as repeating `name` and `filemask` tags. With a mask, the name is a folder. */
export function listedFileUses(step: XmlElement): string[] {
  const masks = rows(step, 'file/filemask').map(leadingText);
  return rows(step, 'file/name').map((name, index) =>
    [leadingText(name), masks[index]].filter(Boolean).join('/'),
  );
}

/** Kettle has always misspelled the tag of the extension. */
export function outputFileUse(step: XmlElement): string[] {
  const name = value(step, 'file/name');
  const stamps = ['date', 'time']
    .filter((part) => isOn(step, `file/add_${part}`))
    .map((part) => `_<${part}>`);
  const extension = value(step, 'file/extention');
  return name ? [name + stamps.join('') + (extension && `.${extension}`)] : [];
}

/** The fields about the file that a row came from. Only a properties file has a section. */
export function addFileFields(row: RowBuilder, step: XmlElement, hasSection = false): void {
  if (isOn(step, 'include')) row.add(row.at('include_field'), 'String');
  if (isOn(step, 'rownum')) row.add(row.at('rownum_field'), 'Integer');
  if (hasSection) row.add(row.at('ini_section_field'), 'String');
  row.addTags({
    shortFileFieldName: 'String',
    extensionFieldName: 'String',
    pathFieldName: 'String',
    sizeFieldName: 'Integer',
    hiddenFieldName: 'Boolean',
    lastModificationTimeFieldName: 'Date',
    uriNameFieldName: 'String',
    rootUriNameFieldName: 'String',
  });
}

/** Adds the listed fields as the columns of the step's file. `pathTag` says where in it each one is. */
export function addColumns(
  row: RowBuilder,
  step: XmlElement,
  pathTag?: string,
  from: readonly Field[] = [],
): void {
  const fields = rows(step, FIELDS);
  for (const [index, field] of fields.entries()) {
    const name = row.at('name', field);
    const expression = pathTag && value(field, pathTag);
    row.add(name, value(field, 'type'), {
      from,
      expression,
      origins: row.column(expression || name.text, index),
    });
  }
  if (fields.length === 0) row.open('it lists no fields');
}

/** The fields whose names the pattern finds in a piece of code. */
export function readCode(
  row: RowBuilder,
  code: XmlElement | undefined,
  pattern: RegExp,
  mustExist: boolean,
  reading?: Reading,
): Field[] {
  if (!code) return [];
  const { text, sourceSpan } = decodedText(code);
  const known = new Set(mustExist ? [] : row.row.fields.map(({ name }) => name));
  return [...text.matchAll(pattern)].flatMap(({ 1: name, indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    return name && (mustExist || known.has(name))
      ? row.read({ text: name, span: sourceSpan({ start, end }) }, reading)
      : [];
  });
}

/** In code, a word is a field if the row has one of just that name. */
export const WORDS =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<![.\p{L}\p{N}_$])([\p{L}_$][\p{L}\p{N}_$]*)/dgu;

export const inSql = (step: XmlElement): UseOf[] => tablesIn(value(step, 'sql'));

/** The conditions by which a step finds rows in its table. */
export function readKeys(row: RowBuilder, step: XmlElement): void {
  for (const key of rows(step, 'lookup/key')) {
    const condition = value(key, 'condition');
    row.consults.push(
      ...row.column(value(key, 'field')),
      ...row.column(value(key, 'field'), undefined, 'write'),
    );
    if (!condition.startsWith('IS ')) row.read(row.at('name', key));
    if (condition === 'BETWEEN') row.read(row.at('name2', key));
  }
}

/** Writes each listed field into its column. */
export function writeMapped(
  row: RowBuilder,
  step: XmlElement,
  list: string,
  fieldTag: string,
  columnTag: string,
): Field[] {
  return rows(step, list).flatMap((each) => {
    const fields = row.read(row.at(fieldTag, each));
    row.write(fields, value(each, columnTag));
    return fields;
  });
}

/** A tag keeps its last value when its switch is off, and then names no field. */
export function readIf(row: RowBuilder, applies: boolean, ...tags: string[]): Field[] {
  return applies ? tags.flatMap((tag) => row.read(row.at(tag))) : [];
}

/** Adds fields that no setting names. Each group has names with spaces between them, and their type. */
export function addFixed(
  row: RowBuilder,
  groups: readonly (readonly [names: string, type: string])[],
  from?: readonly Field[],
): void {
  for (const [names, type] of groups)
    for (const name of names.split(' ')) row.add(name, type, { from });
}

/** It reads the listed files, or else those that a field names. Only then does it keep its input. */
export function fileInputRows(
  when: string,
  field: string,
  add: (row: RowBuilder, step: XmlElement, from: Field[]) => void,
): StepType {
  return {
    data: named('file', 'read', listedFileUses, { when, field }),
    rows(row, step) {
      if (!isOn(step, when)) row.reset();
      add(row, step, readIf(row, isOn(step, when), field));
    },
  };
}
