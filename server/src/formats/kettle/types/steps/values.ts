import type { XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
import { dataType, EMPTY_STRING, FORMAT } from '../field-settings';
import {
  choose,
  FIELDS,
  firstOf,
  joined,
  literal,
  off,
  on,
  shortList,
  show,
  showTable,
  when,
} from '../parts';
import { adding, sqlLiteral } from '../row-parts';
import { kind, type KettleSettings } from '../settings';
import { perField } from '../shared-parts';
import type { Catalogue, Part, StepType } from '../step-type';

/** The columns are named after the fields, so that the values of a secret one are masked. */
const mappedValues: Part = (step) => {
  const [from, to] = [value(step, 'field_to_use'), firstOf('target_field', 'field_to_use')(step)];
  return [
    ...showTable('Maps', FIELDS, {
      [`From ${from}`]: firstOf('source_value', literal('(empty)')),
      [`To ${to}`]: firstOf('target_value', literal('null')),
    })(step),
    ...show(`Otherwise, ${to} is`, 'non_match_default')(step),
  ];
};

function inPlace(describe: (each: XmlElement) => string): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.change(row.read(row.at('name', each)), { expression: describe(each) });
    },
  };
}

/** The row's name is that of a type, or of a field. */
const newValue = (named: 'type' | 'field'): KettleSettings => ({
  value: kind.text('Replace with', {
    convertedTo: (row) => ({ [named]: value(row, 'name'), format: value(row, 'mask') }),
  }),
  mask: FORMAT,
});

const BOUND = { initial: '0', isNeeded: true, loadsAs: 'a number' } as const;

const REPLACED_FIELDS = {
  [FIELDS]: kind.list('Field', {
    name: kind.field('Field'),
    ...newValue('field'),
    set_empty_string: EMPTY_STRING,
  }),
};

export const VALUE_STEPS: Catalogue = {
  IfNull: {
    settings: {
      replaceAllByValue: kind.text('Replace every null with'),
      replaceAllMask: FORMAT,
      setEmptyStringAll: kind.flag('Set every null to an empty string'),
      selectFields: kind.flag('Only the listed fields'),
      ...REPLACED_FIELDS,
      selectValuesType: kind.flag('Only the listed types'),
      'valuetypes/valuetype': kind.list('Type', {
        name: dataType(),
        ...newValue('type'),
        set_type_empty_string: EMPTY_STRING,
      }),
    },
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
    rows(row, step) {
      const ifNull = (text: string): string => `if null, ${sqlLiteral(text)}`;
      if (isOn(step, 'selectFields'))
        return inPlace((each) => ifNull(value(each, 'value'))).rows?.(row, step);
      const { fields } = row.row;
      if (isOn(step, 'selectValuesType'))
        for (const each of rows(step, 'valuetypes/valuetype'))
          row.change(
            fields.filter(({ type }) => type === value(each, 'name')),
            { expression: ifNull(value(each, 'value')) },
          );
      else if (value(step, 'replaceAllByValue') || isOn(step, 'setEmptyStringAll'))
        row.change(fields, { expression: ifNull(value(step, 'replaceAllByValue')) });
    },
  },
  NullIf: {
    settings: {
      [FIELDS]: kind.list('Field', { name: kind.field('Field'), value: kind.text('Null if') }),
    },
    ...perField('Sets to null', 'name', { Field: 'name', 'If value is': 'value' }),
    category: 'fields',
    ...inPlace((each) => `null if ${sqlLiteral(value(each, 'value'))}`),
  },
  SetValueField: {
    insistsOnFields: true,
    settings: {
      [FIELDS]: kind.list('Field', {
        name: kind.field('Field'),
        replaceby: kind.field('Replace with field'),
      }),
    },
    ...perField('Sets', 'name', { Field: 'name', 'To field': 'replaceby' }),
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.change(row.read(row.at('name', each)), {
          from: row.read(row.at('replaceby', each)),
          expression: value(each, 'replaceby'),
        });
    },
  },
  SetValueConstant: {
    insistsOnFields: true,
    settings: { usevar: kind.flag('Replace variables'), ...REPLACED_FIELDS },
    ...perField('Sets', 'name', { Field: 'name', Value: 'value' }),
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.change(row.read(row.at('name', each)), {
          from: [],
          expression: sqlLiteral(value(each, 'value')),
        });
    },
  },
  ValueMapper: {
    unsaid: (step) =>
      value(step, 'non_match_default')
        ? ''
        : `A value that is not listed ${value(step, 'target_field') ? 'gives null' : 'stays as it is'}.`,
    settings: {
      field_to_use: kind.field('Field'),
      target_field: kind.newField('Target field'),
      non_match_default: kind.text('Default'),
      [FIELDS]: kind.list('Mapping', {
        source_value: kind.text('Source value'),
        target_value: kind.text('Target value'),
      }),
    },
    summary: joined(' → ', 'field_to_use', 'target_field'),
    shows: [show('Field', 'field_to_use'), show('New field', 'target_field'), mappedValues],
    rows(row) {
      const making = { from: row.read(row.at('field_to_use')), expression: 'mapped values' };
      if (row.add(row.at('target_field'), 'String', making).length === 0)
        row.change(making.from, making);
    },
  },
  NumberRange: {
    settings: {
      inputField: kind.field('Field'),
      outputField: kind.newField('Result field'),
      fallBackValue: kind.text('Default'),
      'rules/rule': kind.list('Range', {
        lower_bound: kind.number('From', BOUND),
        upper_bound: kind.number('Below', BOUND),
        value: kind.text('Value'),
      }),
    },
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
    ...adding({ outputField: 'String' }, 'inputField'),
  },
};
