import { code, type CodeLanguage } from '../../../model/details';
import { rows, value } from '../settings';
import {
  choose,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  joined,
  literal,
  on,
  phrased,
  read,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  typeOf,
} from './parts';
import type { Catalogue, Part, StepType, Text } from './step-type';

function codeBlocks(path: string, label: Text, language: CodeLanguage, tag: string): Part {
  return (step) =>
    rows(step, path).flatMap((row) => code(read(label, row), language, value(row, tag)));
}

function formulas(language: CodeLanguage): StepType {
  const target = firstOf('replace_field', 'field_name');
  return {
    category: 'calculate',
    summary: shortList('formula', target),
    code:
      language === 'java'
        ? [{ each: 'formula', tag: 'formula_string', language, label: target }]
        : [],
    shows: [
      codeBlocks(
        'formula',
        joined(' ', target, phrased('($)', typeOf('value_type'))),
        language,
        'formula_string',
      ),
    ],
  };
}

const scriptMoment = decoded('jsScript_type', {
  '0': 'for each row',
  '1': 'at the start',
  '2': 'at the end',
  '-1': 'helper',
});

const JAVASCRIPT: StepType = {
  summary: shortList(FIELDS, firstOf('rename', 'name')),
  code: [
    {
      each: 'jsScripts/jsScript',
      tag: 'jsScript_script',
      language: 'javascript',
      label: 'jsScript_name',
    },
    { tag: 'script', language: 'javascript' },
  ],
  shows: [
    codeBlocks(
      'jsScripts/jsScript',
      joined(', ', 'jsScript_name', scriptMoment),
      'javascript',
      'jsScript_script',
    ),
    showCode('Script', 'javascript', 'script'),
    showTable('Fields', FIELDS, {
      Name: firstOf('rename', 'name'),
      Type: typeOf('type'),
      Note: choose(on('replace'), literal('replaces the field')),
    }),
  ],
};

const JAVA_MAY_FAIL = 'the class cannot reach it';

export const SCRIPT_STEPS: Catalogue = {
  ScriptValueMod: JAVASCRIPT,
  ScriptValuesMod: JAVASCRIPT,
  Script: JAVASCRIPT,
  Formula: formulas('text'),
  Janino: formulas('java'),
  UserDefinedJavaClass: {
    summary: shortList(FIELDS, 'field_name'),
    code: [
      {
        each: 'definitions/definition',
        tag: 'class_source',
        language: 'java',
        label: 'class_name',
      },
    ],
    shows: [
      codeBlocks('definitions/definition', 'class_name', 'java', 'class_source'),
      showTable('Fields', FIELDS, { Name: 'field_name', Type: typeOf('field_type') }),
      showTable('Parameters', 'usage_parameters/usage_parameter', {
        Name: 'parameter_tag',
        Value: 'parameter_value',
      }),
      showOptions({ 'drops the incoming fields': 'clear_result_fields' }),
    ],
    steps: [
      {
        each: 'info_steps/info_step',
        tag: 'step_name',
        role: 'source',
        purpose: 'info step',
        hopKind: 'lookup',
        label: firstOf('step_tag'),
        ifUnknown: JAVA_MAY_FAIL,
        ifUnconnected: JAVA_MAY_FAIL,
      },
      {
        each: 'target_steps/target_step',
        tag: 'step_name',
        role: 'target',
        purpose: 'target step',
        label: firstOf('step_tag'),
        ifUnknown: JAVA_MAY_FAIL,
        ifUnconnected: JAVA_MAY_FAIL,
      },
    ],
  },
  ExecProcess: {
    category: 'script',
    summary: fromField('processfield'),
    shows: [
      show('Command', fromField('processfield')),
      show('Adds', joined(', ', 'resultfieldname', 'errorfieldname', 'exitvaluefieldname')),
      showOptions({ 'fails when the command fails': 'failwhennotsuccess' }),
    ],
  },
};
