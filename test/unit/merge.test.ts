import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import { ruleIds } from '../support/core';
import { compare } from '../support/diff';
import { after, documentOf } from '../support/editing';
import { connection, hop, step, transformation } from '../support/kettle';
import { merged, resolved } from '../support/merging';
import { item, node } from '../support/talend';

const lines = (text) => text.replaceAll('><', '>\n<');
const listing = (...names) => ({ fields: { field: names.map((name) => ({ name })) } });
const BASE = lines(
  transformation(
    connection('Db', { password: 'first-secret' }),
    step('in', 'TableInput', {
      connection: 'Db',
      sql: 'select\na,\nb,\nc\nfrom t\nwhere 1\norder by a',
    }),
    step('pick', 'SelectValues', listing('a', 'b', 'c')),
    step('sort', 'SortRows', listing('a')),
    hop('in', 'pick'),
    hop('pick', 'sort'),
  ),
);
const changes = (a, b) => compare(a, b).changes.map(({ message }) => message);
const set = (at, setting, value) => ({ op: 'set', step: at, setting, value });
const rows = (op, more) => ({ op, step: 'pick', list: 'fields/field', ...more });
const rename = (name) => ({ op: 'renameStep', step: 'pick', name });
const insert = (name) => ({ op: 'insertStep', from: 'pick', to: 'sort', type: 'Dummy', name });

test.each([
  [
    'a hop to a step that the other renames',
    { op: 'addStep', type: 'Dummy', after: 'pick' },
    rename('choose'),
  ],
  ['two settings of a step', set('sort', 'prefix', 'x'), set('sort', 'copies', 2)],
  [
    'a row that the other moves',
    set('pick', ['fields/field', 'b', 'rename'], 'x'),
    rows('moveRow', { index: 1, to: 2 }),
  ],
  [
    'two rows',
    rows('removeRow', { index: 2 }),
    rows('addRow', { index: 0, values: { name: 'a', rename: 'z' } }),
  ],
  ['the same change', set('sort', 'prefix', 'x'), set('sort', 'prefix', 'x')],
])('%s merges in either order', (_, first, second) => {
  const [one, other, both] = [after(BASE, first), after(BASE, second), after(BASE, first, second)];
  expect(
    [merged(BASE, one, other), merged(BASE, other, one)].flatMap(({ text }) => changes(both, text)),
  ).toEqual([]);
});

test.each([
  ['lines of SQL', ['a,\nb', 'a as a,\nb'], ['where 1', 'where 2']],
  [
    'a tag of a plug-in and a secret',
    ['<name>sort</name>', '<name>sort</name>\n<odd k="1">x</odd>'],
    ['first-secret', 'second-secret'],
  ],
  ['a position', ['<xloc>0', '<xloc>9'], ['where 1', 'where 2']],
])('%s of theirs arrive in ours, and nothing else changes', (_, theirs, ours) => {
  expect(merged(BASE, BASE.replace(...ours), BASE.replace(...theirs)).text).toBe(
    BASE.replace(...ours).replace(...theirs),
  );
});

const renameStep = (step, name) => ({ op: 'renameStep', step, name });
test.each([
  [
    'swapped',
    'Write refunds',
    [
      renameStep('Write sales', 'x'),
      renameStep('Write refunds', 'Write sales'),
      renameStep('x', 'Write refunds'),
    ],
  ],
  [
    'given to a new step',
    'Old',
    [renameStep('Write sales', 'Old'), { op: 'addStep', type: 'TableOutput', name: 'Write sales' }],
  ],
])('an edit follows a step whose name is %s', (_, name, operations) => {
  const base = readFileSync('examples/load_fact_orders.ktr', 'utf8');
  const [one, other] = [
    after(base, ...operations),
    after(base, set('Write sales', 'truncate', true)),
  ];
  const both = after(one, set(name, 'truncate', true));
  for (const { text } of [merged(base, one, other), merged(base, other, one)])
    expect(changes(both, text)).toEqual([]);
});

test('two positions of one step never conflict', () => {
  const [ours, theirs] = ['1', '2'].map((x) => BASE.replace('<xloc>0', `<xloc>${x}`));
  expect(merged(BASE, ours, theirs).text).toBe(ours);
});

test('an order of hops that decides where rows go is taken over', () => {
  const fan = (...targets) =>
    transformation(step('a'), step('b'), step('c'), ...targets.map((to) => hop('a', to)));
  expect(merged(fan('b', 'c'), fan('b', 'c'), fan('c', 'b')).text).toBe(fan('c', 'b'));
});

describe('a conflict', () => {
  test.each([
    [set('sort', 'prefix', 'x'), set('sort', 'prefix', 'y'), 'Step "sort": both sides changed it.'],
    [rename('x'), rename('y'), 'Step "x": each side gave it another name.'],
    [
      { op: 'deleteStep', step: 'sort' },
      set('sort', 'prefix', 'y'),
      'ours deleted it, and theirs changed it',
    ],
    [
      { op: 'renameStep', step: 'sort', name: 'x' },
      { op: 'deleteStep', step: 'sort' },
      'theirs deleted it',
    ],
    [
      { op: 'deleteStep', step: 'sort' },
      { op: 'addStep', type: 'Dummy', after: 'sort' },
      'a fault that neither has',
    ],
    [
      rows('removeRow', { index: 1 }),
      { op: 'addRow', step: 'sort', list: 'fields', values: { name: 'b' } },
      'a fault that neither has',
    ],
    [
      rows('removeRow', { index: 1 }),
      set('pick', ['fields/field', 'b', 'rename'], 'x'),
      'ours deleted a part, and theirs changed that part',
    ],
    [insert('x'), insert('y'), 'Each side leads from "pick" to something else'],
    [rows('moveRow', { index: 0, to: 1 }), rows('moveRow', { index: 0, to: 2 }), 'another order'],
  ])('%j against %j', (first, second, message) => {
    const { text, conflicts } = merged(BASE, after(BASE, first), after(BASE, second));
    expect(conflicts.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
    expect(ruleIds(text)).toEqual(['merge-conflict']);
    for (const side of ['ours', 'theirs'])
      expect(
        ruleIds(resolved(text, side)).filter((id) => /unknown|dangling|malformed/.test(id)),
      ).toEqual([]);
  });

  test.each([
    [
      'a deletion and an edit',
      [{ op: 'deleteStep', step: 'pick', bridge: true }],
      [set('pick', 'copies', 2)],
    ],
    [
      'a deleted branch and an edit',
      ['pick', 'sort'].map((step) => ({ op: 'deleteStep', step })),
      [set('sort', 'prefix', 'x')],
    ],
    ['two steps on one hop', [insert('x')], [insert('y')]],
    ['one name for two steps', [rename('x')], [{ op: 'renameStep', step: 'sort', name: 'X' }]],
  ])('between %s gives the whole job of the side that is taken', (_, first, second) => {
    const jobs = [after(BASE, ...first), after(BASE, ...second)];
    for (const [ours, theirs] of [jobs, jobs.toReversed()]) {
      const { text, conflicts } = merged(BASE, ours, theirs);
      expect(conflicts).toHaveLength(1);
      expect(changes(ours, resolved(text, 'ours'))).toEqual([]);
      expect(changes(theirs, resolved(text, 'theirs'))).toEqual([]);
    }
  });

  test.each([
    [{ op: 'deleteStep', step: 'Write refunds' }, set('Write refunds', 'commit', 5)],
    ...[['A', 'B']].map((names) =>
      names.map((name) => ({
        op: 'insertStep',
        from: 'Is complete?',
        to: 'Add unit cost',
        type: 'Dummy',
        name,
      })),
    ),
  ])('takes along the setting that names a step: %j', (first, second) => {
    const base = readFileSync('examples/load_fact_orders.ktr', 'utf8');
    const [ours, theirs] = [after(base, first), after(base, second)];
    const { text, conflicts } = merged(base, ours, theirs);
    expect(conflicts).toHaveLength(1);
    expect(changes(ours, resolved(text, 'ours'))).toEqual([]);
    expect(changes(theirs, resolved(text, 'theirs'))).toEqual([]);
  });

  test('between the bridged deletions of two neighbours leaves the job connected', () => {
    const base = readFileSync('examples/load_warehouse.kjb', 'utf8');
    const [ours, theirs] = ['Load customers', 'Orders arrived?'].map((step) =>
      after(base, { op: 'deleteStep', step, bridge: true }),
    );
    const { text } = merged(base, ours, theirs);
    expect(changes(ours, resolved(text, 'ours'))).toEqual([]);
    expect(changes(theirs, resolved(text, 'theirs'))).toEqual([]);
  });

  test('between a rename and a new step of that name loses neither step', () => {
    const { text } = merged(
      BASE,
      after(BASE, rename('x')),
      after(BASE, { op: 'addStep', type: 'Dummy', name: 'x' }),
    );
    const names = (side) => documentOf(resolved(text, side)).job.steps.map(({ name }) => name);
    expect([names('ours'), names('theirs')]).toEqual([
      ['in', 'x', 'sort', 'x_2'],
      ['in', 'pick', 'sort', 'x'],
    ]);
  });

  test('has markers around the clashing line alone, and the rest is merged', () => {
    const { text, conflicts } = merged(
      BASE,
      BASE.replace('where 1', 'where 2'),
      BASE.replace('where 1', 'where 3').replace('\nb,', '\nb as b,'),
    );
    expect(text).toBe(
      BASE.replace('\nb,', '\nb as b,').replace(
        'where 1',
        '<<<<<<< ours\nwhere 2\n=======\nwhere 3\n>>>>>>> theirs',
      ),
    );
    expect(conflicts[0].values).toEqual([
      { label: 'SQL', base: 'where 1', ours: 'where 2', theirs: 'where 3' },
    ]);
  });

  test('about a secret shows neither', () => {
    const { conflicts, text } = merged(
      BASE,
      ...['ours', 'theirs'].map((side) => BASE.replace('first-secret', `${side}-hush`)),
    );
    expect([conflicts.length, text.match(/-hush/g).length]).toEqual([1, 2]);
    expect(conflicts[0].values).toEqual([
      { label: 'Password', base: '••••', ours: '••••', theirs: '••••' },
    ]);
  });

  test('keeps the cells of a data grid with their fields', () => {
    const grid = (names, ...line) =>
      lines(transformation(step('g', 'DataGrid', { ...listing(...names), data: { line } })));
    const { text } = merged(
      grid('ab', { item: [1, 2] }),
      grid('b', { item: [2] }),
      grid('ab', { item: [1, 2] }, { item: [3, 4] }),
    );
    expect(resolved(text, 'theirs')).toBe(grid('ab', { item: [1, 2] }, { item: [3, 4] }));
  });
});

describe('Talend', () => {
  const PASS = (cipher) => ({ field: 'PASSWORD', value: `enc:system.encryption.key.v1:${cipher}` });
  const job = (cipher, settings) =>
    lines(
      item(node('tMysqlInput_1', { HOST: '"h"', PORT: '"1"', PASS: PASS(cipher), ...settings })),
    );

  test('a password that both saves encrypted anew is no conflict, and the user is told', () => {
    const { text, notes } = merged(
      job('aaaa'),
      job('bbbb', { HOST: '"x"' }),
      job('cccc', { PORT: '"2"' }),
    );
    expect(text).toBe(job('bbbb', { HOST: '"x"', PORT: '"2"' }));
    expect(notes).toEqual([expect.stringContaining('enter it again')]);
    expect(merged(job('aaaa'), job('bbbb'), job('cccccc')).text).toBe(job('cccccc'));
  });

  test('the properties beside the job merge too', () => {
    const name = 'examples/talend/process/publish_orders_0.1';
    const [text, about] = ['item', 'properties'].map((extension) =>
      readFileSync(`${name}.${extension}`, 'utf8'),
    );
    const stamped = (day, more = '') =>
      about
        .replace(/ modificationDate="[^"]*"/, '')
        .replace(/ label=/, ` modificationDate="${day}"${more} label=`);
    const sides = { base: stamped(1), ours: stamped(2), theirs: stamped(3, ' description="More"') };
    const folder = folderWith(
      Object.fromEntries(
        Object.entries(sides).flatMap(([side, own]) => [
          [`${side}.item`, text],
          [`${side}.properties`, own],
        ]),
      ),
    );
    expect(
      etlLens(['merge', 'base.item', 'ours.item', 'theirs.item', '-o', 'out.item'], folder).status,
    ).toBe(0);
    expect(readFileSync(join(folder, 'out.properties'), 'utf8')).toMatch(
      /modificationDate="2".* description="More"/,
    );
  });
});

describe('etl-lens merge', () => {
  const [OURS, THEIRS] = [
    after(BASE, set('sort', 'prefix', 'x')),
    after(BASE, set('sort', 'copies', 2)),
  ];
  const run = (files) => {
    const folder = folderWith({ 'b.ktr': BASE, 'o.ktr': OURS, 't.ktr': THEIRS, ...files });
    const result = etlLens(['merge', 'b.ktr', 'o.ktr', 't.ktr', '-o', 'out.ktr'], folder);
    return { ...result, read: () => readFileSync(join(folder, 'out.ktr'), 'utf8') };
  };

  test('their line ends become ours', () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const { status, read } = run({ 'o.ktr': crlf(OURS), 't.ktr': after(BASE, insert('N')) });
    expect([status, /[^\r]\n/.test(read())]).toEqual([0, false]);
  });

  test('a damaged side is merged by its lines, and that is said', () => {
    const { status, stdout, read } = run({
      't.ktr': BASE.replace('</transformation>', '</transformatio'),
    });
    expect([status, read()]).toEqual([0, OURS.replace('</transformation>', '</transformatio')]);
    expect(stdout).toContain('line by line, because their version is damaged');
  });

  test('a file that both added has no base', () => {
    expect(run({ 'b.ktr': '', 't.ktr': OURS }).status).toBe(0);
    expect(run({ 'b.ktr': '' }).stdout).toContain('both sides added it');
  });

  test('a missing file is trouble', () => {
    expect(etlLens(['merge', 'b.ktr', 'o.ktr', 't.ktr'], folderWith({})).status).toBe(2);
  });
});
