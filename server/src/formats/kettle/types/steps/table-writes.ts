import type { Flaw } from '../../../../model/behaviour';
import { quoted } from '../../../../text/wording';
import type { XmlElement } from '../../../../xml/element';
import { foldCase, nameAt } from '../../read/names';
import { isOn, rows, value } from '../../read/settings';
import { repeated } from '../checks';
import {
  choose,
  FIELDS,
  fromField,
  is,
  joined,
  literal,
  off,
  on,
  show,
  showOptions,
  showTable,
  when,
} from '../parts';
import type { RowBuilder } from '../row-builder';
import { named, outputFileUse, readIf, readKeys, tableUse, writeMapped } from '../row-parts';
import { kind, WHOLE_NUMBER } from '../settings';
import {
  ENCODING,
  inTable,
  keyConditions,
  keyedTable,
  lookupTable,
  SAME_AS_NAME,
  table,
  TARGET_TABLE,
  unticked,
} from '../shared-parts';
import type { Catalogue, Part, StepType } from '../step-type';

const outputTable = choose(on('tablename_in_field'), fromField('tablename_field'), table);

/** TableOutput.truncateTable skips it when the table's name varies. */
const truncates = (step: XmlElement): boolean =>
  on('truncate')(step) && off('tablename_in_field')(step) && off('partitioning_enabled')(step);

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

/** The same, for steps in which a column without a field takes the field of its own name. */
function writeMappedOrSame(
  row: RowBuilder,
  step: XmlElement,
  list: string,
  fieldTag: string,
  columnTag: string,
): void {
  for (const each of rows(step, list)) {
    const [field, column] = [row.at(fieldTag, each), row.at(columnTag, each)];
    row.write(row.read(field.text ? field : column), column.text);
  }
}

/** In the bulk loaders `stream_name` is the column, whatever its name suggests. */
const BULK_LOADER: StepType = {
  summary: table,
  shows: [
    inTable(table),
    show('Action', 'load_action'),
    showTable('Columns', 'mapping', { Column: 'stream_name', Field: 'field_name' }),
  ],
  data: tableUse('write'),
  rows: (row, step) => writeMappedOrSame(row, step, 'mapping', 'field_name', 'stream_name'),
};

const BULK_TARGET = {
  ...TARGET_TABLE,
  dbname_override: kind.text('Other database name'),
  mapping: kind.list('Column', {
    stream_name: kind.text('Column'),
    field_name: kind.field('From field', { absentIn: (row) => value(row, 'stream_name') }),
    date_mask: kind.text('Date mask'),
  }),
};

const KEYED_WRITE = { ...keyedTable(), commit: kind.number('Commit size') };
const NULL_SAFE_WRITE = { ...KEYED_WRITE, ...keyedTable('= ~NULL') };

const UPDATED_COLUMN = {
  name: kind.text('Column'),
  rename: kind.field('From field', SAME_AS_NAME),
};

const UPSERT = {
  ...KEYED_WRITE,
  'lookup/value': kind.list('Column', {
    ...UPDATED_COLUMN,
    update: kind.flag('Update', { absent: 'Y' }),
  }),
};

const UPDATE: StepType = {
  data: tableUse('write', 'lookup/table', 'lookup/schema'),
  rows(row, step) {
    readKeys(row, step);
    writeMappedOrSame(row, step, 'lookup/value', 'rename', 'name');
    row.add(row.at('ignore_flag_field'), 'Boolean');
  },
};

/** Spoon keeps the list when its switch is off. That only misleads where it renames a field. */
function ignoredColumns(step: XmlElement): Flaw[] {
  const renaming = rows(step, FIELDS).find(
    (each) => foldCase(value(each, 'column_name')) !== foldCase(value(each, 'stream_name')),
  );
  if (!renaming) return [];
  const { name, span } = nameAt(renaming, 'column_name');
  const field = quoted(value(renaming, 'stream_name'));
  return [
    {
      rule: 'invalid-setting',
      span,
      text: `has a list of columns that is not in effect, so ${field} does not go into ${quoted(name)}: each field goes into the column of its own name.`,
      isHarmless: true,
      remedy: { title: 'Write only the listed columns', address: ['specify_fields'], stored: 'Y' },
    },
  ];
}

export const TABLE_WRITE_STEPS: Catalogue = {
  TableOutput: {
    unsaid: (step) =>
      `Inserts each row${isOn(step, 'specify_fields') ? '' : ', with each field in the column of its name'}${isOn(step, 'truncate') ? ', after emptying the table' : ''}.`,
    flaws: (step) =>
      isOn(step, 'specify_fields')
        ? repeated(
            step,
            FIELDS,
            ['column_name'],
            (name) => `lists the column ${name} twice, so the database refuses its statement.`,
            foldCase,
          )
        : ignoredColumns(step),
    insistsOnFields: true,
    settings: {
      ...TARGET_TABLE,
      table: { ...TARGET_TABLE.table, when: off('tablename_in_field') },
      commit: kind.number('Commit size'),
      truncate: kind.flag('Truncate table'),
      ignore_errors: kind.flag('Ignore insert errors'),
      use_batch: kind.flag('Insert in batches'),
      specify_fields: kind.flag('Write only the listed columns', { isMain: true }),
      partitioning_enabled: kind.flag('One table per period'),
      partitioning_field: kind.field('Date of the period'),
      partitioning_daily: kind.flag('One table per day'),
      partitioning_monthly: kind.flag('One table per month'),
      tablename_in_field: kind.flag('Table name from a field'),
      tablename_field: kind.field('Field with the table name'),
      tablename_in_table: kind.flag('Store the table name'),
      return_keys: kind.flag('Return the generated key'),
      return_field: kind.newField('Generated key'),
      [FIELDS]: kind.list('Column', {
        column_name: kind.text('Column'),
        stream_name: kind.field('From field'),
      }),
    },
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
    data: (step) =>
      isOn(step, 'tablename_in_field')
        ? [
            {
              kind: 'table',
              access: 'write',
              name: `the table in field ${value(step, 'tablename_field')}`,
              isLocal: true,
            },
          ]
        : tableUse('write')(step),
    rows(row, step) {
      if (isOn(step, 'specify_fields'))
        writeMapped(row, step, FIELDS, 'stream_name', 'column_name');
      else row.write(row.row.fields);
      if (isOn(step, 'partitioning_enabled')) row.read(row.at('partitioning_field'));
      if (isOn(step, 'tablename_in_field')) row.read(row.at('tablename_field'));
      if (isOn(step, 'return_keys')) row.add(row.at('return_field'), 'Integer');
    },
  },
  InsertUpdate: {
    unsaid: (step) =>
      `Inserts a row whose key is not found. ${isOn(step, 'update_bypassed') ? 'One that is found stays as it is.' : 'One that is found is updated if a column differs that is marked for it.'}`,
    flaws: (step) =>
      repeated(
        step,
        'lookup/value',
        ['name'],
        (name) => `lists the column ${name} twice, so the database refuses its statement.`,
        foldCase,
      ),
    insistsOnFields: true,
    settings: { ...UPSERT, ...NULL_SAFE_WRITE, update_bypassed: kind.flag('Never update') },
    ...keyedWrite(showOptions({ 'never updates': 'update_bypassed' })),
    ...UPDATE,
  },
  Update: {
    unsaid: (step) =>
      `Never inserts. A key that is not found ${isOn(step, 'error_ignored') || isOn(step, 'skip_lookup') ? 'is passed over' : 'is an error'}.`,
    insistsOnFields: true,
    settings: {
      ...NULL_SAFE_WRITE,
      'lookup/value': kind.list('Column', UPDATED_COLUMN),
      use_batch: kind.flag('Update in batches'),
      skip_lookup: kind.flag('Update without looking up'),
      error_ignored: kind.flag('Ignore rows that are not found'),
      ignore_flag_field: kind.newField('Key was found'),
    },
    ...keyedWrite(showOptions({ 'ignores rows that are not found': 'error_ignored' })),
    ...UPDATE,
  },
  Delete: {
    insistsOnFields: true,
    settings: KEYED_WRITE,
    ...keyedWrite(),
    data: UPDATE.data,
    rows: readKeys,
  },
  SynchronizeAfterMerge: {
    settings: UPSERT,
    ...keyedWrite(show('Operation field', 'operation_order_field')),
    data: (step) =>
      isOn(step, 'tablename_in_field')
        ? named('table', 'write', () => [], {
            when: 'tablename_in_field',
            field: 'tablename_field',
          })(step)
        : tableUse('write', 'lookup/table', 'lookup/schema')(step),
    rows(row, step) {
      readIf(row, isOn(step, 'tablename_in_field'), 'tablename_field');
      row.read(row.at('operation_order_field'));
      UPDATE.rows?.(row, step);
    },
  },
  OraBulkLoader: {
    settings: {
      ...BULK_TARGET,
      load_method: kind.choice('Load', {
        AUTO_END: 'at the end',
        AUTO_CONCURRENT: 'while rows arrive',
        MANUAL: 'not at all, only write the files',
      }),
      load_action: kind.choice('Action', ['APPEND', 'INSERT', 'REPLACE', 'TRUNCATE']),
      sqlldr: kind.file('Path of sqlldr'),
      errors: kind.number('Most errors'),
      commit: kind.number('Commit size'),
      bind_size: kind.number('Bind size'),
      read_size: kind.number('Read size'),
      control_file: kind.file('Control file'),
      data_file: kind.file('Data file'),
      log_file: kind.file('Log file'),
      bad_file: kind.file('Bad file'),
      discard_file: kind.file('Discard file'),
      encoding: ENCODING,
      character_set: kind.text('Oracle character set'),
      alt_rec_term: kind.text('Record terminator'),
      direct_path: kind.flag('Direct path'),
      erase_files: kind.flag('Delete the files afterwards'),
      fail_on_warning: kind.flag('Fail on a warning'),
      fail_on_error: kind.flag('Fail on an error'),
      parallel: kind.flag('Load in parallel'),
    },
    ...BULK_LOADER,
  },
  PGBulkLoader: {
    settings: { ...BULK_TARGET, PsqlPath: kind.file('Path of psql') },
    ...BULK_LOADER,
  },
  // It only writes statements about its table, and runs none.
  SQLFileOutput: {
    data: named('file', 'write', outputFileUse),
    rows: (row) => row.write(row.row.fields),
  },
  MySQLBulkLoader: { data: BULK_LOADER.data, rows: BULK_LOADER.rows },
  TeraFast: {
    settings: {
      error_limit: kind.number('Most errors', WHOLE_NUMBER),
      sessions: kind.number('Sessions', WHOLE_NUMBER),
    },
    takesPasswordAs: 'stored',
  },
  GPBulkLoader: { takesPasswordAs: 'plain variable' },
  MonetDBBulkLoader: { takesPasswordAs: 'plain variable' },
  PaloCellOutput: { settings: { clearcube: unticked('Clear the cube') } },
  PaloDimOutput: {
    settings: {
      createdimension: unticked('Create the dimension'),
      cleardimension: unticked('Clear the dimension'),
      clearconsolidations: unticked('Clear the consolidations'),
      recreatedimension: unticked('Create the dimension anew'),
      enableElementCache: unticked('Cache the elements'),
      preloadElementCache: unticked('Fill the cache first'),
    },
  },
};
