import type { XmlElement } from '../../../xml/element';
import { isOn, rows, section, value } from '../read/settings';

const WITHOUT_OPERAND = new Set(['IS NULL', 'IS NOT NULL']);

/** The condition of a filter or cartesian join, written like SQL. */
export function conditionOf(step: XmlElement): string {
  const condition = section(step, 'compare/condition');
  return condition ? write(condition, true) : '';
}

function write(condition: XmlElement, isOutermost: boolean): string {
  const parts = rows(condition, 'conditions/condition');
  const text =
    parts.length > 0 ? writeParts(parts, isOutermost ? '\n' : ' ') : writeTest(condition);
  if (text && isOn(condition, 'negated')) return `NOT (${text})`;
  return parts.length > 1 && !isOutermost ? `(${text})` : text;
}

/** Kettle evaluates from left to right, so brackets go in wherever SQL would bind AND first. */
function writeParts(parts: readonly XmlElement[], separator: string): string {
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
}

function writeTest(condition: XmlElement): string {
  const test = value(condition, 'function');
  const left = value(condition, 'leftvalue');
  if (test === 'TRUE') return test;
  if (!left) return '';
  if (WITHOUT_OPERAND.has(test)) return `${left} ${test}`;
  return `${left} ${test} ${value(condition, 'rightvalue') || writeConstant(condition)}`;
}

function writeConstant(condition: XmlElement): string {
  if (isOn(condition, 'value/isnull') || !section(condition, 'value')) return 'NULL';
  const text = value(condition, 'value/text');
  const isBare = /Integer|Number|Boolean/.test(value(condition, 'value/type'));
  return isBare ? text.trim() : `'${text}'`;
}
