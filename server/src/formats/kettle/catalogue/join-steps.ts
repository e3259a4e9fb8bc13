// Steps that combine the rows of several inputs.
import type { XmlElement } from '../../../xml/element';
import { leadingText } from '../../../xml/element';
import { integer } from '../settings';
import { conditionOf } from './condition';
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
} from './parts';
import type { Catalogue, StepTag } from './step-type';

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
  },
  MultiwayMergeJoin: {
    summary: 'join_type',
    shows: [
      show('Join type', 'join_type'),
      show('Join keys, per input', list('keys/key', leadingText, '; ')),
    ],
    steps: numberedInputs,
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
  },
  Append: {
    category: 'join',
    shows: [show('First', 'head_name'), show('Then', 'tail_name')],
    steps: [input('head_name', 'first'), input('tail_name', 'second')],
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
  },
  SortedMerge: {
    summary: phrased('by $', shortList(FIELDS)),
    shows: [show('Sorted by', list(FIELDS))],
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
  },
};
