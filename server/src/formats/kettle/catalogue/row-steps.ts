// Steps that make, order, group or reshape rows.
import { dataTable } from '../../../model/details';
import { leadingText } from '../../../xml/element';
import { rows, value } from '../settings';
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
} from './parts';
import type { Catalogue, Part, StepType } from './step-type';

const groupFields = show(
  'Groups by',
  firstOf(list('group/field'), literal('nothing: all rows are one group')),
);
const byGroup = phrased('by $', shortList('group/field'));
const sortKey = joined(' ', 'name', choose(is('ascending', 'N'), literal('descending')));

const GROUP_BY: StepType = {
  summary: byGroup,
  shows: [
    groupFields,
    showOptions({
      'keeps all rows': 'all_rows',
      'gives a row even without input': 'give_back_row',
    }),
    showTable('Aggregates', FIELDS, { Name: 'aggregate', Function: 'type', Of: 'subject' }),
  ],
};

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
  },
  DataGrid: { summary: count('data/line', 'row'), shows: [typedFields, gridRows], isLiteral: true },
  SortRows: {
    category: 'sort',
    summary: phrased('by $', shortList(FIELDS, sortKey)),
    shows: [
      show('Sorts by', list(FIELDS, sortKey)),
      showOptions({ 'drops rows with equal keys': 'unique_rows' }),
    ],
  },
  GroupBy: GROUP_BY,
  MemoryGroupBy: GROUP_BY,
  AnalyticQuery: {
    summary: byGroup,
    shows: [
      groupFields,
      showTable('Adds', FIELDS, {
        Name: 'aggregate',
        Function: 'type',
        Of: 'subject',
        Rows: 'valuefield',
      }),
    ],
  },
  Unique: UNIQUE,
  UniqueRowsByHashSet: UNIQUE,
  SplitFieldToRows3: {
    summary: joined(' → ', 'splitfield', 'newfield'),
    shows: [
      show('Splits', 'splitfield'),
      show('Delimiter', 'delimiter'),
      show('Adds', joined(', ', 'newfield', choose(on('rownum'), 'rownum_field'))),
    ],
  },
  Denormaliser: {
    summary: phrased('on $', 'key_field'),
    shows: [
      show('Key field', 'key_field'),
      groupFields,
      showTable('Adds', FIELDS, {
        Name: 'target_name',
        From: 'field_name',
        'Where key is': 'key_value',
        Aggregation: typeOf('target_aggregation_type'),
      }),
    ],
  },
  Normaliser: {
    summary: count(FIELDS, 'field'),
    shows: [
      show('Type field', 'typefield'),
      showTable('Turns into rows', FIELDS, { Field: 'name', Type: 'value', 'New field': 'norm' }),
    ],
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
  },
};
