import type { Column } from '../../../model/demands';
import { type Table, table } from '../../../model/details';
import { perObject } from '../../../text/collections';
import { attribute, childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { type Component, type Design, type Link, spanAt } from './design';

/** The schema of the main port, or else the first. */
export function ownSchema({ element }: Component): XmlElement | undefined {
  const schemas = childrenNamed(element, 'metadata');
  return schemas.find((schema) => attribute(schema, 'connector') === 'FLOW') ?? schemas[0];
}

/** The port decides. Only where several schemas share one port, as in a map, does the name. */
export function schemaOfLink(link: Link, design: Design): XmlElement | undefined {
  const schemas = childrenNamed(design.byName.get(link.source)?.element, 'metadata');
  const onPort = schemas.filter((schema) => attribute(schema, 'connector') === link.connector);
  if (onPort.length === 1) return onPort[0];
  const named = (name: string): XmlElement | undefined =>
    onPort.find((schema) => attribute(schema, 'name') === name);
  return named(attribute(link.element, 'metaname')) ?? named(link.label);
}

export const columnsOf = perObject((schema: XmlElement): Column[] =>
  childrenNamed(schema, 'column').map((element) => {
    const size = (name: string): number | undefined => {
      const text = attribute(element, name);
      return /^\d+$/.test(text) ? Number(text) : undefined;
    };
    return {
      name: attribute(element, 'name'),
      type: typeName(attribute(element, 'type')),
      length: size('length'),
      precision: size('precision'),
      isKey: attribute(element, 'key') === 'true',
      isNullable: attribute(element, 'nullable') === 'true',
      isUsed: attribute(element, 'usefulColumn') !== 'false',
      pattern: attribute(element, 'pattern'),
      span: spanAt(element, 'name'),
    };
  }),
);

/** Equal for links whose columns have the same names and types. */
export function layoutOf(link: Link, design: Design): string {
  const schema = schemaOfLink(link, design);
  return schema
    ? columnsOf(schema)
        .map(({ name, type }) => `${name} ${type}`)
        .join()
    : '';
}

export function typeName(id: string): string {
  return id.replace(/^id_/, '');
}

export function describeSchema(label: string, schema: XmlElement | undefined): Table[] {
  const elements = childrenNamed(schema, 'column');
  const rows = (schema ? columnsOf(schema) : []).map(
    ({ name, type, length, precision, isKey, isNullable, pattern }, index) => {
      const element = elements[index];
      const inDatabase = element ? attribute(element, 'originalDbColumnName') : '';
      const size = length ? `(${length}${precision ? `,${precision}` : ''})` : '';
      const notes = [isKey && 'key', !isNullable && 'not null', type === 'Date' && pattern];
      return [
        name,
        type + size,
        notes.filter(Boolean).join(', '),
        inDatabase === name ? '' : inDatabase,
      ];
    },
  );
  return table(label, ['Column', 'Type', 'Notes', 'In the database'], rows);
}
