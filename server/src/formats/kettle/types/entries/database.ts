import type { XmlElement } from '../../../../xml/element';
import { gap, tableNamed, tablesIn, type UseOf } from '../../../queries';
import { isOn, rows, value } from '../../read/settings';
import {
  baseName,
  choose,
  connection,
  FIELDS,
  is,
  joined,
  list,
  literal,
  off,
  on,
  shortList,
  show,
  showCode,
  showOptions,
  when,
} from '../parts';
import { at, inSql, named, tableUse } from '../row-parts';
import { kind, REQUIRED } from '../settings';
import { bareStatement, CONNECTION } from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const table = joined('.', 'schemaname', 'tablename');

// The SQL entry alone writes its switches as T and F.
const sqlIsInFile = is('sqlfromfile', 'T', 't');

const sqlHasVariables = is('useVariableSubstitution', 'T', 't');

const SQL_SWITCH = { spelling: ['T', 'F'] } as const;

const TABLE_SETTINGS = {
  connection: CONNECTION,
  schemaname: kind.text('Schema', { when: off('is_custom_sql') }),
  tablename: kind.text('Table', { ...REQUIRED, when: off('is_custom_sql') }),
};

function rowCountTest(limitTag: string): StepType {
  return {
    settings: {
      ...TABLE_SETTINGS,
      is_custom_sql: kind.flag('Count the rows of a query'),
      custom_sql: kind.code('SQL', 'sql', {
        when: on('is_custom_sql'),
        runs: { expands: on('is_usevars') },
      }),
      is_usevars: kind.flag('Replace variables'),
      [limitTag]: kind.number('Number of rows'),
    },
    category: 'condition',
    summary: choose(off('is_custom_sql'), table),
    shows: [
      connection,
      when(off('is_custom_sql'), show('Table', table)),
      show(
        'Succeeds when',
        joined(' ', (entry) => value(entry, 'success_condition').replaceAll('_', ' '), limitTag),
      ),
      when(on('is_custom_sql'), showCode('SQL', 'sql', 'custom_sql')),
    ],
  };
}

const tested = (step: XmlElement): UseOf[] =>
  isOn(step, 'is_custom_sql')
    ? tablesIn(value(step, 'custom_sql'))
    : tableUse('read', 'tablename', 'schemaname')(step);

function bulkLoad(columnsTag?: string): StepType {
  const target = tableUse('write', 'tablename', 'schemaname');
  return {
    summary: table,
    data: (entry) => [
      ...target(entry),
      ...named('file', 'read', at('filename'), undefined, true)(entry),
    ],
    transfers: (entry) =>
      target(entry).map((into) => ({
        path: value(entry, 'filename'),
        into,
        columns: (columnsTag && value(entry, columnsTag).match(/[^\s,`]+/g)) || [],
      })),
  };
}

export const DATABASE_ENTRIES: Catalogue = {
  SQL: {
    settings: {
      connection: CONNECTION,
      sql: kind.code('SQL', 'sql', {
        when: (entry) => !sqlIsInFile(entry),
        runs: { expands: sqlHasVariables },
      }),
      sqlfromfile: kind.flag('SQL from a file', SQL_SWITCH),
      sqlfilename: kind.file('SQL file', { ...REQUIRED, when: sqlIsInFile }),
      useVariableSubstitution: kind.flag('Replace variables', SQL_SWITCH),
      sendOneStatement: kind.flag('Send as one statement', SQL_SWITCH),
    },
    category: 'sql',
    summary: choose(sqlIsInFile, baseName('sqlfilename'), bareStatement),
    loads: { tag: 'sqlfilename', runs: 'script', when: sqlIsInFile },
    shows: [
      connection,
      showOptions({ 'replaces variables': sqlHasVariables }),
      when(sqlIsInFile, show('SQL file', 'sqlfilename')),
      showCode('SQL', 'sql', choose(sqlIsInFile, literal(''), 'sql')),
    ],
    data: (entry) =>
      sqlIsInFile(entry)
        ? [gap('runs a file of SQL that was not found', { runsFile: true })]
        : inSql(entry),
  },
  CHECK_DB_CONNECTIONS: {
    settings: {
      'connections/connection': kind.list('Connection', {
        name: kind.connection('Connection'),
        waitfor: kind.number('Hold it for'),
        waittime: kind.choice('Unit', ['millisecond', 'second', 'minute', 'hour'], {
          absent: 'millisecond',
          ignoresCase: true,
        }),
      }),
    },
    summary: shortList('connections/connection'),
    shows: [show('Connections', list('connections/connection'))],
  },
  TABLE_EXISTS: {
    settings: TABLE_SETTINGS,
    summary: table,
    shows: [connection, show('Table', table)],
  },
  COLUMNS_EXIST: {
    summary: table,
    shows: [connection, show('Table', table), show('Columns', list(FIELDS))],
  },
  TRUNCATE_TABLES: {
    category: 'database-output',
    summary: shortList(FIELDS),
    shows: [
      connection,
      show(
        'Tables',
        choose(
          on('arg_from_previous'),
          literal('those in the result rows'),
          list(FIELDS, joined('.', 'schemaname', 'name')),
        ),
      ),
    ],
    data: (entry) =>
      isOn(entry, 'arg_from_previous')
        ? [gap('empties the tables that the result rows name')]
        : rows(entry, FIELDS).flatMap((each) =>
            tableNamed(value(each, 'name'), value(each, 'schemaname'), 'write'),
          ),
  },
  MYSQL_BULK_LOAD: bulkLoad('listattribut'),
  MSSQL_BULK_LOAD: bulkLoad(),
  MYSQL_BULK_FILE: {
    summary: table,
    data: (entry) => [
      ...tableUse('read', 'tablename', 'schemaname')(entry),
      ...named('file', 'write', at('filename'))(entry),
    ],
    transfers: (entry) => [{ path: value(entry, 'filename'), columns: [] }],
  },
  EVAL_TABLE_CONTENT: {
    ...rowCountTest('limit'),
    data: tested,
  },
  WAIT_FOR_SQL: {
    ...rowCountTest('rows_count_value'),
    category: 'wait',
    data: tested,
  },
};
