// Steps that route, hold, stop or report on rows.
import { leadingText } from '../../../xml/element';
import { conditionOf } from './condition';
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
} from './parts';
import type { Catalogue, StepTag } from './step-type';

const FILTER_TARGETS = (['true', 'false'] as const).map((side): StepTag => ({
  tag: `send_${side}_to`,
  role: 'target',
  purpose: `target for ${side} rows`,
  hopKind: side,
  label: side,
  exclusive: true,
  ifUnknown: 'Kettle runs the filter as if that target were not set',
}));

const caseValue = firstOf('value', literal('null'));
const CASE_TARGET = { role: 'target', hopKind: 'case', exclusive: true } as const;
const WATCHED_STEP = { each: 'steps/step', tag: 'name', role: 'name' } as const;
const delay = joined(' ', 'timeout', 'scaletime');

export const FLOW_STEPS: Catalogue = {
  Dummy: { name: 'Dummy', shows: [show('Action', literal('passes rows on unchanged'))] },
  FilterRows: {
    category: 'filter',
    summary: conditionOf,
    isLiteral: true,
    shows: [showCode('Condition', 'sql', conditionOf)],
    steps: FILTER_TARGETS,
  },
  JavaFilter: {
    category: 'filter',
    summary: 'condition',
    code: [{ tag: 'condition', language: 'java', expands: () => true }],
    shows: [showCode('Condition', 'java', 'condition')],
    steps: FILTER_TARGETS,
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
  },
  BlockUntilStepsFinish: {
    name: 'Block until steps finish',
    category: 'wait',
    summary: shortList('steps/step'),
    shows: [show('Waits for', list('steps/step'))],
    steps: [{ ...WATCHED_STEP, purpose: 'step to wait for' }],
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
  },
  Delay: { category: 'wait', summary: delay, shows: [show('Delay per row', delay)] },
  DetectEmptyStream: {
    shows: [
      show('Action', literal('emits one empty row if no row arrives, and nothing otherwise')),
    ],
  },
  PrioritizeStreams: {
    summary: shortList('steps/step'),
    shows: [show('Order', list('steps/step'))],
    steps: [{ each: 'steps/step', tag: 'name', role: 'source', purpose: 'prioritized input' }],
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
  },
};
