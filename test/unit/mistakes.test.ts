// The rules about wrong rows, hangs, code and values.
import { describe, expect, test } from 'vitest';
import { findingsInCode } from '../../server/src/features/refactor/code-findings';
import { codeBlocksOf } from '../../server/src/features/refactor/embedded-code';
import { etlLens, folderWith } from '../support/cli';
import { checkRule, fixes, hover, open } from '../support/core';
import {
  connection,
  entry,
  HERE,
  hop,
  parameters,
  runs,
  started,
  step,
  transformation,
} from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';

const fields = (...field) => ({
  fields: {
    field: field.map((each) => (typeof each === 'string' ? { name: each, ascending: 'Y' } : each)),
  },
});
const FILE = [
  'CsvInput',
  fields(
    { name: 'a', type: 'String' },
    { name: 'b', type: 'String' },
    { name: 'c', type: 'String' },
  ),
];
/** Steps named s0, s1 and so on, each leading to the next. */
const chain = (...steps) =>
  transformation(
    ...steps.map(([type, settings], at) => step(`s${at}`, type, settings)),
    ...steps.slice(1).map((_, at) => hop(`s${at}`, `s${at + 1}`)),
  );
const found = (rule, text, files) =>
  open(text, files)
    .findings.filter((each) => each.rule.id === rule)
    .map(({ severity }) => severity)
    .join();
const sort = (...keys) => ['SortRows', fields(...keys)];
const group = (...names) => ['GroupBy', { group: { field: names.map((name) => ({ name })) } }];
const query = (sql, more) => ['TableInput', { sql, ...more }];
const script = (code, ...outputs) => [
  'ScriptValueMod',
  { jsScripts: { jsScript: { jsScript_type: 0, jsScript_script: code } }, ...fields(...outputs) },
];

describe('unsorted-input', () => {
  // prettier-ignore
  test.each([
    ['', [FILE, sort('b', 'a'), group('a', 'b')]],
    ['', [FILE, sort('a'), ['SelectValues', fields({ name: 'a', rename: 'k' })], group('k')]],
    ['', [FILE, script('x = 1;'), group('a')]],
    ['', [query('select r.id, p.id as other from r, p order by p.id'), group('other')]],
    ['', [query('select * from t'), sort('a'), ['SelectValues', fields({ name: 'a', rename: 'k' })], group('k')]],
    ['', [query('select a, b from t order by b nulls first'), group('b')]],
    ['', [query('select a, b from t order by b is null desc, b'), group('b')]],
    ['hint', [FILE, sort('a', 'b'), ['FilterRows', { compare: { condition: { leftvalue: 'a', function: 'IS NULL' } } }], group('b')]],
    ['hint', [FILE, sort('a'), ['SelectValues', { fields: { meta: { name: 'a', type: 'Integer' } } }], group('a')]],
    ['hint', [FILE, group('a')]],
    ['hint', [FILE, sort('a'), ['Formula', { formula: { replace_field: 'a', formula_string: 'MIN([a];9)' } }], group('a')]],
    ['hint', [FILE, sort('a'), group('a', 'b')]],
    ['warning', [FILE, sort('b'), group('a')]],
    ['warning', [FILE, sort('a', 'c', 'b'), group('a', 'b')]],
    ['warning', [query('select a, b from t order by b'), group('a')]],
    ['warning', [FILE, sort('a'), ['StringOperations', fields({ in_stream_name: 'a', lower_upper: 'upper' })], group('a')]],
    ['warning', [FILE, sort('a'), ['Dummy', { copies: 2 }], group('a')]],
    ['warning', [FILE, ['MemoryGroupBy', group('a', 'b')[1]], group('a')]],
  ])('%j %#', (expected, steps) => expect(found('unsorted-input', chain(...steps))).toBe(expected));

  test.each([
    ['n', 'hint'],
    ['b', 'hint'],
    ['c', 'warning'],
  ])('a join keeps the matches of a left row together: %s', (key, expected) => {
    const text = transformation(
      step('l', ...query('select a, b from l order by upper(a)')),
      step('count', 'Sequence', { valuename: 'n' }),
      step('r', ...query('select c from r order by c')),
      step('j', 'MergeJoin', {
        join_type: 'LEFT OUTER',
        step1: 'count',
        step2: 'r',
        keys_1: { key: 'a' },
        keys_2: { key: 'c' },
      }),
      step('g', ...group(key)),
      ...[hop('l', 'count'), hop('count', 'j'), hop('r', 'j'), hop('j', 'g')],
    );
    expect(found('unsorted-input', text)).toBe(expected);
  });

  test.each([
    ['X', ''],
    ['y', 'warning'],
  ])('inputs with the keys x and %s', (other, expected) => {
    const source = (name, nullif) =>
      step(name, 'RowGenerator', { limit: 5, ...fields({ name: 'a', type: 'String', nullif }) });
    const text = transformation(
      source('p', 'x'),
      source('q', other),
      step('g', ...group('a')),
      hop('p', 'g'),
      hop('q', 'g'),
    );
    expect(found('unsorted-input', text)).toBe(expected);
  });

  test('a hop shows its order', () => {
    expect(
      hover(
        chain(FILE, sort('b', { name: 'a' }), ['Dummy']).replace(
          '<from>s1</from>',
          '<from>s1</from>▮',
        ),
      ),
    ).toContain('b, a descending');
  });

  test.each([
    ['a', ''],
    ['b', 'warning'],
  ])('Talend, sorted by %s', (COLNAME, expected) => {
    const job = item(
      node('tRowGenerator_1', {}, schema(['a', 'b'])),
      node('tSortRow_1', { CRITERIA: [{ COLNAME }] }, schema(['a', 'b'])),
      node(
        'tAggregateSortedRow_1',
        { GROUPBYS: [{ OUTPUT_COLUMN: 'a', INPUT_COLUMN: 'a' }] },
        schema(['a']),
      ),
      link('tRowGenerator_1', 'tSortRow_1', 'row1'),
      link('tSortRow_1', 'tAggregateSortedRow_1', 'row2'),
    );
    expect(found('unsorted-input', job)).toBe(expected);
  });
});

test.each([
  ['Dummy', 'Dummy', ''],
  ['SortRows', 'Dummy', 'warning'],
  ['SortRows', 'SortRows', ''],
])('deadlock: a join after %s and %s', (left, right, expected) => {
  const text = transformation(
    step('in', 'CsvInput', { distribute: 'N' }),
    step('l', left),
    step('r', right),
    step('j', 'MergeJoin', { step1: 'l', step2: 'r' }),
    hop('in', 'l'),
    hop('in', 'r'),
    hop('l', 'j'),
    hop('r', 'j'),
  );
  expect(found('deadlock', text)).toBe(expected);
});

test.each([
  [['CsvInput'], ['Dummy'], 'warning'],
  [['CsvInput'], ['SampleRows', { linesrange: '1..3,7' }], ''],
  [['CsvInput'], ['SampleRows', { linesrange: '1..50000' }], 'warning'],
  [['HTTP'], ['Dummy'], ''],
  [['XSDValidator'], ['Dummy'], ''],
])('deadlock: one row leads to %j, and a lookup follows %j', (fork, side, expected) => {
  const text = transformation(
    step('one', 'RowGenerator', { limit: 1 }),
    step('in', fork[0], { distribute: 'N' }),
    step('r', ...side),
    step('j', 'StreamLookup', { from: 'r' }),
    ...[hop('one', 'in'), hop('in', 'j'), hop('in', 'r'), hop('r', 'j')],
  );
  expect(found('deadlock', text)).toBe(expected);
});

test.each([
  ['POSTGRESQL', 'select a as b from t', 'error'],
  ['H2', 'select a as b from t', ''],
  ['MYSQL', 'select t.a b from t', ''],
  ['H2', 'select c as b from t', 'error'],
  ['H2', 'select max(a) as b from t', 'error'],
])('on %s, a field a after %s', (type, sql, expected) => {
  const text = chain(query(sql, { connection: 'db' }), sort('a')).replace(
    '<step>',
    `<connection><name>db</name><type>${type}</type></connection><step>`,
  );
  expect(found('unknown-field', text)).toBe(expected);
});

test.each([script('var x = 1;', 'x'), sort('a')])(
  '%s without input is the only finding',
  (...first) => {
    const text = chain(first, ['SelectValues', fields('x')], sort('y'));
    expect([found('missing-input', text), found('unknown-field', text)]).toEqual(['warning', '']);
  },
);

test('many missing fields of a step are one finding', () => {
  const missing = (count) =>
    open(chain(FILE, sort(...'defghijklm'.slice(0, count)))).findings.filter(
      ({ rule }) => rule.id === 'unknown-field',
    );
  expect(missing(8)).toHaveLength(8);
  expect(missing(10).map(({ message }) => message)).toEqual([
    expect.stringMatching(/"d".* misses 9 more fields/),
  ]);
});

test.each([
  [query('select 1'), ''],
  [['ExecSQL'], 'warning'],
])('unread-input: SQL that runs once, and then %j', (next, expected) => {
  expect(found('unread-input', chain(['ExecSQL'], next))).toBe(expected);
});

test('a filter is not told to send rows to a step before it', () => {
  const { findings } = open(
    transformation(
      step('Dummy 2'),
      step('F', 'FilterRows', { send_false_to: 'Dummy 3' }),
      hop('Dummy 2', 'F'),
    ),
  );
  expect(findings.find(({ rule }) => rule.id === 'unknown-step').message).not.toContain('Dummy 2');
});

test.each([
  ['TextFileOutput', 'warning'],
  ['ExcelOutput', ''],
  ['TypeExitExcelWriterStep', ''],
])('date-pattern: dd.mm.yyyy in %s', (type, expected) => {
  const text = chain(FILE, [type, fields({ name: 'a', type: 'Date', format: 'dd.mm.yyyy' })]);
  expect(found('date-pattern', text)).toBe(expected);
});

test.each([
  ['select b from t where a = ? -- why??', ''],
  ["select b from t where a = ? and doc ?| array['x']", ''],
  ['select b from t -- why??', 'error'],
])('placeholder-count: one parameter for %s', (sql, expected) => {
  const text = chain(FILE, ['DBJoin', { sql, parameter: { field: { name: 'a' } } }]);
  expect(found('placeholder-count', text)).toBe(expected);
});

test.each([
  ['InsertUpdate', { lookup: { key: { name: 'a', field: 'a', condition: '= ~NULL' } } }],
  ['DBLookup', { lookup: { key: { name: 'a', field: 'a', condition: 'ILIKE' } } }],
  ['StringOperations', fields({ in_stream_name: 'a', trim_type: 'les deux', digits: 'only' })],
  ['Unique', fields({ name: 'a', case_insensitive: 'true' })],
])('invalid-setting spares what Kettle takes in %s', (...work) => {
  expect(found('invalid-setting', chain(FILE, work))).toBe('');
});

test('unread-input: one generated row is only worth a hint', () => {
  expect(found('unread-input', chain(['RowGenerator', { limit: 1 }], ['ExecSQL']))).toBe('hint');
});

test('a row that stands in for an empty stream neither mixes with it nor holds it up', () => {
  const text = transformation(
    step('in', FILE[0], { ...FILE[1], distribute: 'N' }),
    step('empty', 'DetectEmptyStream'),
    step('l'),
    step('r'),
    step('j', 'MergeJoin', { step1: 'l', step2: 'r', keys_1: { key: 'a' }, keys_2: { key: 'a' } }),
    ...[
      hop('in', 'empty'),
      hop('empty', 'l'),
      hop('in', 'l'),
      hop('in', 'r'),
      hop('l', 'j'),
      hop('r', 'j'),
    ],
  );
  expect([found('unsorted-input', text), found('deadlock', text)]).toEqual(['hint', '']);
});

test.each([
  ['var x = 1;', ''],
  ['putRow(row);', 'warning'],
])('deadlock: one row and the script %s', (code, expected) => {
  const text = transformation(
    step('one', 'RowGenerator', { limit: 1 }),
    step('in', ...script(code)),
    step('r'),
    step('j', 'StreamLookup', { from: 'r' }),
    ...[hop('one', 'in'), hop('in', 'j'), hop('in', 'r'), hop('r', 'j')],
  );
  expect(found('deadlock', text)).toBe(expected);
});

test.each([
  [`${HERE}/../Jobs/load.ktr`, 'A folder on the way to "load.ktr" is spelt in other'],
  [`${HERE}/Load.ktr`, 'The file is spelt "load.ktr", in other'],
])('path-case says what differs in %s', (path, words) => {
  const folder = folderWith({
    'jobs/a.kjb': started(runs('Load', path)),
    'jobs/load.ktr': transformation(),
  });
  expect(etlLens(['check', '.'], folder).stdout).toContain(words);
});

test('a join of a step with itself is one finding', () => {
  const text = transformation(
    step('l', ...FILE),
    step('r', ...query('select d from r')),
    step('j', 'MergeJoin', { step1: 'l', step2: 'l' }),
    step('s', ...sort('d')),
    ...[hop('l', 'j'), hop('r', 'j'), hop('j', 's')],
  );
  expect([found('invalid-setting', text), found('unknown-field', text)]).toEqual(['error', '']);
});

test.each([
  ['a, b', ''],
  ['b, A', 'warning'],
  ['b, c', ''],
  ['b as a, a as b', ''],
])('a Talend query fills the schema a, b with %s', (list, expected) => {
  const QUERY = { field: 'MEMO_SQL', value: `"select ${list} from t"` };
  const job = item(node('tMysqlInput_1', { DBNAME: '"d"', QUERY }, schema(['a', 'b'])));
  expect(found('schema-mismatch', job)).toBe(expected);
});

test('split-rows spares equal targets, and its fix copies', () => {
  const fan = (type) =>
    transformation(
      step('▮in', 'CsvInput'),
      step('a'),
      step('b', type),
      hop('in', 'a'),
      hop('in', 'b'),
    );
  expect(found('split-rows', fan('Dummy'))).toBe('');
  expect(found('split-rows', Object.values(fixes(fan('WriteToLog')))[0])).toBe('');
  expect(found('split-rows', fan('WriteToLog'))).toBe('warning');
});

// prettier-ignore
test.each([
  'select a«,» from t', 'select a«,», b from t', 'select a from t where b = 1«,» and c = 2', 'select «(»a from t', 'select a«)» from t',
  "select «'»a from t", 'select «case» when a then b from t', 'select a from t «order» a',
  "select 'a, from', \"order\" x, t.group y from t -- , from (", 'select case a when 1 then (2) end from t order by 1', 'select a from t where (${REST}',
  'select listagg(a) within group (order by a) from t', "select 'it\\'s' from t", 'select ?? ! nonsense',
  'select "it\'s", "a\\"b" from t', "select a // it's", "select a /* x /* y */ ( */ from t", "select nq'{it's}' from dual", "select a { it's } from t", 'select (1--1\n) b',
  'select $q$ a,,b $q$', 'select 1 as case, v:case, case# from Case', 'do $$ begin select a«,» from t; end $$', "select 'http://a'«,» from t",
])('sql-syntax: %s', (sql) => checkRule('sql-syntax', chain(query(sql), ['Dummy'])));

// prettier-ignore
test.each([
  'var n = (a + 1«;»', 'var n = "x" «a»;', 'if (a) { b(); // «}»', 'for each (var i in [1]) n = i;', 'var x = &lt;a&gt;b&lt;/a&gt;; x..b;', 'try { a(); } catch (e if e) {}',
  'var r = new java.lang.Runnable() { run: function () {} };', 'var n = [x * 2 for each (x in [1])];',
])('script-syntax: %s', (code) => checkRule('script-syntax', chain(FILE, script(code))));

// prettier-ignore
test.each([
  [{ CODE: 'int n = 1 «2»;' }], [{ CODE: 'for (String s : list) { run(() -> s.length()); } // é' }],
  [{ CODE: 'Map<String,List<String>> m = new HashMap<String,List<String>>(); String to = with;' }], [{ CODE: 'Map<String,List<String>> m = a «b»;' }],
  [{ CODE: 'if (o instanceof String s) n = switch (s) { case "a" -> 1; default -> 2; };' }], [{ CODE: 'if (o instanceof String) n = 1 «2»;' }],
  [{ QUERY: '"select a from " «t» + " where b"' }], [{ QUERY: 'select «a» from t' }], [{ QUERY: '"select a\nfrom t"' }],
])('script-syntax in Talend: %j', (settings) => checkRule('script-syntax', item(node(settings.CODE ? 'tJava_1' : 'tMysqlRow_1', settings))));

test('a script may use what Rhino has, and try for a name', () => {
  const code = 'var n = Iterator({}); try { n = maybe; } catch (e) { n = StopIteration; }';
  expect(found('unknown-field', chain(FILE, script(code)))).toBe('');
});

test('a query of thousands of pieces is no script-syntax', () => {
  const QUERY = Array.from({ length: 4000 }, () => '"a" + b').join(' + ');
  expect(found('script-syntax', item(node('tMysqlRow_1', { QUERY })))).toBe('');
});

test('script-syntax spares a block that another component closes', () => {
  checkRule(
    'script-syntax',
    item(node('tJava_1', { CODE: 'if (a) {' }), node('tJava_2', { CODE: '}' })),
  );
});

test.each([
  ['var n = «aa» + 1;', 'error'],
  ['if (a) n = «aa»;', 'warning'],
  [
    'function f(x) { return trim(x) + java.lang.Math.PI; } n = f(a); if (typeof z != "undefined") n = z;',
    undefined,
  ],
  ['importPackage(java.io); n = new File(a);', undefined],
])('unknown-field in %s', (code, severity) => {
  expect(checkRule('unknown-field', chain(FILE, script(code)))[0]?.severity).toBe(severity);
});

test.each([
  ['«yyyy-mm-dd»', 'yyyy-MM-dd'],
  ['«YYYY/MM/DD hh:MM»', 'yyyy/MM/dd HH:mm'],
  ['yyyy-MM-dd hh:mm a'],
  ['YYYY-ww'],
  ['mm:ss'],
  ['#,##0.00'],
])('date-pattern: %s', (format, meant) => {
  const text = chain(FILE, ['Constant', fields({ name: 'd', type: 'Date', format })]);
  expect(checkRule('date-pattern', text)[0]?.fixes[0].title).toBe(meant && `Change to "${meant}"`);
});

// prettier-ignore
test.each([
  [['TableOutput', { truncate: '«true»' }]], [['TableOutput', { truncate: 'y' }]], [['MergeJoin', { join_type: '«OUTER»' }]],
  [['«SortRow»', fields('a')]], [['HBaseInput', { zookeeper_hosts: 'x' }]],
  [['TableOutput', { specify_fields: 'Y', ...fields({ column_name: 'a' }, { column_name: '«A»' }) }]],
])('invalid-setting: %j', (last) => checkRule('invalid-setting', chain(FILE, last)));

test('invalid-setting: a tag with a slip', () => {
  checkRule(
    'invalid-setting',
    chain(FILE, ['TableOutput', { truncat: 'Y' }]).replace('<truncat>', '<«truncat»>'),
  );
});

test('unexpanded-variable is fixed by the switch, in that type’s spelling', () => {
  const [fixed] = Object.values(
    fixes(started(entry('Run', 'SQL', { sql: "delete from t where a = '$▮{X}' -- ${Y}" }))),
  );
  expect(fixed).toContain('<useVariableSubstitution>T<');
});

test.each([
  ['row1.s «==» "x"', 'string-identity'],
  ['row1.s «!=» row1.s', 'string-identity'],
  ['row1.s == null || "a".length() == row1.n', 'string-identity'],
  ['«row1.s»', 'type-mismatch'],
  ['row1.n', 'type-mismatch'],
])('in a tMap: %s', (n, rule) => {
  const map = node(
    'tMap_1',
    {},
    schema(['n:Integer'], { name: 'out' }),
    mapData(mapTable('output', { name: 'out' }, { n })),
  );
  checkRule(
    rule,
    item(
      node('tRowGenerator_1', {}, schema(['s', 'n:Integer'])),
      map,
      node('tLogRow_1'),
      link('tRowGenerator_1', 'tMap_1', 'row1'),
      link('tMap_1', 'tLogRow_1', 'out', 'main', { metaname: 'out' }),
    ),
  );
});

describe('one cause, one finding', () => {
  const ids = (text) => open(text).findings.map(({ rule }) => rule.id);
  test('a step without input', () =>
    expect(ids(chain(['Constant', fields('x')], sort('a'), sort('b')))).toEqual(['missing-input']));
  test('a field that several steps miss', () =>
    expect(ids(chain(FILE, sort('x'), sort('x', 'x')))).toEqual(['unknown-field']));

  test('a password that many files have is told once, and the rules are counted', () => {
    const job = transformation(
      connection('db', { password: 'hush' }),
      step('alone'),
      step('a'),
      step('b'),
      hop('a', 'b'),
    );
    const { stdout } = etlLens(['check', '.'], folderWith({ 'a.ktr': job, 'b.ktr': job }));
    expect(stdout.match(/\[stored-password\]/g)).toHaveLength(1);
    expect(stdout).toMatch(/same one is in 1 more place: .*b\.ktr[^]*2 {2}stored-password/);
  });
});

test('a baseline that has a warning excuses the error that it has become', () => {
  const findings = [
    { file: 'a.ktr', rule: 'unknown-field', severity: 'warning', about: ['s1', 'x'] },
  ];
  const folder = folderWith({
    'a.ktr': chain(FILE, sort('x')),
    'known.json': JSON.stringify({ version: 1, findings }),
  });
  expect(
    [[], ['--baseline', 'known.json']].map(
      (more) => etlLens(['check', '.', ...more], folder).status,
    ),
  ).toEqual([1, 0]);
});

test('a finding has its place in the code’s own text, also before that is saved', () => {
  const { document, project } = open(chain(query('select 1'), ['Dummy']));
  const text = 'select a < 1 & b, from t';
  expect(findingsInCode(document, codeBlocksOf(document)[0].key, text, project)).toMatchObject([
    { rule: 'sql-syntax', start: text.indexOf(','), end: text.indexOf(',') + 1 },
  ]);
});

test('the default of a job’s parameter beats its caller’s variable', () => {
  const set = entry(
    'Set',
    'SET_VARIABLES',
    fields({ variable_name: 'T', variable_value: 'real', variable_type: 'CURRENT_JOB' }),
  );
  const files = {
    'jobs/main.kjb': started(set, runs('Child', `${HERE}/child.kjb`)),
    'jobs/real.ktr': transformation(),
  };
  const { findings } = open(
    started(parameters({ T: 'test' }), runs('Load', `${HERE}/\${T}.ktr`)),
    files,
    { at: 'jobs/child.kjb' },
  );
  expect(findings.map(({ rule }) => rule.id)).toEqual(['missing-callee']);
});
