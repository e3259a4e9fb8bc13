// Who is who in a merge. The sides are written as text, and so are the results that are expected.
import { describe, expect, test } from 'vitest';
import { documentOf } from '../support/editing';
import { connection, entry, hop, info, job, START, step, transformation } from '../support/kettle';
import { merged } from '../support/merging';
import { context, item, link, node, schema } from '../support/talend';

const lines = (text) => text.replaceAll('><', '>\n<');
const merge = (...texts) => merged(...texts.map(lines));
const squeezed = (text) => text.replace(/>\s+</g, '><').trim();
const messagesOf = ({ conflicts }) => conflicts.map(({ message }) => message);
const hopsIn = (text) =>
  documentOf(text)
    .job.hops.map(({ from, to }) => `${from.name} > ${to.name}`)
    .sort();
const flow = (paths, steps = {}) => {
  const chains = paths.split(' ').map((path) => path.split('>'));
  return transformation(
    ...[...new Set(chains.flat())].map((name) => steps[name] ?? step(name)),
    ...chains.flatMap((chain) => chain.slice(1).map((to, index) => hop(chain[index], to))),
  );
};

describe('two additions of one name', () => {
  test('with different neighbours are two steps', () => {
    const { text, notes } = merge(flow('a>b c>d'), flow('a>Sort>b c>d'), flow('a>b c>Sort>d'));
    expect(hopsIn(text)).toEqual(['Sort 2 > d', 'Sort > b', 'a > Sort', 'c > Sort 2']);
    expect(notes).toEqual([expect.stringContaining('is now "Sort 2"')]);
  });

  test('that would be one loop in a job are two entries', () => {
    const chain = (...names) =>
      job(
        START,
        ...names.map((name) => entry(name, 'DELAY')),
        ...names.map((name, index) => hop(names[index - 1] ?? 'START', name)),
      );
    expect(
      hopsIn(merge(chain('a', 'b'), chain('Wait', 'a', 'b'), chain('a', 'Wait', 'b')).text),
    ).toEqual(['START > Wait', 'Wait 2 > b', 'Wait > a', 'a > Wait 2']);
  });

  test('on the two outputs of a filter are two steps', () => {
    const filter = (tag) => flow('f>x', { f: step('f', 'FilterRows', { [tag]: 'x' }) });
    const base = flow('f', { f: step('f', 'FilterRows') });
    expect(squeezed(merge(base, filter('send_true_to'), filter('send_false_to')).text)).toMatch(
      /^(?=.*<send_true_to>x<)(?=.*<send_false_to>x 2<)/,
    );
  });

  test('are one step if one side has only gone on from it', () => {
    expect(hopsIn(merge(flow('a'), flow('a>x'), flow('a>x>y')).text)).toEqual(['a > x', 'x > y']);
  });

  test('that differ in the same place clash, and can both be taken', () => {
    const [ours, theirs] = ['1', '2'].map((prefix) =>
      flow('a>x', { x: step('x', 'SortRows', { prefix }) }),
    );
    const result = merge(flow('a'), ours, theirs);
    expect(result.conflicts).toMatchObject([
      { canTakeBoth: true, values: [{ ours: '1', theirs: '2' }] },
    ]);
    expect(hopsIn(result.taking('both'))).toEqual(['a > x', 'a > x 2']);
  });

  test('in Talend take along their links, triggers and the code that names them', () => {
    const sources = ['tJava_1', 'tJava_2'].map((name) => node(name, {}, schema(['id'])));
    const side = (from) =>
      item(
        ...sources,
        node('tJavaRow_1', { CODE: 'globalMap.get("tJavaRow_1_NB_LINE"); x = row1.id;' }),
        node(`tDie_${from.at(-1)}`),
        link(from, 'tJavaRow_1', 'row1'),
        `<connection connectorName="SUBJOB_ERROR" label="OnSubjobError" lineStyle="4" source="${from}" target="tDie_${from.at(-1)}"><elementParameter field="TEXT" name="UNIQUE_NAME" value="OnSubjobError1"/></connection>`,
      );
    const { text, conflicts } = merge(item(...sources), side('tJava_1'), side('tJava_2'));
    expect(conflicts).toEqual([]);
    expect(text).toMatch(/tJavaRow_2_NB_LINE.*row2\.id/);
    expect(text).toMatch(/label="row2"[^>]*source="tJava_2" target="tJavaRow_2"/);
    expect(text.match(/OnSubjobError\d/g)).toEqual(['OnSubjobError1', 'OnSubjobError2']);
  });
});

describe('rows', () => {
  const mapper = (rows) =>
    transformation(
      step('m', 'ValueMapper', {
        fields: {
          field: rows
            .split(' ')
            .map(([source_value, target_value]) => ({ source_value, target_value })),
        },
      }),
    );

  test.each([
    ['changed in two ways beside added ones', 'a1 b1', 'a1 b2 c1', 'a1 b3 d1'],
    ['deleted, and changed beside an added one', 'a1 b1', 'a1 b2 c1', 'a1'],
    ['replaced, and changed', 'a1 b1', 'a1 c1', 'a1 b2'],
    ['replaced in two ways', 'a1 b1', 'a1 c1', 'a1 d1'],
    ['added with one key', 'a1', 'a1 b1', 'b2 a1'],
    ['that are alike, of which each side changes another', 'a1 a1', 'a2 a1', 'a1 a3'],
  ])('%s: no clean result but the right one', (name, ...sides) => {
    const [base, ours, theirs] = sides.map(mapper);
    for (const result of [merge(base, ours, theirs), merge(base, theirs, ours)])
      expect(
        result.conflicts.length === 1 ||
          (name.includes('alike') && result.text === lines(mapper('a2 a3'))),
      ).toBe(true);
  });

  test('that clash are settled by either side, or by both', () => {
    const { taking, conflicts } = merge(mapper('a1 b1 z1'), mapper('a1 c1 z1'), mapper('a1 b2 z2'));
    expect(conflicts[0].values).toMatchObject([
      {
        base: expect.stringMatching(/b.*1/),
        ours: expect.stringMatching(/c.*1/),
        theirs: expect.stringMatching(/b.*2/),
      },
    ]);
    expect(['ours', 'theirs', 'both'].map(taking)).toEqual(
      ['a1 c1 z2', 'a1 b2 z2', 'a1 c1 b2 z2'].map(mapper).map(lines),
    );
  });

  test('of a grid go by their first cells', () => {
    const grid = (...item) =>
      transformation(
        step('g', 'DataGrid', {
          fields: { field: [{ name: 'k' }, { name: 'v' }] },
          data: { line: { item } },
        }),
      );
    expect(merge(grid('UK', 20), grid('FR', 20), grid('UK', 17)).conflicts).toHaveLength(1);
  });

  test('of the two key lists of a join belong together', () => {
    const join = (left, right) =>
      transformation(
        step('j', 'MergeJoin', { keys_1: { key: [...left] }, keys_2: { key: [...right] } }),
      );
    expect(merge(join('ab', 'yx'), join('ba', 'yx'), join('ab', 'xy')).conflicts).toHaveLength(1);
  });
});

describe('nothing is dropped or doubled', () => {
  const BASE = lines(
    transformation(
      info('t'),
      step('a'),
      '<notepads><notepad><note>one</note><xloc>1</xloc></notepad></notepads>',
    ),
  );
  const OURS = BASE.replace('<name>t<', '<name>u<');

  test.each([
    ['<step>', '<!-- keep -->\n  <step>'],
    ['<transformation>', '<!-- licence -->\n<transformation>'],
  ])('a comment before %s comes and goes', (...change) => {
    expect(squeezed(merged(BASE, OURS, BASE.replace(...change)).text)).toBe(
      squeezed(OURS.replace(...change)),
    );
    expect(
      squeezed(merged(BASE.replace(...change), OURS.replace(...change), BASE).text).trim(),
    ).toBe(squeezed(OURS));
  });

  test('a comment that cannot be placed is a conflict', () => {
    expect(
      merged(BASE, OURS, BASE.replace('<name>a', '<name><!-- old -->a')).conflicts,
    ).toHaveLength(1);
  });

  test('a note that both sides moved and changed', () => {
    const [ours, theirs] = [5, 9].map((x) =>
      BASE.replace('one', `one ${x}`).replace('<xloc>1', `<xloc>${x}`),
    );
    expect(merged(BASE, ours, theirs).text).toBe(ours.replace('one 5', 'one 5\none 9'));
  });

  test('a column of a log table that the other side switches on', () => {
    const logging = (table, subject) =>
      transformation(
        `<info><log><trans-log-table><table>${table}</table><field><id>LINES_READ</id><enabled>Y</enabled><subject>${subject}</subject></field></trans-log-table></log></info>`,
        step('a'),
      );
    for (const sides of [
      [logging('log', ''), logging('', 'a')],
      [logging('', 'a'), logging('log', '')],
    ])
      expect(merge(logging('', ''), ...sides).text).toBe(lines(logging('log', 'a')));
  });
});

describe('a step keeps the neighbours that a side gave it', () => {
  test.each([
    ['a>c b>c', 'a b>c', 'a>c b', 'lost its input'],
    ['a', 'a>x', 'a>y', 'deal its rows out'],
    ['a>b', 'a>x>b', 'a b', 'in place of "b"'],
    ['a>c x y', 'a x>c y', 'a x y>c', 'in place of "a"'],
  ])('%s: %s against %s', (base, ours, theirs, message) => {
    expect(messagesOf(merge(flow(base), flow(ours), flow(theirs)))).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test('and an edit does not land on one that may have taken its place', () => {
    const output = (name, table, more) =>
      flow(`a>${name}`, {
        [name]: step(name, 'TableOutput', { schema: 'warehouse', table, ...more }),
      });
    const result = merge(
      output('fax', 'faxes'),
      output('price', 'prices'),
      output('fax', 'faxes', { truncate: 'Y' }),
    );
    expect(result.conflicts).toHaveLength(1);
    expect(result.taking('ours')).not.toContain('truncate');
  });
});

test('an error hop goes with its handler', () => {
  const handled = (to) =>
    transformation(
      ...['a', 'x', 'y'].map((name) => step(name, 'TableOutput')),
      ...(to
        ? [
            hop('a', to),
            `<step_error_handling><error><source_step>a</source_step><target_step>${to}</target_step><is_enabled>Y</is_enabled></error></step_error_handling>`,
          ]
        : ['<step_error_handling></step_error_handling>']),
    );
  const { conflicts, taking } = merge(handled(), handled('x'), handled('y'));
  expect(conflicts).toHaveLength(1);
  expect(['ours', 'theirs'].map(taking).map(hopsIn)).toEqual([['a > x'], ['a > y']]);
});

test('Talend: what Studio would not draw or keep is no clean result', () => {
  const nodes = ['tJava_1', 'tJava_2', 'tJava_3'].map((name) => node(name));
  const linked = (to) => item(...nodes, link('tJava_1', to, `to_${to}`));
  expect(messagesOf(merge(item(...nodes), linked('tJava_2'), linked('tJava_3')))).toEqual([
    'Two links would take one output of tJava_1.',
  ]);
  const [usual, more] = [{ name: 'a' }, { name: 'b' }];
  const sides = [
    [context('Default', usual)],
    [context('Default', usual), context('Prod', usual)],
    [context('Default', usual, more)],
  ];
  expect(messagesOf(merge(...sides.map((contexts) => item(...contexts))))).toEqual([
    'The context "Prod" would lack "b".',
  ]);
});

test('Talend: a variable of a map is not moved behind its new use', () => {
  const map = (variables) => {
    const entries = Object.entries(variables).map(
      ([name, expression]) => `<mapperTableEntries name="${name}" expression="${expression}"/>`,
    );
    return item(
      node(
        'tMap_1',
        {},
        `<nodeData><varTables name="Var">${entries.join('')}</varTables></nodeData>`,
      ),
    );
  };
  expect(
    messagesOf(merge(map({ k: 1, m: 2 }), map({ m: 2, k: 1 }), map({ k: 1, m: 'Var.k' }))),
  ).toEqual([expect.stringContaining('Var.k would be read before')]);
});

describe('one cause is one clash', () => {
  const query = (sql, column) =>
    transformation(
      step('q', 'TableInput', { sql, 'row-meta': { 'value-meta': { name: column } } }),
    );

  test('cached columns follow their query, and are not shown', () => {
    const { conflicts, taking } = merge(
      query('select a', 'a'),
      query('select b', 'b'),
      query('select c', 'c'),
    );
    expect(conflicts).toMatchObject([
      { values: [{ label: 'SQL', base: 'select a' }], draft: 'select b' },
    ]);
    expect(['ours', 'theirs'].map(taking)).toEqual(
      [query('select b', 'b'), query('select c', 'c')].map(lines),
    );
    expect(taking({ text: 'select b < c' })).toContain('<sql>select b &lt; c</sql>');
  });

  test('a port is stored twice', () => {
    const at = (port) =>
      transformation(
        connection('db', {
          port,
          attributes: { attribute: { code: 'PORT_NUMBER', attribute: port } },
        }),
      );
    const { conflicts, taking } = merge(at(1), at(2), at(3));
    expect([conflicts.length, taking('theirs')]).toEqual([1, lines(at(3))]);
  });

  test('a column is in each schema that it passes', () => {
    const typed = (type) =>
      item(
        ...['tJava_1', 'tLogRow_1'].map((name) =>
          node(
            name,
            {},
            `<metadata connector="FLOW" name="${name}"><column name="id" type="id_${type}"/></metadata>`,
          ),
        ),
      );
    expect(messagesOf(merge(typed('Short'), typed('Long'), typed('Double')))).toEqual([
      expect.stringContaining('2 places'),
    ]);
  });

  test('a fault decides no setting that has no part in it', () => {
    const fields = (names) => ({ fields: { field: [...names].map((name) => ({ name })) } });
    const text = (picked, sorted, copies, prefix) =>
      flow('g>pick>sort', {
        g: step('g', 'DataGrid', fields('ab')),
        pick: step('pick', 'SelectValues', { copies, ...fields(picked) }),
        sort: step('sort', 'SortRows', { prefix, ...fields(sorted) }),
      });
    const { conflicts, taking } = merge(
      text('ab', 'a', 1, 'x'),
      text('a', 'a', 2, 'x'),
      text('ab', 'ab', 1, 'y'),
    );
    expect(conflicts).toHaveLength(1);
    expect(['ours', 'theirs'].map(taking)).toEqual(
      [text('a', 'a', 2, 'y'), text('ab', 'ab', 2, 'y')].map(lines),
    );
  });

  test('a deletion names the step, and what the other side did to it', () => {
    const sort = (prefix) => flow('a>s', { s: step('s', 'SortRows', { prefix }) });
    expect(merge(sort('x'), sort('y'), flow('a')).conflicts).toMatchObject([
      {
        message: 'Step "s": theirs deleted it, and ours changed it.',
        values: [{ ours: expect.stringMatching(/: y$/), theirs: '(deleted)' }],
      },
    ]);
  });
});

test('lines of code are taken from both sides, but only typed anew if they hold no secret', () => {
  const script = (line) =>
    transformation(step('q', 'ExecSQL', { sql: `begin;\n${line}\ncommit;` }));
  expect(merge(script('a;'), script('b;'), script('c;')).taking('both')).toBe(
    lines(script('b;\nc;')),
  );
  const { conflicts } = merge(
    ...['One', 'Two', 'Six'].map((word) => script(`create user u password '${word}-hush-77';`)),
  );
  expect([conflicts[0].draft, JSON.stringify(conflicts).includes('hush')]).toEqual([
    undefined,
    false,
  ]);
});
