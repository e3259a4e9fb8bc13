// What the entries of this folder share.
import type { DatasetUse } from '../../../model/datasets';
import type { Field, Row } from '../../../model/rows';
import { leadingText, type XmlElement } from '../../../xml/element';
import { tableNamed, type UseOf } from '../../queries';
import type { StepType } from '../catalogue/step-type';
import { isOn, rows, section, value } from '../settings';
import type { RowBuilder } from './builder';

export const F = 'fields/field';

export const PASSES: StepType = { rows: () => undefined };

/** A value as it stands in an expression. A lone quote in it would end the part that gets masked. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** It passes its row on, and reads the fields in a list. */
export function reading(list = F, tag = 'name'): StepType {
  return { rows: (row) => void row.readAll(list, tag) };
}

/** It adds the fields that the tags name, made from those that `sourceTags` name. */
export function adding(types: Record<string, string>, ...sourceTags: string[]): StepType {
  return {
    rows: (row) => row.addTags(types, { from: sourceTags.flatMap((tag) => row.read(row.at(tag))) }),
  };
}

/** The fields in the list, or all fields when it is empty. */
export function listedOrAll(row: RowBuilder, step: XmlElement, list = F): readonly Field[] {
  return rows(step, list).length > 0 ? row.readAll(list) : row.row.fields;
}

/** The fields of a row that are not among the picked ones, sorted by name. */
export function unspecified({ fields, opening }: Row, picked: readonly Field[]): Row {
  const taken = new Set(picked);
  const rest = fields.filter((field) => !taken.has(field));
  return { fields: rest.sort((a, b) => (a.name < b.name ? -1 : 1)), opening };
}

/** The condition of a filter or a cartesian join. */
export function readCondition(row: RowBuilder, step: XmlElement): void {
  const conditions = [section(step, 'compare/condition')];
  for (const condition of conditions) {
    if (!condition) continue;
    const parts = rows(condition, 'conditions/condition');
    conditions.push(...parts);
    if (parts.length > 0 || value(condition, 'function') === 'TRUE') continue;
    row.read(row.at('leftvalue', condition));
    if (!value(condition, 'function').startsWith('IS ')) row.read(row.at('rightvalue', condition));
  }
}

export function table(
  access: DatasetUse['access'],
  tableTag = 'table',
  schemaTag = 'schema',
): (step: XmlElement) => UseOf[] {
  return (step) => tableNamed(value(step, tableTag), value(step, schemaTag), access);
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
export function listedFiles(step: XmlElement): string[] {
  const masks = rows(step, 'file/filemask').map(leadingText);
  return rows(step, 'file/name').map((name, index) =>
    [leadingText(name), masks[index]].filter(Boolean).join('/'),
  );
}

/** Kettle has always misspelled the tag of the extension. */
export function outputFile(step: XmlElement): string[] {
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
  const fields = rows(step, F);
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
