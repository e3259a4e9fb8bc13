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
import { kind, type KettleSetting, type KettleSettings } from '../settings';
import { DATA_TYPE, LOCATED_BY, locatedBy, sizedType, unticked, foundBy } from '../shared-parts';
import type { CalleeStepTag, CallTags, Catalogue, Part, StepType, Text } from '../step-type';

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

const calleeSettings = (noun: 'trans' | 'job'): KettleSettings => ({
  specification_method: kind.choice('Found by', LOCATED_BY),
  filename: kind.file('File', foundBy('filename')),
  directory_path: kind.text('Repository folder', foundBy('rep_name')),
  [`${noun}_name`]: kind.text('Name in the repository', foundBy('rep_name')),
  [`${noun}_object_id`]: kind.text('Id in the repository', foundBy('rep_ref')),
});

const parameterSettings = (path: string): KettleSettings => ({
  [`${path}/variablemapping`]: kind.list('Parameter', {
    variable: kind.text('Name'),
    field: kind.field('From field'),
    input: kind.text('Value'),
  }),
  [`${path}/inherit_all_vars`]: kind.flag('Pass all variables down', { absent: 'N' }),
});

const MAPPING_PATH = {
  description: kind.text('Description'),
  main_path: unticked('Main path'),
  rename_on_output: unticked('Undo the renames on the way out'),
  connector: kind.list('Rename', { parent: kind.text('From'), child: kind.text('To') }),
};

const SIMPLE_MAPPING_SETTINGS = {
  ...calleeSettings('trans'),
  specification_method: locatedBy('trans_name', 'trans_object_id'),
  'mappings/input/mapping': kind.list('Input', MAPPING_PATH),
  'mappings/output/mapping': kind.list('Output', MAPPING_PATH),
  ...parameterSettings('mappings/parameters'),
};

const allowsSeveral = (side: string): KettleSetting =>
  kind.flag(`Allow several ${side}s`, {
    absentIn: (step) => (rows(step, `mappings/${side}/mapping`).length > 1 ? 'Y' : 'N'),
  });

const SIMPLE_MAPPING = call(
  transformation('mappings/parameters'),
  show('Renames on the way in', renames('input')),
  show('Renames on the way out', renames('output')),
  variables('mappings/parameters'),
);

const MAPPING: StepType = {
  settings: {
    ...SIMPLE_MAPPING_SETTINGS,
    'mappings/input/mapping': kind.list('Input', {
      input_step: kind.step('From step', {
        link: {
          role: 'source',
          purpose: 'mapping input',
          ifUnconnected: 'the mapping cannot get its rows',
          hopKind: (row) => (off('main_path')(row) ? 'lookup' : 'main'),
        },
      }),
      output_step: kind.text('To step of the mapping'),
      ...MAPPING_PATH,
    }),
    'mappings/output/mapping': kind.list('Output', {
      input_step: kind.text('From step of the mapping'),
      output_step: kind.step('To step', {
        link: {
          role: 'target',
          purpose: 'mapping output',
          ifUnconnected: 'the mapping cannot deliver its rows',
        },
      }),
      ...MAPPING_PATH,
    }),
    allow_multiple_input: allowsSeveral('input'),
    allow_multiple_output: allowsSeveral('output'),
  },
  ...SIMPLE_MAPPING,
  calls: transformation(
    'mappings/parameters',
    calleeStep('output_step', 'mapping input', 'mappings/input/mapping'),
    calleeStep('input_step', 'mapping output', 'mappings/output/mapping'),
  ),
};

function resultTarget(label: string): KettleSetting {
  const effect = `the ${label} go nowhere`;
  return kind.step(`Send ${label} to`, {
    link: {
      role: 'target',
      purpose: `target for ${label}`,
      label,
      ifUnknown: effect,
      ifUnconnected: effect,
    },
  });
}

const declaredFields = (unsetSize?: string): KettleSetting =>
  kind.list('Field', { name: kind.newField('Name'), ...sizedType(unsetSize) });

const EXECUTOR_SETTINGS = {
  group_size: kind.number('Rows per run'),
  group_field: kind.field('One run per value of'),
  group_time: kind.number('Milliseconds of rows per run'),
  ...parameterSettings('parameters'),
  execution_result_target_step: resultTarget('execution results'),
  result_rows_target_step: resultTarget('result rows'),
  result_rows_field: declaredFields(),
  result_files_target_step: resultTarget('result files'),
  result_files_file_name_field: kind.newField('Result file name'),
};

const HANDED_FIELDS = { [FIELDS]: declaredFields('-2') };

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
    result_files_target_step() {
      const name = row.at('result_files_file_name_field');
      // Job executor takes the setting as a switch, and always uses one name.
      const isFixed = name.text && row.step.type === 'JobExecutor';
      row.add(isFixed ? 'filename' : name, 'String');
    },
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
    settings: SIMPLE_MAPPING_SETTINGS,
    ...SIMPLE_MAPPING,
    name: 'Simple mapping',
    rows: mapping,
  },
  TransExecutor: {
    settings: {
      ...calleeSettings('trans'),
      ...EXECUTOR_SETTINGS,
      executors_output_step: resultTarget('input rows'),
    },
    ...executor(transformation()),
    rows: executorRows,
  },
  JobExecutor: {
    settings: { ...calleeSettings('job'), ...EXECUTOR_SETTINGS },
    ...executor(JOB),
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
    settings: {
      ...calleeSettings('trans'),
      'mappings/mapping': kind.list(
        'Injection',
        {
          target_step_name: kind.text('Into step', { isNeeded: true }),
          target_attribute_key: kind.text('Setting', { isNeeded: true }),
          target_detail: unticked('Setting is in a list'),
          source_step: kind.step('From step', {
            link: { ...INJECTION_SOURCE, purpose: 'source of metadata' },
          }),
          source_field: kind.text('Field or value'),
        },
        { identifiedBy: ['target_step_name', 'target_attribute_key'] },
      ),
      source_step: kind.text('Step of the template to read from'),
      'source_output_fields/source_output_field': kind.list('Field', {
        source_output_field_name: kind.newField('Name'),
        source_output_field_type: DATA_TYPE,
        source_output_field_length: kind.number('Length', { absent: '-1' }),
        source_output_field_precision: kind.number('Precision', { absent: '-1' }),
      }),
      target_file: kind.file('Save the result as'),
      no_execution: kind.flag('Do not run the result'),
      stream_source_step: kind.step('Stream rows from', {
        link: { ...INJECTION_SOURCE, purpose: 'source of streamed rows' },
      }),
      stream_target_step: kind.text('Step of the template to stream to'),
    },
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
        injects: true,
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
  },
  MappingInput: {
    behaves: (step) => ({ isAnchor: rows(step, FIELDS).length === 0 }),
    settings: {
      [FIELDS]: declaredFields(),
      'fields/select_unspecified': kind.flag('Pass the other fields on too'),
    },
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
    settings: HANDED_FIELDS,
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
    settings: HANDED_FIELDS,
    rows(row) {
      if (!row.input) handed(row, 'a program');
    },
  },
  RecordsFromStream: { settings: HANDED_FIELDS, rows: (row) => handed(row, 'the streaming step') },
};
