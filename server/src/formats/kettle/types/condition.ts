import type { XmlElement } from '../../../xml/element';
import { isOn, rows, section, value } from '../read/settings';
import { kind } from './settings';

export const COMPARISONS = [
  ...['=', '<>', '<', '<=', '>', '>=', 'IS NULL', 'IS NOT NULL', 'IN LIST'],
  ...['CONTAINS', 'STARTS WITH', 'ENDS WITH', 'LIKE', 'REGEXP'],
];

/** It stands for the whole tree in `<compare>`. */
export const CONDITION = { ...kind.choice('Condition', COMPARISONS), kind: 'condition' } as const;

/** The condition of a filter or cartesian join, written like SQL. An exact one can be read back. */
export function conditionOf(step: XmlElement, isExact = false): string {
  const write = (condition: XmlElement, isOutermost: boolean): string => {
    const parts = rows(condition, 'conditions/condition');
    const text =
      parts.length > 0 ? writeParts(parts, isOutermost ? '\n' : ' ') : testOf(condition, isExact);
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

export function testOf(condition: XmlElement, isExact: boolean): string {
  const nameAt = (tag: string): string => {
    const name = value(condition, tag);
    return isExact && /[\s()'"=<>!]|^[\d-]|^(?:not|null|true)\b/i.test(name)
      ? `"${name.replaceAll('"', '""')}"`
      : name;
  };
  const [test, left] = [value(condition, 'function'), nameAt('leftvalue')];
  if (test === 'TRUE') return test;
  if (!left) return '';
  if (test.startsWith('IS ')) return `${left} ${test}`;
  return `${left} ${test} ${nameAt('rightvalue') || constantOf(condition, isExact)}`;
}

function constantOf(condition: XmlElement, isExact: boolean): string {
  if (isOn(condition, 'value/isnull') || !section(condition, 'value')) return 'NULL';
  const text = value(condition, 'value/text');
  const isBare =
    /Integer|Number|Boolean/.test(value(condition, 'value/type')) &&
    (!isExact || /^-?\d+(?:\.\d+)?$/.test(text.trim()));
  return isBare ? text.trim() : `'${isExact ? text.replaceAll("'", "''") : text}'`;
}
