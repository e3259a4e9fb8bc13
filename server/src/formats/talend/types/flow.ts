// Components that steer a job, run code, or make and hold rows.
import { dataTable } from '../../../model/details';
import type { Category } from '../../../model/job';
import { rowsOf } from '../read/design';
import { withoutLeadingComments } from '../read/java';
import {
  type Catalogue,
  choose,
  type ComponentType,
  count,
  eachOf,
  is,
  java,
  joined,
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

function does(category: Category, action: string): ComponentType {
  return { category, shows: [show('Action', literal(action))] };
}

function message(category: Category, ...parts: Part[]): ComponentType {
  return {
    category,
    summary: 'MESSAGE',
    shows: [show('Message', 'MESSAGE'), ...parts],
    hidesSchema: true,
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

export const FLOW: Catalogue = {
  tPrejob: does('start', 'starts what must run before the job'),
  tPostjob: does('success', 'starts what must run after the job, even if that fails'),
  tRunJob: {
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
  },
  tJava: {
    summary: codeStart('CODE'),
    shows: [javaCode('Code', 'CODE'), javaCode('Imports', 'IMPORT')],
  },
  tJavaRow: { shows: [javaCode('For each row', 'CODE'), javaCode('Imports', 'IMPORT')] },
  tJavaFlex: {
    shows: [
      javaCode('At the start', 'CODE_START'),
      javaCode('For each row', 'CODE_MAIN'),
      javaCode('At the end', 'CODE_END'),
    ],
  },
  tSetGlobalVar: {
    category: 'variable',
    summary: shortList('VARIABLES', 'KEY'),
    shows: [showTable('Sets', 'VARIABLES', { Key: 'KEY', Expression: java('VALUE') })],
  },
  tContextLoad: does('variable', 'sets context variables from rows of key and value'),
  tFlowToIterate: {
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
  },
  tLoop: {
    category: 'loop',
    summary: loopRange,
    shows: [show('Repeats', loopRange), show('Step', choose(off('WHILELOOP'), 'STEP'))],
  },
  tSleep: {
    category: 'wait',
    summary: phrased('$ s', 'PAUSE'),
    shows: [show('Waits', phrased('$ s', 'PAUSE'))],
    hidesSchema: true,
  },
  tDie: message(
    'abort',
    show('Exit code', 'CODE'),
    showOptions({ 'ends the JVM at once': 'EXIT_JVM' }),
  ),
  tWarn: message('log', show('Code', 'CODE')),
  tMsgBox: message('log', show('Title', 'TITLE')),
  tLogRow: {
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
  },
  tLogCatcher: {
    shows: [
      showOptions({
        'catches Java exceptions': 'CATCH_JAVA_EXCEPTION',
        'catches tDie': 'CATCH_TDIE',
        'catches tWarn': 'CATCH_TWARN',
      }),
    ],
  },
  tRowGenerator: {
    category: 'input',
    summary: rowCount,
    shows: [
      show('Rows', 'NB_ROWS'),
      showTable('Generates', 'VALUES', { Column: 'SCHEMA_COLUMN', Expression: java('ARRAY') }),
    ],
  },
  tFixedFlowInput: {
    summary: choose(on('USE_INTABLE'), count('INTABLE', 'fixed row')),
    shows: [
      show('Repeats', choose(is('NB_ROWS', '1'), literal(''), phrased('$ times', 'NB_ROWS'))),
      when(on('USE_SINGLEMODE'), singleRow),
      when(on('USE_INTABLE'), inlineRows),
      when(on('USE_INLINECONTENT'), showCode('Rows', 'text', java('INLINECONTENT'))),
    ],
  },
  tReplicate: does('flow', 'sends a copy of each row down every output'),
  tUnite: does('join', 'reads its inputs one after another'),
  tBufferOutput: does('output', 'keeps the rows for the calling job or a tBufferInput'),
  tHashOutput: {
    summary: choose(on('LINK_WITH'), phrased('into $', 'LIST')),
    shows: [
      show('Action', literal('keeps the rows in memory')),
      show('Adds them to', choose(on('LINK_WITH'), 'LIST')),
    ],
  },
  tHashInput: {
    summary: choose(on('LINK_WITH'), phrased('from $', 'LIST')),
    shows: [
      show('Reads the rows of', choose(on('LINK_WITH'), 'LIST')),
      showOptions({ 'clears them afterwards': 'RELEASE_CACHE' }),
    ],
  },
};
