// The settings of a file, and those that every step and entry has.
import type { XmlElement } from '../../../xml/element';
import { rows, setting, value } from '../read/settings';
import { kind, type KettleSetting, type KettleSettings, ONE_OF_ITS_CHOICES } from './settings';

const off = (label: string): KettleSetting => kind.flag(label, { absent: 'N' });

export const STEP_SETTINGS: KettleSettings = {
  description: kind.text('Description'),
  distribute: kind.choice(
    'Rows to several steps',
    { Y: 'take turns', N: 'are copied to each' },
    { absent: 'Y', initial: 'Y' },
  ),
  copies: kind.number('Copies', { absent: '1', initial: '1' }),
  'partitioning/method': kind.text('Partitioning', { absent: 'none' }),
  'target_step_partitioning/partitioning/method': kind.text('Partitioning of the targets', {
    absent: 'none',
  }),
  cluster_schema: kind.text('Cluster'),
  'GUI/draw': off('Shown on the canvas'),
  loadbalance: kind.dropped,
};

export const ENTRY_SETTINGS: KettleSettings = {
  description: kind.text('Description'),
  parallel: off('Run the next entries in parallel'),
  draw: off('Shown on the canvas'),
  nr: kind.number('Copy', { absent: '0' }),
};

/** Those of Kettle 9.3, with the plug-ins that come with it. */
export const DATABASE_TYPES =
  `AS/400 AZURESQLDB CACHE DB2 DBASE DERBY EXASOL4 EXTENDB FIREBIRD GENERIC GOOGLEBIGQUERY GREENPLUM H2
  HIVE2 HYPERSONIC IMPALA INFINIDB INFOBRIGHT INFORMIX INGRES INTERBASE KINGBASEES LucidDB MARIADB
  MONDRIAN MONETDB MSACCESS MSSQL MSSQLNATIVE MYSQL NEOVIEW NETEZZA ORACLE ORACLERDB POSTGRESQL REDSHIFT
  SAPDB SNOWFLAKEHV SQLBASE SQLITE SYBASE SYBASEIQ TERADATA UNIVERSE VECTORWISE VERTICA VERTICA5`.split(
    /\s+/,
  );

/** The value of one of a connection's attributes. */
export function connectionAttribute(connection: XmlElement, code: string): XmlElement | undefined {
  return rows(connection, 'attributes/attribute')
    .flatMap((row) => (value(row, 'code') === code && setting(row, 'attribute')) || [])
    .at(-1);
}

const isDirect = (connection: XmlElement): boolean =>
  value(connection, 'access').toUpperCase() !== 'JNDI';
const hasNoUrl = (connection: XmlElement): boolean =>
  value(connection, 'type').toUpperCase() !== 'GENERIC';
const usesHost = (connection: XmlElement): boolean => isDirect(connection) && hasNoUrl(connection);

const CONNECTION: KettleSettings = {
  server: kind.text('Host', { when: usesHost }),
  type: kind.text('Database type'),
  access: kind.text('Access', { absent: 'Native' }),
  database: kind.text('Database', { when: (each) => hasNoUrl(each) || !isDirect(each) }),
  port: kind.number('Port', {
    absent: '-1',
    when: usesHost,
    overriddenBy: (connection) => connectionAttribute(connection, 'PORT_NUMBER'),
  }),
  username: kind.text('User', { when: isDirect }),
  password: kind.text('Password'),
};

const SLAVE_SERVER: KettleSettings = { master: off('Master'), sslMode: off('HTTPS') };

/** What a form offers of the job itself. */
export function jobSettings(header: string): KettleSettings {
  return {
    [`${header}name`]: kind.text('Name'),
    [`${header}description`]: kind.text('Description'),
    [`${header}parameters/parameter`]: kind.list('Parameter', {
      name: kind.text('Name', { isNeeded: true, unique: 'exactly' }),
      default_value: kind.text('Default'),
      description: kind.text('Description'),
    }),
    connection: kind.list('Connection', {
      name: kind.text('Name', { isNeeded: true, unique: 'in any case' }),
      ...CONNECTION,
      type: kind.choice('Database type', DATABASE_TYPES, {
        initial: 'POSTGRESQL',
        ignoresCase: true,
        ...ONE_OF_ITS_CHOICES,
      }),
      access: kind.choice('Access', ['Native', 'JNDI', 'ODBC', 'OCI', 'Plugin'], {
        absent: 'Native',
        ignoresCase: true,
      }),
      password: kind.secret('Password', { when: isDirect }),
    }),
  };
}

export const ERROR_HANDLING: KettleSettings = {
  nr_valuename: kind.newField('Number of errors'),
  descriptions_valuename: kind.newField('Descriptions'),
  fields_valuename: kind.newField('Fields in error'),
  codes_valuename: kind.newField('Codes'),
  max_errors: kind.number('Most errors'),
  max_pct_errors: kind.number('Most errors in percent'),
  min_pct_rows: kind.number('Rows before the percentage counts'),
};

export const FILE_SETTINGS: KettleSettings = {
  step: kind.list('Step', STEP_SETTINGS),
  'entries/entry': kind.list('Entry', ENTRY_SETTINGS),
  connection: kind.list('Connection', CONNECTION),
  'info/slaveservers/slaveserver': kind.list('Slave server', SLAVE_SERVER),
  'slaveservers/slaveserver': kind.list('Slave server', SLAVE_SERVER),
  'step_error_handling/error': kind.list('Error handling', {
    target_step: kind.step('Send errors to'),
    is_enabled: off('Enabled'),
    ...ERROR_HANDLING,
  }),
  // Before the log tables had tags of their own, these switched two of their columns on.
  ...Object.fromEntries(
    ['use_batchid', 'use_logfield', 'info/log/use_batchid', 'info/log/use_logfield'].map((path) => [
      path,
      off(''),
    ]),
  ),
  'info/trans_type': kind.text('Engine', { absent: 'Normal' }),
  'info/is_key_private': off('Private session key'),
};
