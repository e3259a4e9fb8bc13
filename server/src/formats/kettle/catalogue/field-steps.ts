// Steps that add, change, rename or drop fields within each row.
import { value } from '../settings';
import {
  choose,
  count,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  typedFields,
  typeOf,
  when,
} from './parts';
import type { Catalogue, Part, StepType, Text } from './step-type';

/** Spoon often saves a field's own name as its new name. */
const newName: Text = (row) =>
  value(row, 'rename') === value(row, 'name') ? '' : value(row, 'rename');

const unlessNone = (path: string): Text => decoded(path, { none: '', no: '' });

/** The columns are named after the fields, so that the values of a secret one are masked. */
const mappedValues: Part = (step) => {
  const [from, to] = [value(step, 'field_to_use'), firstOf('target_field', 'field_to_use')(step)];
  return [
    ...showTable('Maps', FIELDS, {
      [`From ${from}`]: firstOf('source_value', literal('(empty)')),
      [`To ${to}`]: 'target_value',
    })(step),
    ...show(`Otherwise, ${to} is`, 'non_match_default')(step),
  ];
};

function perField(label: string, nameTag: string, columns: Record<string, Text>): StepType {
  return { summary: shortList(FIELDS, nameTag), shows: [showTable(label, FIELDS, columns)] };
}

function stringStep(columns: Record<string, Text>): StepType {
  return {
    ...perField('Changes', 'in_stream_name', {
      Field: 'in_stream_name',
      ...columns,
      'New field': 'out_stream_name',
    }),
    category: 'text',
  };
}

export const FIELD_STEPS: Catalogue = {
  SelectValues: {
    category: 'fields',
    summary: joined(
      ', ',
      phrased('selects $', count(FIELDS, 'field')),
      phrased('removes $', count('fields/remove', 'field')),
      phrased('changes $', count('fields/meta', 'field')),
    ),
    shows: [
      showTable('Selects', FIELDS, { Field: 'name', 'Renamed to': newName }),
      showOptions({ 'keeps the other fields too, sorted by name': 'fields/select_unspecified' }),
      show('Removes', list('fields/remove')),
      showTable('Changes', 'fields/meta', {
        Field: 'name',
        'Renamed to': newName,
        Type: typeOf('type'),
        Format: 'conversion_mask',
      }),
    ],
  },
  // The value of a constant is saved in <nullif>.
  Constant: {
    ...perField('Adds', 'name', { Name: 'name', Type: typeOf('type'), Value: 'nullif' }),
    category: 'fields',
    isLiteral: true,
  },
  Calculator: {
    category: 'calculate',
    summary: shortList('calculation', choose(off('remove'), 'field_name')),
    shows: [
      showTable('Calculates', 'calculation', {
        Name: 'field_name',
        Function: 'calc_type',
        'Input values': joined(', ', 'field_a', 'field_b', 'field_c'),
        Type: typeOf('value_type'),
        Note: choose(on('remove'), literal('temporary')),
      }),
    ],
  },
  ReplaceString: stringStep({
    Search: joined(' ', 'replace_string', choose(is('use_regex', 'yes', 'Y'), literal('(regex)'))),
    'Replace with': firstOf(
      fromField('replace_field_by_string'),
      'replace_by_string',
      literal('(nothing)'),
    ),
  }),
  StringOperations: stringStep({
    Operations: joined(
      ', ',
      phrased('trim $', unlessNone('trim_type')),
      phrased('$ case', unlessNone('lower_upper')),
      phrased('pad $', unlessNone('padding_type')),
      choose(is('init_cap', 'yes'), literal('capitalize')),
      unlessNone('mask_xml'),
      phrased('digits: $', unlessNone('digits')),
      phrased('remove $', unlessNone('remove_special_characters')),
    ),
  }),
  StringCut: stringStep({ From: 'cut_from', To: 'cut_to' }),
  IfNull: {
    category: 'fields',
    summary: choose(on('selectFields'), shortList(FIELDS)),
    shows: [
      when(
        on('selectFields'),
        showTable('Replaces null', FIELDS, { Field: 'name', With: 'value' }),
      ),
      when(
        on('selectValuesType'),
        showTable('Replaces null', 'valuetypes/valuetype', { Type: 'name', With: 'value' }),
      ),
      when(
        (step) => off('selectFields')(step) && off('selectValuesType')(step),
        show('Replaces every null with', firstOf('replaceAllByValue', literal('an empty value'))),
      ),
    ],
  },
  NullIf: {
    ...perField('Sets to null', 'name', { Field: 'name', 'If value is': 'value' }),
    category: 'fields',
  },
  SetValueField: perField('Sets', 'name', { Field: 'name', 'To field': 'replaceby' }),
  SetValueConstant: perField('Sets', 'name', { Field: 'name', Value: 'value' }),
  ValueMapper: {
    summary: joined(' → ', 'field_to_use', 'target_field'),
    shows: [show('Field', 'field_to_use'), show('New field', 'target_field'), mappedValues],
  },
  NumberRange: {
    summary: joined(' → ', 'inputField', 'outputField'),
    shows: [
      show('Field', 'inputField'),
      show('New field', 'outputField'),
      showTable('Ranges', 'rules/rule', {
        From: 'lower_bound',
        Below: 'upper_bound',
        Value: 'value',
      }),
      show('Otherwise', 'fallBackValue'),
    ],
  },
  FieldSplitter: {
    category: 'text',
    summary: 'splitfield',
    shows: [show('Splits', 'splitfield'), show('Delimiter', 'delimiter'), typedFields],
  },
  ConcatFields: {
    category: 'text',
    summary: 'ConcatFields/targetFieldName',
    shows: [
      show('Adds', 'ConcatFields/targetFieldName'),
      show('From', firstOf(list(FIELDS), literal('all fields'))),
      show('Separator', 'separator'),
      showOptions({ 'removes the source fields': 'ConcatFields/removeSelectedFields' }),
    ],
  },
  RegexEval: {
    category: 'text',
    summary: 'matcher',
    shows: [
      show('Tests', 'matcher'),
      show('Result field', 'resultfieldname'),
      showCode('Pattern', 'text', 'script'),
      when(on('allowcapturegroups'), typedFields),
    ],
  },
  CheckSum: {
    category: 'calculate',
    summary: joined(' → ', 'checksumtype', 'resultfieldName'),
    shows: [
      show('Algorithm', 'checksumtype'),
      show('Adds', 'resultfieldName'),
      show('Over', firstOf(list(FIELDS), literal('all fields'))),
    ],
  },
  FieldsChangeSequence: {
    name: 'Sequence per group',
    category: 'calculate',
    summary: 'resultfieldName',
    shows: [
      show('Adds', 'resultfieldName'),
      show('Restarts on a change in', list(FIELDS)),
      show('Starts at', 'start'),
      show('Increment', 'increment'),
    ],
  },
  AddXML: {
    summary: 'valueName',
    shows: [
      show('Adds', 'valueName'),
      show('Root element', 'xml_repeat_element'),
      showTable('Fields', FIELDS, { Field: 'name', Element: 'element' }),
    ],
  },
  GetVariable: perField('Adds', 'name', { Name: 'name', Value: 'variable', Type: typeOf('type') }),
  SetVariable: {
    variables: [{ each: FIELDS, tag: 'variable_name', sets: { scopeTag: 'variable_type' } }],
    ...perField('Sets', 'variable_name', {
      Variable: 'variable_name',
      Field: 'field_name',
      Scope: 'variable_type',
      Default: 'default_value',
    }),
  },
  SystemInfo: perField('Adds', 'name', { Name: 'name', Information: 'type' }),
  RandomValue: perField('Adds', 'name', { Name: 'name', Kind: 'type' }),
};
