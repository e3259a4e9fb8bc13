import type { XmlElement } from '../../../../xml/element';
import { isOn, value } from '../../read/settings';
import { callee } from '../callee';
import {
  baseName,
  choose,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  when,
} from '../parts';
import type { CallTags, Catalogue, StepType } from '../step-type';

function call(extension: CallTags['extension'], name: string, id: string): StepType {
  const calls: CallTags = {
    extension,
    file: 'filename',
    repository: { folder: 'directory', name, id },
    passes: {
      each: 'parameters/parameter',
      tag: 'name',
      valueTag: 'value',
      fieldTag: 'stream_name',
    },
    inherits: (entry) =>
      isOn(entry, 'parameters/pass_all_parameters', true) ? 'all' : 'undeclared',
    // A transformation gets such a value as a variable; a job only takes its own parameters (JobEntryJob).
    dropsUndeclared: extension === '.kjb',
  };
  const target = callee(calls);
  return {
    calls,
    category: 'call',
    summary: baseName(target),
    shows: [
      show('Runs', target),
      show('On server', 'slave_server_name'),
      showOptions({
        'runs once for each result row': 'exec_per_row',
        'takes parameters from the result rows': 'params_from_previous',
        'takes arguments from the result rows': 'arg_from_previous',
        'does not pass all parameters down': is('parameters/pass_all_parameters', 'N'),
      }),
      showTable('Parameters', 'parameters/parameter', {
        Name: 'name',
        Value: firstOf(fromField('stream_name'), 'value'),
      }),
    ],
  };
}

// "notstatwith" and "notendwith" are Kettle's own spellings.
const OPERATORS = {
  equal: '=',
  different: '<>',
  smaller: '<',
  smallequal: '<=',
  greater: '>',
  greaterequal: '>=',
  notcontains: 'does not contain',
  startswith: 'starts with',
  notstatwith: 'does not start with',
  endswith: 'ends with',
  notendwith: 'does not end with',
  regexp: 'matches',
  inlist: 'is in',
  notinlist: 'is not in',
};

/** Each type of value has a condition tag of its own, and Spoon saves all three. */
function evaluation(entry: XmlElement): string {
  const isVariable = value(entry, 'valuetype') === 'variable';
  const subject = value(entry, isVariable ? 'variablename' : 'fieldname');
  if (isVariable && isOn(entry, 'successwhenvarset')) return `${subject} is set`;
  const type = value(entry, 'fieldtype');
  if (type === 'boolean') return `${subject} is ${value(entry, 'successbooleancondition')}`;
  const isOrdered = type === 'number' || type === 'datetime';
  const operator = decoded(
    isOrdered ? 'successnumbercondition' : 'successcondition',
    OPERATORS,
  )(entry);
  if (operator === 'between') {
    return `${subject} between ${value(entry, 'minvalue')} and ${value(entry, 'maxvalue')}`;
  }
  const operand = value(entry, 'comparevalue');
  return `${subject} ${operator} ${isOrdered ? operand : `'${operand}'`}`;
}

const delay = joined(
  ' ',
  'maximumTimeout',
  decoded('scaletime', { '0': 's', '1': 'min', '2': 'h' }),
);

export const FLOW_ENTRIES: Catalogue = {
  SPECIAL: {
    name: choose(on('start'), literal('Start'), literal('Dummy')),
    category: (entry) => (isOn(entry, 'start') ? 'start' : 'flow'),
    summary: choose(on('repeat'), literal('repeats')),
    shows: [
      show('Action', choose(on('start'), literal('the job begins here'), literal('does nothing'))),
      when(
        on('start'),
        show(
          'Schedule',
          decoded('schedulerType', {
            '0': '',
            '1': 'at an interval',
            '2': 'daily',
            '3': 'weekly',
            '4': 'monthly',
          }),
        ),
      ),
      showOptions({ 'repeats the job without end': 'repeat' }),
    ],
  },
  TRANS: call('.ktr', 'transname', 'trans_object_id'),
  JOB: call('.kjb', 'jobname', 'job_object_id'),
  SUCCESS: {
    category: 'success',
    shows: [show('Action', literal('clears earlier errors and reports success'))],
  },
  ABORT: {
    category: 'abort',
    summary: 'message',
    shows: [show('Action', literal('stops the job with an error')), show('Message', 'message')],
  },
  SIMPLE_EVAL: {
    summary: evaluation,
    shows: [show('Succeeds when', evaluation)],
    variables: [{ tag: 'variablename' }],
  },
  EVAL: {
    shows: [showCode('Succeeds when true', 'javascript', 'script')],
    code: [{ tag: 'script', language: 'javascript' }],
  },
  WRITE_TO_LOG: {
    category: 'log',
    summary: firstOf('logsubject', 'logmessage'),
    shows: [
      show('Level', 'loglevel'),
      show('Subject', 'logsubject'),
      showCode('Message', 'text', 'logmessage'),
    ],
  },
  MSGBOX_INFO: {
    category: 'log',
    summary: 'titremessage',
    shows: [show('Title', 'titremessage'), showCode('Message', 'text', 'bodymessage')],
  },
  SET_VARIABLES: {
    category: 'variable',
    summary: firstOf(shortList(FIELDS, 'variable_name'), baseName('filename')),
    loads: { tag: 'filename', runs: 'variables', scopeTag: 'file_variable_type' },
    variables: [
      {
        each: FIELDS,
        tag: 'variable_name',
        sets: { valueTag: 'variable_value', scopeTag: 'variable_type' },
      },
    ],
    shows: [
      show('Properties file', 'filename'),
      showTable('Sets', FIELDS, {
        Variable: 'variable_name',
        Value: 'variable_value',
        Scope: 'variable_type',
      }),
    ],
  },
  SHELL: {
    summary: choose(off('insertScript'), baseName('filename')),
    loads: { tag: 'filename', runs: 'script', when: off('insertScript') },
    code: [{ tag: 'script', language: 'shell', when: on('insertScript'), expands: () => true }],
    shows: [
      when(off('insertScript'), show('Runs', 'filename')),
      show('Working folder', 'work_directory'),
      when(on('insertScript'), showCode('Script', 'shell', 'script')),
    ],
  },
  DELAY: { category: 'wait', summary: delay, shows: [show('Waits', delay)] },
  MAIL: {
    summary: phrased('to $', 'destination'),
    shows: [
      show('To', 'destination'),
      show('Copy to', 'destinationCc'),
      show('Server', joined(':', 'server', 'port')),
      show('Subject', 'subject'),
      showCode('Message', 'text', 'comment'),
    ],
  },
};
