import { leadingText } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, setting, value } from '../../read/settings';
import { keyOf, namesAt } from '../checks';
import { conditionOf } from '../condition';
import {
  dataType,
  fieldNames,
  FORMAT,
  offIfAbsent,
  sameAs,
  TEMPORARY_FILES,
} from '../field-settings';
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

const ABORT_MODES = {
  ABORT: 'abort',
  ABORT_WITH_ERROR: 'abort and log an error',
  SAFE_STOP: 'stop the input and let rows in flight finish',
};

const LOG_LEVELS = {
  log_level_nothing: 'Nothing',
  log_level_error: 'Error',
  log_level_minimal: 'Minimal',
  log_level_basic: 'Basic',
  log_level_detailed: 'Detailed',
  log_level_debug: 'Debug',
  log_level_rowlevel: 'Row level',
};

const delay = joined(' ', 'timeout', 'scaletime');

export const FLOW_STEPS: Catalogue = {
  Dummy: {
    name: 'Dummy',
    shows: [show('Action', literal('passes rows on unchanged'))],
    ...PASSES,
  },
  FilterRows: {
    unsaid: (step) =>
      value(step, 'send_false_to') ? '' : 'Rows that do not meet the condition are dropped.',
    insistsOnFields: true,
    settings: FILTER_TARGETS,
    category: 'filter',
    summary: conditionOf,
    isLiteral: true,
    shows: [
      showCode('Condition', 'sql', conditionOf),
      show('Condition', (step) => (conditionOf(step) ? '' : 'empty, so no row meets it')),
    ],
    rows: (row, step) => readCondition(row, step),
  },
  JavaFilter: {
    settings: {
      ...FILTER_TARGETS,
      condition: kind.code('Condition', 'java', {
        runs: { expands: () => true, form: () => 'expression' },
      }),
    },
    category: 'filter',
    summary: 'condition',
    shows: [showCode('Condition', 'java', 'condition')],
    rows: (row, step) => void readCode(row, setting(step, 'condition'), WORDS, false),
  },
  SwitchCase: {
    unsaid: (step) =>
      `A row that fits no case ${value(step, 'default_target_step') ? 'goes to the default' : 'is dropped'}.`,
    insistsOnFields: true,
    settings: {
      fieldname: kind.field('Field to switch on'),
      use_contains: kind.flag('Match when the field contains the value'),
      case_value_type: dataType('Type of the values'),
      case_value_format: FORMAT,
      case_value_decimal: kind.text('Decimal symbol'),
      case_value_group: kind.text('Grouping symbol'),
      'cases/case': kind.list('Case', {
        value: kind.text('Value', {
          convertedTo: (_, step) => ({
            type: value(step, 'case_value_type'),
            format: value(step, 'case_value_format'),
          }),
        }),
        target_step: kind.step('Target step', {
          link: { ...CASE_TARGET, purpose: 'case target', isRequired: true, label: caseValue },
        }),
      }),
      default_target_step: kind.step('Default target', {
        link: {
          ...CASE_TARGET,
          purpose: 'default target',
          label: 'default',
          ifUnknown: 'rows that match no case are dropped',
          ifUnconnected: 'rows that match no case are dropped',
        },
      }),
    },
    category: 'condition',
    summary: phrased('on $', 'fieldname'),
    shows: [
      show('Field', 'fieldname'),
      showOptions({ 'a case matches when the field contains its value': 'use_contains' }),
      showTable('Cases', 'cases/case', { Case: caseValue, Target: 'target_step' }),
      show('Default target', 'default_target_step'),
    ],
    rows: (row) => void row.read(row.at('fieldname')),
  },
  Abort: {
    settings: {
      row_threshold: kind.number('Rows to let through'),
      message: kind.text('Message'),
      always_log_rows: kind.flag('Always log the rows'),
      abort_option: kind.choice('Mode', ABORT_MODES, {
        loadsAs: 'one of its choices',
        absentIn: (step) => (isOn(step, 'abort_with_error', true) ? 'ABORT_WITH_ERROR' : 'ABORT'),
      }),
      // Its effect shows in the mode.
      abort_with_error: kind.dropped,
    },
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
      show('Mode', decoded('abort_option', ABORT_MODES)),
      show('Message', 'message'),
    ],
    ...PASSES,
  },
  WriteToLog: {
    insistsOnFields: true,
    settings: {
      loglevel: kind.choice('Log level', LOG_LEVELS),
      displayHeader: kind.flag('Print the field names'),
      limitRows: kind.flag('Limit the rows'),
      limitRowsNumber: kind.number('Row limit'),
      logmessage: kind.text('Message'),
      [FIELDS]: fieldNames(),
    },
    category: 'log',
    summary: shortList(FIELDS),
    shows: [
      show('Level', decoded('loglevel', LOG_LEVELS)),
      show('Fields', firstOf(list(FIELDS), literal('all'))),
      show('Row limit', choose(on('limitRows'), 'limitRowsNumber')),
      showCode('Message', 'text', 'logmessage'),
    ],
    ...reading(),
  },
  BlockUntilStepsFinish: {
    behaves: (step) => ({ waitsFor: namesAt(step, 'steps/step', 'name').map(foldCase) }),
    settings: {
      'steps/step': kind.list('Watched step', {
        name: kind.step('Step', { link: { role: 'name', purpose: 'step to wait for' } }),
        CopyNr: kind.number('Copy'),
      }),
    },
    name: 'Block until steps finish',
    category: 'wait',
    summary: shortList('steps/step'),
    shows: [show('Waits for', list('steps/step'))],
    ...PASSES,
  },
  StepsMetrics: {
    behaves: () => ({ order: 'unknown', startsAlone: true }),
    settings: {
      'steps/step': kind.list('Watched step', {
        name: kind.step('Step', {
          link: {
            role: 'name',
            purpose: 'step to report on',
            ifUnknown: choose(
              is('stepRequired', 'Y'),
              literal(''),
              literal('it is left out of the metrics'),
            ),
          },
        }),
        copyNr: kind.number('Copy'),
        stepRequired: offIfAbsent('Required'),
      }),
      stepnamefield: kind.newField('Field for the step name'),
      stepidfield: kind.newField('Field for the step id'),
      steplinesinputfield: kind.newField('Field for lines input'),
      steplinesoutputfield: kind.newField('Field for lines output'),
      steplinesreadfield: kind.newField('Field for lines read'),
      steplinesupdatedfield: kind.newField('Field for lines updated'),
      steplineswrittentfield: kind.newField('Field for lines written'),
      steplineserrorsfield: kind.newField('Field for errors'),
      stepsecondsfield: kind.newField('Field for the duration'),
    },
    summary: count('steps/step', 'step'),
    shows: [show('Reports on', list('steps/step'))],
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
    behaves: (step) => ({ buffers: true, count: isOn(step, 'pass_all_rows') ? undefined : 1 }),
    settings: {
      pass_all_rows: kind.flag('Pass all rows'),
      ...TEMPORARY_FILES,
      cache_size: kind.number('Rows in memory'),
      compress: kind.flag('Compress temporary files'),
    },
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
    settings: {
      timeout: kind.number('Delay'),
      scaletime: kind.choice('Unit', ['milliseconds', 'seconds', 'minutes', 'hours'], {
        synonyms: { second: 'seconds' },
      }),
    },
    category: 'wait',
    summary: delay,
    shows: [show('Delay per row', delay)],
    ...PASSES,
  },
  DetectEmptyStream: {
    behaves: () => ({ count: 1, buffers: true, standsIn: true }),
    shows: [
      show('Action', literal('emits one empty row if no row arrives, and nothing otherwise')),
    ],
    ...PASSES,
  },
  PrioritizeStreams: {
    settings: {
      'steps/step': kind.list('Input', {
        name: kind.step('Step', { link: { role: 'source', purpose: 'prioritized input' } }),
      }),
    },
    summary: shortList('steps/step'),
    shows: [show('Order', list('steps/step'))],
    rows(row, step) {
      const ordered = rows(step, 'steps/step').flatMap((each) => row.from('name', each) ?? []);
      row.reset(merged(row.step, ordered) ?? row.row);
    },
  },
  Validator: {
    behaves: (step) => ({
      readsFirst: rows(step, 'validator_field')
        .filter(on('is_sourcing_values'))
        .map((each) => keyOf(each, 'sourcing_step')),
    }),
    insistsOnFields: true,
    settings: {
      validate_all: kind.flag('Report every error of a row'),
      concat_errors: kind.flag('One row for all errors'),
      concat_separator: kind.text('Separator of the errors'),
      validator_field: kind.list('Rule', {
        validation_name: kind.text('Name', sameAs('name')),
        name: kind.field('Field'),
        error_code: kind.text('Error code'),
        error_description: kind.text('Error description'),
        data_type_verified: offIfAbsent('Check the type'),
        data_type: dataType(),
        conversion_mask: FORMAT,
        decimal_symbol: kind.text('Decimal symbol'),
        grouping_symbol: kind.text('Grouping symbol'),
        null_allowed: kind.flag('Allow null', { absent: 'N', initial: 'Y' }),
        only_null_allowed: offIfAbsent('Allow only null'),
        only_numeric_allowed: offIfAbsent('Allow only numbers'),
        min_length: kind.number('Minimum length'),
        max_length: kind.number('Maximum length'),
        min_value: kind.text('Minimum value'),
        max_value: kind.text('Maximum value'),
        start_string: kind.text('Must start with'),
        end_string: kind.text('Must end with'),
        start_string_not_allowed: kind.text('Must not start with'),
        end_string_not_allowed: kind.text('Must not end with'),
        regular_expression: kind.text('Must match'),
        regular_expression_not_allowed: kind.text('Must not match'),
        'allowed_value/value': kind.text('Allowed value'),
        is_sourcing_values: offIfAbsent('Allowed values from a step'),
        sourcing_step: kind.step('Step with the allowed values', {
          when: on('is_sourcing_values'),
          link: {
            role: 'source',
            purpose: 'source of allowed values',
            hopKind: 'lookup',
            label: 'allowed values',
          },
        }),
        sourcing_field: kind.field('Field with the allowed values'),
      }),
    },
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
    rows(row, step) {
      row.merges = false;
      row.readAll('validator_field');
      for (const each of rows(step, 'validator_field').filter(on('is_sourcing_values'))) {
        const source = row.from('sourcing_step', each);
        if (source) row.read(row.at('sourcing_field', each), { in: source });
      }
    },
  },
  DetectLastRow: {
    settings: { resultfieldname: kind.newField('Result field') },
    ...adding({ resultfieldname: 'Boolean' }),
  },
  StepMetastructure: {
    settings: {
      outputRowcount: kind.flag('Add the row count'),
      rowcountField: kind.newField('Row count field'),
    },
    rows(row, step) {
      row.expose(row.row.fields, 'field name');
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
