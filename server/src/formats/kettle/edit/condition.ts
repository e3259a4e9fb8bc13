// A filter's condition as text that can be typed, and back into its tree.
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { insertAfter, markupOf, removeElement } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { escapedValue } from '../../../xml/values';
import { isOn, rows, section, value } from '../read/settings';
import { COMPARISONS, testOf } from '../types/condition';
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
  readonly constant?: { readonly text: string; readonly isQuoted: boolean };
  /** As `testOf` would write it. */
  readonly text: string;
}

const NAME = String.raw`"(?:[^"]|"")*"|[^\s()'"=<>!]+`;
const TEST = new RegExp(
  String.raw`(${NAME})\s*(!=|${COMPARISONS.toSorted((a, b) => b.length - a.length).join('|')})`,
  'iy',
);
const OPERAND = new RegExp(String.raw`'(?:[^']|'')*'|${NAME}`, 'y');

/** `typeOf` gives the type of a field that comes in. */
export function writeCondition(
  root: XmlElement,
  step: XmlElement,
  text: string,
  typeOf: (field: string) => string,
): TextEdit[] {
  const wanted = parse(text);
  const old = section(step, 'compare/condition');
  const oldTests = old ? testsIn(old) : [];
  const tagsOf = ({ left, comparison, right = '', constant }: Test): [string, string][] => {
    // The mask of a date or a number is in no text, so it is taken over.
    const like = oldTests.find(
      (each) => value(each, 'leftvalue') === left && value(each, 'value/type'),
    );
    const type = (like && value(like, 'value/type')) || typeOf(left) || typeOfLiteral(constant);
    return Object.entries({
      leftvalue: left,
      function: comparison,
      rightvalue: right,
      ...(constant && {
        'value/name': 'constant',
        'value/type': type,
        'value/text': constant.text,
        'value/length': '-1',
        'value/precision': type === 'Integer' ? '0' : '-1',
        'value/isnull': constant.text ? 'N' : 'Y',
        'value/mask': (like && value(like, 'value/mask')) || maskFor(type, constant.text),
      }),
    });
  };
  const lines = ({ operator, isNegated, parts, test }: Condition): string[] => {
    const same = oldTests.find((each) => testOf(each, true) === test?.text);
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
      if (testOf(element, true) === test.text) return [];
      if (!test.constant === !section(element, 'value/text'))
        return tagsOf(test)
          .filter(([path]) => !/\/(?:name|length|precision)$/.test(path))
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

function typeOfLiteral(constant: Test['constant']): string {
  if (!constant || constant.isQuoted || !constant.text) return 'String';
  return /^-?\d+$/.test(constant.text) ? 'Integer' : 'Number';
}

function maskFor(type: string, text: string): string {
  if (type === 'Integer') return '####0;-####0';
  if (/Number/.test(type)) return '####0.0#########;-####0.0#########';
  if (!/Date|Timestamp/.test(type) || !text) return '';
  const [, separator, time = ''] =
    /^\d{4}([-/])\d\d\1\d\d((?: \d\d:\d\d(?::\d\d(?:\.\d{3})?)?)?)$/.exec(text) ?? [];
  if (!separator)
    throw new Refusal(`Write the date ${quoted(text)} as 2024-12-31, or 2024-12-31 23:59:00.`);
  return ['yyyy', 'MM', 'dd'].join(separator) + ' HH:mm:ss.SSS'.slice(0, time.length);
}

/** AND binds more tightly than OR, as in SQL. */
function parse(text: string): Condition {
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
    const isConstant = /^(?:'|-?\d+(?:\.\d+)?$|null$)/i.test(operand);
    const constant = {
      text: /^null$/i.test(operand) ? '' : unquoted(operand),
      isQuoted: operand.startsWith("'"),
    };
    return {
      isNegated: false,
      test: {
        left: unquoted(name),
        comparison,
        text: [name, comparison, operand].filter(Boolean).join(' '),
        ...(isConstant ? { constant } : { right: unquoted(operand) }),
      },
    };
  };
  if (!text.trim()) return { isNegated: false, test: { left: '', comparison: '=', text: '' } };
  const condition = whole();
  return take(/$/y) ? condition : fail('AND or OR');
}
