// The settings and table cells that name a column, outside of Java.
import type { XmlElement } from '../../../xml/element';
import { type Component, type Link, rowsOf, type Setting } from '../read/design';
import { typeOf } from '../types';

export interface ColumnName {
  readonly element: XmlElement;
  readonly attributeName: 'value' | 'elementRef';
  /** What stands before the name, such as that of its link. */
  readonly prefix?: string;
}

/** Where the component has the column: in its own schema, and on which inputs. */
interface Presence {
  readonly isOwn: boolean;
  readonly inputs: readonly Link[];
}

const NAMES_COLUMN = /COL(?:UMN|NAME)|^(?:INPUT|OUTPUT|GROUP_BY)/;
/** They name a variable, or hold Java. */
const NAMES_NO_COLUMN = /^PARAM_/;
/** The tables of a slowly changing dimension. */
const DIMENSION_CELL = /^(?:SOURCE_KEYS|L\d_FIELDS) (?:NAME|\w+_VALUE)$/;
const LOOKUP = 8;

export function placesNaming(
  name: string,
  component: Component,
  { isOwn, inputs }: Presence,
): ColumnName[] {
  const { setsKeys } = typeOf(component);
  const lookups = inputs.filter(({ style }) => style === LOOKUP);
  const hasIt = ({ name: key, field }: Setting, table = ''): boolean => {
    if (field.startsWith('LOOKUP') || key.startsWith('LOOKUP_')) return lookups.length > 0;
    const isKeyValue = setsKeys?.namesColumns && table === setsKeys.table && key === 'VALUE';
    if (
      field.startsWith('PREV') ||
      isKeyValue ||
      (/^(?:INPUT|PREV)_/.test(key) && !DIMENSION_CELL.test(`${table} ${key}`))
    )
      return inputs.length > lookups.length;
    const isNaming =
      field.endsWith('COLUMN_LIST') ||
      DIMENSION_CELL.test(`${table} ${key}`) ||
      NAMES_COLUMN.test(key);
    return isOwn && isNaming && !NAMES_NO_COLUMN.test(key);
  };
  const prefixes = inputs.flatMap(({ label }) => [`${label}.`, `${label}:`]);
  const inValue = (setting: Setting, table?: string): ColumnName[] => {
    const { element, value, name: key } = setting;
    const prefix =
      key.endsWith('COLUMN') &&
      !NAMES_NO_COLUMN.test(key) &&
      prefixes.find((each) => value === each + name);
    if (prefix) return [{ element, attributeName: 'value', prefix }];
    return value === name && hasIt(setting, table) ? [{ element, attributeName: 'value' }] : [];
  };
  return [...component.settings.values()].flatMap((setting) => [
    ...inValue(setting),
    ...cellsOf(setting).flatMap((cell): ColumnName[] => {
      // The cells of typed-in rows are named after their columns.
      if (setting.name !== 'INTABLE') return inValue(cell, setting.name);
      return isOwn && cell.name === name
        ? [{ element: cell.element, attributeName: 'elementRef' }]
        : [];
    }),
  ]);
}

/** The columns that Studio's debugger shows on a link. */
export function tracesOf(name: string, { settings }: Link): ColumnName[] {
  return cellsOf(settings.get('TRACES_CONNECTION_FILTER'))
    .filter((cell) => cell.name === 'TRACE_COLUMN' && cell.value === name)
    .map(({ element }) => ({ element, attributeName: 'value' }));
}

function cellsOf(table: Setting | undefined): Setting[] {
  return rowsOf(table).flatMap((row) => [...row.values()]);
}
