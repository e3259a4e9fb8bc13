import type { XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, value } from '../../read/settings';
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

function aggregateType(kind: string, subjectType: string): string {
  if (kind.startsWith('COUNT')) return 'Integer';
  if (kind.startsWith('CONCAT')) return 'String';
  return /^(?:MEDIAN|PERCENTILE|STD_DEV)/.test(kind) ? 'Number' : subjectType;
}

function groupBy(row: RowBuilder, step: XmlElement): void {
  const { row: input } = row;
  const keys = row.readAll('group/field');
  if (!isOn(step, 'all_rows')) {
    row.reset();
    for (const key of keys) row.take(key);
  }
  for (const each of rows(step, FIELDS)) {
    const kind = value(each, 'type');
    const from = kind === 'COUNT_ANY' ? [] : row.read(row.at('subject', each), { in: input });
    const expression = `${kind}(${value(each, 'subject')})`;
    row.add(row.at('aggregate', each), aggregateType(kind, from[0]?.type ?? ''), {
      from,
      expression,
    });
  }
  if (isOn(step, 'all_rows') && isOn(step, 'add_linenr'))
    row.add(row.at('linenr_fieldname'), 'Integer');
}

export const GROUPING_STEPS: Catalogue = {
  GroupBy: {
    ...GROUP_BY,
    rows: groupBy,
  },
  MemoryGroupBy: {
    ...GROUP_BY,
    rows: groupBy,
  },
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
  UnivariateStats: { rows: univariateStats },
  Flattener: {
    rows(row, step) {
      const from = row.read(row.at('field_name'));
      row.drop(from);
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), from[0]?.type ?? '', { from });
    },
  },
};
