// The words in which a type says what can be wrong in its settings, and how it treats its rows.
import type { Behaviour, Flaw, OrderNeed, SortKey } from '../../../model/behaviour';
import { hasForeignSyntax, tokensOf } from '../../../sql/mistakes';
import { hasVariable } from '../../../text/variables';
import { counted, quoted } from '../../../text/wording';
import { leadingText, valueSpan, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { foldCase, nameAt } from '../read/names';
import { integer, isOn, rows, setting, value } from '../read/settings';
import { FIELDS } from './parts';

export const keyOf = (holder: XmlElement, tag: string): string => foldCase(value(holder, tag));

export function namesAt(step: XmlElement, list: string, tag?: string): string[] {
  return rows(step, list).map((each) => (tag ? value(each, tag) : leadingText(each)));
}

export function grouping(keys: readonly string[], harm: string): Behaviour {
  const needsOrder: OrderNeed = { kind: 'adjacent', inputs: [{ keys }], harm };
  return { order: 'kept', needsOrder, ifCopied: 'each works on its own share of the rows' };
}

export function sortKeysOf(step: XmlElement): SortKey[] {
  return rows(step, FIELDS).map((each) => ({
    name: value(each, 'name'),
    isDescending: !isOn(each, 'ascending'),
    ignoresCase: !isOn(each, 'case_sensitive', true),
  }));
}

/** Of each name that comes again, the second. */
export function repeated(
  step: XmlElement,
  list: string,
  tags: readonly string[],
  text: (name: string) => string,
  fold = (name: string): string => name,
): Flaw[] {
  const seen = new Set<string>();
  return rows(step, list).flatMap((each) => {
    const { name, span } = nameAt(each, tags.find((tag) => value(each, tag)) ?? '');
    return name && seen.size === seen.add(fold(name)).size
      ? { rule: 'invalid-setting', span, text: text(quoted(name)), isFatal: true }
      : [];
  });
}

export function constantFlaws(step: XmlElement): Flaw[] {
  return rows(step, FIELDS).flatMap((each) => {
    const [type, element] = [value(each, 'type'), setting(each, 'nullif')];
    const text = element ? leadingText(element) : '';
    const isWrong =
      /^(?:Integer|Number|BigNumber|Date)$/.test(type) &&
      /^[^\d]*[a-z][^\d]*$/i.test(text) &&
      !hasVariable(text) &&
      !isOn(each, 'set_empty_string') &&
      (type !== 'Date' || /[dy]/.test(value(each, 'format')));
    return element && isWrong
      ? {
          rule: 'invalid-setting',
          span: valueSpan(element),
          text: `gives the ${type} field ${quoted(value(each, 'name'))} a value without any digit, so it fails at start.`,
          isFatal: true,
          atStart: true,
        }
      : [];
  });
}

export function marksIn(step: XmlElement): number[] {
  const sql = value(step, 'sql');
  return sql.includes('?') && !mayUseJson(sql)
    ? tokensOf(sql).flatMap(({ key, start }) => (key === '?' ? start : []))
    : [];
}

/** In PostgreSQL, the mark is also an operator on JSON. */
function mayUseJson(sql: string): boolean {
  return (
    sql.includes('?') && /jsonb|\?[?|&]/i.test(sql.replace(/'[^']*'|--.*|\/\*[^]*?\*\//g, ' '))
  );
}

/** `given` completes "…, but …". */
export function placeholderFlaw(step: XmlElement, marks: readonly number[], given: string): Flaw[] {
  const [element, start] = [setting(step, 'sql'), marks[0]];
  // A variable can bring further marks.
  if (
    !element ||
    hasForeignSyntax(leadingText(element)) ||
    mayUseJson(leadingText(element)) ||
    // A text in PostgreSQL's dollar quotes.
    /(\$\w*\$)[^]*\?[^]*\1/.test(leadingText(element)) ||
    /#.*\?/.test(
      leadingText(element)
        .replace(/'[^']*'/g, '')
        .replace(/(?:from|join|into)\s+#/gi, ''),
    ) ||
    hasVariable(
      leadingText(element)
        .replace(/'[^']*'/g, '')
        .replace(/\$\{[^}]*\}(?=\.)/g, ''),
    )
  )
    return [];
  const span = decodedText(element).sourceSpan({ start: start ?? 0, end: (start ?? 0) + 1 });
  return [
    {
      rule: 'placeholder-count',
      span,
      text: `has ${counted(marks.length, 'question mark')} in its SQL, but ${given}, so it fails.`,
      isFatal: true,
    },
  ];
}

/** With an empty list of fields, such a step takes them all. */
export function withoutListedFields(step: XmlElement, harm: string): Behaviour {
  return rows(step, 'fields/field').length === 0 ? { usesAllFields: harm } : {};
}

/** Kettle saves "no limit" as 0. */
export function rowLimitOf(step: XmlElement): number | undefined {
  const limit = integer(step, 'limit');
  return limit > 0 ? limit : undefined;
}
