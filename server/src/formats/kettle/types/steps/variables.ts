import { isOneVariable } from '../../../../text/variables';
import { rows, value } from '../../read/settings';
import { dataType, TRIM, TYPED_FIELD } from '../field-settings';
import { FIELDS, typeOf } from '../parts';
import { valueType } from '../row-builder';
import { sqlLiteral } from '../row-parts';
import { kind } from '../settings';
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

function randomType(selector: string): string {
  if (/^random number$/i.test(selector)) return 'Number';
  if (/^random integer$/i.test(selector)) return 'Integer';
  return /^random (?:string|uuid|mac)/i.test(selector) ? 'String' : '';
}

const bounds = (...periods: string[]): string[] =>
  periods.flatMap((period) => [`${period} start`, `${period} end`]);

const SYSTEM_INFORMATION = [
  'system date (variable)',
  'system date (fixed)',
  'start date range',
  'end date range',
  'job start date range',
  'job end date range',
  ...bounds('yesterday', 'today', 'tomorrow'),
  ...['last', 'this', 'next'].flatMap((which) => [
    ...bounds(`${which} month`, `${which} week`),
    ...['open end', 'start us', 'end us'].map((bound) => `${which} week ${bound}`),
  ]),
  ...['prev', 'this', 'next'].flatMap((which) => bounds(`${which} quarter`, `${which} year`)),
  'copy of step',
  'transformation name',
  'transformation file name',
  'User modified',
  'Date modified',
  'batch ID',
  'job batch ID',
  'Hostname',
  'Hostname real',
  'IP address',
  ...Array.from({ length: 10 }, (_, index) => `command line argument ${index + 1}`),
  'kettle version',
  'kettle build version',
  'kettle build date',
  'Current PID',
  ...['max', 'total', 'free', 'available'].map((which) => `jvm ${which} memory`),
  'available processors',
  'jvm cpu time',
  'committed virtual memory size',
  ...['total', 'free'].flatMap((which) => [
    `${which} physical memory size`,
    `${which} swap space size`,
  ]),
  ...['result', 'exist status', 'entry nr', 'is stopped', 'log text'].map(
    (what) => `previous result ${what}`,
  ),
  ...['errors', 'rows', 'files', 'files retrieved'].map((what) => `previous result nr ${what}`),
  ...['input', 'output', 'read', 'updated', 'written', 'deleted', 'rejected'].map(
    (what) => `previous result nr lines ${what}`,
  ),
];

export const VARIABLE_STEPS: Catalogue = {
  // Without an input, these two make one row themselves.
  GetVariable: {
    behaves: () => ({ order: 'kept', startsAlone: true }),
    settings: {
      [FIELDS]: kind.list('Field', {
        ...TYPED_FIELD,
        variable: kind.text('Variable'),
        type: dataType('Type', 'String'),
        trim_type: TRIM,
      }),
    },
    ...perField('Adds', 'name', { Name: 'name', Value: 'variable', Type: typeOf('type') }),
    rows(row, step) {
      row.reset(row.input);
      for (const each of rows(step, FIELDS)) {
        const text = value(each, 'variable');
        row.add(row.at('name', each), valueType(value(each, 'type')) || 'String', {
          expression: isOneVariable(text) ? text : sqlLiteral(text),
        });
      }
    },
  },
  SetVariable: {
    behaves: () => ({ takesOneRow: true }),
    settings: {
      [FIELDS]: kind.list('Variable', {
        variable_name: kind.variable('Variable', { sets: { scopeTag: 'variable_type' } }),
        field_name: kind.field('From field'),
        variable_type: kind.choice(
          'Scope',
          {
            JVM: 'the whole JVM',
            PARENT_JOB: 'the parent job',
            GP_JOB: 'the grandparent job',
            ROOT_JOB: 'the root job',
          },
          { absent: 'JVM', ignoresCase: true },
        ),
        default_value: kind.text('Default'),
      }),
      use_formatting: kind.flag('Apply the formats'),
    },
    ...perField('Sets', 'variable_name', {
      Variable: 'variable_name',
      Field: 'field_name',
      Scope: 'variable_type',
      Default: 'default_value',
    }),
    rows: (row) => void row.readAll(FIELDS, 'field_name'),
  },
  SystemInfo: {
    behaves: () => ({ order: 'kept', startsAlone: true }),
    settings: {
      [FIELDS]: kind.list('Field', {
        name: kind.newField('Name'),
        type: kind.choice('Information', SYSTEM_INFORMATION),
      }),
    },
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
    behaves: () => ({ order: 'kept', startsAlone: true }),
    settings: {
      [FIELDS]: kind.list('Field', {
        name: kind.newField('Name'),
        type: kind.choice('Kind', {
          'random number': 'number',
          'random integer': 'integer',
          'random string': 'string',
          'random uuid': 'UUID',
          'random uuid4': 'UUID version 4',
          'random machmacmd5': 'HMAC-MD5 key',
          'random machmacsha1': 'HMAC-SHA1 key',
        }),
      }),
    },
    ...perField('Adds', 'name', { Name: 'name', Kind: 'type' }),
    rows(row, step) {
      for (const each of rows(step, FIELDS)) {
        const expression = value(each, 'type');
        row.add(row.at('name', each), randomType(expression), { expression });
      }
    },
  },
};
