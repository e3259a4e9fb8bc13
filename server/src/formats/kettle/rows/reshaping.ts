// Steps that route, order, group, reshape or join rows.
import type { XmlElement } from '../../../xml/element';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { foldCase } from '../names';
import { integer, isOn, rows, value } from '../settings';
import { merged, type RowBuilder } from './builder';
import { F, literal, PASSES, readCondition, reading } from './common';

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
  for (const each of rows(step, F)) {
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

const UNIQUE: StepType = {
  rows(row, step) {
    row.readAll(F);
    if (isOn(step, 'count_rows')) row.add(row.at('count_field'), 'Integer');
  },
};

/** Reads fields of the step that a tag names. Without that step, there is nothing to hold them against. */
function readFrom(
  row: RowBuilder,
  stepTag: string,
  names: readonly ReturnType<RowBuilder['at']>[],
): void {
  const source = row.from(stepTag);
  if (source) for (const name of names) row.read(name, { in: source });
}

export const RESHAPING: Catalogue = {
  Dummy: PASSES,
  Abort: PASSES,
  BlockingStep: PASSES,
  BlockUntilStepsFinish: PASSES,
  FilterRows: { rows: readCondition },
  SwitchCase: { rows: (row) => void row.read(row.at('fieldname')) },
  SortRows: reading(),
  SortedMerge: reading(),
  WriteToLog: reading(),
  SetVariable: { rows: (row) => void row.readAll(F, 'field_name') },
  Validator: {
    rows(row) {
      row.merges = false;
      row.readAll('validator_field');
    },
  },
  Unique: UNIQUE,
  GroupBy: { rows: groupBy },
  MemoryGroupBy: { rows: groupBy },
  AnalyticQuery: {
    rows(row, step) {
      const { row: input } = row;
      row.readAll('group/field');
      for (const each of rows(step, F)) {
        const from = row.read(row.at('subject', each), { in: input });
        row.add(row.at('aggregate', each), from[0]?.type ?? '', {
          from,
          expression: `${value(each, 'type')}(${value(each, 'subject')})`,
        });
      }
    },
  },
  SplitFieldToRows3: {
    rows(row, step) {
      row.add(row.at('newfield'), 'String', {
        from: row.read(row.at('splitfield')),
        expression: 'a part',
      });
      if (isOn(step, 'rownum')) row.add(row.at('rownum_field'), 'Integer');
    },
  },
  Denormaliser: {
    rows(row, step) {
      const key = row.read(row.at('key_field'));
      row.readAll('group/field');
      const targets = rows(step, F).map((each) => ({
        each,
        from: row.read(row.at('field_name', each)),
      }));
      row.drop([...key, ...targets.flatMap(({ from }) => from)]);
      for (const { each, from } of targets) {
        const expression = `${value(each, 'field_name')} where ${value(step, 'key_field')} = ${literal(value(each, 'key_value'))}`;
        row.add(row.at('target_name', each), value(each, 'target_type'), { from, expression });
      }
      if (targets.length === 0) row.open('it lists no fields');
    },
  },
  Normaliser: {
    rows(row, step) {
      const sources = rows(step, F).map((each) => ({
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
  StepsMetrics: {
    rows(row) {
      row.reset();
      row.addTags({ stepnamefield: 'String', stepidfield: 'String' });
      // "writtent" is Kettle's own spelling.
      for (const count of ['input', 'output', 'read', 'updated', 'writtent', 'errors'])
        row.add(row.at(`steplines${count}field`), 'Integer');
      row.add(row.at('stepsecondsfield'), 'Integer');
    },
  },
  MergeJoin: {
    rows(row) {
      readFrom(row, 'step1', row.each('keys_1/key'));
      readFrom(row, 'step2', row.each('keys_2/key'));
      row.reset();
      for (const tag of ['step1', 'step2']) row.join(row.from(tag));
    },
  },
  MultiwayMergeJoin: {
    rows(row, step) {
      const keys = row.each('keys/key');
      row.reset();
      for (
        let index = 0;
        index < Math.min(integer(step, 'number_input'), step.children.length);
        index++
      ) {
        // One tag lists all keys of an input, with commas between them.
        readFrom(
          row,
          `step${index}`,
          keys.slice(index, index + 1).filter(({ text }) => !text.includes(',')),
        );
        row.join(row.from(`step${index}`));
      }
    },
  },
  JoinRows: {
    rows(row, step) {
      const main = row.inputs.find(({ hop }) => hop.from.key === foldCase(value(step, 'main')));
      row.reset();
      for (const input of new Set([main, ...row.inputs])) if (input) row.join(input.row);
      readCondition(row, step);
    },
  },
  Append: {
    rows(row) {
      row.reset(
        merged(
          row.step,
          [row.from('head_name'), row.from('tail_name')].filter((each) => !!each),
        ) ?? row.row,
      );
    },
  },
  MergeRows: {
    rows(row) {
      row.reset(
        merged(
          row.step,
          [row.from('reference'), row.from('compare')].filter((each) => !!each),
        ) ?? row.row,
      );
      const from = [...row.each('keys/key'), ...row.each('values/value')].flatMap((name) =>
        row.read(name),
      );
      row.add(row.at('flag_field'), 'String', { from, expression: 'compared' });
    },
  },
  StreamLookup: {
    rows(row, step) {
      const lookup = row.from('from');
      row.merges = false;
      row.readAll('lookup/key');
      if (lookup) row.readAll('lookup/key', 'field', { in: lookup });
      for (const each of rows(step, 'lookup/value')) {
        const [name, rename] = [row.at('name', each), row.at('rename', each)];
        const from = lookup ? row.read(name, { in: lookup }) : [];
        row.add(rename.text ? rename : name, from[0]?.type || value(each, 'type'), {
          from,
          expression: 'looked up',
        });
      }
    },
  },
};
