import { code } from '../../../model/details';
import { queriedTable, withoutComments } from '../../sql-captions';
import { raw } from '../read/design';
import {
  type Catalogue,
  choose,
  type ComponentType,
  diesOnError,
  firstOf,
  is,
  java,
  joined,
  list,
  literal,
  ofConnection,
  on,
  type Part,
  read,
  show,
  showOptions,
  showTable,
  spoken,
  usedConnection,
  when,
} from './parts';

const database = ofConnection(firstOf('DBNAME', 'URL'));
const schema = ofConnection(firstOf('SCHEMA_DB', 'TABLESCHEMA', 'DB_SCHEMA'));
const table = joined('.', schema, 'TABLE');

const where: Part[] = [
  usedConnection,
  show(
    'Server',
    ofConnection(
      joined(
        ':',
        'HOST',
        choose((scope) => !!read('HOST', scope), 'PORT'),
      ),
    ),
  ),
  show('Database', database),
];

/** A query that is one computed expression has no text to show but its Java. */
const query: Part = (scope) => {
  const text = read('QUERY', scope);
  return code('SQL', text === raw(scope, 'QUERY').trim() ? 'java' : 'sql', text);
};

function onConnection(action: string, ...parts: Part[]): ComponentType {
  return {
    category: 'connection',
    summary: 'CONNECTION',
    shows: [show('Action', literal(action)), ...where, ...parts],
    hidesSchema: true,
  };
}

const closes = showOptions({ 'closes the connection afterwards': 'CLOSE' });

/** By the end of the type's name. */
export const DATABASE_ROLES: Catalogue = {
  // The TABLE setting of an input is only a design aid, and often stale.
  Input: {
    category: 'database-input',
    summary: (scope) => queriedTable(read('QUERY', scope)) || database(scope),
    shows: [...where, query],
  },
  Output: {
    category: 'database-output',
    summary: table,
    shows: [
      ...where,
      show('Table', table),
      show(
        'On the table',
        firstOf(spoken('TABLE_ACTION'), choose(on('CLEAR_TABLE'), literal('clear'))),
      ),
      show('On the data', spoken('DATA_ACTION')),
      showOptions(diesOnError),
    ],
  },
  Row: {
    category: 'sql',
    summary: (scope) => withoutComments(read('QUERY', scope)),
    shows: [
      ...where,
      query,
      when(
        on('USE_PREPAREDSTATEMENT'),
        showTable('Parameters', 'SET_PREPAREDSTATEMENT_PARAMETERS', {
          Index: 'PARAMETER_INDEX',
          Expression: java('PARAMETER_VALUE'),
        }),
      ),
    ],
  },
  SP: {
    category: 'sql',
    summary: 'SP_NAME',
    shows: [
      ...where,
      show('Procedure', 'SP_NAME'),
      show('Arguments', list('SP_ARGS', joined(' ', 'TYPE', 'COLUMN'))),
    ],
  },
  Connection: {
    category: 'connection',
    summary: database,
    shows: [
      ...where,
      show('Schema', schema),
      show('User', 'USER'),
      show(
        'Commits',
        choose(
          is('IS_USE_AUTO_COMMIT', 'false'),
          literal('as the driver chooses'),
          choose(on('AUTO_COMMIT'), literal('automatically'), literal('only when told to')),
        ),
      ),
      show('Shared as', choose(on('USE_SHARED_CONNECTION'), 'SHARED_CONNECTION_NAME')),
    ],
  },
  Close: onConnection('closes the connection'),
  Commit: onConnection('commits the transaction', closes),
  Rollback: onConnection('rolls the transaction back', closes),
};

export const DATABASES: Catalogue = {
  tCreateTable: {
    category: 'sql',
    summary: 'TABLE',
    shows: [
      show('Database type', 'DBTYPE'),
      show('Table', 'TABLE'),
      show('Action', spoken('TABLEACTION')),
    ],
  },
  tParseRecordSet: {
    category: 'fields',
    summary: 'RECORDSET_FIELD',
    shows: [
      show('Record set in', 'RECORDSET_FIELD'),
      showTable('Reads', 'ATTRIBUTE_TABLE', { Column: 'SCHEMA_COLUMN', From: 'VALUE' }),
    ],
  },
};
