import type { XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, value } from '../../read/settings';
import { grouping, namesAt } from '../checks';
import {
  dataType,
  fieldNames,
  FORMAT,
  size,
  symbols,
  TAKES_TRUE,
  TEMPORARY_FILES,
} from '../field-settings';
import {
  count,
  FIELDS,
  firstOf,
  list,
  literal,
  phrased,
  shortList,
  show,
  showOptions,
  showTable,
  typeOf,
} from '../parts';
import type { RowBuilder } from '../row-builder';
import { sqlLiteral } from '../row-parts';
import { kind, type KettleSettings, WHOLE_NUMBER } from '../settings';
import type { Catalogue, StepType } from '../step-type';

const groupFields = show(
  'Groups by',
  firstOf(list('group/field'), literal('nothing: all rows are one group')),
);

const byGroup = phrased('by $', shortList('group/field'));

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

function univariateStats(row: RowBuilder, step: XmlElement): void {
  const { row: input } = row;
  row.reset();
  for (const each of rows(step, 'univariate_stats')) {
    const name = row.at('source_field_name', each);
    const from = row.read(name, { in: input });
    const measures = ['N', 'mean', 'stdDev', 'min', 'max', 'median'].filter((tag) =>
      isOn(each, tag, true),
    );
    const percent = Number((parseFloat(value(each, 'percentile')) * 100).toFixed(2));
    if (percent >= 0) measures.push(`${percent}th percentile`);
    for (const measure of measures)
      row.add(`${name.text}(${measure})`, 'Number', { from, expression: measure });
    if (percent % 1 > 0) row.open('the name of a percentile depends on the locale');
  }
}

function aggregateType(name: string, subjectType: string): string {
  if (name.startsWith('COUNT')) return 'Integer';
  if (name.startsWith('CONCAT')) return 'String';
  if (name === 'CUM_AVG' && subjectType === 'Integer') return 'Number';
  // A sum or average of what is no number is one all the same.
  if (/^(?:SUM|AVERAGE)$/.test(name) && subjectType && !/Integer|Number/.test(subjectType))
    return 'Number';
  return /^(?:MEDIAN|PERCENTILE|STD_DEV)/.test(name) ? 'Number' : subjectType;
}

function groupBy(row: RowBuilder, step: XmlElement): void {
  const { row: input } = row;
  const keys = row.readAll('group/field');
  if (!isOn(step, 'all_rows')) {
    row.reset();
    for (const key of keys) row.take(key);
  }
  for (const each of rows(step, FIELDS)) {
    const name = value(each, 'type');
    const from = name === 'COUNT_ANY' ? [] : row.read(row.at('subject', each), { in: input });
    const expression = `${name}(${value(each, 'subject')})`;
    row.add(row.at('aggregate', each), aggregateType(name, from[0]?.type ?? ''), {
      from,
      expression,
    });
  }
  if (isOn(step, 'all_rows') && isOn(step, 'add_linenr'))
    row.add(row.at('linenr_fieldname'), 'Integer');
}

const BASIC_AGGREGATES = {
  '-': 'none',
  SUM: 'sum',
  AVERAGE: 'average',
  MIN: 'minimum',
  MAX: 'maximum',
  COUNT_ALL: 'number of values',
  CONCAT_COMMA: 'joined by commas',
};

const MEMORY_AGGREGATES = {
  ...BASIC_AGGREGATES,
  MEDIAN: 'median',
  PERCENTILE: 'percentile',
  STD_DEV: 'standard deviation',
  FIRST: 'first value that is not null',
  LAST: 'last value that is not null',
  FIRST_INCL_NULL: 'first value',
  LAST_INCL_NULL: 'last value',
  CONCAT_STRING: 'joined by a separator',
  COUNT_DISTINCT: 'number of distinct values',
  COUNT_ANY: 'number of rows',
};

const SORTED_AGGREGATES = {
  ...MEMORY_AGGREGATES,
  CUM_SUM: 'running sum',
  CUM_AVG: 'running average',
  STD_DEV_SAMPLE: 'standard deviation of a sample',
  PERCENTILE_NEAREST_RANK: 'percentile by nearest rank',
};

const GROUP_FIELDS = { 'group/field': fieldNames('Group field') };

function groupSettings(functions: Record<string, string>): KettleSettings {
  return {
    ...GROUP_FIELDS,
    [FIELDS]: kind.list('Aggregate', {
      aggregate: kind.newField('Name'),
      subject: kind.field('Of field'),
      type: kind.choice('Function', functions, { absent: '-', ignoresCase: true }),
      valuefield: kind.text('Separator or percentile'),
    }),
    give_back_row: kind.flag('Give a row even without input', {
      absentIn: (step) =>
        rows(step, FIELDS).some((each) => /^COUNT_/i.test(value(each, 'type'))) ? 'Y' : 'N',
    }),
  };
}

const STATISTIC = { ...TAKES_TRUE, isNeeded: true };

export const GROUPING_STEPS: Catalogue = {
  GroupBy: {
    unsaid: (step) =>
      isOn(step, 'all_rows')
        ? 'Keeps every row, and adds the results of its run of adjacent rows with equal keys.'
        : 'Gives one row for each run of adjacent rows with equal keys, with only the keys and the results.',
    behaves: (step) => ({
      ...grouping(
        namesAt(step, 'group/field', 'name'),
        'a key can get several rows, each from a part of its group',
      ),
      ...(rows(step, 'group/field').length === 0 && {
        buffers: true,
        count: isOn(step, 'all_rows') ? undefined : 1,
      }),
    }),
    insistsOnFields: true,
    settings: {
      ...groupSettings(SORTED_AGGREGATES),
      all_rows: kind.flag('Keep all rows'),
      ...TEMPORARY_FILES,
      add_linenr: kind.flag('Number the rows of each group'),
      linenr_fieldname: kind.newField('Row number field'),
      ignore_aggregate: kind.flag('Leave marked rows out'),
      field_ignore: kind.field('Field that marks a row'),
    },
    ...GROUP_BY,
    rows: groupBy,
  },
  MemoryGroupBy: {
    unsaid: 'Gives one row for each key, in no set order, with only the keys and the results.',
    behaves: (step) => ({
      ...grouping([], ''),
      order: 'lost',
      buffers: true,
      count: rows(step, 'group/field').length === 0 ? 1 : undefined,
    }),
    insistsOnFields: true,
    settings: groupSettings(MEMORY_AGGREGATES),
    ...GROUP_BY,
    rows: groupBy,
  },
  AnalyticQuery: {
    behaves: (step) =>
      grouping(
        namesAt(step, 'group/field', 'name'),
        'its look ahead or back starts anew within a group',
      ),
    settings: {
      ...GROUP_FIELDS,
      [FIELDS]: kind.list('Function', {
        aggregate: kind.newField('Name'),
        subject: kind.field('Of field'),
        type: kind.choice('Direction', { LEAD: 'a later row', LAG: 'an earlier row' }),
        valuefield: kind.number('Rows away', { initial: '1', ...WHOLE_NUMBER }),
      }),
    },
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
    rows(row, step) {
      const { row: input } = row;
      row.readAll('group/field');
      for (const each of rows(step, FIELDS)) {
        const from = row.read(row.at('subject', each), { in: input });
        row.add(row.at('aggregate', each), from[0]?.type ?? '', {
          from,
          expression: `${value(each, 'type')}(${value(each, 'subject')})`,
        });
      }
    },
  },
  Denormaliser: {
    behaves: (step) =>
      grouping(namesAt(step, 'group/field', 'name'), 'a key gets several rows, each half filled'),
    insistsOnFields: true,
    settings: {
      key_field: kind.field('Key field'),
      ...GROUP_FIELDS,
      [FIELDS]: kind.list('Target field', {
        target_name: kind.newField('Name'),
        field_name: kind.field('Value field'),
        key_value: kind.text('Key value'),
        target_type: dataType(),
        target_format: FORMAT,
        ...size('target_'),
        ...symbols('target_'),
        target_null_string: kind.text('Null if'),
        target_aggregation_type: kind.choice('Aggregation', BASIC_AGGREGATES, {
          absent: '-',
          ignoresCase: true,
        }),
      }),
    },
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
    rows(row, step) {
      const key = row.read(row.at('key_field'));
      row.readAll('group/field');
      const targets = rows(step, FIELDS).map((each) => ({
        each,
        from: row.read(row.at('field_name', each)),
      }));
      row.drop([...key, ...targets.flatMap(({ from }) => from)]);
      for (const { each, from } of targets) {
        const expression = `${value(each, 'field_name')} where ${value(step, 'key_field')} = ${sqlLiteral(value(each, 'key_value'))}`;
        row.add(row.at('target_name', each), value(each, 'target_type'), { from, expression });
      }
      if (targets.length === 0) row.open('it lists no fields');
    },
  },
  Normaliser: {
    behaves: () => ({ order: 'kept', multiplies: true }),
    insistsOnFields: true,
    settings: {
      typefield: kind.newField('Type field'),
      [FIELDS]: kind.list('Field', {
        name: kind.field('Field'),
        value: kind.text('Type'),
        norm: kind.newField('New field', { isShared: true }),
      }),
    },
    summary: count(FIELDS, 'field'),
    shows: [
      show('Type field', 'typefield'),
      showTable('Turns into rows', FIELDS, { Field: 'name', Type: 'value', 'New field': 'norm' }),
    ],
    rows(row, step) {
      const sources = rows(step, FIELDS).map((each) => ({
        name: row.at('norm', each),
        from: row.read(row.at('name', each)),
      }));
      row.add(row.at('typefield'), 'String');
      for (const key of new Set(sources.map(({ name }) => foldCase(name.text)))) {
        const own = sources.filter(({ name }) => foldCase(name.text) === key);
        const from = own.flatMap((source) => source.from);
        row.add(own[0]?.name ?? '', from[0]?.type ?? '', { from });
      }
      row.drop(sources.flatMap(({ from }) => from));
      if (sources.length === 0) row.open('it lists no fields');
    },
  },
  UnivariateStats: {
    settings: {
      univariate_stats: kind.list('Field', {
        source_field_name: kind.field('Field'),
        N: kind.flag('Count', STATISTIC),
        mean: kind.flag('Mean', STATISTIC),
        stdDev: kind.flag('Standard deviation', STATISTIC),
        min: kind.flag('Minimum', STATISTIC),
        max: kind.flag('Maximum', STATISTIC),
        median: kind.flag('Median', STATISTIC),
        percentile: kind.number('Percentile'),
        interpolate: kind.flag('Interpolate the percentile', STATISTIC),
      }),
    },
    rows: univariateStats,
  },
  Flattener: {
    settings: {
      field_name: kind.field('Field to flatten'),
      [FIELDS]: kind.list('Target field', { name: kind.newField('Name') }),
    },
    rows(row, step) {
      const from = row.read(row.at('field_name'));
      row.drop(from);
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), from[0]?.type ?? '', { from });
    },
  },
};
