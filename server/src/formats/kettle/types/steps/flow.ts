import { leadingText } from '../../../../xml/element';
import { isOn, rows, setting } from '../../read/settings';
import { conditionOf } from '../condition';
import {
  choose,
  count,
  decoded,
  FIELDS,
  firstOf,
  is,
  joined,
  list,
  literal,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  unlessZero,
} from '../parts';
import { merged } from '../row-builder';
import { addFixed, adding, PASSES, readCode, readCondition, reading, WORDS } from '../row-parts';
import { kind } from '../settings';
import type { Catalogue } from '../step-type';

const FILTER_TARGETS = Object.fromEntries(
  (['true', 'false'] as const).map((side) => [
    `send_${side}_to`,
    kind.step(`Send ${side} rows to`, {
      link: {
        role: 'target',
        purpose: `target for ${side} rows`,
        hopKind: side,
        label: side,
        exclusive: true,
        ifUnknown: 'Kettle runs the filter as if that target were not set',
      },
    }),
  ]),
);

const caseValue = firstOf('value', literal('null'));

const CASE_TARGET = { role: 'target', hopKind: 'case', exclusive: true } as const;

const WATCHED_STEP = { each: 'steps/step', tag: 'name', role: 'name' } as const;

const delay = joined(' ', 'timeout', 'scaletime');

export const FLOW_STEPS: Catalogue = {
  Dummy: {
    name: 'Dummy',
    shows: [show('Action', literal('passes rows on unchanged'))],
    ...PASSES,
  },
  FilterRows: {
    settings: FILTER_TARGETS,
    category: 'filter',
    summary: conditionOf,
    isLiteral: true,
    shows: [showCode('Condition', 'sql', conditionOf)],
    rows: readCondition,
  },
  JavaFilter: {
    settings: {
      ...FILTER_TARGETS,
      condition: kind.code('Condition', 'java', { runs: { expands: () => true } }),
    },
    category: 'filter',
    summary: 'condition',
    shows: [showCode('Condition', 'java', 'condition')],
    rows: (row, step) => void readCode(row, setting(step, 'condition'), WORDS, false),
  },
  SwitchCase: {
    category: 'condition',
    summary: phrased('on $', 'fieldname'),
    shows: [
      show('Field', 'fieldname'),
      showOptions({ 'a case matches when the field contains its value': 'use_contains' }),
      showTable('Cases', 'cases/case', { Case: caseValue, Target: 'target_step' }),
      show('Default target', 'default_target_step'),
    ],
    steps: [
      {
        ...CASE_TARGET,
        each: 'cases/case',
        tag: 'target_step',
        purpose: 'case target',
        isRequired: true,
        label: caseValue,
      },
      {
        ...CASE_TARGET,
        tag: 'default_target_step',
        purpose: 'default target',
        label: 'default',
        ifUnknown: 'rows that match no case are dropped',
        ifUnconnected: 'rows that match no case are dropped',
      },
    ],
    rows: (row) => void row.read(row.at('fieldname')),
  },
  Abort: {
    category: 'abort',
    summary: 'message',
    shows: [
      show(
        'Aborts',
        firstOf(
          phrased('after more than $ rows', unlessZero('row_threshold')),
          literal('on the first row'),
        ),
      ),
      show(
        'Mode',
        decoded('abort_option', {
          ABORT: 'abort',
          ABORT_WITH_ERROR: 'abort and log an error',
          SAFE_STOP: 'stop the input and let rows in flight finish',
        }),
      ),
      show('Message', 'message'),
    ],
    ...PASSES,
  },
  WriteToLog: {
    category: 'log',
    summary: shortList(FIELDS),
    shows: [
      show(
        'Level',
        decoded('loglevel', {
          log_level_nothing: 'Nothing',
          log_level_error: 'Error',
          log_level_minimal: 'Minimal',
          log_level_basic: 'Basic',
          log_level_detailed: 'Detailed',
          log_level_debug: 'Debug',
          log_level_rowlevel: 'Row level',
        }),
      ),
      show('Fields', firstOf(list(FIELDS), literal('all'))),
      show('Row limit', choose(on('limitRows'), 'limitRowsNumber')),
      showCode('Message', 'text', 'logmessage'),
    ],
    ...reading(),
  },
  BlockUntilStepsFinish: {
    name: 'Block until steps finish',
    category: 'wait',
    summary: shortList('steps/step'),
    shows: [show('Waits for', list('steps/step'))],
    steps: [{ ...WATCHED_STEP, purpose: 'step to wait for' }],
    ...PASSES,
  },
  StepsMetrics: {
    summary: count('steps/step', 'step'),
    shows: [show('Reports on', list('steps/step'))],
    steps: [
      {
        ...WATCHED_STEP,
        purpose: 'step to report on',
        ifUnknown: choose(
          is('stepRequired', 'Y'),
          literal(''),
          literal('it is left out of the metrics'),
        ),
      },
    ],
    rows(row) {
      row.reset();
      row.addTags({ stepnamefield: 'String', stepidfield: 'String' });
      // "writtent" is Kettle's own spelling.
      for (const count of ['input', 'output', 'read', 'updated', 'writtent', 'errors'])
        row.add(row.at(`steplines${count}field`), 'Integer');
      row.add(row.at('stepsecondsfield'), 'Integer');
    },
  },
  BlockingStep: {
    category: 'wait',
    shows: [
      show(
        'Passes on',
        choose(
          on('pass_all_rows'),
          literal('all rows, once the input ends'),
          literal('the last row only'),
        ),
      ),
    ],
    ...PASSES,
  },
  Delay: {
    category: 'wait',
    summary: delay,
    shows: [show('Delay per row', delay)],
    ...PASSES,
  },
  DetectEmptyStream: {
    shows: [
      show('Action', literal('emits one empty row if no row arrives, and nothing otherwise')),
    ],
    ...PASSES,
  },
  PrioritizeStreams: {
    summary: shortList('steps/step'),
    shows: [show('Order', list('steps/step'))],
    steps: [{ each: 'steps/step', tag: 'name', role: 'source', purpose: 'prioritized input' }],
    rows(row, step) {
      const ordered = rows(step, 'steps/step').flatMap((each) => row.from('name', each) ?? []);
      row.reset(merged(row.step, ordered) ?? row.row);
    },
  },
  Validator: {
    summary: count('validator_field', 'rule'),
    shows: [
      showTable('Rules', 'validator_field', {
        Rule: 'validation_name',
        Field: 'name',
        Checks: joined(
          ', ',
          choose(is('null_allowed', 'N'), literal('not null')),
          choose(on('only_null_allowed'), literal('only null')),
          choose(on('only_numeric_allowed'), literal('numeric')),
          choose(on('data_type_verified'), 'data_type'),
          phrased('≥ $', 'min_value'),
          phrased('≤ $', 'max_value'),
          phrased('length ≥ $', unlessZero('min_length')),
          phrased('length ≤ $', unlessZero('max_length')),
          phrased('starts with $', 'start_string'),
          phrased('ends with $', 'end_string'),
          phrased('does not start with $', 'start_string_not_allowed'),
          phrased('does not end with $', 'end_string_not_allowed'),
          phrased('matches $', 'regular_expression'),
          phrased('does not match $', 'regular_expression_not_allowed'),
          choose(
            on('is_sourcing_values'),
            phrased('in $', joined('.', 'sourcing_step', 'sourcing_field')),
            phrased('one of $', list('allowed_value/value', leadingText)),
          ),
        ),
        'Error code': 'error_code',
      }),
    ],
    steps: [
      {
        each: 'validator_field',
        tag: 'sourcing_step',
        when: on('is_sourcing_values'),
        role: 'source',
        purpose: 'source of allowed values',
        hopKind: 'lookup',
        label: 'allowed values',
      },
    ],
    rows(row) {
      row.merges = false;
      row.readAll('validator_field');
    },
  },
  DetectLastRow: adding({ resultfieldname: 'Boolean' }),
  StepMetastructure: {
    rows(row, step) {
      row.reset();
      addFixed(row, [
        ['Position', 'Integer'],
        ['Fieldname Comments Type', 'String'],
        ['Length Precision', 'Integer'],
        ['Origin', 'String'],
      ]);
      if (isOn(step, 'outputRowcount')) row.add(row.at('rowcountField'), 'Integer');
      row.open('the names of its fields depend on the language that Kettle runs in');
    },
  },
};
