import { dataTable } from '../../../../model/details';
import { leadingText } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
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

export const ROW_STEPS: Catalogue = {
  RowGenerator: {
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
      showTable('Fields', FIELDS, { Name: 'name', Type: typeOf('type'), Value: 'nullif' }),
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
    summary: count('data/line', 'row'),
    shows: [typedFields, gridRows],
    isLiteral: true,
    rows(row) {
      row.reset();
      row.addAll(FIELDS);
    },
  },
  SortRows: {
    category: 'sort',
    summary: phrased('by $', shortList(FIELDS, sortKey)),
    shows: [
      show('Sorts by', list(FIELDS, sortKey)),
      showOptions({ 'drops rows with equal keys': 'unique_rows' }),
    ],
    ...reading(),
  },
  Unique: {
    ...UNIQUE,
    ...UNIQUE_ROWS,
  },
  UniqueRowsByHashSet: {
    ...UNIQUE,
    ...reading(),
  },
  SplitFieldToRows3: {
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
  ReservoirSampling: PASSES,
  SampleRows: adding({ linenumfield: 'Integer' }),
};
