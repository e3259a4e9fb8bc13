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
import { type KettleSettings, kind, REQUIRED, WHOLE_NUMBER } from '../settings';
import { ENCODING, locatedBy, password, unticked, foundBy } from '../shared-parts';
import type { CallTags, Catalogue, StepType } from '../step-type';

const LOG_LEVEL = kind.choice('Log level', [
  'Nothing',
  'Error',
  'Minimal',
  'Basic',
  'Detailed',
  'Debug',
  'Rowlevel',
]);

const RUN_SETTINGS = {
  filename: kind.file('File'),
  exec_per_row: kind.flag('Run for each result row'),
  arg_from_previous: kind.flag('Arguments from the result rows'),
  ...Object.fromEntries(
    Array.from({ length: 10 }, (_, index) => [
      `argument${index}`,
      kind.text(`Argument ${index + 1}`, index > 0 ? { follows: `argument${index - 1}` } : {}),
    ]),
  ),
  set_logfile: kind.flag('Write a log file'),
  logfile: kind.file('Log file'),
  logext: kind.text('Extension of the log file'),
  set_append_logfile: kind.flag('Append to the log file'),
  add_date: kind.flag("Date in the log file's name"),
  add_time: kind.flag("Time in the log file's name"),
  loglevel: LOG_LEVEL,
};

function call(
  extension: CallTags['extension'],
  name: string,
  id: string,
  own: KettleSettings,
): StepType {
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
    settings: {
      specification_method: locatedBy(name, id),
      directory: kind.text('Repository folder', foundBy('rep_name')),
      [name]: kind.text('Name in the repository', foundBy('rep_name')),
      [id]: kind.text('Id in the repository', foundBy('rep_ref')),
      ...RUN_SETTINGS,
      filename: kind.file('File', foundBy('filename')),
      create_parent_folder: kind.flag("Create the log file's folder"),
      run_configuration: kind.text('Run configuration'),
      slave_server_name: kind.text('Slave server'),
      wait_until_finished: kind.flag('Wait for the remote run'),
      follow_abort_remote: kind.flag('Pass an abort on to the remote run'),
      params_from_previous: kind.flag('Parameters from the result rows'),
      'parameters/pass_all_parameters': kind.flag('Pass all parameters down'),
      'parameters/parameter': kind.list('Parameter', {
        name: kind.text('Name'),
        stream_name: kind.text('From field'),
        value: kind.text('Value'),
      }),
      ...own,
    },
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

const ANY_OPERATORS = { equal: '=', different: '<>', inlist: 'is in', notinlist: 'is not in' };

// "notstatwith" and "notendwith" are Kettle's own spellings.
const TEXT_OPERATORS = {
  ...ANY_OPERATORS,
  contains: 'contains',
  notcontains: 'does not contain',
  startswith: 'starts with',
  notstatwith: 'does not start with',
  endswith: 'ends with',
  notendwith: 'does not end with',
  regexp: 'matches',
};

const NUMBER_OPERATORS = {
  ...ANY_OPERATORS,
  smaller: '<',
  smallequal: '<=',
  greater: '>',
  greaterequal: '>=',
  between: 'between',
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
    isOrdered ? NUMBER_OPERATORS : TEXT_OPERATORS,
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

const SCHEDULES = { 0: 'none', 1: 'at an interval', 2: 'daily', 3: 'weekly', 4: 'monthly' };

const SCOPE = kind.choice(
  'Scope',
  {
    JVM: 'the whole JVM',
    CURRENT_JOB: 'this job',
    PARENT_JOB: 'the parent job',
    ROOT_JOB: 'the root job',
  },
  { absent: 'JVM', ignoresCase: true },
);

export const FLOW_ENTRIES: Catalogue = {
  SPECIAL: {
    settings: {
      start: kind.flag('Is the start'),
      dummy: kind.flag('Is a dummy'),
      repeat: kind.flag('Repeat'),
      schedulerType: kind.choice('Schedule', SCHEDULES),
      intervalSeconds: kind.number('Interval in seconds'),
      intervalMinutes: kind.number('Interval in minutes'),
      // Old versions saved this one, and 60 unless told otherwise.
      interval: kind.number('Interval', { absent: '60' }),
      hour: kind.number('Hour'),
      minutes: kind.number('Minute'),
      weekDay: kind.choice('Day of the week', {
        0: 'Sunday',
        1: 'Monday',
        2: 'Tuesday',
        3: 'Wednesday',
        4: 'Thursday',
        5: 'Friday',
        6: 'Saturday',
      }),
      DayOfMonth: kind.number('Day of the month'),
    },
    name: choose(on('start'), literal('Start'), literal('Dummy')),
    category: (entry) => (isOn(entry, 'start') ? 'start' : 'flow'),
    summary: choose(on('repeat'), literal('repeats')),
    shows: [
      show('Action', choose(on('start'), literal('the job begins here'), literal('does nothing'))),
      when(on('start'), show('Schedule', decoded('schedulerType', { ...SCHEDULES, 0: '' }))),
      showOptions({ 'repeats the job without end': 'repeat' }),
    ],
  },
  TRANS: call('.ktr', 'transname', 'trans_object_id', {
    clear_rows: kind.flag('Clear the result rows first'),
    clear_files: kind.flag('Clear the result files first'),
    cluster: kind.flag('Run on a cluster'),
    logging_remote_work: kind.flag('Log the remote run here'),
    suppress_result_data: kind.flag('Do not fetch the remote result'),
  }),
  JOB: call('.kjb', 'jobname', 'job_object_id', {
    pass_export: kind.flag('Send the job to the server as an export'),
    expand_remote_job: kind.flag("Show the remote job's children"),
    force_separate_logging: unticked('Log separately'),
  }),
  SUCCESS: {
    category: 'success',
    shows: [show('Action', literal('clears earlier errors and reports success'))],
  },
  ABORT: {
    settings: { message: kind.text('Message') },
    category: 'abort',
    summary: 'message',
    shows: [show('Action', literal('stops the job with an error')), show('Message', 'message')],
  },
  SIMPLE_EVAL: {
    settings: {
      valuetype: kind.choice('Test', {
        field: 'a field of the result row',
        variable: 'a variable',
      }),
      fieldname: kind.text('Field'),
      variablename: kind.variable('Variable'),
      successwhenvarset: kind.flag('Succeed if the variable is set'),
      fieldtype: kind.choice('Type', ['string', 'number', 'datetime', 'boolean']),
      mask: kind.datePattern('Date format'),
      successcondition: kind.choice('Condition on text', TEXT_OPERATORS),
      successnumbercondition: kind.choice('Condition on a number or date', NUMBER_OPERATORS),
      successbooleancondition: kind.choice('Condition on a boolean', ['true', 'false']),
      comparevalue: kind.text('Value'),
      minvalue: kind.text('Lowest value'),
      maxvalue: kind.text('Highest value'),
    },
    summary: evaluation,
    shows: [show('Succeeds when', evaluation)],
  },
  EVAL: {
    settings: { script: kind.code('Script', 'javascript', { runs: {} }) },
    shows: [showCode('Succeeds when true', 'javascript', 'script')],
  },
  WRITE_TO_LOG: {
    settings: {
      loglevel: LOG_LEVEL,
      logsubject: kind.text('Subject'),
      logmessage: kind.code('Message', 'text'),
    },
    category: 'log',
    summary: firstOf('logsubject', 'logmessage'),
    shows: [
      show('Level', 'loglevel'),
      show('Subject', 'logsubject'),
      showCode('Message', 'text', 'logmessage'),
    ],
  },
  MSGBOX_INFO: {
    settings: { titremessage: kind.text('Title'), bodymessage: kind.code('Message', 'text') },
    category: 'log',
    summary: 'titremessage',
    shows: [show('Title', 'titremessage'), showCode('Message', 'text', 'bodymessage')],
  },
  SET_VARIABLES: {
    settings: {
      filename: kind.file('Properties file'),
      file_variable_type: SCOPE,
      replacevars: kind.flag('Replace variables in the values'),
      [FIELDS]: kind.list('Variable', {
        variable_name: kind.variable('Name', {
          sets: { valueTag: 'variable_value', scopeTag: 'variable_type' },
        }),
        variable_value: kind.text('Value'),
        variable_type: SCOPE,
      }),
    },
    category: 'variable',
    summary: firstOf(shortList(FIELDS, 'variable_name'), baseName('filename')),
    loads: { tag: 'filename', runs: 'variables', scopeTag: 'file_variable_type' },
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
    settings: {
      ...RUN_SETTINGS,
      work_directory: kind.file('Working folder'),
      insertScript: kind.flag('Run the script given here'),
      script: kind.code('Script', 'shell', {
        when: on('insertScript'),
        runs: { expands: () => true },
      }),
    },
    summary: choose(off('insertScript'), baseName('filename')),
    loads: { tag: 'filename', runs: 'script', when: off('insertScript') },
    shows: [
      when(off('insertScript'), show('Runs', 'filename')),
      show('Working folder', 'work_directory'),
      when(on('insertScript'), showCode('Script', 'shell', 'script')),
    ],
  },
  DELAY: {
    settings: {
      maximumTimeout: kind.number('Wait for'),
      scaletime: kind.choice('Unit', { 0: 'seconds', 1: 'minutes', 2: 'hours' }, WHOLE_NUMBER),
    },
    category: 'wait',
    summary: delay,
    shows: [show('Waits', delay)],
  },
  MAIL: {
    settings: {
      destination: kind.text('To'),
      destinationCc: kind.text('Copy to'),
      destinationBCc: kind.text('Blind copy to'),
      replyto: kind.text("Sender's address"),
      replytoname: kind.text("Sender's name"),
      replyToAddresses: kind.text('Reply to'),
      contact_person: kind.text('Contact'),
      contact_phone: kind.text("Contact's phone"),
      server: kind.text('SMTP server', REQUIRED),
      port: kind.number('Port'),
      use_auth: kind.flag('Log in'),
      auth_user: kind.text('User'),
      auth_password: password('Password'),
      use_secure_auth: kind.flag('Secure connection'),
      secureconnectiontype: kind.text('Secure protocol'),
      subject: kind.text('Subject', { isMain: true }),
      comment: kind.code('Message', 'text'),
      include_date: kind.flag('Date in the message'),
      only_comment: kind.flag('Send only the message'),
      use_HTML: kind.flag('Send as HTML'),
      encoding: ENCODING,
      use_Priority: kind.flag('Set a priority'),
      priority: kind.choice('Priority', ['low', 'normal', 'high']),
      importance: kind.choice('Importance', ['low', 'normal', 'high']),
      sensitivity: kind.text('Sensitivity'),
      include_files: kind.flag('Attach the result files'),
      'filetypes/filetype': kind.text('Kind of file to attach'),
      zip_files: kind.flag('Zip the attachments'),
      zip_name: kind.text('Name of the archive'),
      'embeddedimages/embeddedimage': kind.list('Image', {
        image_name: kind.file('File'),
        content_id: kind.text('Content id'),
      }),
    },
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
