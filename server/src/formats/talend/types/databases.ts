import type { Column } from '../../../model/demands';
import { code } from '../../../model/details';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { queriedTable, withoutComments } from '../../sql-captions';
import { raw } from '../read/design';
import { columnsOf } from '../read/schemas';
import {
  type Catalogue,
  choose,
  type ComponentType,
  diesOnError,
  firstOf,
  is,
  java,
  joined,
  kind,
  list,
  literal,
  ofConnection,
  on,
  type Part,
  read,
  type Scope,
  show,
  showOptions,
  showTable,
  spoken,
  usedConnection,
  when,
} from './parts';
import { ticked, unticked } from './settings';
import { extracting } from './sources';

const columnsThat =
  (fits: (column: Column) => boolean) =>
  ({ component }: Scope): string =>
    childrenNamed(component.element, 'metadata')
      .filter((schema) => attribute(schema, 'connector') === 'FLOW')
      .flatMap(columnsOf)
      .flatMap((column) => (fits(column) ? column.name : []))
      .join(', ');

const createsTable = (scope: Scope): boolean => raw(scope, 'TABLE_ACTION').includes('CREATE');

const SERVER = {
  HOST: kind.text('Host'),
  PORT: kind.text('Port'),
  DBNAME: kind.text('Database'),
  USER: kind.text('User'),
  PASS: kind.secret('Password'),
  SCHEMA_DB: kind.text('Database schema'),
  LOCAL_SERVICE_NAME: kind.text('Local service name'),
  DB_VERSION: kind.text('Database version', { widget: 'CLOSED_LIST' }),
  PROPERTIES: kind.text('Extra JDBC parameters'),
  CONNECTION_TYPE: kind.choice('Connection type', {
    ORACLE_SID: 'SID',
    ORACLE_SERVICE_NAME: 'service name',
    ORACLE_OCI: 'OCI',
    ORACLE_RAC: 'RAC',
    ORACLE_WALLET: 'wallet',
  }),
};

const DRIVER = {
  URL: kind.text('URL'),
  DRIVER_JAR: kind.list('Driver', { JAR_NAME: kind.text('JAR') }),
  DRIVER_CLASS: kind.text('Driver class'),
  RAC_URL: kind.text('RAC URL'),
  DB_SCHEMA: kind.text('Database schema'),
  SPECIFY_DATASOURCE_ALIAS: unticked('Use a data source alias'),
  DATASOURCE_ALIAS: kind.text('Data source alias'),
};

const EXISTING_CONNECTION = {
  USE_EXISTING_CONNECTION: unticked('Use an existing connection'),
  CONNECTION: kind.connection('Connection'),
};

const ENDING = {
  CONNECTION: kind.connection('Connection'),
  CLOSE: kind.flag('Close the connection'),
};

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
    settings: {
      ...SERVER,
      ...DRIVER,
      ...EXISTING_CONNECTION,
      TABLE: kind.text('Table', { widget: 'DBTABLE' }),
      QUERY: kind.code('Query', 'sql'),
      ENABLE_STREAM: unticked('Stream the result'),
      TRIM_ALL_COLUMN: unticked('Trim all text columns'),
      TRIM_COLUMN: kind.list('Column to trim', {
        SCHEMA_COLUMN: kind.newField('Column'),
        TRIM: kind.flag('Trim'),
      }),
      USE_CURSOR: unticked('Use a cursor'),
      CURSOR_SIZE: kind.number('Cursor size', { absent: '1000' }),
      USE_FETCH_SIZE: kind.flag('Set the fetch size'),
      FETCH_SIZE: kind.number('Fetch size'),
      ENABLE_MAPPING: unticked('Use a type mapping'),
      MAPPING: kind.text('Type mapping', { widget: 'MAPPING_TYPE' }),
      JDBC_URL: kind.text('JDBC URL'),
      IS_CONVERT_XMLTYPE: kind.flag('Convert XMLType columns'),
      CONVERT_XMLTYPE: kind.list('XMLType column', {
        REFCOL: kind.newField('Column'),
        CONVETTYPE: kind.text('Java type'),
      }),
      NO_NULL_VALUES: kind.flag('No null values'),
    },
    category: 'database-input',
    summary: (scope) => queriedTable(read('QUERY', scope)) || database(scope),
    shows: [...where, query],
  },
  Output: {
    settings: {
      ...SERVER,
      ...DRIVER,
      ...EXISTING_CONNECTION,
      TABLE: kind.text('Table', { widget: 'DBTABLE' }),
      TABLE_ACTION: kind.choice(
        'Action on the table',
        {
          NONE: 'none',
          DROP_CREATE: 'drop and create',
          CREATE: 'create',
          CREATE_IF_NOT_EXISTS: 'create if missing',
          DROP_IF_EXISTS_AND_CREATE: 'drop if present, and create',
          CLEAR: 'clear',
          TRUNCATE: 'truncate',
          TRUNCATE_REUSE_STORAGE: 'truncate, keeping the storage',
        },
        { absent: 'NONE' },
      ),
      DATA_ACTION: kind.choice(
        'Action on the data',
        {
          INSERT: 'insert',
          UPDATE: 'update',
          INSERT_OR_UPDATE: 'insert or update',
          UPDATE_OR_INSERT: 'update or insert',
          DELETE: 'delete',
          REPLACE: 'replace',
          INSERT_ON_DUPLICATE_KEY_UPDATE: 'insert, or update on a duplicate key',
          INSERT_IGNORE: 'insert ignore',
          SINGLE_INSERT: 'single insert',
          INSERT_IF_NOT_EXIST: 'insert if missing',
          COPY: 'copy',
        },
        { absent: 'INSERT' },
      ),
      DIE_ON_ERROR: kind.flag('Die on error'),
      EXTENDINSERT: ticked('Insert several rows per statement'),
      NB_ROWS_PER_INSERT: kind.number('Rows per insert', { absent: '100' }),
      USE_BATCH_SIZE: kind.flag('Use batches'),
      BATCH_SIZE: kind.number('Batch size'),
      COMMIT_EVERY: kind.number('Rows per commit'),
      ADD_COLS: kind.list('Additional column', {
        NAME: kind.text('Name'),
        DATATYPE: kind.text('Data type'),
        SQL: kind.text('SQL expression'),
        POS: kind.choice('Position', ['BEFORE', 'AFTER', 'REPLACE']),
        REFCOL: kind.field('Reference column'),
      }),
      USE_FIELD_OPTIONS: unticked('Use field options'),
      FIELD_OPTIONS: kind.list('Field option', {
        SCHEMA_COLUMN: kind.field('Column'),
        UPDATE_KEY: kind.flag('Key for updates'),
        DELETE_KEY: kind.flag('Key for deletes'),
        UPDATABLE: kind.flag('Updatable'),
        INSERTABLE: kind.flag('Insertable'),
      }),
      USE_HINT_OPTIONS: unticked('Use hints'),
      HINT_OPTIONS: kind.list('Hint', {
        HINT: kind.text('Text'),
        POSITION: kind.text('Position'),
        SQL_STMT: kind.choice('Statement', ['INSERT', 'UPDATE', 'DELETE', 'TABLE_NAME']),
      }),
      ENABLE_DEBUG_MODE: unticked('Debug mode'),
      ON_DUPLICATE_KEY_UPDATE: unticked('Update on a duplicate key'),
      DUPLICATED_KEYS: kind.list('Update on a duplicate key', {
        DUPLICATED_KEY: kind.text('Column'),
        DUPLICATED_VALUE: kind.text('Value'),
      }),
      SUPPORT_NULL_WHERE: unticked('Match nulls in WHERE'),
      USE_SPATIAL_OPTIONS: unticked('Use spatial options'),
      SPATIAL_INDEX: unticked('Create a spatial index'),
      GEOMETRY_COLUMNS: unticked('Register geometry columns'),
      SAVE_POINT: unticked('Use savepoints'),
      CLEAR_TABLE: unticked('Clear the table'),
      TABLESCHEMA: kind.text('Database schema'),
      JDBC_URL: kind.text('JDBC URL'),
      CONVERT_COLUMN_TABLE_TO_UPPERCASE: unticked('Upper-case table and column names'),
      USE_TIMESTAMP_FOR_DATE_TYPE: ticked('Write dates as timestamps'),
      TRIM_CHAR: ticked('Trim char values'),
      IDENTITY_INSERT: unticked('Identity insert'),
      SPECIFY_IDENTITY_FIELD: kind.flag('Set an identity column'),
      IDENTITY_FIELD: kind.field('Identity column'),
      START_VALUE: kind.number('First identity value'),
      STEP: kind.number('Identity step'),
      IGNORE_DATE_OUTOF_RANGE: kind.flag('Ignore dates out of range'),
      USE_BATCH_AND_USE_CONN: kind.flag('Use batches on the existing connection'),
    },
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
      when(
        (component) =>
          /UPDATE|DELETE/.test(raw(component, 'DATA_ACTION')) || createsTable(component),
        show(
          'Key',
          columnsThat(({ isKey }) => isKey),
        ),
      ),
      when(
        createsTable,
        show(
          'Not null',
          columnsThat(({ isNullable }) => !isNullable),
        ),
      ),
      showOptions(diesOnError),
    ],
    unsaid: (scope) =>
      raw(scope, 'DIE_ON_ERROR') === 'false'
        ? 'The job goes on after a row that the database refuses.'
        : '',
  },
  Row: {
    settings: {
      ...SERVER,
      ...DRIVER,
      ...EXISTING_CONNECTION,
      TABLE: kind.text('Table', { widget: 'DBTABLE' }),
      QUERY: kind.code('Query', 'sql'),
      DIE_ON_ERROR: kind.flag('Die on error'),
      PROPAGATE_RECORD_SET: kind.flag('Pass on the record set'),
      RECORD_SET_COLUMN: kind.newField('Record set column', { widget: 'COLUMN_LIST' }),
      USE_PREPAREDSTATEMENT: kind.flag('Use a prepared statement'),
      SET_PREPAREDSTATEMENT_PARAMETERS: kind.list('Statement parameter', {
        PARAMETER_INDEX: kind.number('Index'),
        PARAMETER_TYPE: kind.choice('Type', [
          'BigDecimal',
          'Blob',
          'Boolean',
          'Byte',
          'Bytes',
          'Clob',
          'Date',
          'Double',
          'Float',
          'Int',
          'Long',
          'Object',
          'Short',
          'String',
          'Time',
          'Null',
        ]),
        PARAMETER_VALUE: kind.text('Value'),
      }),
      COMMIT_EVERY: kind.number('Rows per commit'),
      USE_NB_LINE: kind.choice('Count rows as', {
        NONE: 'none',
        NB_LINE_INSERTED: 'inserted',
        NB_LINE_UPDATED: 'updated',
        NB_LINE_DELETED: 'deleted',
      }),
      IDENTITY_INSERT: kind.flag('Identity insert'),
    },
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
    settings: {
      ...SERVER,
      ...DRIVER,
      ...EXISTING_CONNECTION,
      SP_NAME: kind.text('Procedure'),
      IS_FUNCTION: kind.flag('Is a function'),
      RETURN: kind.newField('Result column', { widget: 'COLUMN_LIST' }),
      SP_ARGS: kind.list('Parameter', {
        COLUMN: kind.text('Column'),
        TYPE: kind.choice('Direction', ['IN', 'OUT', 'INOUT', 'RECORDSET']),
        DBTYPE: kind.choice('Database type', ['AUTOMAPPING', 'CLOB', 'BLOB', 'DECIMAL', 'NUMERIC']),
        ISCUSTOME: kind.flag('Custom type'),
        CUSTOME_TYPE: kind.choice('Kind of custom type', ['STRUCT', 'ARRAY']),
        CUSTOMENAME: kind.text('Name of custom type'),
      }),
      RETURN_BDTYPE: kind.choice('Result type', [
        'AUTOMAPPING',
        'CLOB',
        'BLOB',
        'DECIMAL',
        'NUMERIC',
      ]),
      NLS_LANGUAGE: kind.text('NLS language', { widget: 'CLOSED_LIST' }),
      NLS_TERRITORY: kind.text('NLS territory', { widget: 'CLOSED_LIST' }),
    },
    category: 'sql',
    summary: 'SP_NAME',
    shows: [
      ...where,
      show('Procedure', 'SP_NAME'),
      show('Arguments', list('SP_ARGS', joined(' ', 'TYPE', 'COLUMN'))),
    ],
  },
  Connection: {
    settings: {
      ...SERVER,
      ...DRIVER,
      USE_SHARED_CONNECTION: unticked('Share the connection'),
      SHARED_CONNECTION_NAME: kind.text('Shared connection name'),
      AUTO_COMMIT: unticked('Auto-commit'),
      IS_USE_AUTO_COMMIT: ticked('Set auto-commit'),
      USE_TNS_FILE: kind.flag('Use a TNS file'),
      TNS_FILE: kind.file('TNS file'),
      JDBC_URL: kind.text('JDBC URL'),
      SHARE_IDENTITY_SETTING: kind.flag('Share the identity insert setting'),
    },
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
  Close: {
    settings: { CONNECTION: kind.connection('Connection') },
    ...onConnection('closes the connection'),
  },
  Commit: { settings: ENDING, ...onConnection('commits the transaction', closes) },
  Rollback: { settings: ENDING, ...onConnection('rolls the transaction back', closes) },
};

export const DATABASES: Catalogue = {
  tCreateTable: {
    settings: {
      ...SERVER,
      DBTYPE: kind.text('Database type', { absent: 'MYSQL', widget: 'CLOSED_LIST' }),
      TABLEACTION: kind.choice('Action on the table', {
        CREATE_TABLE: 'create',
        CREATE_IF_NOT_EXIST: 'create if missing',
        DROP_IF_EXIST_CREATE: 'drop if present, and create',
      }),
      CASESENSITIVE: kind.flag('Case-sensitive names'),
      USE_EXISTING_CONNECTION: unticked('Use an existing connection'),
      JDBC_URL: kind.text('JDBC URL'),
      CONNECTION_ACCESS: kind.connection('Access connection'),
      DBFILE_ACCESS: kind.file('Access file'),
      DB_AS400_VERSION: kind.text('AS/400 version', { widget: 'CLOSED_LIST' }),
      CONNECTION_AS400: kind.connection('AS/400 connection'),
      CONNECTION_DB2: kind.connection('DB2 connection'),
      CONNECTION_FIREBIRD: kind.connection('Firebird connection'),
      DBFILE_FIREBIRD: kind.file('Firebird file'),
      RUNNING_MODE: kind.choice(
        'HSQLDB mode',
        {
          HSQLDB_SERVER: 'server',
          HSQLDB_WEBSERVER: 'web server',
          HSQLDB_INPROGRESS_PERSISTENT: 'in process',
        },
        { absent: 'HSQLDB_SERVER' },
      ),
      TLS: unticked('Use TLS'),
      DBPATH_HSQL: kind.file('HSQLDB folder', { widget: 'DIRECTORY' }),
      DBNAME_HSQL: kind.text('HSQLDB database'),
      DATABASE_ALIAS: kind.text('Database alias'),
      CONNECTION_INFORMIX: kind.connection('Informix connection'),
      DBSERVER: kind.text('Informix instance'),
      CONNECTION_INGRES: kind.connection('Ingres connection'),
      CONNECTION_INTERBASE: kind.connection('InterBase connection'),
      DBFILE_INTERBASE: kind.file('InterBase file', { widget: 'TEXT' }),
      FRAMEWORK_TYPE: kind.choice(
        'JavaDB framework',
        { EMBEDED: 'embedded', JCCJDBC: 'JCC JDBC', DERBYCLIENT: 'Derby client' },
        { absent: 'EMBEDED' },
      ),
      CONNECTION_FLAG: unticked('Connect to a running server'),
      DBNAME_JAVADB: kind.text('JavaDB database'),
      DBROOTPATH: kind.file('JavaDB folder', { widget: 'DIRECTORY' }),
      CONNECTION_MSSQL: kind.connection('SQL Server connection'),
      TEMPTABLE: unticked('Temporary table'),
      CONNECTION_MYSQL: kind.connection('MySQL connection'),
      DB_MYSQL_VERSION: kind.text('MySQL version', { widget: 'CLOSED_LIST' }),
      CONNECTION_NETEZZA: kind.connection('Netezza connection'),
      CONNECTION_ORACLE: kind.connection('Oracle connection'),
      CONNECTION_POSTGRE: kind.connection('PostgreSQL connection'),
      DB_POSTGRE_VERSION: kind.text('PostgreSQL version', { widget: 'CLOSED_LIST' }),
      CONNECTION_POSTGREPLUS: kind.connection('Postgres Plus connection'),
      CONNECTION_SQLITE: kind.connection('SQLite connection'),
      DBFILE_SQLITE: kind.file('SQLite file'),
      CONNECTION_SYBASE: kind.connection('Sybase connection'),
      CONNECTION_TERADATA: kind.connection('Teradata connection'),
      ODBCNAME: kind.text('ODBC name'),
      CONNECTION_GREENPLUM: kind.connection('Greenplum connection'),
      VERTICA_USE_CASCADE: kind.flag('Drop with CASCADE'),
      DB_VERTICA_VERSION: kind.text('Vertica version', { widget: 'CLOSED_LIST' }),
      CONNECTION_VERTICA: kind.connection('Vertica connection'),
      TABLE: kind.text('Table'),
      CREATE_TABLE_TYPE: kind.choice('Teradata table type', ['SET', 'MULTISET'], { absent: 'SET' }),
      VERTICA_CREATE_PROJECTION: kind.flag('Create a projection'),
    },
    category: 'sql',
    summary: 'TABLE',
    shows: [
      show('Database type', 'DBTYPE'),
      show('Table', 'TABLE'),
      show('Action', spoken('TABLEACTION')),
    ],
  },
  tParseRecordSet: {
    settings: {
      RECORDSET_FIELD: kind.field('Record set column', { widget: 'PREV_COLUMN_LIST' }),
      ATTRIBUTE_TABLE: kind.list('Attribute', {
        SCHEMA_COLUMN: kind.newField('Column'),
        VALUE: kind.text('Value'),
      }),
    },
    category: 'fields',
    summary: 'RECORDSET_FIELD',
    shows: [
      show('Record set in', 'RECORDSET_FIELD'),
      showTable('Reads', 'ATTRIBUTE_TABLE', { Column: 'SCHEMA_COLUMN', From: 'VALUE' }),
    ],
    sources: extracting('RECORDSET_FIELD', 'ATTRIBUTE_TABLE'),
  },
};
