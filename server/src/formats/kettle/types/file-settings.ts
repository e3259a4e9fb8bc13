// The settings of a file, and those that every step and entry has.
import { kind, type KettleSetting, type KettleSettings } from './settings';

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

const CONNECTION: KettleSettings = {
  server: kind.text('Host'),
  type: kind.text('Database type'),
  access: kind.text('Access', { absent: 'Native' }),
  database: kind.text('Database'),
  port: kind.number('Port', { absent: '-1' }),
  username: kind.text('User'),
  password: kind.text('Password'),
};

const SLAVE_SERVER: KettleSettings = { master: off('Master'), sslMode: off('HTTPS') };

/** What a form offers of the job itself. */
export function jobSettings(header: string): KettleSettings {
  return {
    [`${header}name`]: kind.text('Name'),
    [`${header}description`]: kind.text('Description'),
    [`${header}parameters/parameter`]: kind.list('Parameter', {
      name: kind.text('Name'),
      default_value: kind.text('Default'),
      description: kind.text('Description'),
    }),
    connection: kind.list('Connection', {
      name: kind.text('Name'),
      ...CONNECTION,
      type: kind.text('Database type', { initial: 'POSTGRESQL' }),
      password: kind.secret('Password'),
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
