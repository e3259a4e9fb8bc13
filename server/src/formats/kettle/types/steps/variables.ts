import { rows, value } from '../../read/settings';
import { FIELDS, typeOf } from '../parts';
import { valueType } from '../row-builder';
import { sqlLiteral } from '../row-parts';
import { perField } from '../shared-parts';
import type { Catalogue } from '../step-type';

function systemType(selector: string): string {
  if (
    /\bid\b|pid|nr |count|memory|size|processors|cpu time|status|number|copy of step/i.test(
      selector,
    )
  )
    return 'Integer';
  if (/name|argument|address|version|user|log text/i.test(selector)) return 'String';
  return /date|day|month|year|quarter|week|\d\d:\d\d|start|end/i.test(selector) ? 'Date' : '';
}

function randomType(kind: string): string {
  if (/^random number$/i.test(kind)) return 'Number';
  if (/^random integer$/i.test(kind)) return 'Integer';
  return /^random (?:string|uuid|mac)/i.test(kind) ? 'String' : '';
}

export const VARIABLE_STEPS: Catalogue = {
  // Without an input, these two make one row themselves.
  GetVariable: {
    ...perField('Adds', 'name', { Name: 'name', Value: 'variable', Type: typeOf('type') }),
    rows(row, step) {
      row.reset(row.input);
      for (const each of rows(step, FIELDS)) {
        const text = value(each, 'variable');
        row.add(row.at('name', each), valueType(value(each, 'type')) || 'String', {
          expression: /^\$\{[^}]*\}$/.test(text) ? text : sqlLiteral(text),
        });
      }
    },
  },
  SetVariable: {
    variables: [{ each: FIELDS, tag: 'variable_name', sets: { scopeTag: 'variable_type' } }],
    ...perField('Sets', 'variable_name', {
      Variable: 'variable_name',
      Field: 'field_name',
      Scope: 'variable_type',
      Default: 'default_value',
    }),
    rows: (row) => void row.readAll(FIELDS, 'field_name'),
  },
  SystemInfo: {
    ...perField('Adds', 'name', { Name: 'name', Information: 'type' }),
    rows(row, step) {
      row.reset(row.input);
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), systemType(value(each, 'type')), {
          expression: value(each, 'type'),
        });
    },
  },
  RandomValue: {
    ...perField('Adds', 'name', { Name: 'name', Kind: 'type' }),
    rows(row, step) {
      for (const each of rows(step, FIELDS)) {
        const expression = value(each, 'type');
        row.add(row.at('name', each), randomType(expression), { expression });
      }
    },
  },
};
