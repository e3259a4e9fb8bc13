import { leadingText, type XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { integer, isOn, rows, value } from '../../read/settings';
import { conditionOf } from '../condition';
import {
  eachOf,
  FIELDS,
  firstOf,
  joined,
  list,
  phrased,
  shortList,
  show,
  showCode,
  showTable,
  typeOf,
} from '../parts';
import { merged, type RowBuilder } from '../row-builder';
import { readCondition, reading } from '../row-parts';
import type { Catalogue, StepTag } from '../step-type';

function input(tag: string, label: string): StepTag {
  return { tag, role: 'source', purpose: `${label} input`, label };
}

const LOOKUP_STEP: StepTag = {
  tag: 'from',
  role: 'source',
  purpose: 'lookup step',
  hopKind: 'lookup',
  label: 'lookup',
};

const keyList = list('keys/key', leadingText);

function mergeKeys(step: XmlElement): string {
  const rightKeys = eachOf(step, 'keys_2/key', leadingText);
  return eachOf(step, 'keys_1/key', leadingText)
    .map((key, index) => `${key} = ${rightKeys[index] ?? '?'}`)
    .join(', ');
}

function numberedInputs(step: XmlElement): StepTag[] {
  const length = Math.min(integer(step, 'number_input'), step.children.length);
  return Array.from({ length }, (_, index) => ({
    tag: `step${index}`,
    role: 'source',
    purpose: `input ${index + 1}`,
    label: `input ${index + 1}`,
    ifUnknown: 'its rows are not joined',
    ifUnconnected: 'its rows are not joined',
  }));
}

function xmlJoin(row: RowBuilder, step: XmlElement): void {
  const [target, source] = [row.from('targetXMLstep'), row.from('sourceXMLstep')];
  const from = [
    ...(target ? row.read(row.at('targetXMLfield'), { in: target }) : []),
    ...(source ? row.read(row.at('sourceXMLfield'), { in: source }) : []),
  ];
  if (source && isOn(step, 'complexJoin')) row.read(row.at('joinCompareField'), { in: source });
  // At run time only the target's fields go on.
  row.reset();
  row.join(target);
  row.add(row.at('valueXMLField'), 'String', { from, expression: 'joined XML' });
}

function measureType(algorithm: string): string {
  if (/^(?:jaro|pair)/i.test(algorithm)) return 'Number';
  return /^$|levenshtein$/i.test(algorithm) ? 'Integer' : 'String';
}

function fuzzyMatch(row: RowBuilder, step: XmlElement): void {
  const [lookup, algorithm] = [row.from('from'), value(step, 'algorithm')];
  const match = lookup ? row.read(row.at('lookupfield'), { in: lookup }) : [];
  const from = [...row.read(row.at('mainstreamfield')), ...match];
  const takesClosest = isOn(step, 'closervalue');
  row.merges = false;
  row.add(row.at('outputmatchfield'), 'String', { from: match, expression: 'matched' });
  if (takesClosest)
    row.add(row.at('outputvaluefield'), measureType(algorithm), { from, expression: algorithm });
  // "doublemataphone" is Kettle's own spelling.
  if (!takesClosest && !/m[ae]taphone|soundex/i.test(algorithm)) return;
  for (const each of rows(step, 'lookup/value')) {
    const [name, rename] = [row.at('name', each), row.at('rename', each)];
    const found = lookup ? row.read(name, { in: lookup }) : [];
    row.add(rename.text ? rename : name, found[0]?.type ?? '', {
      from: found,
      expression: 'looked up',
    });
  }
}

/** Reads fields of the step that a tag names. Without that step, there is nothing to hold them against. */
function readFrom(
  row: RowBuilder,
  stepTag: string,
  names: readonly ReturnType<RowBuilder['at']>[],
): void {
  const source = row.from(stepTag);
  if (source) for (const name of names) row.read(name, { in: source });
}

export const JOIN_STEPS: Catalogue = {
  MergeJoin: {
    summary: joined(' on ', 'join_type', list('keys_1/key', leadingText)),
    shows: [
      show('Join type', 'join_type'),
      show('Left', 'step1'),
      show('Right', 'step2'),
      show('Join keys', mergeKeys),
    ],
    steps: [
      { ...input('step1', 'left'), isRequired: true },
      { ...input('step2', 'right'), isRequired: true },
    ],
    rows(row) {
      readFrom(row, 'step1', row.each('keys_1/key'));
      readFrom(row, 'step2', row.each('keys_2/key'));
      row.reset();
      for (const tag of ['step1', 'step2']) row.join(row.from(tag));
    },
  },
  MultiwayMergeJoin: {
    summary: 'join_type',
    shows: [
      show('Join type', 'join_type'),
      show('Join keys, per input', list('keys/key', leadingText, '; ')),
    ],
    steps: numberedInputs,
    rows(row, step) {
      const keys = row.each('keys/key');
      row.reset();
      for (
        let index = 0;
        index < Math.min(integer(step, 'number_input'), step.children.length);
        index++
      ) {
        // One tag lists all keys of an input, with commas between them.
        readFrom(
          row,
          `step${index}`,
          keys.slice(index, index + 1).filter(({ text }) => !text.includes(',')),
        );
        row.join(row.from(`step${index}`));
      }
    },
  },
  MergeRows: {
    summary: phrased('on $', keyList),
    shows: [
      show('Reference rows', 'reference'),
      show('Compared rows', 'compare'),
      show('Keys', keyList),
      show('Compared fields', list('values/value', leadingText)),
      show('Flag field', 'flag_field'),
    ],
    steps: [input('reference', 'reference'), input('compare', 'compare')],
    rows(row) {
      row.reset(
        merged(
          row.step,
          [row.from('reference'), row.from('compare')].filter((each) => !!each),
        ) ?? row.row,
      );
      const from = [...row.each('keys/key'), ...row.each('values/value')].flatMap((name) =>
        row.read(name),
      );
      row.add(row.at('flag_field'), 'String', { from, expression: 'compared' });
    },
  },
  Append: {
    category: 'join',
    shows: [show('First', 'head_name'), show('Then', 'tail_name')],
    steps: [input('head_name', 'first'), input('tail_name', 'second')],
    rows(row) {
      row.reset(
        merged(
          row.step,
          [row.from('head_name'), row.from('tail_name')].filter((each) => !!each),
        ) ?? row.row,
      );
    },
  },
  JoinRows: {
    name: 'Join rows (cartesian)',
    summary: conditionOf,
    shows: [
      show('Main input', 'main'),
      showCode(
        'Condition',
        'sql',
        firstOf(conditionOf, () => '-- none: every combination of rows'),
      ),
    ],
    steps: [
      {
        ...input('main', 'main'),
        ifUnknown: 'Kettle runs the join as if no main input were set',
        ifUnconnected: 'it cannot be read first',
      },
    ],
    rows(row, step) {
      const main = row.inputs.find(({ hop }) => hop.from.key === foldCase(value(step, 'main')));
      row.reset();
      for (const input of new Set([main, ...row.inputs])) if (input) row.join(input.row);
      readCondition(row, step);
    },
  },
  SortedMerge: {
    summary: phrased('by $', shortList(FIELDS)),
    shows: [show('Sorted by', list(FIELDS))],
    ...reading(),
  },
  StreamLookup: {
    summary: phrased('on $', shortList('lookup/key')),
    shows: [
      show('Looks up in', 'from'),
      show('Keys', list('lookup/key', joined(' = ', 'name', 'field'))),
      showTable('Adds', 'lookup/value', {
        Name: firstOf('rename', 'name'),
        From: 'name',
        Type: typeOf('type'),
        Default: 'default',
      }),
    ],
    steps: [LOOKUP_STEP],
    rows(row, step) {
      const lookup = row.from('from');
      row.merges = false;
      row.readAll('lookup/key');
      if (lookup) row.readAll('lookup/key', 'field', { in: lookup });
      for (const each of rows(step, 'lookup/value')) {
        const [name, rename] = [row.at('name', each), row.at('rename', each)];
        const from = lookup ? row.read(name, { in: lookup }) : [];
        row.add(rename.text ? rename : name, from[0]?.type || value(each, 'type'), {
          from,
          expression: 'looked up',
        });
      }
    },
  },
  FuzzyMatch: {
    summary: joined(' ≈ ', 'mainstreamfield', 'lookupfield'),
    shows: [
      show('Looks up in', 'from'),
      show('Matches', joined(' ≈ ', 'mainstreamfield', 'lookupfield')),
      show('Algorithm', 'algorithm'),
      show(
        'Adds',
        joined(
          ', ',
          'outputmatchfield',
          'outputvaluefield',
          list('lookup/value', firstOf('rename', 'name')),
        ),
      ),
    ],
    steps: [LOOKUP_STEP],
    rows: fuzzyMatch,
  },
  XMLJoin: {
    summary: 'targetXPath',
    shows: [
      show('Inserts', joined(' of ', 'sourceXMLfield', 'sourceXMLstep')),
      show('Into', joined(' of ', 'targetXMLfield', 'targetXMLstep')),
      show('At', 'targetXPath'),
      show('Result field', 'valueXMLField'),
    ],
    steps: [input('targetXMLstep', 'document'), input('sourceXMLstep', 'fragment')],
    rows: xmlJoin,
  },
};
