import { isOn, rows, value } from '../../read/settings';
import {
  choose,
  decoded,
  FIELDS,
  firstOf,
  joined,
  list,
  literal,
  off,
  on,
  show,
  showOptions,
  showTable,
  when,
} from '../parts';
import { tableUse, writeMapped } from '../row-parts';
import { inTable, table } from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const COMBINATION_LOOKUP: StepType = {
  category: 'database-output',
  summary: table,
  shows: [
    inTable(table),
    showTable('Keys', 'fields/key', { Column: 'lookup', Field: 'name' }),
    show('Technical key', 'fields/return/name'),
    showOptions({ 'removes the key fields from the row': 'replace' }),
  ],
};

const COMBINATION: StepType = {
  data: tableUse('write'),
  rows(row, step) {
    const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
    const name = row.at('fields/return/name');
    row.add(name, 'Integer', { from, origins: row.column(name.text, undefined, 'write') });
    if (isOn(step, 'replace')) row.drop(from);
  },
};

export const DIMENSION_STEPS: Catalogue = {
  DimensionLookup: {
    category: (step) => (on('update')(step) ? 'database-output' : 'lookup'),
    summary: table,
    shows: [
      inTable(table),
      show('Mode', choose(on('update'), literal('looks up and updates'), literal('looks up only'))),
      show('Keys', list('fields/key', joined(' = ', 'lookup', 'name'))),
      show('Technical key', firstOf('fields/return/rename', 'fields/return/name')),
      show('Valid', joined(' to ', 'fields/date/from', 'fields/date/to')),
      when(
        on('update'),
        showTable('Columns', FIELDS, {
          Column: 'lookup',
          Field: 'name',
          'On change': decoded('update', {
            Insert: 'new version',
            Y: 'new version',
            Update: 'overwrite last version',
            'Punch through': 'overwrite all versions',
          }),
        }),
      ),
      when(off('update'), show('Adds', list(FIELDS, firstOf('name', 'lookup')))),
    ],
    data: (step) => tableUse(isOn(step, 'update') ? 'write' : 'read')(step),
    rows(row, step) {
      const updates = isOn(step, 'update');
      const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
      row.read(row.at('fields/date/name'));
      const [key, rename] = [row.at('fields/return/name'), row.at('fields/return/rename')];
      // Some kinds of attribute, such as the date of the last update, take no field.
      for (const each of updates
        ? rows(step, FIELDS).filter(
            (field) => !/^(?:Date|LastVersion)/.test(value(field, 'update')),
          )
        : [])
        row.write(row.read(row.at('name', each)), value(each, 'lookup'));
      row.add(rename.text ? rename : key, 'Integer', {
        from,
        origins: row.column(key.text, undefined, updates ? 'write' : 'read'),
      });
      for (const each of updates ? [] : rows(step, FIELDS)) {
        const [name, column] = [row.at('name', each), row.at('lookup', each)];
        row.add(name.text ? name : column, '', { origins: row.column(column.text) });
      }
    },
  },
  CombinationLookup: {
    ...COMBINATION_LOOKUP,
    ...COMBINATION,
  },
  ConcurrentSafeCombinationLookup: {
    ...COMBINATION_LOOKUP,
    name: 'Concurrent combination lookup',
    shows: [
      show('Reads through', 'connectionRead'),
      show('Writes through', 'connectionWrite'),
      ...(COMBINATION_LOOKUP.shows ?? []),
    ],
    connections: [{ tag: 'connectionRead' }, { tag: 'connectionWrite' }],
    ...COMBINATION,
  },
};
