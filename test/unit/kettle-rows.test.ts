import { describe, expect, test } from 'vitest';
import { lineageOf } from '../../server/src/features/lineage/lineage';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { checkRule, open, ruleIds } from '../support/core';
import { errorHandler, HERE, hop, step, tags, transformation } from '../support/kettle';

const typed = (types, more = {}) => ({
  fields: { field: Object.entries(types).map(([name, type]) => ({ name, type })), ...more },
});
const listing = (...names) => ({ fields: { field: names.map((name) => ({ name })) } });
const sort = (...names) => step('sort', 'SortRows', listing(...names));

const SOURCE = step('in', 'DataGrid', typed({ id: 'Integer', text: 'String' }));
const OTHER = step('other', 'DataGrid', typed({ ID: 'Integer', since: 'Date' }));
const IN = 'id:Integer text:String';

/** The row that reaches a step, which ends in "…" if it is open. */
function layoutAt(name, text, files = {}) {
  const { document, project, job } = open(text, files);
  const { fields, opening } = rowsOf(document, project)
    .of(job.steps.find((each) => each.name === name))
    .input();
  return [...fields.map((field) => `${field.name}:${field.type}`), opening ? '…' : []]
    .flat()
    .join(' ');
}

const replacing = { formula: { field_name: 'x', value_type: 'Number', replace_field: 'id' } };
const rest = (method, field) => ({ method, parameters: { parameter: { name: 'p', field } } });

// "«gone»" marks a field that the step must miss, and a plain "gone" one that it must not.
// prettier-ignore
test.each([
  ['Constant', typed({ ID: 'Date', id: 'Number' }), `${IN} ID_1:Date id_2:Number`],
  ['Constant', typed({ a: 'string', b: 'BIGNUMBER', c: 'None', d: '2' }), `${IN} a:String b:BigNumber c: d:`],
  ['MergeJoin', { step1: 'other', step2: 'in', keys_1: { key: 'id' }, keys_2: { key: '«since»' } }, 'ID:Integer since:Date id_1:Integer text:String', ['in', 'other']],
  ['JoinRows', { main: 'in', compare: { condition: { leftvalue: 'id', function: '=', rightvalue: 'id_1' } } }, `${IN} ID_1:Integer since:Date`, ['other', 'in']],
  ['StreamLookup', { from: 'other', lookup: { key: { name: 'id', field: 'id' }, value: { name: 'since', rename: 'text' } } }, `${IN} text_1:Date`, ['other', 'in']],
  ['SelectValues', { fields: { field: [{ name: 'id' }, { name: 'id' }, { name: 'text', rename: 'id' }] } }, 'id:Integer id_1:Integer id_2:String'],
  ['SelectValues', { fields: { meta: [{ name: 'id', rename: 'text' }, { name: 'text', rename: 'id' }] } }, 'text_1:Integer id:String'],
  ['FieldSplitter', { splitfield: 'id', ...typed({ id: 'String', text: 'Date', b: 'Date' }) }, 'id:String text_1:Date b:Date text:String'],
  ['Formula', replacing, IN],
  ['Janino', replacing, IN],
  ['Update', { ignore_flag_field: 'found', lookup: { value: [{ name: 'gone', rename: 'id' }, { name: '«gone»' }] } }, `${IN} found:Boolean`],
  ['OraBulkLoader', { mapping: [{ stream_name: 'gone', field_name: 'id' }, { stream_name: '«gone»' }] }, IN],
  ['SystemInfo', typed({ a: 'system date (fixed)', b: 'command line argument 1', c: 'Hostname', d: 'batch ID', e: 'transformation name' }), `${IN} a:Date b:String c:String d:Integer e:String`],
  ['Rest', rest('GET', 'gone'), IN],
  ['Rest', rest('POST', '«gone»'), IN],
  ['UserDefinedJavaClass', { definitions: { definition: { class_source: 'data.outputRowMeta.addValueMeta(extra);' } } }, `${IN} …`],
  ['ScriptValueMod', { jsScripts: { jsScript: { jsScript_script: 'getOutputRowMeta().addValueMeta(id);' } } }, `${IN} …`],
])('the row after %s (%#)', (type, settings, expected, sources = ['in']) => {
  const text = transformation(
    SOURCE,
    OTHER,
    step('subject', type, settings),
    step('end'),
    ...sources.map((source) => hop(source, 'subject')),
    hop('subject', 'end'),
  );
  expect(layoutAt('end', text)).toBe(expected);
  checkRule('unknown-field', text);
});

describe('error rows', () => {
  const handled = (type, settings, { enabled = 'Y', source = SOURCE } = {}) =>
    transformation(
      source,
      step('subject', type, settings),
      step('good'),
      step('bad'),
      source && hop('in', 'subject'),
      hop('subject', 'good'),
      hop('subject', 'bad'),
      errorHandler('subject', 'bad', enabled).replace(
        '</error>',
        `${tags({ codes_valuename: 'text', fields_valuename: '', nr_valuename: 'count' })}</error>`,
      ),
    );
  const SELECT = { fields: { field: { name: 'id', rename: 'key' } } };

  // prettier-ignore
  test.each([
    ['are the input and the fields that are named', handled('SelectValues', SELECT), `${IN} count:Integer text_1:String`],
    ['are normal rows while the handling is off', handled('SelectValues', SELECT, { enabled: 'N' }), 'key:Integer'],
    ['are normal rows from a type that rejects none', handled('SortRows', {}), IN],
    ['are open from a step without input', handled('getXMLData', typed({ a: 'Date' }), { source: '' }), 'count:Integer text:String …'],
  ])('%s', (_, text, expected) => {
    expect(layoutAt('bad', text)).toBe(expected);
  });

  test('leave the main output alone', () => {
    expect(layoutAt('good', handled('SelectValues', SELECT))).toBe('key:Integer');
  });
});

describe('a disabled hop', () => {
  const behind = (type, name) =>
    transformation(
      SOURCE,
      step('add', type, typed({ a: 'String' })),
      sort(name),
      hop('in', 'add', 'N'),
      hop('add', 'sort'),
    );

  test('leaves the steps behind it without rows, and so without findings', () => {
    checkRule('unknown-field', behind('Constant', 'id'));
  });

  test('does not stop a step that makes a row of its own', () => {
    checkRule('unknown-field', behind('GetVariable', '«id»'));
  });

  test('leaves a lookup without a main row to check', () => {
    const settings = { from: 'other', lookup: { key: { name: 'text', field: 'id' } } };
    checkRule(
      'unknown-field',
      transformation(
        SOURCE,
        OTHER,
        step('look', 'StreamLookup', settings),
        hop('in', 'look', 'N'),
        hop('other', 'look'),
      ),
    );
  });
});

test('a field that the lookup step lacks is not said to be dropped on the main way', () => {
  const [{ message }] = checkRule(
    'unknown-field',
    transformation(
      SOURCE,
      OTHER,
      step('narrow', 'SelectValues', listing('id')),
      step('look', 'StreamLookup', { from: 'other', lookup: { value: { name: '«text»' } } }),
      hop('in', 'narrow'),
      hop('narrow', 'look'),
      hop('other', 'look'),
    ),
  );
  expect(message).not.toContain('narrow');
});

describe('a mapping', () => {
  const callee = (entrance = step('start', 'MappingInput', typed({ word: 'String' }))) => ({
    'jobs/sub.ktr': transformation(
      entrance,
      step('measure', 'Calculator', {
        calculation: {
          field_name: 'size',
          calc_type: 'STRING_LEN',
          field_a: 'word',
          value_type: 'Integer',
        },
      }),
      step('finish', 'MappingOutput'),
      hop('start', 'measure'),
      hop('measure', 'finish'),
    ),
  });
  const caller = ({ input, output, type = 'Mapping', reads = [] } = {}) =>
    transformation(
      SOURCE,
      step('call', type, {
        specification_method: 'filename',
        filename: `${HERE}/sub.ktr`,
        mappings: {
          input: {
            mapping: { main_path: 'Y', connector: { parent: 'text', child: 'word' }, ...input },
          },
          output: { mapping: { main_path: 'Y', ...output } },
        },
      }),
      sort(...reads),
      hop('in', 'call'),
      hop('call', 'sort'),
    );
  const RENAMED = { output: { connector: { parent: 'size', child: 'length' } } };

  // prettier-ignore
  test.each([
    ['passes all fields through its file', caller(), callee(), 'id:Integer word:String size:Integer'],
    ['may be a simple one', caller({ type: 'SimpleMapping' }), callee(), 'id:Integer word:String size:Integer'],
    ['renames its output', caller(RENAMED), callee(), 'id:Integer word:String length:Integer'],
    ['undoes the renames of its input', caller({ input: { rename_on_output: 'Y' } }), callee(), `${IN} size:Integer`],
    ['puts the declared fields first', caller(), callee(step('start', 'MappingInput', typed({ word: 'String' }, { select_unspecified: 'Y' }))), 'word:String id:Integer size:Integer'],
    ['hands nothing to the result rows', caller(), callee(step('start', 'RowsFromResult', typed({ word: 'String' }))), 'word:String size:Integer …'],
    ['is open without its file', caller(), {}, '…'],
  ])('%s', (_, text, files, expected) => {
    expect(layoutAt('sort', text, files)).toBe(expected);
  });

  test('is checked against the row that its file gives', () => {
    checkRule('unknown-field', caller({ ...RENAMED, reads: ['length', '«size»'] }), callee());
  });

  test('is followed into its file and back', () => {
    const { document, project, job } = open(caller(RENAMED), callee());
    const { fields } = rowsOf(document, project).of(job.steps.at(-1)).output();
    expect(
      lineageOf(fields.at(-1), project).fields.map((each) => `${each.step}.${each.name}`),
    ).toEqual(['call.length', 'measure.size', 'call.word', 'in.text']);
  });

  test('that calls itself is open', () => {
    const text = transformation(
      step('start', 'MappingInput'),
      step('call', 'SimpleMapping', { filename: `${HERE}/test.ktr` }),
      step('finish', 'MappingOutput'),
      hop('start', 'call'),
      hop('call', 'finish'),
    );
    expect(layoutAt('finish', text)).toBe('…');
  });
});

describe('a query', () => {
  const reading = (sql) =>
    transformation(step('read', 'TableInput', { sql }), step('end'), hop('read', 'end'));

  // prettier-ignore
  test.each([
    ['SELECT a, t.a, b c FROM t', 'a: a_1: c:'],
    ['SELECT * FROM (SELECT a, b FROM t) x', 'a: b:'],
    ['SELECT * FROM (SELECT a, b FROM t) AS x (c, d)', 'c: d:'],
    ['SELECT x.* FROM (SELECT a, b FROM t) x(c)', 'c: b:'],
    ['WITH x (c) AS (SELECT a FROM t) SELECT * FROM x', 'c:'],
    ['SELECT * FROM (SELECT a, k FROM t) x JOIN (SELECT k, b FROM u) y USING (k)', 'k: a: b:'],
    ['SELECT * FROM (SELECT a FROM t) x, (VALUES (1)) v (b)', 'a: b:'],
    ['SELECT * FROM (SELECT a, b FROM t) x PIVOT (max(a) FOR b IN ([c], [d])) p', '…'],
    ['SELECT a FROM t UNION SELECT b FROM u', 'a:'],
    ['SELECT a[1] FROM t', '…'],
    ['SELECT * FROM (SELECT a FROM t) x ${JOINS}', '…'],
    ['SELECT a, ${MORE} FROM t', 'a: …'],
    ['SELECT a, count(*) FROM t', 'a: …'],
  ])('%s', (sql, expected) => {
    expect(layoutAt('end', reading(sql))).toBe(expected);
  });
});

test('row-mismatch takes the names of types as Kettle does', () => {
  const merging = (type) =>
    ruleIds(
      transformation(
        SOURCE,
        step('more', 'DataGrid', typed({ ID: type, text: 'String' })),
        step('end'),
        hop('in', 'end'),
        hop('more', 'end'),
      ),
    ).includes('row-mismatch');
  expect(['integer', 'none', 'Number'].map(merging)).toEqual([false, false, true]);
});
