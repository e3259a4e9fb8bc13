import type { XmlElement } from '../../../../xml/element';
import { tableNamed, tablesIn, type UseOf } from '../../../queries';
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
import { inSql, tableUse } from '../row-parts';
import { bareStatement } from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const table = joined('.', 'schemaname', 'tablename');

// The SQL entry alone writes its switches as T and F.
const sqlIsInFile = is('sqlfromfile', 'T', 't');

const sqlHasVariables = is('useVariableSubstitution', 'T', 't');

function rowCountTest(limitTag: string): StepType {
  return {
    category: 'condition',
    summary: choose(off('is_custom_sql'), table),
    code: [
      { tag: 'custom_sql', language: 'sql', when: on('is_custom_sql'), expands: on('is_usevars') },
    ],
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

export const DATABASE_ENTRIES: Catalogue = {
  SQL: {
    category: 'sql',
    summary: choose(sqlIsInFile, baseName('sqlfilename'), bareStatement),
    loads: { tag: 'sqlfilename', runs: 'script', when: sqlIsInFile },
    code: [
      {
        tag: 'sql',
        language: 'sql',
        when: (entry) => !sqlIsInFile(entry),
        expands: sqlHasVariables,
      },
    ],
    shows: [
      connection,
      showOptions({ 'replaces variables': sqlHasVariables }),
      when(sqlIsInFile, show('SQL file', 'sqlfilename')),
      showCode('SQL', 'sql', choose(sqlIsInFile, literal(''), 'sql')),
    ],
    data: (entry) => (/^t$/i.test(value(entry, 'sqlfromfile')) ? [] : inSql(entry)),
  },
  CHECK_DB_CONNECTIONS: {
    summary: shortList('connections/connection'),
    shows: [show('Connections', list('connections/connection'))],
    connections: [{ each: 'connections/connection', tag: 'name' }],
  },
  TABLE_EXISTS: { summary: table, shows: [connection, show('Table', table)] },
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
      rows(entry, FIELDS).flatMap((each) =>
        tableNamed(value(each, 'name'), value(each, 'schemaname'), 'write'),
      ),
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
