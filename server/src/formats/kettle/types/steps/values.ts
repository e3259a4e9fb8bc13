import type { XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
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
import { perField } from '../shared-parts';
import type { Catalogue, Part, StepType } from '../step-type';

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

function inPlace(describe: (each: XmlElement) => string): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.change(row.read(row.at('name', each)), { expression: describe(each) });
    },
  };
}

export const VALUE_STEPS: Catalogue = {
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
    rows(row, step) {
      if (isOn(step, 'selectFields'))
        inPlace((each) => `if null, ${sqlLiteral(value(each, 'value'))}`).rows?.(row, step);
    },
  },
  NullIf: {
    ...perField('Sets to null', 'name', { Field: 'name', 'If value is': 'value' }),
    category: 'fields',
    ...inPlace((each) => `null if ${sqlLiteral(value(each, 'value'))}`),
  },
  SetValueField: {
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
    summary: joined(' → ', 'field_to_use', 'target_field'),
    shows: [show('Field', 'field_to_use'), show('New field', 'target_field'), mappedValues],
    rows(row) {
      const making = { from: row.read(row.at('field_to_use')), expression: 'mapped values' };
      if (row.add(row.at('target_field'), 'String', making).length === 0)
        row.change(making.from, making);
    },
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
    ...adding({ outputField: 'String' }, 'inputField'),
  },
};
