// A filter's condition as text that can be typed, and back into its tree.
import type { EditContext } from '../../../model/editor';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { insertAfter, markupOf, removeElement } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { escapedValue } from '../../../xml/values';
import { isOn, rows, section, value } from '../read/settings';
import { COMPARISONS, conditionOf, testOf } from '../types/condition';
import { storedInCondition, storedInList } from './constants';
import { addTags, linesOf, type Tag } from './markup';
import { writeSetting } from './setting';

interface Condition {
  /** Joins it to the one before. */
  operator?: string;
  isNegated: boolean;
  readonly parts?: Condition[];
  readonly test?: Test;
}

interface Test {
  readonly left: string;
  readonly comparison: string;
  readonly right?: string;
  /** The type is the one that its spelling suggests. */
  readonly constant?: { readonly text: string; readonly type: string };
  /** As `testOf` would write it. */
  readonly text: string;
}

const NAME = String.raw`"(?:[^"]|"")*"|[^\s()'"=<>!]+`;
const TEST = new RegExp(
  String.raw`(${NAME})\s*(!=|${COMPARISONS.toSorted((a, b) => b.length - a.length).join('|')})`,
  'iy',
);
const OPERAND = new RegExp(String.raw`'(?:[^']|'')*'|${NAME}`, 'y');

/** These take their operand as text, whatever the field is. */
const ON_TEXT = /^[A-Z]/;
const COMPARED_TYPES = /^(?:String|Integer|(?:Big)?Number|Boolean|Date|Timestamp)$/;

export function writeCondition(
  root: XmlElement,
  step: XmlElement,
  text: string,
  typeOf: EditContext['typeOfField'],
): TextEdit[] {
  if (text.replaceAll('\n', ' ').trim() === conditionOf(step).replaceAll('\n', ' ')) return [];
  const old = section(step, 'compare/condition');
  const oldTests = old ? testsIn(old) : [];
  /** Where the row does not tell, an earlier constant does. */
  const typeOfLeft = (left: string): string | undefined =>
    [
      typeOf(left) ?? '',
      ...oldTests
        .filter(
          (each) => value(each, 'leftvalue') === left && !ON_TEXT.test(value(each, 'function')),
        )
        .map((each) => value(each, 'value/type')),
    ].find((type) => COMPARED_TYPES.test(type));
  // Kettle writes a Boolean as Y or N, and so do people.
  const wanted = parse(
    text,
    (left, word) =>
      /^[yn]$/i.test(word) && typeOfLeft(left) === 'Boolean' && typeOf(word) === undefined,
  );
  const tagsOf = ({ left, comparison, right = '', constant }: Test): [string, string][] => {
    const tags = { leftvalue: left, function: comparison, rightvalue: right };
    if (!constant) return Object.entries(tags);
    const type = ON_TEXT.test(comparison) ? 'String' : (typeOfLeft(left) ?? constant.type);
    const typed =
      comparison === 'IN LIST'
        ? storedInList(left, typeOfLeft(left) ?? type, constant.text)
        : constant.text;
    const stored = storedInCondition(left, type, typed);
    return Object.entries({
      ...tags,
      'value/name': 'constant',
      'value/type': stored.type,
      'value/text': stored.text,
      'value/length': '-1',
      'value/precision': type === 'Integer' ? '0' : '-1',
      'value/isnull': stored.text ? 'N' : 'Y',
      'value/mask': stored.mask,
    });
  };
  const lines = ({ operator, isNegated, parts, test }: Condition): string[] => {
    const same = oldTests.find((each) => testOf(each) === test?.text);
    const own: Tag[] = same
      ? same.children
          .filter(({ name }) => !/^(?:negated|operator)$/.test(name))
          .map((child) => [
            child.name,
            markupOf({ ...child, start: child.contentStart, end: child.contentEnd }),
          ])
      : test
        ? tagsOf(test).map(([path, stored]) => [path, escapedValue(root, stored, '<')])
        : (parts ?? []).map((part) => ['conditions/condition', lines(part)]);
    return linesOf([
      ['negated', isNegated ? 'Y' : 'N'],
      ...(operator ? [['operator', operator] as const] : []),
      ...own,
    ]);
  };
  const replace = (element: XmlElement, condition: Condition): TextEdit[] => {
    const inner = rows(element, 'conditions/condition');
    const { parts = [], test, isNegated, operator } = condition;
    const set = (path: string, stored: string): TextEdit[] =>
      writeSetting(root, element, [path], stored);
    const isAlike =
      isOn(element, 'negated') === isNegated &&
      (!operator || value(element, 'operator') === operator);
    if (isAlike && inner.length === 1 && parts.length !== 1 && !isNegated)
      return replace(inner[0] as XmlElement, { ...condition, operator: undefined });
    if (isAlike && inner.length === parts.length) {
      if (!test) return inner.flatMap((each, index) => replace(each, parts[index] as Condition));
      if (testOf(element) === test.text) return [];
      if (!test.constant === !section(element, 'value/text'))
        return tagsOf(test)
          .filter(
            ([path], _, all) =>
              !isLook(path) || value(element, 'value/type') !== new Map(all).get('value/type'),
          )
          .flatMap(([path, stored]) => (stored || value(element, path) ? set(path, stored) : []));
    }
    return [
      removeElement(element),
      insertAfter(element, ...linesOf([['condition', lines(condition)]])),
    ];
  };
  return old ? replace(old, wanted) : [addTags(step, 'compare/condition', lines(wanted))];
}

function testsIn(condition: XmlElement): XmlElement[] {
  const parts = rows(condition, 'conditions/condition');
  return parts.length > 0 ? parts.flatMap(testsIn) : [condition];
}

/** It has no effect on the comparison, so it stays as long as the type does. */
function isLook(path: string): boolean {
  return /\/(?:name|length|precision|mask)$/.test(path);
}

/** Nothing for the name of a field. */
function typeOfLiteral(operand: string): string | undefined {
  if (/^'|^null$/i.test(operand)) return 'String';
  if (/^(?:true|false)$/i.test(operand)) return 'Boolean';
  if (/^-?\d+$/.test(operand)) return 'Integer';
  return /^-?\d+\.\d+$/.test(operand) ? 'Number' : undefined;
}

/** AND binds more tightly than OR, as in SQL. */
function parse(text: string, isFlag: (left: string, word: string) => boolean): Condition {
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position += text.slice(position).search(/\S|$/);
    const match = pattern.exec(text);
    position += match?.[0].length ?? 0;
    return match;
  };
  const fail = (wanted: string): never => {
    throw new Refusal(
      `The condition needs ${wanted} at character ${position + 1}, as in: amount > 0 AND city = 'Oslo'.`,
    );
  };
  const unquoted = (word: string): string =>
    /^["']/.test(word)
      ? word.slice(1, -1).replaceAll(word.charAt(0).repeat(2), word.charAt(0))
      : word;
  const chain = (operators: RegExp, next: () => Condition): Condition => {
    const parts = [next()];
    for (let match = take(operators); match; match = take(operators))
      parts.push({ ...next(), operator: match[0].toUpperCase() });
    return parts.length > 1 ? { isNegated: false, parts } : (parts[0] as Condition);
  };
  const whole = (): Condition => chain(/X?OR\b/iy, () => chain(/AND\b/iy, single));
  const single = (): Condition => {
    if (take(/NOT\b/iy)) {
      const inner = single();
      return { ...inner, isNegated: !inner.isNegated };
    }
    if (take(/\(/y)) {
      const inner = whole();
      return take(/\)/y) ? inner : fail('a closing bracket');
    }
    if (take(/TRUE\s*(?=$|\)|(?:AND|X?OR)\b)/iy))
      return { isNegated: false, test: { left: '', comparison: 'TRUE', text: 'TRUE' } };
    const [, name = '', sign = ''] = take(TEST) ?? fail('a field and a comparison');
    const comparison = sign === '!=' ? '<>' : sign.toUpperCase();
    const operand = comparison.startsWith('IS ')
      ? ''
      : (take(OPERAND) ?? fail('a value or a field'))[0];
    const type = isFlag(unquoted(name), operand) ? 'Boolean' : typeOfLiteral(operand);
    const constant = type && { text: /^null$/i.test(operand) ? '' : unquoted(operand), type };
    return {
      isNegated: false,
      test: {
        left: unquoted(name),
        comparison,
        text: [name, comparison, operand].filter(Boolean).join(' '),
        ...(constant ? { constant } : { right: unquoted(operand) }),
      },
    };
  };
  if (!text.trim()) return { isNegated: false, test: { left: '', comparison: '=', text: '' } };
  const condition = whole();
  return take(/$/y) ? condition : fail('AND or OR');
}
