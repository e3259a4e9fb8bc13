import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { formOf } from '../../server/src/features/edit/form';
import { formatByExtension } from '../../server/src/formats';
import { CLI, etlLens, folderWith } from '../support/cli';
import { fixes, open, ruleIds } from '../support/core';
import { after, documentOf, draftOf } from '../support/editing';
import {
  always,
  connection,
  entry,
  errorHandler,
  hop,
  job,
  START,
  step,
  transformation,
} from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';

const typed = (fields) => ({
  fields: { field: Object.entries(fields).map(([name, type]) => ({ name, type })) },
});
const listing = (...names) => ({ fields: { field: names.map((name) => ({ name })) } });
const GRID = step('in', 'DataGrid', typed({ id: 'Integer', city: 'String', day: 'Date' }));
const chain = (...steps) => {
  const names = steps.map((each) => /<name>(.*?)</.exec(each)[1].replace('▮', ''));
  return transformation(...steps, ...names.slice(1).map((name, index) => hop(names[index], name)));
};
const hopsIn = (text) =>
  documentOf(text).job.hops.map(({ from, to, kind }) => `${from.name}>${to.name} ${kind}`);
const squeezed = (text) => text.replace(/>\s+</g, '><');
const insert = (from, to) => ({ op: 'insertStep', from, to, type: 'Dummy', name: 'N' });
const BRIDGE = { op: 'deleteStep', step: 'N', bridge: true };

describe('what names a neighbour follows', () => {
  const FILTER = transformation(
    step('f', 'FilterRows', { send_true_to: 'a', send_false_to: 'b' }),
    step('a'),
    step('b'),
    hop('f', 'a'),
    hop('f', 'b'),
  );
  const JOIN = transformation(
    step('a'),
    step('b'),
    step('j', 'MergeJoin', { step1: 'a', step2: 'b' }),
    hop('a', 'j'),
    hop('b', 'j'),
  );
  const ERRORS = transformation(
    step('w', 'TableOutput'),
    step('e'),
    hop('w', 'e'),
    errorHandler('w', 'e'),
  );
  const JOB = job(
    START,
    entry('x', 'SQL'),
    entry('y'),
    always('START', 'x'),
    hop('x', 'y', 'Y', { evaluation: 'N', unconditional: 'N' }),
  );

  test.each([
    [FILTER, 'f', 'b', ['f>a true', 'f>N false', 'N>b main'], '<send_false_to>N<'],
    [JOIN, 'a', 'j', ['a>N main', 'N>j main', 'b>j main'], '<step1>N<'],
    [ERRORS, 'w', 'e', ['w>N error', 'N>e main'], '<target_step>N<'],
    [JOB, 'x', 'y', ['START>x always', 'x>N failure', 'N>y always'], '<dummy>Y<'],
  ])('an insert and its bridged delete (%#)', (text, from, to, hops, tag) => {
    const inserted = after(text, insert(from, to));
    expect(hopsIn(inserted)).toEqual(hops);
    expect(inserted).toContain(tag);
    expect(after(inserted, BRIDGE)).toBe(text);
  });

  test.each([
    [FILTER, { op: 'deleteStep', step: 'b' }, '<send_false_to>b'],
    [JOIN, { op: 'disconnect', from: 'b', to: 'j' }, '<step2>b'],
    [ERRORS, { op: 'deleteStep', step: 'e' }, '<error>'],
    [ERRORS, { op: 'setHopKind', from: 'w', to: 'e', kind: 'main' }, '<error>'],
  ])('a name goes with its hop (%#)', (text, operation, tag) => {
    expect(text).toContain(tag);
    expect(after(text, operation)).not.toContain(tag);
  });

  test.each([
    ['FilterRows', [{}, {}], ['s>a true', 's>b false']],
    ['SwitchCase', [{ value: '1' }, {}], ['s>a case', 's>b case']],
    ['TableOutput', [{}, { kind: 'error' }], ['s>a main', 's>b error']],
  ])('hops out of a %s', (type, roles, expected) => {
    const connects = roles.map((role, index) => ({
      op: 'connect',
      from: 's',
      to: 'ab'[index],
      ...role,
    }));
    expect(
      hopsIn(after(transformation(step('s', type), step('a'), step('b')), ...connects)),
    ).toEqual(expected);
  });

  test('the second input of a lookup is its lookup, and a join names both', () => {
    const into = (type) =>
      after(
        transformation(step('s', type), step('a'), step('b')),
        { op: 'connect', from: 'a', to: 's' },
        { op: 'connect', from: 'b', to: 's' },
      );
    expect(hopsIn(into('StreamLookup'))).toEqual(['a>s main', 'b>s lookup']);
    expect(squeezed(into('MergeJoin'))).toContain('<step1>a</step1><step2>b</step2>');
  });

  test.each([
    [{ op: 'connect', from: 'a', to: 'f' }, /loop/],
    [{ op: 'connect', from: 'f', to: 'a' }, /already/],
    [{ op: 'setHopKind', from: 'f', to: 'b', kind: 'true' }, /"a" is the .* already/],
    [{ op: 'setHopKind', from: 'f', to: 'b', kind: 'failure' }, /cannot be of the kind/],
    [{ op: 'addStep', type: 'SortRow' }, /Did you mean "SortRows"/],
    [{ op: 'addStep', type: 'Dummy', name: 'A' }, /taken/],
    [{ op: 'set', step: 'f', setting: 'copie', value: 1 }, /Did you mean "copies"/],
    [{ op: 'set', step: 'f', setting: 'copies', value: 'many' }, /takes a number/],
    [{ op: 'set', step: 'f', setting: 'description', value: 'a •••• b' }, /mask/],
  ])('%j is refused', (operation, reason) => {
    expect(() => after(FILTER, operation)).toThrow(reason);
  });
});

test('a new step has the line ends of its file, the defaults of Kettle, and a place of its own', () => {
  const text = readFileSync('examples/load_fact_orders.ktr', 'utf8').replace(/\r?\n/g, '\r\n');
  const add = { op: 'addStep', type: 'Sort rows', after: 'Read order lines' };
  const { document, job: read } = draftOf(text, add, add, add);
  expect(document.text).not.toMatch(/[^\r]\n/);
  expect(document.text).toContain('\r\n    <sort_size>1000000</sort_size>\r\n');
  for (const { position, name } of read.steps.slice(-3))
    expect(
      read.steps
        .filter(
          (other) =>
            Math.abs(other.position.x - position.x) < 96 &&
            Math.abs(other.position.y - position.y) < 64,
        )
        .map((each) => each.name),
    ).toEqual([name]);
});

describe('lists', () => {
  test('the cells of a data grid go with their field', () => {
    const grid = (names, ...item) =>
      transformation(step('g', 'DataGrid', { ...listing(...names), data: { line: { item } } }));
    const where = { step: 'g', list: 'fields' };
    expect(after(grid('abc', 1, 2, 3), { op: 'moveRow', ...where, index: 0, to: 2 })).toBe(
      grid('bca', 2, 3, 1),
    );
    expect(after(grid('abc', 1, 2, 3), { op: 'removeRow', ...where, index: 1 })).toBe(
      grid('ac', 1, 3),
    );
  });

  test('a new field has a type, without which Kettle fails', () => {
    const text = after(transformation(step('in', 'CsvInput')), {
      op: 'addRow',
      step: 'in',
      list: 'fields',
    });
    expect(text).toContain('<type>String</type>');
  });

  test('the keys of a join come in pairs', () => {
    const values = { 'Left key': 'a', 'Right key': 'b' };
    const text = after(transformation(step('j', 'MergeJoin')), {
      op: 'addRow',
      step: 'j',
      list: 'Key',
      values,
    });
    expect(squeezed(text)).toContain('<keys_1><key>a</key></keys_1><keys_2><key>b</key></keys_2>');
  });
});

describe('a condition', () => {
  const FILTERED = chain(GRID, step('f', 'FilterRows'));
  const set = (text, value) => after(text, { op: 'set', step: 'f', setting: 'condition', value });

  test.each([
    'id > 10',
    "city = 'O''Neil'\nAND id IS NOT NULL",
    "id = 1\nOR (city LIKE 'a%' AND NOT (id = city))",
    '"unit price" <= -1.5',
  ])('%s reads back as it was typed, and again changes nothing', (condition) => {
    const text = set(FILTERED, condition);
    const { job: filtered } = documentOf(text);
    expect(filtered.editor.settingsOf(filtered.steps[1])[0].stored).toBe(condition);
    expect(set(text, condition)).toBe(text);
  });

  test('a constant has the type of its field, and a new value changes only that', () => {
    const text = set(FILTERED, "day >= '2024-01-31' AND city = 7");
    expect(squeezed(text)).toMatch(
      /<type>Date<.type><text>2024.01.31 00:00:00.000<.*<type>String</,
    );
    expect(set(text, "day >= '2025-01-31' AND city = 7")).toBe(text.replace('2024', '2025'));
    expect(() => set(text, 'id >')).toThrow(/needs a value/);
  });
});

describe('a field', () => {
  const script = (code) =>
    step('js', 'ScriptValueMod', { jsScripts: { jsScript: { jsScript_script: code } } });
  const rename = (text, name = 'town', at = 'in') =>
    draftOf(text, { op: 'renameField', step: at, field: 'city', name });
  const build = (name) =>
    chain(
      GRID.replace('city', name),
      step('pick', 'SelectValues', { fields: { field: [{ name: 'id' }, { name, rename: name }] } }),
      script(`var a = { city: ${name}.length, b: x.city };`),
      step('out', 'TableOutput', {
        table: 't',
        specify_fields: 'Y',
        fields: { field: { column_name: 'city', stream_name: name } },
      }),
    );

  test.each(['in', 'out'])(
    'is renamed from where it is made through every use, when asked at %s',
    (at) => {
      expect(rename(build('city'), 'town', at).document.text).toBe(build('town'));
    },
  );

  test('of a query gets an alias', () => {
    const query = (sql, name) =>
      chain(step('in', 'TableInput', { sql }), step('s', 'SortRows', listing(name)));
    expect(rename(query('select t.city from t', 'city')).document.text).toBe(
      query('select t.city AS town from t', 'town'),
    );
    expect(rename(query('select t.town AS city from t', 'city')).document.text).toBe(
      query('select t.town from t', 'town'),
    );
    expect(() => rename(query('select city from t', 'city'), 'order')).toThrow(/reserves/);
  });

  test.each([
    [build('city'), 'ID', /clash/],
    [build('city'), 'home town', /cannot be a variable/],
    [build('city'), 'class', /cannot be a variable/],
    [
      chain(
        GRID,
        step('calc', 'Calculator', {
          calculation: [
            { field_name: 'town', calc_type: 'COPY_FIELD', field_a: 'id', remove: 'Y' },
            { field_name: 'both', calc_type: 'ADD', field_a: 'city', field_b: 'town' },
          ],
        }),
      ),
      'town',
      /"calc" has a field "town" of its own/,
    ],
    [chain(GRID, script('eval(city)')), 'town', /cannot be read well enough/],
    [
      chain(GRID, step('out', 'TableOutput', { table: 't' })),
      'town',
      /would write the column "town"/,
    ],
    [
      chain(GRID, step('p', 'SomePlugin'), step('s', 'SortRows', listing('city'))),
      'town',
      /may mean this field/,
    ],
  ])('is not renamed where that would break something (%#)', (text, name, reason) => {
    expect(() => rename(text, name)).toThrow(reason);
  });

  test('is carried through the steps that drop it, and a step that uses all fields is named', () => {
    const text = chain(
      GRID,
      step('a', 'SelectValues', listing('id', 'day')),
      step('u', 'UniqueRowsByHashSet'),
      step('end'),
    );
    const {
      rows,
      notes,
      job: carried,
    } = draftOf(text, { op: 'carryField', field: 'city', to: 'end' });
    expect(
      rows
        .of(carried.steps[3])
        .input()
        .fields.map(({ name }) => name),
    ).toEqual(['id', 'day', 'city']);
    expect(notes).toEqual([expect.stringContaining('"u" uses all fields')]);
    const grouped = chain(
      GRID,
      step('g', 'GroupBy', { group: { field: { name: 'id' } } }),
      step('end'),
    );
    expect(() => after(grouped, { op: 'carryField', field: 'city', to: 'end' })).toThrow(
      /"g" .* drops "city"/,
    );
  });

  test('the missing Sort rows is a quick fix', () => {
    const text = chain(
      step('in', 'CsvInput', typed({ id: 'Integer' })),
      step('▮g', 'GroupBy', { group: { field: { name: 'id' } } }),
    );
    expect(ruleIds(text)).toEqual(['unsorted-input']);

    const fixed = fixes(text)['Sort the rows before "g"'];
    expect([hopsIn(fixed), ruleIds(fixed)]).toEqual([
      ['in>Sort rows main', 'Sort rows>g main'],
      [],
    ]);
  });
});

describe('in Talend', () => {
  const build = (column, expression = `row2.${column}.trim()`) =>
    item(
      node('tFixedFlowInput_1', {}, schema([column], { name: 'tFixedFlowInput_1' })),
      node(
        'tSortRow_1',
        { CRITERIA: [{ COLNAME: column }] },
        schema([column], { name: 'tSortRow_1' }),
      ),
      node(
        'tMap_1',
        {},
        schema(['a'], { name: 'out' }),
        mapData(
          mapTable('output', { name: 'out' }, { a: expression }),
          mapTable('input', { name: 'row2' }, { [column]: undefined }),
        ),
      ),
      node('tLogRow_1', {}, schema(['a'])),
      link('tFixedFlowInput_1', 'tSortRow_1', 'row1', 'main', { metaname: 'tFixedFlowInput_1' }),
      link('tSortRow_1', 'tMap_1', 'row2', 'main', { metaname: 'tSortRow_1' }),
      link('tMap_1', 'tLogRow_1', 'out', 'main', { metaname: 'out' }),
    );

  test('a column is renamed with its schemas, up to the map', () => {
    expect(
      after(build('a'), { op: 'renameField', step: 'tSortRow_1', field: 'a', name: 'b' }),
    ).toBe(build('b'));
  });

  test('a column is added with its schemas, and an expression and a filter are set', () => {
    const text = after(
      build('a'),
      { op: 'addColumn', step: 'tFixedFlowInput_1', name: 'n', type: 'Integer' },
      { op: 'addColumn', step: 'tMap_1', name: 'm', type: 'Integer' },
      {
        op: 'set',
        step: 'tMap_1',
        setting: ['outputs/out', 'm', 'expression'],
        value: 'row2.n * 2',
      },
      { op: 'set', step: 'tMap_1', setting: 'outputs/out/filter', value: 'row2.n < 3' },
    );
    expect([/name="n"/g, /name="m"/g].map((name) => text.match(name).length)).toEqual([3, 3]);
    expect(text).toContain('expressionFilter="row2.n &lt; 3" activateExpressionFilter="true"');
    expect(ruleIds(text)).toEqual([]);
  });

  test('a bridge keeps the link that the map knows', () => {
    const text = after(build('a'), { op: 'deleteStep', step: 'tSortRow_1', bridge: true });
    expect([hopsIn(text), ruleIds(text)]).toEqual([
      ['tFixedFlowInput_1>tMap_1 main', 'tMap_1>tLogRow_1 main'],
      [],
    ]);
  });

  test('a new component is refused with the reason', () => {
    expect(() => after(build('a'), { op: 'addStep', type: 'tLogRow' })).toThrow(
      /cannot be written safely/,
    );
  });
});

test('a form offers the fields that are there, and puts a finding beside its setting', () => {
  const {
    document,
    job: read,
    findings,
    project,
  } = open(chain(GRID, step('s', 'SortRows', listing('id', 'gone'))));
  const list = formOf(document, read.steps[1].id, findings, project).items.find(
    ({ key }) => key === 'fields/field',
  );
  expect(list.columns[0].options.map(({ text }) => text)).toEqual(['id', 'city', 'day']);
  expect(list.offered).toEqual([{ name: 'city' }, { name: 'day' }]);
  expect(list.rows.map(([{ problems }]) => problems?.length)).toEqual([undefined, 1]);
});

describe('etl-lens edit', () => {
  const TEXT = chain(step('A'), step('B'));
  const run = (operations, flags = [], content = TEXT) => {
    const folder = folderWith({ 'a.ktr': content });
    const input = typeof operations === 'string' ? operations : JSON.stringify(operations);
    const result = spawnSync(process.execPath, [CLI, 'edit', 'a.ktr', '-', ...flags], {
      cwd: folder,
      input,
      encoding: 'utf8',
    });
    return { ...result, bytes: readFileSync(join(folder, 'a.ktr')) };
  };

  test('prints the diff, and writes only when told to', () => {
    const { status, stdout, bytes } = run([insert('A', 'B')]);
    expect([status, String(bytes)]).toEqual([0, TEXT]);
    expect(stdout).toContain('+ Step "N" added');
    expect(String(run([insert('A', 'B')], ['--write']).bytes)).toBe(after(TEXT, insert('A', 'B')));
  });

  test.each([
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, 'latin1'),
  ])('keeps the encoding (%#)', (encode) => {
    const text = TEXT.replace('test', 'é');
    expect(run([insert('A', 'B')], ['--write'], encode(text)).bytes).toEqual(
      encode(after(text, insert('A', 'B'))),
    );
  });

  test.each([
    [
      [insert('A', 'B'), { op: 'deletStep' }],
      'Operation 2: There is no operation "deletStep". Did you mean "deleteStep"?',
    ],
    [
      [insert('A', 'B'), { op: 'deleteStep', step: 'X' }],
      'Operation 2 (deleteStep): There is no step "X".',
    ],
    [[{ op: 'deleteStep', step: 'A', brige: true }], 'Did you mean "bridge"?'],
    [[{ op: 'deleteStep' }], 'It needs "step".'],
    [{}, 'must be an array'],
    ['[{', 'is not JSON'],
  ])('%j exits 2 and writes nothing', (operations, message) => {
    const { status, stderr, bytes } = run(operations, ['--write']);
    expect([status, String(bytes)]).toEqual([2, TEXT]);
    expect(stderr).toContain(message);
  });

  test('the published schema takes the same operations', () => {
    const isValid = new Ajv({ allowUnionTypes: true }).compile(
      JSON.parse(readFileSync('schemas/operations.schema.json', 'utf8')),
    );
    expect(
      [[insert('A', 'B'), BRIDGE], [{ op: 'deleteStep' }]].map((each) => isValid(each)),
    ).toEqual([true, false]);
  });

  test.each(['a.ktr', 'a.kjb'])('every type can be added to a new %s', (name) => {
    const empty = formatByExtension(name).newFile(name);
    for (const { id, category } of documentOf(empty).job.editor.builder.types())
      if (category !== 'start') {
        const text = after(empty, { op: 'addStep', type: id, name: 'N' });
        expect(after(text, { op: 'deleteStep', step: 'N' }), id).toBe(empty);
      }
  });
});

describe('etl-lens extract-secrets', () => {
  const STORED = 'Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89';
  const FILES = {
    'etl/a.ktr': transformation(
      connection('Shop', { password: STORED }),
      connection('Dw', { password: 'p\\a=ß1 x' }),
    ),
    'etl/b.ktr': transformation(
      connection('Other', { password: STORED }),
      step('s', 'SomePlugin', { password: STORED }),
      step('sql', 'ExecSQL', { sql: "create user x identified by 'Tr0ub4dor'" }),
    ),
  };
  const extract = (folder, ...flags) =>
    etlLens(['extract-secrets', 'etl', '--to', 'kettle.properties', ...flags], folder);

  test('gives each secret one variable, keeps what the file has, and lists what it leaves', () => {
    const folder = folderWith({ ...FILES, 'kettle.properties': 'SHOP_PASSWORD=other' });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    expect([extract(folder).status, read('etl/a.ktr')]).toEqual([0, FILES['etl/a.ktr']]);
    const { stdout } = extract(folder, '--write');
    expect(stdout).toMatch(/left in step "s"[^]*left in step "sql"[^]*2 passwords left/);
    expect(stdout).not.toMatch(/2be98|ß1/);
    expect(read('kettle.properties')).toBe(
      `SHOP_PASSWORD=other\n\nSHOP_PASSWORD_2=${STORED}\nDW_PASSWORD=p\\\\a\\=\\u00df1 x\n`,
    );
    expect(statSync(join(folder, 'kettle.properties')).mode & 0o777).toBe(0o600);
    expect(read('etl/b.ktr')).toBe(FILES['etl/b.ktr'].replace(STORED, '${SHOP_PASSWORD_2}'));
  });

  test.each([
    ['', 2],
    ['kettle.properties', 0],
  ])('with %j in .gitignore it exits with %d', (ignored, status) => {
    const folder = folderWith({ ...FILES, '.gitignore': ignored });
    spawnSync('git', ['init'], { cwd: folder });
    expect(extract(folder, '--write').status).toBe(status);
    expect(readFileSync(join(folder, 'etl/a.ktr'), 'utf8').includes(STORED)).toBe(status === 2);
  });
});
