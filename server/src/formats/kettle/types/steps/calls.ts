import { hopsOutOf } from '../../../../analysis/hops';
import type { Step } from '../../../../model/job';
import type { Field, Row } from '../../../../model/rows';
import type { XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, value } from '../../read/settings';
import { callee } from '../callee';
import {
  baseName,
  choose,
  count,
  FIELDS,
  firstOf,
  fromField,
  joined,
  list,
  literal,
  off,
  show,
  showOptions,
  showTable,
  typedFields,
  unlessZero,
} from '../parts';
import { fieldIn, merged, type RowBuilder } from '../row-builder';
import { addFixed, PASSES, unspecified } from '../row-parts';
import type {
  CalleeStepTag,
  CallTags,
  Catalogue,
  Part,
  StepTag,
  StepType,
  Text,
} from '../step-type';

function inheritance(path: string): CallTags['inherits'] {
  // Files from before the switch existed inherit everything.
  return (step) => (isOn(step, `${path}/inherit_all_vars`, true) ? 'all' : 'none');
}

function transformation(parameters = 'parameters', ...calleeSteps: CalleeStepTag[]): CallTags {
  return {
    extension: '.ktr',
    file: 'filename',
    repository: { folder: 'directory_path', name: 'trans_name', id: 'trans_object_id' },
    passes: {
      each: `${parameters}/variablemapping`,
      tag: 'variable',
      valueTag: 'input',
      fieldTag: 'field',
    },
    inherits: inheritance(parameters),
    calleeSteps,
  };
}

const JOB: CallTags = {
  ...transformation(),
  extension: '.kjb',
  repository: { folder: 'directory_path', name: 'job_name', id: 'job_object_id' },
};

function calleeStep(tag: string, purpose: string, each?: string): CalleeStepTag {
  return { each, tag, purpose, ifUnknown: 'the step fails when it runs' };
}

function call(calls: CallTags, ...parts: Part[]): StepType {
  return {
    category: 'call',
    summary: baseName(callee(calls)),
    usefulAlone: true,
    shows: [show('Runs', callee(calls)), ...parts],
    calls,
  };
}

function variables(path: string): Part {
  return showTable('Parameters', `${path}/variablemapping`, {
    Name: 'variable',
    Value: firstOf(fromField('field'), 'input'),
  });
}

function renames(side: string): Text {
  return list(`mappings/${side}/mapping`, list('connector', joined(' → ', 'parent', 'child')));
}

const MAPPING_INPUT = {
  each: 'mappings/input/mapping',
  tag: 'input_step',
  role: 'source',
  purpose: 'mapping input',
  ifUnconnected: 'the mapping cannot get its rows',
} as const;

const SIMPLE_MAPPING = call(
  transformation('mappings/parameters'),
  show('Renames on the way in', renames('input')),
  show('Renames on the way out', renames('output')),
  variables('mappings/parameters'),
);

const MAPPING: StepType = {
  ...SIMPLE_MAPPING,
  calls: transformation(
    'mappings/parameters',
    calleeStep('output_step', 'mapping input', 'mappings/input/mapping'),
    calleeStep('input_step', 'mapping output', 'mappings/output/mapping'),
  ),
  steps: [
    { ...MAPPING_INPUT, hopKind: (row) => (off('main_path')(row) ? 'lookup' : 'main') },
    {
      each: 'mappings/output/mapping',
      tag: 'output_step',
      role: 'target',
      purpose: 'mapping output',
      ifUnconnected: 'the mapping cannot deliver its rows',
    },
  ],
};

function resultTarget(tag: string, label: string): StepTag {
  const effect = `the ${label} go nowhere`;
  return {
    tag,
    role: 'target',
    purpose: `target for ${label}`,
    label,
    ifUnknown: effect,
    ifUnconnected: effect,
  };
}

const EXECUTOR_TARGETS = [
  resultTarget('execution_result_target_step', 'execution results'),
  resultTarget('result_rows_target_step', 'result rows'),
  resultTarget('result_files_target_step', 'result files'),
];

function executor(calls: CallTags): StepType {
  return call(
    calls,
    show('Rows per run', unlessZero('group_size')),
    show(
      'One run per value of',
      choose((step) => !unlessZero('group_size')(step), 'group_field'),
    ),
    variables('parameters'),
  );
}

const INJECTION_SOURCE = {
  role: 'source',
  ifUnknown: 'nothing is injected from it',
  ifUnconnected: 'nothing is injected from it',
} as const;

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
      const declared = row.readAll(FIELDS, 'name', { ifUnknown: '' });
      if (isOn(step, 'fields/select_unspecified'))
        row.reset({ fields: [...new Set(declared), ...unspecified(given, declared).fields] });
      return;
    }
    for (const each of rows(step, FIELDS)) {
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

function executorRows(row: RowBuilder, step: XmlElement): void {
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

/** At run time the step passes on the row that it is handed, whatever its list says. */
function handed(row: RowBuilder, by: string): void {
  row.reset();
  row.addAll(FIELDS);
  row.open(`it takes whatever fields ${by} hands it`);
}

export const CALL_STEPS: Catalogue = {
  Mapping: {
    ...MAPPING,
    name: 'Mapping',
    rows: mapping,
  },
  MapperFieldRunner: { ...MAPPING, name: 'Mapper field runner' },
  SimpleMapping: {
    ...SIMPLE_MAPPING,
    name: 'Simple mapping',
    rows: mapping,
  },
  TransExecutor: {
    ...executor(transformation()),
    steps: [...EXECUTOR_TARGETS, resultTarget('executors_output_step', 'input rows')],
    rows: executorRows,
  },
  JobExecutor: {
    ...executor(JOB),
    steps: EXECUTOR_TARGETS,
    rows: executorRows,
  },
  SingleThreader: call(
    {
      ...transformation(
        'parameters',
        calleeStep('inject_step', 'step to inject into'),
        calleeStep('retrieve_step', 'step to retrieve from'),
      ),
      passes: { each: 'parameters/parameter', tag: 'name', valueTag: 'value', fieldTag: 'field' },
    },
    show('Injects into', 'inject_step'),
    show('Retrieves from', 'retrieve_step'),
    show('Batch size', 'batch_size'),
  ),
  MetaInject: {
    ...call(
      {
        ...transformation(
          'parameters',
          {
            each: 'mappings/mapping',
            tag: 'target_step_name',
            purpose: 'step to inject into',
            ifUnknown: 'that value is not injected',
          },
          calleeStep('source_step', 'step to read from'),
          calleeStep('stream_target_step', 'target of streamed rows'),
        ),
        generates: 'target_file',
      },
      show('Saves the result as', 'target_file'),
      showOptions({ 'does not run the result': 'no_execution' }),
      showTable('Injects', 'mappings/mapping', {
        'Into step': 'target_step_name',
        Setting: 'target_attribute_key',
        'From step': 'source_step',
        'Field or value': 'source_field',
      }),
    ),
    steps: [
      {
        ...INJECTION_SOURCE,
        each: 'mappings/mapping',
        tag: 'source_step',
        purpose: 'source of metadata',
      },
      { ...INJECTION_SOURCE, tag: 'stream_source_step', purpose: 'source of streamed rows' },
    ],
  },
  MappingInput: {
    name: 'Mapping input',
    category: 'input',
    summary: count(FIELDS, 'field'),
    shows: [
      show('Action', literal('receives the rows of the calling transformation')),
      typedFields,
    ],
    rows: receiving('it takes whatever fields its caller has'),
  },
  MappingOutput: {
    name: 'Mapping output',
    category: 'output',
    shows: [show('Action', literal('returns its rows to the calling transformation'))],
    ...PASSES,
  },
  RowsFromResult: {
    category: 'input',
    summary: count(FIELDS, 'field'),
    shows: [
      show('Action', literal('reads the result rows of the previous job entry')),
      typedFields,
    ],
    exchanges: 'results-in',
    rows: receiving('it takes whatever fields the rows before it have'),
  },
  RowsToResult: {
    category: 'output',
    shows: [show('Action', literal('hands its rows to the next job entry'))],
    ...PASSES,
    exchanges: 'results-out',
  },
  FilesFromResult: {
    rows(row) {
      row.reset();
      addFixed(row, [
        ['type filename path parentorigin origin comment', 'String'],
        ['timestamp', 'Date'],
      ]);
    },
  },
  FilesToResult: { rows: (row) => void row.read(row.at('filename_field')) },
  Injector: {
    rows(row) {
      if (!row.input) handed(row, 'a program');
    },
  },
  RecordsFromStream: { rows: (row) => handed(row, 'the streaming step') },
};
