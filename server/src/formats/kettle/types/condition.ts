import type { XmlElement } from '../../../xml/element';
import { isOn, rows, section, value } from '../read/settings';
import { kind } from './settings';

export const COMPARISONS = [
  ...['=', '<>', '<', '<=', '>', '>=', 'IS NULL', 'IS NOT NULL', 'IN LIST'],
  ...['CONTAINS', 'STARTS WITH', 'ENDS WITH', 'LIKE', 'REGEXP'],
];

/** What Kettle converts to true. All other text is false. */
export const TRUE = /^(?:y|yes|true|1)$/i;

/** It stands for the whole tree in `<compare>`. */
export const CONDITION = { ...kind.choice('Condition', COMPARISONS), kind: 'condition' } as const;

/** The condition of a filter or cartesian join, written like SQL. It can be read back. */
export function conditionOf(step: XmlElement): string {
  const write = (condition: XmlElement, isOutermost: boolean): string => {
    const parts = rows(condition, 'conditions/condition');
    const text = parts.length > 0 ? writeParts(parts, isOutermost ? '\n' : ' ') : testOf(condition);
    if (text && isOn(condition, 'negated')) return `NOT (${text})`;
    return parts.length > 1 && !isOutermost ? `(${text})` : text;
  };
  /** Kettle evaluates from left to right, so brackets go in wherever SQL would bind AND first. */
  const writeParts = (parts: readonly XmlElement[], separator: string): string => {
    let text = '';
    let previousOperator = '';
    for (const [index, part] of parts.entries()) {
      const operator = index === 0 ? '' : value(part, 'operator');
      const changes = previousOperator && operator.split(' ')[0] !== previousOperator.split(' ')[0];
      if (changes) text = `(${text})`;
      text += (index === 0 ? '' : `${separator}${operator} `) + write(part, false);
      previousOperator = operator;
    }
    return text;
  };
  const condition = section(step, 'compare/condition');
  return condition ? write(condition, true) : '';
}

export function testOf(condition: XmlElement): string {
  const [test, left] = [value(condition, 'function'), nameIn(value(condition, 'leftvalue'))];
  if (test === 'TRUE') return test;
  if (!left) return '';
  if (test.startsWith('IS ')) return `${left} ${test}`;
  const right = value(condition, 'rightvalue');
  // Where both are saved, the constant wins. A field named Y must not be taken for one.
  const field = /^[yn]$/i.test(right) ? `"${right}"` : nameIn(right);
  return `${left} ${test} ${constantOf(condition) ?? (field || 'NULL')}`;
}

function nameIn(name: string): string {
  return /[\s()'"=<>!]|^[\d-]|^(?:not|null|true|false)\b/i.test(name)
    ? `"${name.replaceAll('"', '""')}"`
    : name;
}

function constantOf(condition: XmlElement): string | undefined {
  const [type, text] = [value(condition, 'value/type'), value(condition, 'value/text')];
  if (isOn(condition, 'value/isnull') || !text) return undefined;
  if (type === 'Boolean') return TRUE.test(text.trim()) ? 'TRUE' : 'FALSE';
  if (/Integer|Number/.test(type) && /^-?\d+(?:\.\d+)?$/.test(text.trim())) return text.trim();
  const day = type === 'Date' && /^(\d{4}\/\d\d\/\d\d) 00:00:00\.000$/.exec(text)?.[1];
  return `'${day ? day.replaceAll('/', '-') : text.replaceAll("'", "''")}'`;
}
