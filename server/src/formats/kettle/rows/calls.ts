// Steps through which rows cross from one file to another.
import { hopsOutOf } from '../../../analysis/hops';
import type { Step } from '../../../model/job';
import type { Field, Row } from '../../../model/rows';
import type { XmlElement } from '../../../xml/element';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { foldCase } from '../names';
import { isOn, rows, value } from '../settings';
import { fieldIn, merged, type RowBuilder } from './builder';
import { F, PASSES, unspecified } from './common';

/** A connector always leads from the old name to the new one. */
function connected(
  row: RowBuilder,
  source: Row,
  mapping: XmlElement | undefined,
  isReversed = false,
): Row {
  const [oldTag, newTag] = isReversed ? ['child', 'parent'] : ['parent', 'child'];
  const renames = new Map<Field | undefined, Field>();
  for (const connector of mapping ? rows(mapping, 'connector') : []) {
    const [field] = isReversed
      ? [fieldIn(source, value(connector, oldTag))]
      : row.read(row.at(oldTag, connector), { in: source });
    if (field) renames.set(field, row.renamed(field, row.at(newTag, connector)));
  }
  const assumed = [...renames].flatMap(([field, renamed]) =>
    field && !source.fields.includes(field) ? renamed : [],
  );
  return {
    ...source,
    fields: [...source.fields.map((field) => renames.get(field) ?? field), ...assumed],
  };
}

function mapping(row: RowBuilder, step: XmlElement): void {
  const [inputs, outputs] = [
    rows(step, 'mappings/input/mapping'),
    rows(step, 'mappings/output/mapping'),
  ];
  const names = (each: XmlElement, tag: string, other: Step | undefined): boolean =>
    foldCase(value(each, tag)) === other?.key;
  const given = inputs.map((each) => {
    const source = value(each, 'input_step') ? row.from('input_step', each) : row.input;
    return { each, row: source && connected(row, source, each) };
  });
  row.merges = false;
  row.hands = (inner) => {
    // Result rows are those of the whole run, and do not come through the mapping.
    if (inner.exchanges === 'results-in') return undefined;
    if (inputs.length === 0) return row.input;
    return (
      given.find(({ each }) => names(each, 'output_step', inner)) ??
      given.find(({ each }) => !value(each, 'output_step'))
    )?.row;
  };

  const callee = row.job.outside.callee(row.step, row.hands);
  const exits =
    callee?.job.steps.filter(({ type, idle }) => type === 'MappingOutput' && !idle) ?? [];
  const rowOf = (each: XmlElement | undefined): Row | undefined => {
    const exit =
      each && value(each, 'input_step')
        ? exits.find((inner) => names(each, 'input_step', inner))
        : exits.length === 1 && exits[0];
    const returned = exit && callee?.of(exit).input();
    if (!returned) return undefined;
    const undone = inputs.filter((input) => isOn(input, 'rename_on_output'));
    // Versions differ in whether the input's renames are undone before or after the output's own.
    const isClear =
      !undone.some((input) => rows(input, 'connector').length > 0) ||
      !each ||
      rows(each, 'connector').length === 0;
    const count = row.reads.length;
    const renamed = undone.reduce(
      (result, input) => connected(row, result, input, true),
      connected(row, returned, each),
    );
    if (!isClear)
      row.reads.splice(
        count,
        Infinity,
        ...row.reads.slice(count).map((read) => ({ ...read, ifUnknown: undefined })),
      );
    return renamed;
  };
  const main = outputs.find((each) => isOn(each, 'main_path') || !value(each, 'output_step'));
  const results = new Map([...new Set([...outputs, main])].map((each) => [each, rowOf(each)]));
  row.reset();
  row.open(
    callee
      ? 'the called transformation has no such output'
      : 'the called transformation cannot be read',
  );
  const unknown = row.row;
  for (const hop of hopsOutOf(row.job.job, row.step)) {
    const own = outputs.find((each) => names(each, 'output_step', hop.to.target));
    if (own) row.special.set(hop, results.get(own) ?? unknown);
  }
  row.reset(results.get(main) ?? (main ? undefined : results.get(outputs[0])) ?? unknown);
}

/** It emits all fields of the caller's rows, whatever it declares. Only a mapping can reorder them. */
function receiving(reason: string): StepType['rows'] {
  return (row, step) => {
    const given = merged(row.step, row.job.outside.given(row.step) ?? []);
    row.reset(given);
    if (given && !given.opening) {
      if (row.step.exchanges) return;
      const declared = row.readAll(F, 'name', { ifUnknown: '' });
      if (isOn(step, 'fields/select_unspecified'))
        row.reset({ fields: [...new Set(declared), ...unspecified(given, declared).fields] });
      return;
    }
    for (const each of rows(step, F)) {
      const name = row.at('name', each);
      const field = given && fieldIn(given, name.text);
      if (!field || !row.has(field)) row.add(name, value(each, 'type'), { from: field && [field] });
    }
    row.open(reason);
  };
}

const RESULT_TAGS = {
  execution_time_field: 'Integer',
  execution_result_field: 'Boolean',
  execution_errors_field: 'Integer',
  ...Object.fromEntries(
    ['read', 'written', 'input', 'output', 'rejected', 'updated', 'deleted'].map((count) => [
      `execution_lines_${count}_field`,
      'Integer',
    ]),
  ),
  execution_files_retrieved_field: 'Integer',
  execution_exit_status_field: 'Integer',
  execution_log_text_field: 'String',
  execution_log_channelid_field: 'String',
};

function executor(row: RowBuilder, step: XmlElement): void {
  const { row: input } = row;
  row.read(row.at('group_field'), { ifUnknown: '' });
  row.readAll('parameters/variablemapping', 'field', { ifUnknown: '' });
  row.hands = () => row.input;
  const fillers = {
    execution_result_target_step: () => row.addTags(RESULT_TAGS),
    result_files_target_step: () => row.add(row.at('result_files_file_name_field'), 'String'),
    result_rows_target_step() {
      const callee = row.job.outside.callee(row.step, () => row.input);
      const returned =
        callee?.job.steps
          .filter(({ exchanges }) => exchanges === 'results-out')
          .flatMap((exit) => callee.of(exit).input() ?? []) ?? [];
      for (const [index, each] of rows(step, 'result_rows_field').entries())
        row.add(row.at('name', each), value(each, 'type'), {
          from: returned.flatMap(({ fields }) => fields[index] ?? []),
        });
    },
  };
  for (const [tag, fill] of Object.entries(fillers)) {
    for (const hop of hopsOutOf(row.job.job, row.step).filter(
      ({ to }) => to.key === foldCase(value(step, tag)),
    )) {
      row.reset();
      fill();
      row.special.set(hop, row.row);
    }
  }
  row.reset(input);
}

export const CALLS: Catalogue = {
  Mapping: { rows: mapping },
  SimpleMapping: { rows: mapping },
  MappingInput: { rows: receiving('it takes whatever fields its caller has') },
  MappingOutput: PASSES,
  RowsFromResult: {
    exchanges: 'results-in',
    rows: receiving('it takes whatever fields the rows before it have'),
  },
  RowsToResult: { ...PASSES, exchanges: 'results-out' },
  TransExecutor: { rows: executor },
  JobExecutor: { rows: executor },
};
