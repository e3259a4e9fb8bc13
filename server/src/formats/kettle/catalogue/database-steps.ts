import type { XmlElement } from '../../../xml/element';
import { queriedTable, withoutComments } from '../../sql-captions';
import { value } from '../settings';
import {
  choose,
  connection,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  off,
  on,
  show,
  showCode,
  showOptions,
  showTable,
  typeOf,
  unlessZero,
  when,
} from './parts';
import type { Catalogue, CodeTag, Part, StepType, Text } from './step-type';

const table = joined('.', 'schema', 'table');
const lookupTable = joined('.', 'lookup/schema', 'lookup/table');
const outputTable = choose(on('tablename_in_field'), fromField('tablename_field'), table);
const sql = showCode('SQL', 'sql', 'sql');
const sqlWithSwitch = (tag: string): CodeTag[] => [
  { tag: 'sql', language: 'sql', expands: on(tag) },
];

const operands = choose(
  is('condition', 'BETWEEN'),
  joined(' AND ', 'name', 'name2'),
  choose(is('condition', 'IS NULL', 'IS NOT NULL'), literal(''), 'name'),
);
const keyConditions = list('lookup/key', joined(' ', 'field', 'condition', operands), ' AND ');

/** TableOutput.truncateTable skips it when the table's name varies. */
const truncates = (step: XmlElement): boolean =>
  on('truncate')(step) && off('tablename_in_field')(step) && off('partitioning_enabled')(step);

function inTable(name: Text): Part {
  return (step) => [...connection(step), ...show('Table', name)(step)];
}

export const bareStatement = (step: XmlElement): string => withoutComments(value(step, 'sql'));
const queried = (step: XmlElement): string => queriedTable(value(step, 'sql'));

/** In these steps `name` is the column and `rename` is the field. */
function keyedWrite(...extras: Part[]): StepType {
  return {
    category: 'database-output',
    summary: lookupTable,
    shows: [
      inTable(lookupTable),
      show('Where', keyConditions),
      ...extras,
      showTable('Columns', 'lookup/value', {
        Column: 'name',
        Field: 'rename',
        Note: choose(is('update', 'N'), literal('insert only')),
      }),
    ],
  };
}

/** In the bulk loaders `stream_name` is the column, whatever its name suggests. */
const BULK_LOADER: StepType = {
  summary: table,
  shows: [
    inTable(table),
    show('Action', 'load_action'),
    showTable('Columns', 'mapping', { Column: 'stream_name', Field: 'field_name' }),
  ],
};

const COMBINATION_LOOKUP: StepType = {
  category: 'database-output',
  summary: table,
  shows: [
    inTable(table),
    showTable('Keys', 'fields/key', { Column: 'lookup', Field: 'name' }),
    show('Technical key', 'fields/return/name'),
    showOptions({ 'removes the key fields from the row': 'replace' }),
  ],
};

export const DATABASE_STEPS: Catalogue = {
  TableInput: {
    category: 'database-input',
    summary: firstOf(queried, 'connection'),
    code: sqlWithSwitch('variables_active'),
    shows: [
      connection,
      show('Parameters from', 'lookup'),
      show('Row limit', unlessZero('limit')),
      showOptions({
        'runs once for each row': 'execute_each_row',
        'replaces variables': 'variables_active',
      }),
      sql,
    ],
    steps: [
      {
        tag: 'lookup',
        role: 'source',
        purpose: 'source of query parameters',
        hopKind: 'lookup',
        label: 'parameters',
        ifUnknown: 'the query gets no parameters',
      },
    ],
  },
  TableOutput: {
    category: 'database-output',
    summary: outputTable,
    shows: [
      inTable(outputTable),
      when(
        on('partitioning_enabled'),
        show(
          'One table per',
          joined(
            ' of ',
            choose(on('partitioning_daily'), literal('day'), literal('month')),
            'partitioning_field',
          ),
        ),
      ),
      show('Commit size', 'commit'),
      show('Generated key', choose(on('return_keys'), 'return_field')),
      showOptions({
        'truncates the table first': truncates,
        'ignores insert errors': 'ignore_errors',
      }),
      when(
        on('specify_fields'),
        showTable('Columns', FIELDS, { Column: 'column_name', Field: 'stream_name' }),
      ),
      when(off('specify_fields'), show('Columns', literal('every field of the row, by name'))),
    ],
  },
  InsertUpdate: keyedWrite(showOptions({ 'never updates': 'update_bypassed' })),
  Update: keyedWrite(showOptions({ 'ignores rows that are not found': 'error_ignored' })),
  Delete: keyedWrite(),
  SynchronizeAfterMerge: keyedWrite(show('Operation field', 'operation_order_field')),
  DBLookup: {
    summary: lookupTable,
    shows: [
      inTable(lookupTable),
      show('Where', keyConditions),
      show('Order by', 'lookup/orderby'),
      showOptions({
        'drops rows without a match': 'lookup/eat_row_on_failure',
        'fails on several matches': 'lookup/fail_on_multiple',
        cached: 'cache',
      }),
      showTable('Adds', 'lookup/value', {
        Name: firstOf('rename', 'name'),
        Column: 'name',
        Type: typeOf('type'),
        Default: 'default',
      }),
    ],
  },
  DBJoin: {
    summary: queried,
    code: sqlWithSwitch('replace_vars'),
    shows: [
      connection,
      show('Parameters', list('parameter/field')),
      show('Row limit', unlessZero('rowlimit')),
      showOptions({
        'keeps rows without a match': 'outer_join',
        'replaces variables': 'replace_vars',
      }),
      sql,
    ],
  },
  DBProc: {
    category: 'sql',
    summary: 'procedure',
    usefulAlone: true,
    shows: [
      connection,
      show('Procedure', 'procedure'),
      show('Result field', 'result/name'),
      showTable('Arguments', 'lookup/arg', {
        Field: 'name',
        Direction: 'direction',
        Type: typeOf('type'),
      }),
    ],
  },
  ExecSQL: {
    category: 'sql',
    summary: bareStatement,
    code: sqlWithSwitch('replace_variables'),
    usefulAlone: true,
    shows: [
      connection,
      show(
        'Executes',
        choose(
          on('execute_each_row'),
          literal('for each row'),
          literal('once, before any row flows'),
        ),
      ),
      when(on('execute_each_row'), show('Parameters', list('arguments/argument'))),
      showOptions({ 'replaces variables': 'replace_variables' }),
      sql,
    ],
  },
  ExecSQLRow: {
    category: 'sql',
    summary: fromField('sql_field'),
    shows: [
      connection,
      show('SQL', fromField('sql_field')),
      showOptions({ 'the field names a file of SQL': 'sqlFromfile' }),
    ],
  },
  DynamicSQLRow: {
    summary: fromField('sql_fieldname'),
    code: sqlWithSwitch('replace_vars'),
    shows: [
      connection,
      show('SQL', fromField('sql_fieldname')),
      showCode('Template', 'sql', 'sql'),
    ],
  },
  DimensionLookup: {
    category: (step) => (on('update')(step) ? 'database-output' : 'lookup'),
    summary: table,
    shows: [
      inTable(table),
      show('Mode', choose(on('update'), literal('looks up and updates'), literal('looks up only'))),
      show('Keys', list('fields/key', joined(' = ', 'lookup', 'name'))),
      show('Technical key', firstOf('fields/return/rename', 'fields/return/name')),
      show('Valid', joined(' to ', 'fields/date/from', 'fields/date/to')),
      when(
        on('update'),
        showTable('Columns', FIELDS, {
          Column: 'lookup',
          Field: 'name',
          'On change': decoded('update', {
            Insert: 'new version',
            Y: 'new version',
            Update: 'overwrite last version',
            'Punch through': 'overwrite all versions',
          }),
        }),
      ),
      when(off('update'), show('Adds', list(FIELDS, firstOf('name', 'lookup')))),
    ],
  },
  CombinationLookup: COMBINATION_LOOKUP,
  ConcurrentSafeCombinationLookup: {
    ...COMBINATION_LOOKUP,
    name: 'Concurrent combination lookup',
    shows: [
      show('Reads through', 'connectionRead'),
      show('Writes through', 'connectionWrite'),
      ...(COMBINATION_LOOKUP.shows ?? []),
    ],
    connections: [{ tag: 'connectionRead' }, { tag: 'connectionWrite' }],
  },
  OraBulkLoader: BULK_LOADER,
  PGBulkLoader: BULK_LOADER,
  TableCompare: { connections: [{ tag: 'reference_connection' }, { tag: 'compare_connection' }] },
  Sequence: {
    category: 'calculate',
    summary: 'valuename',
    shows: [
      show('Adds', 'valuename'),
      when(on('use_database'), connection, show('Sequence', joined('.', 'schema', 'seqname'))),
      when(
        off('use_database'),
        show('Starts at', 'start_at'),
        show('Increment', 'increment_by'),
        show('Maximum', 'max_value'),
      ),
    ],
    connections: [{ tag: 'connection', when: on('use_database') }],
  },
};
