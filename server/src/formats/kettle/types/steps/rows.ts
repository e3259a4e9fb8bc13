import { dataTable } from '../../../../model/details';
import { hasVariable } from '../../../../text/variables';
import { leadingText } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
import { constantFlaws, grouping, namesAt, sortKeysOf, withoutListedFields } from '../checks';
import {
  CONSTANT_FIELDS,
  EMPTY_STRING,
  fieldNames,
  offIfAbsent,
  TAKES_TRUE,
  TEMPORARY_FILES,
  TYPED_FIELD,
} from '../field-settings';
import {
  choose,
  count,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  on,
  phrased,
  shortList,
  show,
  showOptions,
  showTable,
  typedFields,
  typeOf,
} from '../parts';
import { adding, PASSES, readIf, reading, sqlLiteral } from '../row-parts';
import { kind } from '../settings';
import type { Catalogue, Part, StepType } from '../step-type';

const sortKey = joined(' ', 'name', choose(is('ascending', 'N'), literal('descending')));

const UNIQUE: StepType = {
  category: 'filter',
  summary: phrased('by $', shortList(FIELDS)),
  shows: [
    show('Compares', firstOf(list(FIELDS), literal('all fields'))),
    show('Count field', choose(on('count_rows'), 'count_field')),
    showOptions({ 'sends duplicates to the error hop': 'reject_duplicate_row' }),
  ],
};

const gridRows: Part = (step) =>
  dataTable(
    'Rows',
    rows(step, FIELDS).map((field) => value(field, 'name')),
    rows(step, 'data/line').map((line) => rows(line, 'item').map(leadingText)),
  );

const UNIQUE_ROWS: StepType = {
  rows(row, step) {
    row.readAll(FIELDS);
    if (isOn(step, 'count_rows')) row.add(row.at('count_field'), 'Integer');
  },
};

const DUPLICATES = {
  reject_duplicate_row: kind.flag('Send duplicates to the error hop'),
  error_description: kind.text('Error description'),
};

export const ROW_STEPS: Catalogue = {
  RowGenerator: {
    behaves: (step) => ({
      order: 'unknown',
      count: isOn(step, 'never_ending') ? undefined : Number(value(step, 'limit')) || undefined,
    }),
    flaws: constantFlaws,
    settings: {
      limit: kind.number('Rows'),
      never_ending: kind.flag('Never stop'),
      interval_in_ms: kind.number('Interval in ms'),
      row_time_field: kind.newField('Time of this row'),
      last_time_field: kind.newField('Time of the previous row'),
      ...CONSTANT_FIELDS,
    },
    summary: choose(
      on('never_ending'),
      literal('endless'),
      choose(is('limit', '1'), literal('1 row'), phrased('$ rows', 'limit')),
    ),
    shows: [
      show(
        'Rows',
        choose(on('never_ending'), phrased('endless, one every $ ms', 'interval_in_ms'), 'limit'),
      ),
      showTable('Fields', FIELDS, {
        Name: 'name',
        Type: typeOf('type'),
        Value: 'nullif',
        Format: 'format',
      }),
    ],
    rows(row, step) {
      row.reset();
      if (isOn(step, 'never_ending'))
        row.addTags({ row_time_field: 'Date', last_time_field: 'Date' });
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), value(each, 'type'), {
          expression: sqlLiteral(value(each, 'nullif')),
        });
      row.mayBeEmpty = true;
    },
  },
  DataGrid: {
    behaves: (step) => ({
      count: rows(step, 'data/line').length || undefined,
      cells: () => rows(step, 'data/line').map((line) => namesAt(line, 'item')),
    }),
    settings: {
      [FIELDS]: kind.list('Field', {
        ...TYPED_FIELD,
        field_null_if: kind.text('Null if'),
        set_empty_string: EMPTY_STRING,
      }),
      // Its cells are named after the fields.
      'data/line': kind.list('Row', {}, { columns: { list: FIELDS, tag: 'item' } }),
    },
    summary: count('data/line', 'row'),
    shows: [typedFields, gridRows],
    isLiteral: true,
    rows(row) {
      row.reset();
      row.addAll(FIELDS);
    },
  },
  SortRows: {
    unsaid: (step) =>
      `In ascending order, nulls come first.${isOn(step, 'unique_rows') ? ' Of rows with equal keys, one is kept.' : ''}`,
    behaves: (step) => ({
      order: sortKeysOf(step),
      buffers: !rows(step, FIELDS).some((each) => isOn(each, 'presorted')),
      ifCopied: 'each sorts only its own share of the rows',
    }),
    insistsOnFields: true,
    settings: {
      [FIELDS]: kind.list('Sort field', {
        name: kind.field('Field'),
        ascending: kind.flag('Ascending', { absent: 'N', initial: 'Y' }),
        case_sensitive: kind.flag('Case sensitive', { absent: 'Y', initial: 'N' }),
        collator_enabled: offIfAbsent('Sort by locale'),
        collator_strength: kind.choice(
          'Collator strength',
          { 0: 'primary', 1: 'secondary', 2: 'tertiary', 3: 'identical' },
          { absent: '2', initial: '0' },
        ),
        presorted: offIfAbsent('Already sorted'),
      }),
      unique_rows: kind.flag('Drop rows with equal keys'),
      sort_size: kind.number('Rows in memory'),
      free_memory: kind.number('Free memory threshold in percent'),
      ...TEMPORARY_FILES,
      compress: kind.flag('Compress temporary files'),
      compress_variable: kind.text('Compress, from a variable'),
    },
    category: 'sort',
    summary: phrased('by $', shortList(FIELDS, sortKey)),
    shows: [
      show('Sorts by', list(FIELDS, sortKey)),
      showOptions({ 'drops rows with equal keys': 'unique_rows' }),
    ],
    ...reading(),
  },
  Unique: {
    unsaid:
      'Of adjacent rows with equal keys, the first is kept. Without a listed field, all fields are the key.',
    behaves: (step) => ({
      ...grouping(namesAt(step, FIELDS, 'name'), 'duplicates stay'),
      ...withoutListedFields(step, 'rows that differ in it are no longer duplicates'),
    }),
    rejects: on('reject_duplicate_row'),
    insistsOnFields: true,
    settings: {
      [FIELDS]: kind.list('Compared field', {
        name: kind.field('Field'),
        case_insensitive: kind.flag('Ignore case', { ...TAKES_TRUE, absent: 'Y', initial: 'N' }),
      }),
      count_rows: kind.flag('Count the duplicates'),
      count_field: kind.newField('Count field'),
      ...DUPLICATES,
    },
    ...UNIQUE,
    ...UNIQUE_ROWS,
  },
  UniqueRowsByHashSet: {
    unsaid:
      'Of rows with equal keys, the first is kept. Without a listed field, all fields are the key.',
    behaves: (step) => ({
      ...grouping([], ''),
      ...withoutListedFields(step, 'rows that differ in it are no longer duplicates'),
    }),
    rejects: on('reject_duplicate_row'),
    settings: {
      [FIELDS]: fieldNames('Compared field'),
      store_values: kind.flag('Compare the values, not only their hash'),
      ...DUPLICATES,
    },
    ...UNIQUE,
    ...reading(),
  },
  SplitFieldToRows3: {
    behaves: () => ({ order: 'kept', multiplies: true }),
    insistsOnFields: true,
    settings: {
      splitfield: kind.field('Field to split'),
      delimiter: kind.text('Delimiter'),
      delimiter_is_regex: kind.flag('Delimiter is a regular expression'),
      newfield: kind.newField('New field'),
      rownum: kind.flag('Add a row number'),
      rownum_field: kind.newField('Row number field'),
      resetrownumber: kind.flag('Restart the number for each input row'),
    },
    summary: joined(' → ', 'splitfield', 'newfield'),
    shows: [
      show('Splits', 'splitfield'),
      show('Delimiter', 'delimiter'),
      show('Adds', joined(', ', 'newfield', choose(on('rownum'), 'rownum_field'))),
    ],
    rows(row, step) {
      row.add(row.at('newfield'), 'String', {
        from: row.read(row.at('splitfield')),
        expression: 'a part',
      });
      if (isOn(step, 'rownum')) row.add(row.at('rownum_field'), 'Integer');
    },
  },
  CloneRow: {
    behaves: () => ({ order: 'kept', multiplies: true }),
    settings: {
      nrclones: kind.number('Number of clones'),
      nrcloneinfield: kind.flag('Number of clones from a field'),
      nrclonefield: kind.field('Field with the number of clones'),
      addcloneflag: kind.flag('Add a clone flag'),
      cloneflagfield: kind.newField('Clone flag field'),
      addclonenum: kind.flag('Add the clone number'),
      clonenumfield: kind.newField('Clone number field'),
    },
    shows: [
      show('Clones', choose(on('nrcloneinfield'), fromField('nrclonefield'), 'nrclones')),
      show(
        'Adds',
        joined(
          ', ',
          choose(on('addcloneflag'), 'cloneflagfield'),
          choose(on('addclonenum'), 'clonenumfield'),
        ),
      ),
    ],
    rows(row, step) {
      readIf(row, isOn(step, 'nrcloneinfield'), 'nrclonefield');
      if (isOn(step, 'addcloneflag')) row.add(row.at('cloneflagfield'), 'Boolean');
      if (isOn(step, 'addclonenum')) row.add(row.at('clonenumfield'), 'Integer');
    },
  },
  ReservoirSampling: {
    settings: {
      'reservoir_sampling/sample_size': kind.number('Sample size'),
      'reservoir_sampling/seed': kind.number('Random seed'),
    },
    ...PASSES,
  },
  SampleRows: {
    behaves(step) {
      const ranges = value(step, 'linesrange');
      const count = hasVariable(ranges)
        ? undefined
        : Math.max(0, ...(ranges.match(/\d+/g) ?? []).map(Number));
      return { order: 'kept', count, endsEarly: true };
    },
    settings: {
      linesrange: kind.text('Row ranges'),
      linenumfield: kind.newField('Row number field'),
    },
    ...adding({ linenumfield: 'Integer' }),
  },
};
