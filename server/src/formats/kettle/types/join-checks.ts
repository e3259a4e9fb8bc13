// What can be wrong with the inputs and keys of a join.
import { hopsInto } from '../../../analysis/hops';
import { countOn } from '../../../analysis/streams';
import type { Flaw } from '../../../model/behaviour';
import type { Step } from '../../../model/job';
import type { JobRows, Row } from '../../../model/rows';
import { counted, quoted } from '../../../text/wording';
import { spanOf, type XmlElement } from '../../../xml/element';
import { nameAt } from '../read/names';
import { isOn, rows, section, value } from '../read/settings';
import { keyOf } from './checks';
import { fieldIn } from './row-builder';

interface Around {
  readonly job: JobRows;
  readonly step: Step;
}

const NUMBER = /^(?:Integer|Number|BigNumber)$/;

/** Kettle then takes rows for both sides from one hop. */
export function sameInputs(step: XmlElement, first: string, second: string): Flaw[] {
  const { name, span } = nameAt(step, second);
  if (!name || keyOf(step, first) !== keyOf(step, second)) return [];
  const text = `has ${quoted(name)} for both of its inputs, so each side gets only some of those rows, and no others.`;
  return [{ rule: 'invalid-setting', span, text, isFatal: true }];
}

/** Each side is sorted in its own type, and the merge then compares both in one. */
export function keysInOtherOrders(around: Around): Flaw[] {
  const { job, step } = around;
  const [first, ...others] = step.behaviour?.().needsOrder?.inputs ?? [];
  const typeOf = (from = '', key = ''): string => typeIn(rowFrom(from, around), key);
  for (const { from, keys } of first ? others : []) {
    for (const [index, key] of keys.entries()) {
      const firstKey = first?.keys[index] ?? '';
      const types = [typeOf(first?.from, firstKey), typeOf(from, key)];
      if (!types.includes('String') || !types.some((type) => NUMBER.test(type))) continue;
      const hops = hopsInto(job.job, step).filter(({ enabled }) => enabled);
      if (hops.every((hop) => countOn(job.job, [hop]).most <= 1)) return [];
      const text = `matches the ${types[0]} ${quoted(firstKey)} with the ${types[1]} ${quoted(key)}. Text and numbers are sorted in different orders, so rows that match are missed, and no error says so.`;
      return [{ rule: 'type-mismatch', span: step.nameSpan, text }];
    }
  }
  return [];
}

/** For a Stream lookup that keeps its rows as pairs of integers. */
export function brokenIntegerPair(step: XmlElement, around: Around): Flaw[] {
  const element = section(step, 'integer_pair');
  const isInEffect =
    isOn(step, 'integer_pair') && isOn(step, 'preserve_memory') && !isOn(step, 'sorted_list');
  const [keys, values] = [rows(step, 'lookup/key'), rows(step, 'lookup/value')];
  if (!element || !isInEffect || keys.length === 0) return [];
  const lookup = rowFrom(keyOf(step, 'from'), around);
  const other = [
    ...keys.map((key) => value(key, 'field')),
    ...values.map((each) => value(each, 'name')),
  ]
    .map((name) => ({ name, type: typeIn(lookup, name) }))
    .find(({ type }) => type && type !== 'Integer');
  const isPair = keys.length === 1 && values.length === 1;
  if (isPair && !other) return [];
  const fault = other
    ? `${quoted(other.name)} is of the type ${other.type}`
    : `it has ${counted(keys.length, 'key')} and ${counted(values.length, 'value')}`;
  return [
    {
      rule: 'type-mismatch',
      span: spanOf(element),
      text: `is set to keep one Integer key and one Integer value, but ${fault}, so it fails on the first lookup row.`,
      isFatal: true,
      remedy: { title: 'Take keys and values of any type', address: ['integer_pair'], stored: 'N' },
    },
  ];
}

function rowFrom(key: string, { job, step }: Around): Row | undefined {
  const hop = hopsInto(job.job, step).find(({ enabled, from }) => enabled && from.key === key);
  return hop && job.on(hop);
}

function typeIn(row: Row | undefined, name: string): string {
  return (row && fieldIn(row, name)?.type) ?? '';
}
