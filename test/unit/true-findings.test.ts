// Findings say only what a run would show. The Kettle cases were run in its engine.
import { describe, expect, test } from 'vitest';
import { isSlip } from '../../server/src/analysis/near-misses';
import { completionsInCode } from '../../server/src/features/refactor/code-completions';
import { codeBlocksOf, warningOnSaving } from '../../server/src/features/refactor/embedded-code';
import { etlLens, folderWith } from '../support/cli';
import { open, ruleIds } from '../support/core';
import {
  connection,
  entry,
  HERE,
  hop,
  runs,
  START,
  started,
  step,
  job,
  always,
  transformation,
} from '../support/kettle';
import { context, item, link, mapData, mapTable, node, schema } from '../support/talend';

const found = (text, files) =>
  open(text, files).findings.map(({ rule, severity }) => `${rule.id} ${severity}`);
const messages = (text) => open(text).findings.map(({ message }) => message);
const grid = (name, ...columns) =>
  step(name, 'DataGrid', {
    fields: {
      field: columns.map((each) => ({ name: each.split(':')[0], type: each.split(':')[1] })),
    },
    data: { line: [{ item: '2' }, { item: '10' }] },
  });
const selecting = (name, field) =>
  step(name, 'SelectValues', { fields: { field: { name: field } } });
const chain = (...names) => names.slice(1).map((name, at) => hop(names[at], name));

describe('a consequence needs a run that gets there', () => {
  const lookup = { connection: 'db', lookup: { table: 't' } };

  test.each([
    ['DBLookup', lookup],
    ['Rest', {}],
    ['ValueMapper', {}],
    ['WriteToLog', {}],
    ['SwitchCase', {}],
  ])('%s without an input gets the one finding', (type, settings) => {
    const steps = [step('A', type, settings), selecting('B', 'id'), selecting('C', 'other')];
    expect(found(transformation(connection('db'), ...steps, ...chain('A', 'B', 'C')))).toEqual([
      'missing-input warning',
    ]);
  });

  test('a lookup alone is no input', () => {
    const text = transformation(
      grid('L', 'id:Integer'),
      step('Look', 'StreamLookup', { from: 'L' }),
      hop('L', 'Look'),
    );
    expect(messages(text)).toEqual([
      'Step "Look" has a lookup but no main input, so it gives no rows.',
    ]);
  });

  test('nothing fails behind a disabled hop, and it does once that is enabled', () => {
    const text = (enabled) =>
      transformation(
        ...[grid('G', 'id:Integer'), selecting('A', 'id'), selecting('B', 'other'), step('End')],
        ...[hop('G', 'A', enabled), hop('G', 'End'), hop('A', 'B')],
      ).replace('<type>DataGrid</type>', '$&<distribute>N</distribute>');
    expect(found(text('N'))).toEqual(['disabled-hop information']);
    expect(found(text('Y'))).toEqual(['unknown-field error']);
  });

  test('a script gets no row through a dummy whose input is off', () => {
    const script = step('Script', 'ScriptValueMod', {
      jsScripts: { jsScript: { jsScript_script: 'var = ;' } },
    });
    const rules = (enabled) =>
      ruleIds(
        transformation(
          step('Read', 'RowGenerator', { limit: 1 }),
          step('Pass'),
          script,
          hop('Read', 'Pass', enabled),
          hop('Pass', 'Script'),
        ),
      );
    expect(rules('Y')).toContain('script-syntax');
    expect(rules('N')).not.toContain('script-syntax');
  });

  test('a broken name in a step that is off is told without a consequence', () => {
    const text = transformation(
      ...[step('A'), step('End'), step('Out', 'TableOutput', { connection: 'Gone' })],
      ...[hop('A', 'End'), hop('A', 'Out', 'N')],
    );
    expect(found(text).filter((each) => !each.endsWith('information'))).toEqual([]);
    expect(messages(text).join()).toContain('"Gone"');
    expect(messages(text).join()).not.toContain('fail');
  });

  test('a missing connection fails at start, and a missing table only with a row', () => {
    const text = (...hops) =>
      transformation(step('A', 'SelectValues'), step('Out', 'TableOutput'), step('G'), ...hops);
    const missing = (each) => messages(each).filter((message) => message.includes('nothing for'));
    expect(missing(text(...chain('A', 'Out')))).toEqual([
      '"Out" has nothing for "Connection", so it fails.',
    ]);
    expect(missing(text(...chain('G', 'A', 'Out')))).toHaveLength(2);
  });

  test('of entries that nothing leads to, only the first is a warning', () => {
    const text = job(START, entry('A'), entry('B'), always('A', 'B'));
    expect(found(text)).toEqual(['unreachable-step warning', 'unreachable-step information']);
  });

  test('a template is left to the step that fills it in', () => {
    const template = transformation(step('G'), step('Out', 'TableOutput'), hop('G', 'Out'));
    const using = (type) => transformation(step('Run', type, { filename: `${HERE}/test.ktr` }));
    expect(found(template, { 'jobs/a.ktr': using('MetaInject') })).toEqual([]);
    expect(found(template, { 'jobs/a.ktr': using('Mapping') })).toContain('missing-setting error');
    const folder = folderWith({
      '.git/HEAD': '',
      'test.ktr': template,
      'a.ktr': using('MetaInject'),
    });
    expect(etlLens(['check', 'test.ktr'], folder).stdout).toContain('0 errors');
  });
});

describe('missing-setting', () => {
  const calculating = (calculation) =>
    transformation(grid('G', 'a:Integer'), step('C', 'Calculator', { calculation }), hop('G', 'C'));

  test.each([
    [{ field_name: 'r', calc_type: 'MULTIPLY', field_a: 'a' }, ['missing-setting warning']],
    [{ field_name: 'r', calc_type: 'ABS', field_a: 'a' }, []],
    [{ field_name: 'r', calc_type: 'ABS' }, ['missing-setting error']],
    [{ field_name: 'r', calc_type: 'CONSTANT', field_a: ' ' }, []],
  ])('of the calculation %j', (calculation, expected) => {
    expect(found(calculating(calculation))).toEqual(expected);
  });

  test('of entries', () => {
    expect(found(started(entry('Tell', 'MAIL')))).toEqual(['missing-setting error']);
    expect(found(started(runs('Run', '')))).toEqual(['missing-setting error']);
    expect(found(started(entry('Tell', 'MAIL', { server: '${HOST}' })))).toEqual([]);
  });

  test('a table that a field names is not missing', () => {
    const settings = { connection: 'db', tablename_in_field: 'Y', tablename_field: 'id' };
    const steps = [grid('G', 'id:String'), step('Out', 'TableOutput', settings)];
    expect(found(transformation(connection('db'), ...steps, hop('G', 'Out')))).toEqual([]);
  });
});

test.each([
  ['Postgres', ['invalid-setting error']],
  ['ORACEL', ['invalid-setting error']],
  ['PostgreSQL', []],
  ['MS SQL Server', []],
  ['CLICKHOUSE', []],
])('the database type %s', (type, expected) => {
  expect(found(transformation(connection('db', { type })))).toEqual(expected);
});

describe('type-mismatch in a join', () => {
  const sorted = (name, type) => [
    grid(`${name} rows`, `id:${type}`),
    step(name, 'SortRows', { fields: { field: { name: 'id', ascending: 'Y' } } }),
    ...chain(`${name} rows`, name, 'J'),
  ];
  const JOINS = {
    MergeJoin: { step1: 'A', step2: 'B', keys_1: { key: 'id' }, keys_2: { key: 'id' } },
    MultiwayMergeJoin: { step0: 'A', step1: 'B', number_input: 2, keys: { key: ['id', 'id'] } },
  };

  test.each(Object.entries(JOINS))('%s of text and numbers', (type, settings) => {
    const joining = (left, right) =>
      found(transformation(...sorted('A', left), ...sorted('B', right), step('J', type, settings)));
    expect(joining('Integer', 'String')).toEqual(['type-mismatch warning']);
    expect(joining('String', 'Number')).toEqual(['type-mismatch warning']);
    expect(joining('Integer', 'Number')).toEqual([]);
  });

  test.each([
    ['String', {}, ['type-mismatch error']],
    ['Integer', {}, []],
    ['String', { preserve_memory: 'N' }, []],
    ['String', { sorted_list: 'Y' }, []],
  ])('a pair of integers whose value is a %s, with %j', (type, more, expected) => {
    const lookup = { key: { name: 'id', field: 'id' }, value: { name: 'v' } };
    const settings = { from: 'L', integer_pair: 'Y', preserve_memory: 'Y', lookup, ...more };
    const steps = [grid('G', 'id:Integer'), grid('L', 'id:Integer', `v:${type}`)];
    const hops = [hop('G', 'J'), hop('L', 'J')];
    expect(found(transformation(...steps, step('J', 'StreamLookup', settings), ...hops))).toEqual(
      expected,
    );
  });
});

test('a hop that a filter does not name carries nothing', () => {
  const text = (settings) =>
    transformation(
      ...[grid('G', 'id:Integer'), step('If', 'FilterRows', settings), step('Yes')],
      ...[selecting('No', 'other'), hop('G', 'If'), hop('If', 'Yes'), hop('If', 'No')],
    );
  expect(found(text({ send_true_to: 'Yes' }))).toEqual(['unread-input warning']);
  expect(found(text({ send_true_to: 'Yes', send_false_to: 'Old' }))).toEqual([
    'unknown-step warning',
  ]);
});

test.each([
  [{ name: '/data/a.xml' }, []],
  [{ name: '/data/in' }, ['deadlock warning']],
  [{ name: '/data/a.d', filemask: '.*' }, ['deadlock warning']],
])('Get file names of %j before a split and a rejoin', (file, expected) => {
  const steps = [
    step('Files', 'GetFileNames', { file, distribute: 'N' }),
    ...[step('A'), step('B'), step('Both', 'Append', { head_name: 'A', tail_name: 'B' })],
  ];
  const hops = [...chain('Files', 'A', 'Both'), ...chain('Files', 'B', 'Both')];
  expect(found(transformation(...steps, ...hops))).toEqual(expected);
});

describe('code is judged as its engine meets it', () => {
  const script = (code) =>
    transformation(
      grid('G', 'id:Integer'),
      step('S', 'ScriptValueMod', { jsScripts: { jsScript: { jsScript_script: code } } }),
      hop('G', 'S'),
    );
  const query = (QUERY) => item(node('tMysqlRow_1', { QUERY }));
  const sql = (text, ...more) =>
    transformation(
      step('S', 'TableInput', { connection: 'db', sql: text }),
      connection('db'),
      ...more,
    );

  test.each(['var a = i\u200bd;', 'var l = java.\u00adutil;', 'function () {}', 'var €a = 1;'])(
    'Rhino takes %j',
    (code) => expect(found(script(code))).toEqual([]),
  );

  test.each([
    ['TableInput', { sql: 'select city from shops' }, []],
    ['DataGrid', { fields: { field: { name: 'city', type: 'String' } } }, ['unknown-field']],
  ])('a script reads a field of a %s in capitals', (type, settings, expected) => {
    const text = transformation(
      step('Read', type, settings),
      step('Script', 'ScriptValueMod', {
        jsScripts: { jsScript: { jsScript_script: 'var a = CITY;' } },
      }),
      hop('Read', 'Script'),
    );
    expect(ruleIds(text).filter((id) => id === 'unknown-field')).toEqual(expected);
  });

  test('an invisible character is named', () => {
    expect(messages(script('var a = 1;\u0085var b;'))[0]).toContain('"<U+0085>"');
    const text = transformation(grid('G', 'id:Integer'), selecting('S', 'id\u00a0'), hop('G', 'S'));
    expect(messages(text)[0]).toMatch(/"id<U\+00A0>".* Did you mean "id"\?/);
  });

  test('a query may end in a semicolon, which is no part of its table', () => {
    const { job: opened, findings } = open(query('"delete from " + globalMap.get("bin");'));
    expect(findings).toEqual([]);
    expect(
      opened.steps[0]
        .datasets()
        .map(({ name }) => name)
        .join(),
    ).not.toContain(';');
    expect(found(query('"select a, from t" ; '))).toEqual(['sql-syntax error']);
  });

  test('a last `if` has the generated code for its statement', () => {
    expect(found(item(node('tJava_1', { CODE: 'if (a)' })))).toEqual([]);
    expect(found(item(node('tJava_1', { CODE: 'int a = 1' })))).toEqual(['script-syntax error']);
  });

  test('"create table" only excuses a comma in its own list', () => {
    const creating = step('Make', 'ExecSQL', { connection: 'db', sql: 'create table t (a int,)' });
    expect(found(sql('select a, from t', creating))).toContain('sql-syntax error');
    expect(found(sql('create table t (a int,)'))).toEqual([]);
    expect(found(sql('create table t (a int); insert into t values (1,)'))).toEqual([
      'sql-syntax error',
    ]);
    expect(found(sql('select a, from t').replace('H2', 'GOOGLEBIGQUERY'))).toEqual([]);
  });

  test.each([
    [`"select a from t where b = '" + globalMap.get("b") + " and c = 1"`, ['sql-syntax warning']],
    [`"select a from t where b = '" + b.replace("'", "''") + "'"`, []],
    [`"select a from t where b = '" + (b ? "x'" : "y'")`, []],
    ['"select a from ${context.table where b = 1"', ['sql-syntax warning']],
  ])('%s', (java, expected) => expect(found(query(java))).toEqual(expected));

  test.each([
    ['yyyy-mm-dd', ['date-pattern warning']],
    ['CCYY-mm-DD', ['date-pattern warning']],
    ['CCYY-MM-DD hh:mm:ss', []],
  ])('TalendDate.getDate("%s")', (pattern, expected) => {
    const CODE = `String day = TalendDate.getDate("${pattern}");`;
    expect(found(item(node('tJava_1', { CODE })))).toEqual(expected);
  });
});

describe('a count that is read too early', () => {
  const CODE = 'int n = (Integer) globalMap.get("tRowGenerator_1_NB_LINE");';
  const source = node('tRowGenerator_1', {}, schema(['a']));
  const stale = (...parts) => found(item(source, ...parts)).filter((each) => /stale/.test(each));

  test('is in the flow that is still counting', () => {
    const reader = node('tJavaRow_1', { CODE }, schema(['a']));
    expect(stale(reader, link('tRowGenerator_1', 'tJavaRow_1', 'row1'))).toEqual([
      'stale-variable warning',
    ]);
  });

  test('and not after a trigger, a sort or a lookup, or at the end', () => {
    const after = (name, style) => link('tRowGenerator_1', name, 'row1', style);
    expect(stale(node('tJava_1', { CODE }), after('tJava_1', 'subjobOk'))).toEqual([]);
    const CODE_END = { field: 'MEMO_JAVA', value: CODE };
    expect(stale(node('tJavaFlex_1', { CODE_END }), after('tJavaFlex_1'))).toEqual([]);
    const sorting = [node('tSortRow_1', {}, schema(['a'])), after('tSortRow_1')];
    const reader = [node('tJavaRow_1', { CODE }), link('tSortRow_1', 'tJavaRow_1', 'row2')];
    expect(stale(...sorting, ...reader)).toEqual([]);
    const map = node(
      'tMap_1',
      {},
      mapData(mapTable('var', { name: 'Var' }, { n: CODE.slice(8, -1) })),
    );
    expect(stale(map, after('tMap_1', 'lookup'))).toEqual([]);
  });
});

test.each(["#{Vault.fetch('shop')['pw']}", '{{ db_password }}', '$(DB_PASSWORD)', '@db.password@'])(
  'the placeholder %s is no password',
  (password) => {
    expect(found(transformation(connection('db', { password })))).toEqual([]);
    expect(found(item(context('Default', { name: 'db_password', value: password })))).toEqual([]);
  },
);

test.each([
  ['custmer_id', 'customer_id', true],
  ['nmae', 'name', true],
  ['customerId', 'CUSTOMER_ID', true],
  ['descripcion', 'descripción', true],
  ['number_customer', 'number_supplier', false],
  ['min_price', 'max_price', false],
  ['address1', 'address2', false],
  ['col_a', 'col_b', false],
  ['load_id', 'v_load_id', false],
  ['filename', 'fieldname', false],
])('%s for %s is a slip: %s', (name, other, expected) => {
  expect([isSlip(name, other), isSlip(other, name)]).toEqual([expected, expected]);
});

describe('in the tab of a Talend query', () => {
  const { document, project } = open(
    item(context('Default', { name: 'day' }), node('tMysqlInput_1', { QUERY: '"select 1"' })),
  );
  const [block] = codeBlocksOf(document);
  const offered = (before, after = '') =>
    completionsInCode(document, block, { before, after }, project).map(
      ({ label, closer, replaces }) => before.slice(0, before.length - replaces) + label + closer,
    );

  test('context variables are offered in braces only', () => {
    expect(offered('a = ${context.')).toEqual(['a = ${context.day}']);
    expect(offered('a = ${', '}')).toEqual(['a = ${context.day']);
    expect(offered('select context.')).toEqual([]);
  });

  test('saving asks about a brace that is never closed', () => {
    expect(warningOnSaving(block, "select '${context.day'")).toContain('never closed');
    expect(warningOnSaving(block, "select '${context.day}'")).toBeUndefined();
  });
});
