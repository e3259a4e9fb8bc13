import type { XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
import {
  choose,
  count,
  FIELDS,
  joined,
  list,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showOptions,
  showTable,
  typeOf,
} from '../parts';
import { type RowBuilder, valueType } from '../row-builder';
import { sqlLiteral, unspecified } from '../row-parts';
import { perField } from '../shared-parts';
import type { Catalogue, Text } from '../step-type';

/** Spoon often saves a field's own name as its new name. */
const newName: Text = (row) =>
  value(row, 'rename') === value(row, 'name') ? '' : value(row, 'rename');

function selectValues(row: RowBuilder, step: XmlElement): void {
  const selections = rows(step, FIELDS);
  if (selections.length > 0) {
    const { row: input } = row;
    const picks = selections.map((each) => ({
      each,
      found: row.read(row.at('name', each), { in: input }),
    }));
    row.reset();
    for (const { each, found } of picks) {
      // An unknown field is reported here, and not again by every step that follows.
      const [field = row.field(row.at('name', each), '', 'assumed')] = found;
      row.take(field, row.at('rename', each));
    }
    if (isOn(step, 'fields/select_unspecified')) {
      row.join(
        unspecified(
          input,
          picks.flatMap(({ found }) => found),
        ),
      );
      row.merges = true;
    }
  }
  row.drop(row.readAll('fields/remove'));
  const { row: before } = row;
  for (const each of rows(step, 'fields/meta')) {
    const [name, type] = [row.at('rename', each), valueType(value(each, 'type'))];
    const fields = row.read(row.at('name', each), { in: before });
    // The list may name one field twice, and then it is no longer in the row under its first form.
    const current = fields.filter((field) => field.change === 'assumed' || row.has(field));
    if (
      current.some(
        (field) => (name.text && name.text !== field.name) || (type && type !== field.type),
      )
    )
      row.change(current, { name, type });
  }
}

function calculator(row: RowBuilder, step: XmlElement): void {
  const temporary = rows(step, 'calculation').flatMap((each) => {
    const kind = value(each, 'calc_type');
    const tags = ['field_a', 'field_b', 'field_c'].filter((tag) => value(each, tag));
    const from = kind === 'CONSTANT' ? [] : tags.flatMap((tag) => row.read(row.at(tag, each)));
    const operands = tags.map((tag) => value(each, tag)).join(', ');
    const expression = kind === 'CONSTANT' ? sqlLiteral(operands) : `${kind}(${operands})`;
    const added = row.add(row.at('field_name', each), value(each, 'value_type'), {
      from,
      expression,
    });
    return isOn(each, 'remove') ? added : [];
  });
  row.drop(temporary);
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
    rows: selectValues,
  },
  // The value of a constant is saved in <nullif>.
  Constant: {
    ...perField('Adds', 'name', { Name: 'name', Type: typeOf('type'), Value: 'nullif' }),
    category: 'fields',
    isLiteral: true,
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), value(each, 'type'), {
          expression: sqlLiteral(value(each, 'nullif')),
        });
    },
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
    rows: calculator,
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
    rows: (row) =>
      void row.add(row.at('resultfieldName'), 'Integer', { from: row.readAll(FIELDS) }),
  },
};
