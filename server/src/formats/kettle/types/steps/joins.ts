import type { Behaviour, OrderNeed } from '../../../../model/behaviour';
import { leadingText, type XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { integer, isOn, rows, value } from '../../read/settings';
import { keyOf, namesAt, sortKeysOf } from '../checks';
import { conditionOf } from '../condition';
import { dataType, sameAs, TEMPORARY_FILES, constant } from '../field-settings';
import { brokenIntegerPair, keysInOtherOrders, sameInputs } from '../join-checks';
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
import { fieldIn, merged, type RowBuilder } from '../row-builder';
import { readCondition, reading } from '../row-parts';
import { kind, type KettleSetting, WHOLE_NUMBER } from '../settings';
import type { Catalogue, StepTag } from '../step-type';

function input(label: string, side: string, more?: Partial<StepTag>): KettleSetting {
  return kind.step(label, {
    link: { role: 'source', purpose: `${side} input`, label: side, ...more },
  });
}

const LOOKUP_STEP = kind.step('Lookup step', {
  link: { role: 'source', purpose: 'lookup step', hopKind: 'lookup', label: 'lookup' },
});

const LOOKED_UP = {
  name: kind.field('Lookup field', { source: 'from' }),
  rename: kind.newField('New name', sameAs('name')),
};

const JOINS: Readonly<Record<string, string>> = {
  INNER: 'Inner join: a row without a match is dropped.',
  'LEFT OUTER': 'Left join: a left row without a match gets nulls, and a right one is dropped.',
  'RIGHT OUTER': 'Right join: a right row without a match gets nulls, and a left one is dropped.',
  'FULL OUTER': 'Full join: a row of either side without a match gets nulls.',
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
  }));
}

function merging(inputs: OrderNeed['inputs'], harm: string): Behaviour {
  return {
    order: 'joined',
    needsOrder: { kind: 'ordered', inputs, harm },
    ifCopied: 'rows that match may go to different ones',
  };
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
    flaws: (step, _, around) => [
      ...sameInputs(step, 'step1', 'step2'),
      ...keysInOtherOrders(around),
    ],
    unsaid: (step) =>
      `${JOINS[value(step, 'join_type')] ?? JOINS.INNER} A key that repeats gives every combination. Null keys match each other.`,
    behaves(step) {
      const [left, right] = [keyOf(step, 'step1'), keyOf(step, 'step2')];
      const kept: Record<string, string[]> = {
        INNER: [left, right],
        'LEFT OUTER': [left],
        'RIGHT OUTER': [right],
      };
      const inputs = [
        { from: left, keys: namesAt(step, 'keys_1/key') },
        { from: right, keys: namesAt(step, 'keys_2/key') },
      ];
      return {
        ...merging(inputs, 'rows that match are missed'),
        keepsOrderOf: kept[value(step, 'join_type')],
      };
    },
    insistsOnFields: true,
    settings: {
      step1: input('Left step', 'left', { isRequired: true }),
      step2: input('Right step', 'right', { isRequired: true }),
      join_type: kind.choice('Join type', ['INNER', 'LEFT OUTER', 'RIGHT OUTER', 'FULL OUTER']),
      'keys_1/key': kind.field('Left key', { repeats: 'Key', source: 'step1' }),
      'keys_2/key': kind.field('Right key', { repeats: 'Key', source: 'step2' }),
    },
    summary: joined(' on ', 'join_type', list('keys_1/key', leadingText)),
    shows: [
      show('Join type', 'join_type'),
      show('Left', 'step1'),
      show('Right', 'step2'),
      show('Join keys', mergeKeys),
    ],
    rows(row, step) {
      readFrom(row, 'step1', row.each('keys_1/key'));
      readFrom(row, 'step2', row.each('keys_2/key'));
      row.reset();
      for (const tag of ['step1', 'step2']) row.join(row.from(tag));
      if (keyOf(step, 'step1') === keyOf(step, 'step2')) row.open('one of its inputs is missing');
      row.mayLack = (field) => {
        const [isLeft, isRight] = ['step1', 'step2'].map(
          (tag) => fieldIn(row.from(tag) ?? { fields: [] }, field.name) === field,
        );
        const lacking = isLeft ? /^(?:RIGHT|FULL)/ : /^(?:LEFT|FULL)/;
        return isLeft !== isRight && lacking.test(value(step, 'join_type'));
      };
    },
  },
  MultiwayMergeJoin: {
    flaws: (_step, _rows, around) => keysInOtherOrders(around),
    behaves: (step) =>
      merging(
        namesAt(step, 'keys/key').map((keys, index) => ({
          from: keyOf(step, `step${index}`),
          keys: keys.split(',').map((key) => key.trim()),
        })),
        'rows that match are missed',
      ),
    settings: {
      join_type: kind.choice('Join type', ['INNER', 'FULL OUTER']),
      number_input: kind.number('Number of inputs', WHOLE_NUMBER),
      'keys/key': kind.text('Keys of an input', { repeats: 'Input' }),
    },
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
    flaws: (step, _, around) => [
      ...sameInputs(step, 'reference', 'compare'),
      ...keysInOtherOrders(around),
    ],
    unsaid:
      'Flags each row as identical, changed, new or deleted. A deleted row has the values of the reference, and all others those of the compared input.',
    behaves(step) {
      const inputs = ['reference', 'compare'].map((tag) => ({
        from: keyOf(step, tag),
        keys: namesAt(step, 'keys/key'),
      }));
      return {
        ...merging(inputs, 'a row that is the same comes out as both deleted and new'),
        keepsOrderOf: [keyOf(step, 'reference')],
      };
    },
    insistsOnFields: true,
    settings: {
      reference: input('Reference rows', 'reference'),
      compare: input('Compared rows', 'compare'),
      flag_field: kind.newField('Flag field'),
      'keys/key': kind.field('Key', { repeats: 'Key' }),
      'values/value': kind.field('Compared field', { repeats: 'Compared field' }),
    },
    summary: phrased('on $', keyList),
    shows: [
      show('Reference rows', 'reference'),
      show('Compared rows', 'compare'),
      show('Keys', keyList),
      show('Compared fields', list('values/value', leadingText)),
      show('Flag field', 'flag_field'),
    ],
    rows(row) {
      row.insistsOnLayout = true;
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
    behaves: (step) => ({ order: 'lost', readsFirst: [keyOf(step, 'head_name')] }),
    settings: {
      head_name: input('First step', 'first'),
      tail_name: input('Second step', 'second'),
    },
    category: 'join',
    shows: [show('First', 'head_name'), show('Then', 'tail_name')],
    rows(row) {
      row.insistsOnLayout = true;
      row.reset(
        merged(
          row.step,
          [row.from('head_name'), row.from('tail_name')].filter((each) => !!each),
        ) ?? row.row,
      );
    },
  },
  JoinRows: {
    unsaid:
      'Gives every combination that meets the condition, and no row at all if an input is empty.',
    behaves: (step) => ({ readsFirstAllBut: keyOf(step, 'main') }),
    settings: {
      main: input('Main step', 'main', {
        ifUnknown: 'Kettle runs the join as if no main input were set',
        ifUnconnected: 'it cannot be read first',
      }),
      ...TEMPORARY_FILES,
      cache_size: kind.number('Rows in memory'),
    },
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
    rows(row, step) {
      const main = row.inputs.find(({ hop }) => hop.from.key === foldCase(value(step, 'main')));
      row.reset();
      for (const input of new Set([main, ...row.inputs])) if (input) row.join(input.row);
      readCondition(row, step, 'the condition is false for every row');
    },
  },
  SortedMerge: {
    behaves: (step) => ({
      order: sortKeysOf(step).map(({ name }) => ({ name })),
      mergesSorted: true,
    }),
    settings: {
      [FIELDS]: kind.list('Sort field', {
        name: kind.field('Field'),
        ascending: kind.flag('Ascending', { initial: 'Y', isNeeded: true }),
      }),
    },
    summary: phrased('by $', shortList(FIELDS)),
    shows: [show('Sorted by', list(FIELDS))],
    ...reading(),
  },
  StreamLookup: {
    flaws: (step, _, around) => brokenIntegerPair(step, around),
    unsaid:
      'Left join: a row without a match gets the defaults, or else nulls. Of lookup rows with one key, the last wins.',
    passesListed: 'lookup/value',
    behaves: (step) => ({ readsFirst: [keyOf(step, 'from')] }),
    insistsOnFields: true,
    settings: {
      from: LOOKUP_STEP,
      'lookup/key': kind.list('Key', {
        name: kind.field('Field'),
        field: kind.field('Lookup field', { source: 'from' }),
      }),
      'lookup/value': kind.list('Returned field', {
        ...LOOKED_UP,
        default: constant('Default'),
        type: dataType(),
      }),
      input_sorted: kind.flag('Input is sorted'),
      preserve_memory: kind.flag('Save memory'),
      sorted_list: kind.flag('Use a sorted list'),
      integer_pair: kind.flag('Key and value are one integer each'),
    },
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
    settings: {
      from: LOOKUP_STEP,
      lookupfield: kind.field('Lookup field', { source: 'from' }),
      mainstreamfield: kind.field('Field to match'),
      algorithm: kind.choice('Algorithm', {
        levenshtein: 'Levenshtein',
        dameraulevenshtein: 'Damerau-Levenshtein',
        needlemanwunsch: 'Needleman-Wunsch',
        jaro: 'Jaro',
        jarowinkler: 'Jaro-Winkler',
        pairsimilarity: 'letter pairs',
        metaphone: 'Metaphone',
        doublemataphone: 'Double Metaphone',
        soundex: 'Soundex',
        refinedsoundex: 'refined Soundex',
      }),
      caseSensitive: kind.flag('Case sensitive'),
      closervalue: kind.flag('Only the closest match'),
      minimalValue: kind.number('Lowest measure'),
      maximalValue: kind.number('Highest measure'),
      separator: kind.text('Separator of the matches'),
      outputmatchfield: kind.newField('Match field'),
      outputvaluefield: kind.newField('Measure field'),
      'lookup/value': kind.list('Returned field', LOOKED_UP),
    },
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
    rows: fuzzyMatch,
  },
  XMLJoin: {
    settings: {
      targetXMLstep: input('Target step', 'document'),
      targetXMLfield: kind.field('Target XML field'),
      sourceXMLstep: input('Source step', 'fragment'),
      sourceXMLfield: kind.field('Source XML field'),
      targetXPath: kind.text('XPath'),
      complexJoin: kind.flag('Complex join'),
      joinCompareField: kind.field('Comparison field'),
      valueXMLField: kind.newField('Result field'),
      encoding: kind.text('Encoding'),
      omitXMLHeader: kind.flag('Omit the XML header'),
      omitNullValues: kind.flag('Omit null values'),
    },
    summary: 'targetXPath',
    shows: [
      show('Inserts', joined(' of ', 'sourceXMLfield', 'sourceXMLstep')),
      show('Into', joined(' of ', 'targetXMLfield', 'targetXMLstep')),
      show('At', 'targetXPath'),
      show('Result field', 'valueXMLField'),
    ],
    rows: xmlJoin,
  },
};
