import { isOn, rows, value } from '../../read/settings';
import { TAKES_TRUE } from '../field-settings';
import {
  choose,
  decoded,
  FIELDS,
  firstOf,
  joined,
  list,
  literal,
  off,
  on,
  show,
  showOptions,
  showTable,
  when,
} from '../parts';
import { tableUse, writeMapped } from '../row-parts';
import { kind } from '../settings';
import { inTable, table, TARGET_TABLE, unticked } from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const KEYS = kind.list('Key', { lookup: kind.text('Column'), name: kind.field('Field') });

const TECHNICAL_KEY = {
  'fields/return/name': kind.newField('Technical key'),
  'fields/return/creation_method': kind.choice('New keys come from', {
    tablemax: 'the highest key plus one',
    sequence: 'a sequence',
    autoinc: 'the database',
  }),
  'fields/return/use_autoinc': kind.flag('Key column counts by itself', {
    ...TAKES_TRUE,
    absent: 'Y',
  }),
  sequence: kind.text('Sequence'),
};

const COMBINATION_SETTINGS = {
  schema: TARGET_TABLE.schema,
  table: TARGET_TABLE.table,
  commit: kind.number('Commit size'),
  cache_size: kind.number('Rows in the cache'),
  preloadCache: kind.flag('Fill the cache first'),
  'fields/key': KEYS,
  ...TECHNICAL_KEY,
  replace: kind.flag('Remove the key fields'),
  crc: kind.flag('Look up by hash code'),
  crcfield: kind.text('Hash code column'),
  last_update_field: kind.text('Column for the time of the last update'),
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

const COMBINATION: StepType = {
  data: tableUse('write'),
  rows(row, step) {
    const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
    const name = row.at('fields/return/name');
    row.add(name, 'Integer', { from, origins: row.column(name.text, undefined, 'write') });
    if (isOn(step, 'replace')) row.drop(from);
  },
};

export const DIMENSION_STEPS: Catalogue = {
  DimensionLookup: {
    unsaid: (step) =>
      isOn(step, 'update')
        ? 'Inserts a row whose key is not found. One that is found gets a new version, or is overwritten, as its changed columns say.'
        : 'Finds the version that is valid at the date. A row without a match gets the key of the unknown row.',
    insistsOnFields: true,
    settings: {
      ...TARGET_TABLE,
      update: kind.flag('Update the dimension', { isNeeded: true }),
      commit: kind.number('Commit size', { absent: '0' }),
      useBatch: unticked('Update in batches'),
      cache_size: kind.number('Rows in the cache', { absent: '-1' }),
      preload_cache: unticked('Fill the cache first'),
      'fields/key': KEYS,
      [FIELDS]: kind.list('Attribute', {
        lookup: kind.text('Column'),
        name: kind.text('Field'),
        // A step that only looks up keeps the data type here.
        update: kind.text('On change, or type'),
      }),
      ...TECHNICAL_KEY,
      'fields/return/rename': kind.newField('New name of the technical key'),
      'fields/return/version': kind.text('Version column'),
      'fields/date/name': kind.field('Date of the row'),
      'fields/date/from': kind.text('Valid-from column'),
      'fields/date/to': kind.text('Valid-to column'),
      min_year: kind.number('First year', { absent: '1900' }),
      max_year: kind.number('Last year', { absent: '2199' }),
      use_start_date_alternative: unticked('Use another start date'),
      start_date_alternative: kind.choice(
        'Start date',
        {
          none: 'the usual one',
          sysdate: 'the current time',
          trans_start: 'the start of the transformation',
          null: 'null',
          column_value: 'the value of a column',
        },
        { absent: 'none', ignoresCase: true },
      ),
      start_date_field_name: kind.text('Start date column'),
    },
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
            Y: 'overwrite all versions',
            Update: 'overwrite last version',
            'Punch through': 'overwrite all versions',
          }),
        }),
      ),
      when(off('update'), show('Adds', list(FIELDS, firstOf('name', 'lookup')))),
    ],
    data: (step) => tableUse(isOn(step, 'update') ? 'write' : 'read')(step),
    rows(row, step) {
      const updates = isOn(step, 'update');
      const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
      row.read(row.at('fields/date/name'), {
        ifUnknown: 'the time of the run is used in its place',
      });
      const [key, rename] = [row.at('fields/return/name'), row.at('fields/return/rename')];
      // Some kinds of attribute, such as the date of the last update, take no field.
      for (const each of updates
        ? rows(step, FIELDS).filter(
            (field) => !/^(?:Date|LastVersion)/.test(value(field, 'update')),
          )
        : [])
        row.write(row.read(row.at('name', each)), value(each, 'lookup'));
      const filled = {
        'fields/return/name': ['Integer', 'a new key for each version'],
        'fields/return/version': ['Integer', 'the number of the version'],
        'fields/date/from': ['Date', 'when the version starts'],
        'fields/date/to': ['Date', 'when the next version starts'],
      };
      for (const [tag, [type = '', expression]] of updates ? Object.entries(filled) : [])
        if (value(step, tag))
          row.write([row.field(row.at(tag), type, 'added', { expression })], value(step, tag));
      row.add(rename.text ? rename : key, 'Integer', {
        from,
        origins: row.column(key.text, undefined, updates ? 'write' : 'read'),
      });
      for (const each of updates ? [] : rows(step, FIELDS)) {
        const [name, column] = [row.at('name', each), row.at('lookup', each)];
        row.add(name.text ? name : column, '', { origins: row.column(column.text) });
      }
    },
  },
  CombinationLookup: {
    unsaid: 'Finds the row with all these values, or else inserts one with a new key.',
    insistsOnFields: true,
    settings: { ...TARGET_TABLE, ...COMBINATION_SETTINGS },
    ...COMBINATION_LOOKUP,
    ...COMBINATION,
  },
  ConcurrentSafeCombinationLookup: {
    settings: {
      connectionRead: kind.connection('Connection for reading'),
      connectionWrite: kind.connection('Connection for writing'),
      ...COMBINATION_SETTINGS,
    },
    ...COMBINATION_LOOKUP,
    name: 'Concurrent combination lookup',
    shows: [
      show('Reads through', 'connectionRead'),
      show('Writes through', 'connectionWrite'),
      ...(COMBINATION_LOOKUP.shows ?? []),
    ],
    ...COMBINATION,
  },
};
