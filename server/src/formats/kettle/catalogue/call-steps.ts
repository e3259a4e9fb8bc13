// Steps that run another file, and the steps through which a called file gets and returns rows.
import type { XmlElement } from '../../../xml/element';
import { isOn, section } from '../settings';
import { callee } from './callee';
import {
  baseName,
  count,
  FIELDS,
  firstOf,
  fromField,
  joined,
  list,
  literal,
  off,
  choose,
  show,
  showOptions,
  showTable,
  typedFields,
  unlessZero,
} from './parts';
import type {
  CalleeStepTag,
  CallTags,
  Catalogue,
  Part,
  StepTag,
  StepType,
  Text,
} from './step-type';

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

/** Every streaming consumer runs a transformation, whatever its type is called. */
export function streamingCall(step: XmlElement): CallTags | undefined {
  const file = ['TRANSFORMATION_PATH', 'transformationPath'].find((tag) => section(step, tag));
  const result = { tag: 'SUB_STEP', purpose: 'source of results', ifUnknown: 'it returns no rows' };
  return file
    ? { extension: '.ktr', file, inherits: () => 'all', calleeSteps: [result] }
    : undefined;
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

export const CALL_STEPS: Catalogue = {
  Mapping: { ...MAPPING, name: 'Mapping' },
  MapperFieldRunner: { ...MAPPING, name: 'Mapper field runner' },
  SimpleMapping: { ...SIMPLE_MAPPING, name: 'Simple mapping' },
  TransExecutor: {
    ...executor(transformation()),
    steps: [...EXECUTOR_TARGETS, resultTarget('executors_output_step', 'input rows')],
  },
  JobExecutor: { ...executor(JOB), steps: EXECUTOR_TARGETS },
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
  },
  MappingOutput: {
    name: 'Mapping output',
    category: 'output',
    shows: [show('Action', literal('returns its rows to the calling transformation'))],
  },
  RowsFromResult: {
    category: 'input',
    summary: count(FIELDS, 'field'),
    shows: [
      show('Action', literal('reads the result rows of the previous job entry')),
      typedFields,
    ],
  },
  RowsToResult: {
    category: 'output',
    shows: [show('Action', literal('hands its rows to the next job entry'))],
  },
};
