// Components that steer a job, run code, or make and hold rows.
import { dataTable } from '../../../model/details';
import type { Category } from '../../../model/job';
import { isOn, raw, rowsOf } from '../read/design';
import { withoutLeadingComments } from '../read/java';
import type { Making, Work } from '../read/work';
import {
  always,
  type Catalogue,
  choose,
  type ComponentType,
  count,
  eachOf,
  is,
  java,
  joined,
  kind,
  list,
  literal,
  off,
  on,
  type Part,
  phrased,
  read,
  type Scope,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  type Text,
  when,
} from './parts';
import { radio, SCRIPT, ticked, unticked } from './settings';
import { assignmentsOf, byCell, byPosition, COPIES, type Sources } from './sources';

const PRIORITIES = { 1: 'trace', 2: 'debug', 3: 'info', 4: 'warning', 5: 'error', 6: 'fatal' };

function does(category: Category, action: string): ComponentType {
  return { category, shows: [show('Action', literal(action))] };
}

function message(category: Category, ...parts: Part[]): ComponentType {
  return {
    category,
    summary: 'MESSAGE',
    shows: [show('Message', 'MESSAGE'), ...parts],
    hidesSchema: true,
    switches: { MESSAGE: always },
  };
}

export function codeStart(name: string): (scope: Scope) => string {
  return (scope) => withoutLeadingComments(java(name)(scope));
}

/** Studio's sample text is all comments, and says nothing about this job. */
export function javaCode(label: string, name: string): Part {
  return when((scope) => !!codeStart(name)(scope), showCode(label, 'java', java(name)));
}

/** In this table, each cell is named after its column. */
const inlineRows: Part = ({ settings }) => {
  const rows = rowsOf(settings.get('INTABLE'));
  return dataTable(
    'Rows',
    [...(rows[0]?.keys() ?? [])],
    rows.map((row) => [...row.values()].map(({ value }) => value)),
  );
};

/** A key and a value stand side by side, so that the key can show the value to be a secret. */
const singleRow: Part = (scope) => {
  const columns = eachOf(scope, 'VALUES', 'SCHEMA_COLUMN');
  if (columns.join() === 'key,value')
    return dataTable('Row', columns, [eachOf(scope, 'VALUES', java('VALUE'))]);
  return showTable('Row', 'VALUES', { Column: 'SCHEMA_COLUMN', Expression: java('VALUE') })(scope);
};

const calledJob = choose(
  on('USE_DYNAMIC_JOB'),
  phrased('the job named by $', 'CONTEXT_JOB'),
  'PROCESS',
);
const rowCount: Text = (scope) =>
  read('NB_ROWS', scope) === '1' ? '1 row' : phrased('$ rows', 'NB_ROWS')(scope);
const loopRange = choose(
  on('WHILELOOP'),
  phrased('while $', java('CONDITION')),
  joined(' to ', 'FROM', 'TO'),
);

function generating(cell: string): Sources {
  return (work) => {
    const made = byCell(work.table('VALUES'), 'SCHEMA_COLUMN', (row) =>
      work.computed(row.get(cell)),
    );
    // In an inline table, each cell is named after its column.
    const inline = work.table('INTABLE');
    return (column) =>
      made(column) ?? { from: inline.flatMap((row) => work.computed(row.get(column)).from ?? []) };
  };
}

function assigned(work: Work, copies = false): ReturnType<Sources> {
  const made = new Map<string, Making>();
  for (const { target, expression, from } of assignmentsOf(work)) {
    // A change to the input only reaches the output if the row is copied.
    if (typeof target === 'string' || (target.field?.step !== work.step && !copies)) continue;
    const earlier = made.get(target.name);
    made.set(target.name, {
      from: [...new Set([...(earlier?.from ?? []), ...from])],
      expression: earlier ? `${earlier.expression}; ${expression}` : expression,
    });
  }
  return (column) => made.get(column) ?? (copies ? undefined : {});
}

export const FLOW: Catalogue = {
  tPrejob: { ...does('start', 'starts what must run before the job'), phase: 'Pre-job' },
  tPostjob: {
    ...does('success', 'starts what must run after the job, even if that fails'),
    phase: 'Post-job',
  },
  tRunJob: {
    settings: {
      USE_DYNAMIC_JOB: unticked('Choose the job at run time'),
      CONTEXT_JOB: kind.text('Name of the job to run'),
      PROCESS: kind.text('Job', { widget: 'PROCESS_TYPE' }),
      CONTEXT_NAME: kind.text('Context name'),
      USE_INDEPENDENT_PROCESS: unticked('Run in a separate process'),
      DIE_ON_CHILD_ERROR: ticked('Die on child error'),
      TRANSMIT_WHOLE_CONTEXT: unticked('Pass the whole context'),
      CONTEXTPARAMS: kind.list('Context parameter', {
        PARAM_NAME_COLUMN: kind.text('Variable'),
        PARAM_VALUE_COLUMN: kind.text('Value'),
      }),
      PROPAGATE_CHILD_RESULT: unticked("Pass on the child's rows"),
      PRINT_PARAMETER: unticked('Print the parameters'),
      'PROCESS:PROCESS_TYPE_PROCESS': kind.text('Job id', { widget: 'TECHNICAL' }),
      'PROCESS:PROCESS_TYPE_VERSION': kind.text('Job version', { widget: 'TECHNICAL' }),
      'PROCESS:PROCESS_TYPE_CONTEXT': kind.text('Job context', { widget: 'TECHNICAL' }),
      USE_DYNAMIC_CONTEXT: kind.flag('Choose the context at run time'),
      USE_BASE64: kind.flag('Encode bytes as Base64'),
    },
    category: 'call',
    summary: calledJob,
    shows: [
      show('Runs', calledJob),
      show('Version', 'PROCESS:PROCESS_TYPE_VERSION'),
      show('Environment', 'PROCESS:PROCESS_TYPE_CONTEXT'),
      showOptions({
        'passes the whole context': 'TRANSMIT_WHOLE_CONTEXT',
        'fails if the child fails': 'DIE_ON_CHILD_ERROR',
        'runs in a process of its own': 'USE_INDEPENDENT_PROCESS',
      }),
      showTable('Passes', 'CONTEXTPARAMS', {
        Variable: 'PARAM_NAME_COLUMN',
        Expression: java('PARAM_VALUE_COLUMN'),
      }),
    ],
    sources(work) {
      const callee = work.job.outside.callee(work.step, () => undefined);
      const buffers =
        callee?.job.steps.filter(({ type, idle }) => type === 'tBufferOutput' && !idle) ?? [];
      const returned = byPosition(() => buffers.map((buffer) => callee?.of(buffer).input()))(work);
      return buffers.length > 0 ? returned : COPIES;
    },
  },
  tJava: {
    settings: SCRIPT,
    summary: codeStart('CODE'),
    shows: [javaCode('Code', 'CODE'), javaCode('Imports', 'IMPORT')],
  },
  tJavaRow: {
    settings: SCRIPT,
    shows: [javaCode('For each row', 'CODE'), javaCode('Imports', 'IMPORT')],
    sources: assigned,
  },
  tJavaFlex: {
    shows: [
      javaCode('At the start', 'CODE_START'),
      javaCode('For each row', 'CODE_MAIN'),
      javaCode('At the end', 'CODE_END'),
    ],
    sources: (work) => assigned(work, isOn(work.component, 'DATA_AUTO_PROPAGATE')),
  },
  tSetGlobalVar: {
    category: 'variable',
    summary: shortList('VARIABLES', 'KEY'),
    shows: [showTable('Sets', 'VARIABLES', { Key: 'KEY', Expression: java('VALUE') })],
    setsKeys: { table: 'VARIABLES' },
  },
  tContextLoad: {
    settings: {
      LOAD_NEW_VARIABLE: kind.choice(
        'If a loaded variable is not in the context',
        ['Error', 'Warning', 'Info'],
        { absent: 'Warning' },
      ),
      NOT_LOAD_OLD_VARIABLE: kind.choice(
        'If a context variable is not loaded',
        ['Error', 'Warning', 'Info'],
        { absent: 'Warning' },
      ),
      PRINT_OPERATIONS: unticked('Print what is loaded'),
      DISABLE_ERROR: unticked('Hide errors'),
      DISABLE_WARNINGS: ticked('Hide warnings'),
      DISABLE_INFO: ticked('Hide information'),
      DIEONERROR: kind.flag('Die on error'),
    },
    ...does('variable', 'sets context variables from rows of key and value'),
    loadsContext: true,
  },
  tFlowToIterate: {
    settings: {
      DEFAULT_MAP: ticked('Use the default keys'),
      MAP: kind.list('Global variable', { KEY: kind.text('Key'), VALUE: kind.field('Value') }),
    },
    category: 'loop',
    shows: [
      show('Action', literal('runs what follows once for each row')),
      show(
        'Sets',
        choose(
          is('DEFAULT_MAP', 'false'),
          list('MAP', joined(' = ', 'KEY', 'VALUE')),
          ({ component }) =>
            `the key ${component.inputs[0]?.label ?? 'row'}.<column> for each column`,
        ),
      ),
    ],
    switches: { MAP: (scope) => raw(scope, 'DEFAULT_MAP') === 'false' },
    setsKeys: { table: 'MAP', namesColumns: true },
  },
  tLoop: {
    settings: {
      FORLOOP: radio('For loop', 'true'),
      WHILELOOP: radio('While loop', 'false'),
      FROM: kind.number('From', { absent: '1' }),
      TO: kind.number('To'),
      STEP: kind.number('Step', { absent: '1' }),
      INCREASE: ticked('Count upwards'),
      DECLARATION: kind.text('Declaration'),
      CONDITION: kind.text('Condition'),
      ITERATION: kind.text('Iteration'),
    },
    category: 'loop',
    summary: loopRange,
    shows: [show('Repeats', loopRange), show('Step', choose(off('WHILELOOP'), 'STEP'))],
  },
  tSleep: {
    settings: { PAUSE: kind.number('Pause (s)') },
    category: 'wait',
    summary: phrased('$ s', 'PAUSE'),
    shows: [show('Waits', phrased('$ s', 'PAUSE'))],
    hidesSchema: true,
  },
  tDie: {
    settings: {
      MESSAGE: kind.text('Message'),
      CODE: kind.number('Error code', { absent: '4' }),
      PRIORITY: kind.choice('Priority', PRIORITIES, { absent: '5' }),
      EXIT_JVM: unticked('Exit the JVM at once'),
    },
    ...message(
      'abort',
      show('Exit code', 'CODE'),
      showOptions({ 'ends the JVM at once': 'EXIT_JVM' }),
    ),
  },
  tWarn: {
    settings: {
      MESSAGE: kind.text('Message'),
      CODE: kind.number('Code', { absent: '42' }),
      PRIORITY: kind.choice('Priority', PRIORITIES),
    },
    ...message('log', show('Code', 'CODE')),
  },
  tMsgBox: {
    settings: {
      TITLE: kind.text('Title'),
      BUTTONS: kind.choice(
        'Buttons',
        {
          0: 'OK',
          1: 'OK and Cancel',
          2: 'Abort, Retry and Ignore',
          3: 'Yes, No and Cancel',
          4: 'Yes and No',
          5: 'Retry and Cancel',
          6: 'question',
        },
        { absent: '0' },
      ),
      ICON: kind.choice(
        'Icon',
        {
          ERROR_MESSAGE: 'error',
          QUESTION_MESSAGE: 'question',
          WARNING_MESSAGE: 'warning',
          INFORMATION_MESSAGE: 'information',
        },
        { absent: 'INFORMATION_MESSAGE' },
      ),
      ANSWER_MASK: kind.flag('Mask the answer'),
      QUESTION_LABEL: kind.text('Question', { widget: 'MEMO' }),
      MESSAGE: kind.text('Message', { widget: 'MEMO' }),
      QUESTION_TITLE: kind.text('Question title'),
    },
    ...message('log', show('Title', 'TITLE')),
  },
  tLogRow: {
    settings: {
      BASIC_MODE: radio('Print one row per line'),
      TABLE_PRINT: radio('Print as a table'),
      VERTICAL: radio('Print as keys and values', 'false'),
      PRINT_UNIQUE: radio('Title is the unique name', 'true', 'title'),
      PRINT_LABEL: radio('Title is the label', 'false', 'title'),
      PRINT_UNIQUE_LABEL: radio('Title is the name and label', 'false', 'title'),
      FIELDSEPARATOR: kind.text('Field separator', { absent: '"|"' }),
      PRINT_HEADER: unticked('Print a header'),
      PRINT_UNIQUE_NAME: unticked('Print the component name'),
      PRINT_COLNAMES: unticked('Print column names'),
      USE_FIXED_LENGTH: unticked('Use fixed widths'),
      LENGTHS: kind.list('Column width', {
        SCHEMA_COLUMN: kind.field('Column'),
        LENGTH: kind.number('Width'),
      }),
      PRINT_CONTENT_WITH_LOG4J: kind.flag('Print through Log4j'),
    },
    category: 'log',
    shows: [
      show(
        'Prints rows',
        choose(
          on('TABLE_PRINT'),
          literal('as a table'),
          choose(on('VERTICAL'), literal('as lists of key and value'), literal('one per line')),
        ),
      ),
    ],
    mirror: 'exact',
  },
  tLogCatcher: {
    settings: {
      CATCH_JAVA_EXCEPTION: ticked('Catch Java exceptions'),
      CATCH_TDIE: ticked('Catch tDie'),
      CATCH_TWARN: ticked('Catch tWarn'),
    },
    shows: [
      showOptions({
        'catches Java exceptions': 'CATCH_JAVA_EXCEPTION',
        'catches tDie': 'CATCH_TDIE',
        'catches tWarn': 'CATCH_TWARN',
      }),
    ],
    phase: 'On event',
  },
  tRowGenerator: {
    settings: {
      NB_ROWS: kind.number('Number of rows'),
      VALUES: kind.list('Value', {
        SCHEMA_COLUMN: kind.newField('Column'),
        ARRAY: kind.text('Expression'),
      }),
    },
    category: 'input',
    summary: rowCount,
    shows: [
      show('Rows', 'NB_ROWS'),
      showTable('Generates', 'VALUES', { Column: 'SCHEMA_COLUMN', Expression: java('ARRAY') }),
    ],
    sources: generating('ARRAY'),
    switches: { VALUES: always },
  },
  tFixedFlowInput: {
    settings: {
      NB_ROWS: kind.number('Number of rows', { absent: '1' }),
      USE_SINGLEMODE: radio('Use a single row'),
      VALUES: kind.list('Value', {
        SCHEMA_COLUMN: kind.newField('Column'),
        VALUE: kind.text('Value'),
      }),
      USE_INTABLE: radio('Use an inline table'),
      INTABLE: kind.list('Inline row', {}),
      USE_INLINECONTENT: radio('Use inline content', 'false'),
      ROWSEPARATOR: kind.text('Row separator', { absent: '"\\n"' }),
      FIELDSEPARATOR: kind.text('Field separator', { absent: '";"' }),
      INLINECONTENT: kind.text('Inline content', { widget: 'MEMO' }),
    },
    summary: choose(on('USE_INTABLE'), count('INTABLE', 'fixed row')),
    shows: [
      show('Repeats', choose(is('NB_ROWS', '1'), literal(''), phrased('$ times', 'NB_ROWS'))),
      when(on('USE_SINGLEMODE'), singleRow),
      when(on('USE_INTABLE'), inlineRows),
      when(on('USE_INLINECONTENT'), showCode('Rows', 'text', java('INLINECONTENT'))),
    ],
    sources: generating('VALUE'),
  },
  tReplicate: { ...does('flow', 'sends a copy of each row down every output'), mirror: 'exact' },
  tUnite: { ...does('join', 'reads its inputs one after another'), mirror: 'exact' },
  tBufferOutput: {
    settings: { USE_BASE64: kind.flag('Encode bytes as Base64') },
    ...does('output', 'keeps the rows for the calling job or a tBufferInput'),
    mirror: 'exact',
  },
  tHashOutput: {
    settings: {
      LINK_WITH: unticked('Link with a tHashOutput'),
      LIST: kind.step('Linked tHashOutput'),
      DATA_WRITE_MODEL: kind.choice('Storage', ['MEMORY'], { absent: 'MEMORY' }),
      BASE_FILE_PATH: kind.file('Cache file'),
      MEMORY_HEAP_MAX_SIZE: kind.number('Heap limit', { absent: '2' }),
      KEYS_MANAGEMENT: kind.choice(
        'Rows per key',
        { KEEP_FIRST: 'keep first', KEEP_ALL: 'keep all' },
        { absent: 'KEEP_ALL' },
      ),
      APPEND: ticked('Append'),
    },
    summary: choose(on('LINK_WITH'), phrased('into $', 'LIST')),
    shows: [
      show('Action', literal('keeps the rows in memory')),
      show('Adds them to', choose(on('LINK_WITH'), 'LIST')),
    ],
    mirror: 'exact',
  },
  tHashInput: {
    settings: {
      LINK_WITH: ticked('Link with a tHashOutput'),
      LIST: kind.step('Linked tHashOutput'),
      BASE_FILE_PATH: kind.file('Cache file'),
      RELEASE_CACHE: unticked('Clear the cache after reading'),
    },
    summary: choose(on('LINK_WITH'), phrased('from $', 'LIST')),
    shows: [
      show('Reads the rows of', choose(on('LINK_WITH'), 'LIST')),
      showOptions({ 'clears them afterwards': 'RELEASE_CACHE' }),
    ],
    sources: byPosition((work) => {
      const { byName } = work.component.design;
      // Outputs that are linked with each other fill one store, which is that of the first.
      const storeOf = (name: string): string | undefined => {
        const trail = new Set([name]);
        for (const each of trail) {
          const output = byName.get(each);
          if (output && isOn(output, 'LINK_WITH')) trail.add(raw(output, 'LIST'));
        }
        return [...trail].at(-1);
      };
      const store = storeOf(raw(work.component, 'LIST'));
      return work.inputsOf(({ type, name }) => type === 'tHashOutput' && storeOf(name) === store);
    }),
  },
  tIterateToFlow: {
    sources: (work) =>
      byCell(work.table('MAPPING'), 'SCHEMA_COLUMN', (row) => work.computed(row.get('VALUE'))),
  },
  tBufferInput: {
    sources: byPosition((work) => work.inputsOf(({ type }) => type === 'tBufferOutput')),
  },
  tStatCatcher: { phase: 'On event' },
  tFlowMeterCatcher: { phase: 'On event' },
  tAssertCatcher: { phase: 'On event' },
};
