import { describe, expect, test } from 'vitest';
import { sectionAsText } from '../../server/src/cli/diff-text';
import { listingOf } from '../../server/src/features/diff/listing';
import { reviewOf } from '../../server/src/features/diff/review';
import { redactorFor } from '../../server/src/features/diff/sides';
import { Redactor } from '../../server/src/secrets/gate';
import { compare } from '../support/diff';
import {
  always,
  connection,
  entry,
  errorHandler,
  HERE,
  hop,
  info,
  job,
  parameters,
  runs,
  START,
  started,
  step,
  tag,
  tags,
  transformation,
} from '../support/kettle';
import { context, element, item, link, mapData, mapTable, node, schema } from '../support/talend';

const plain = (line) =>
  line
    .map((piece) => (Array.isArray(piece) ? piece[1] : piece))
    .join('')
    .trim();
const lines = (old, now, files = {}) =>
  sectionAsText({ ...compare(old, now, files), consequences: [] }).map(plain);
const effects = (old, now) => compare(old, now).consequences.map(({ message }) => message);
const kinds = (old, now) => compare(old, now).changes.map(({ kind }) => kind);

const fields = (...names) => ({
  fields: { field: names.map((name) => ({ name, type: 'String' })) },
});
const alone = (settings, type = 'Plugin') => transformation(step('s', type, settings));
const STEPS = ['a', 'b', 'c'].map((name) => step(name));

describe('Kettle settings', () => {
  // prettier-ignore
  test.each([
    [{ limit: 1 }, { limit: 2 }, ['limit: 1 → 2']],
    [{ deep: { er: 'x' } }, {}, ['deep › er: x → (empty)']],
    [{ separator: ' ' }, { separator: '\t' }, ['separator: ␣ → ⇥']],
    [{ characters: ' ' }, {}, ['characters: ␣ → (empty)']],
    [{ keys_1: { key: ['a', 'b'] } }, { keys_1: { key: ['a', 'c'] } }, ['keys_1 › key 2: b → c']],
    [{ end: '&#13;&#10;' }, { end: '&#10;' }, ['end: ␍⏎ → ⏎']],
    [fields('a', 'c'), fields('a', 'b', 'c'), ['field "b" added: type: String']],
    [fields('a'), fields(), ['field "a" removed: type: String']],
    [fields('a', 'b', 'c'), fields('a', 'x', 'c'), ['field "x" › name: b → x']],
    [fields('a', 'b', 'c'), fields('b', 'c', 'z'), ['field "z" added: type: String', 'field "a" removed: type: String']],
    [fields('a', 'b'), fields('b', 'a'), ['fields reordered: a, b → b, a']],
    [{ mask: ['', 'x'] }, { mask: ['x', ''] }, ['mask 1 removed']],
    [{ sql: 'select a\nfrom t\nwhere a &lt; 1' }, { sql: 'select a\nfrom t\nwhere a &#x3c; 2' }, ['sql', 'select a', 'from t', '-where a < 1', '+where a < 2']],
  ])('%j → %j', (old, now, expected) => {
    expect(lines(alone(old), alone(now))).toEqual(['~ Step "s" changed', ...expected]);
  });

  test('an attribute counts, and so does a type', () => {
    expect(lines(alone({ x: '<o v="1"/>' }), alone({ x: '<o v="2"/>' }, 'Other')).slice(1)).toEqual(
      ['type: Plugin → Other', 'x › o › v: 1 → 2'],
    );
  });

  // prettier-ignore
  test.each([
    [{ a: '', fields: '\n    ', input: '   ' }, {}],
    [{ Limit: 1 }, { limit: 1 }],
    [{ sql: 'a&#xd;&#xa;b' }, { sql: '<![CDATA[a\nb]]>' }],
    [{ GUI: { xloc: 1, draw: 'Y' } }, { GUI: { xloc: 2, yloc: 5, draw: 'Y' } }],
    [{ a: 'x<!-- why -->y' }, { a: 'xy' }],
  ])('%j is the same as %j', (old, now) => {
    expect(lines(alone(old), alone(now))).toEqual([]);
  });

  test('a cell of a data grid is named by its field', () => {
    const grid = (...item) =>
      alone(
        { ...fields('id', 'city'), data: { line: [{ item: [1, 'Rome'] }, { item }] } },
        'DataGrid',
      );
    expect(lines(grid(2, 'Oslo'), grid(2, 'Bergen'))[1]).toBe('Row "2" › city: Oslo → Bergen');
  });
});

describe('a data grid', () => {
  const grid = (names, item) =>
    alone({ ...fields(...names), data: { line: { item } } }, 'DataGrid');

  test('renaming a field changes no cell', () => {
    expect(lines(grid(['n', 'password'], [1, 'hush']), grid(['n', 'word'], [1, 'hush']))).toEqual([
      '~ Step "s" changed',
      'Field "word" › Name: password → word',
    ]);
  });

  test('a value moves between two fields with one name', () => {
    expect(kinds(grid(['a', 'A'], ['x', '']), grid(['a', 'A'], ['', 'x']))).toEqual([
      'step-changed',
    ]);
  });
});

describe('what is added', () => {
  test('a script in a new row is shown line by line', () => {
    const script = { jsScript_name: 'end', jsScript_script: 'a();\nb();' };
    expect(lines(alone({}), alone({ jsScripts: { jsScript: script } })).slice(1)).toEqual([
      'jsScript "end" added',
      'jsScript "end" › jsScript_script',
      '+a();',
      '+b();',
    ]);
  });

  test('a long row is not cut off', () => {
    const columns = Object.fromEntries(
      Array.from({ length: 30 }, (_, at) => [`c${at}`, `row1.c${at}`]),
    );
    const map = (...tables) => item(node('tMap_1', {}, mapData(...tables)));
    expect(lines(map(), map(mapTable('output', { name: 'out' }, columns))).at(-1)).toMatch(
      /^output "out" › column "c29" added: .*row1\.c29/,
    );
  });

  test('a component shows its code alone', () => {
    const first = node('tLogRow_1');
    expect(lines(item(first), item(first, node('tJava_1', { CODE: 'run();' }))).slice(1)).toEqual([
      'Code added: run();',
    ]);
  });

  test('a variable’s value in a new context takes one line', () => {
    const [first, second] = ['Default', 'Prod'].map((name) =>
      context(name, { name: 'n', value: 1 }),
    );
    expect(lines(item(first), item(first, second))).toEqual([
      '~ Context variable "n" changed',
      'Prod added: type: id_String, value: 1',
      '+ Context "Prod" added',
    ]);
  });
});

describe('the diff and the listing both tell apart', () => {
  const listed = (version) =>
    listingOf(version.sides()[0], { redactor: new Redactor(), stampOf: (secret) => secret });
  const named = (name) => alone(fields(name));
  const long = 'x'.repeat(90);
  const copies = (nr) =>
    job(
      START,
      entry('a'),
      entry('a', 'SUCCESS', { nr: 1 }),
      always('START', 'a', 'Y', { to_nr: nr }),
    );
  const calling = (...names) =>
    job(START, entry('a'), entry('b'), ...names.map((name) => always('START', name)));
  const triggers = (...kinds) =>
    item(
      node('tJava_1'),
      node('tJava_2'),
      ...kinds.map((kind) => link('tJava_1', 'tJava_2', kind, kind)),
    );
  const font = (FONT_SIZE) => item(node('tFileOutputPDF_1', { FONT_SIZE }));
  const typed = (type) =>
    item(
      node(
        'tX_1',
        {},
        element(
          'elementParameter',
          { field: 'TABLE', name: 'T' },
          element('elementValue', { elementRef: 'A', value: 'a', type }),
        ),
      ),
    );

  // prettier-ignore
  test.each([
    ['the ends of long names', named(`${long}a`), named(`${long}b`)],
    ['the blanks in names', named('a b'), named('a  b')],
    ['secrets in names', named('ftp://me:one@host'), named('ftp://me:two@host')],
    ['where a row ends', alone({ rule: [{ a: 1 }, { b: 2, c: 3 }] }), alone({ rule: [{ a: 1, b: 2 }, { c: 3 }] })],
    ['the copies of an entry', copies(0), copies(1)],
    ['the places of a repeated hop', calling('a', 'b', 'a'), calling('a', 'a', 'b')],
    ['two links to one component', triggers('componentOk', 'subjobOk'), triggers('subjobOk', 'componentOk')],
    ['a component’s setting that is named like the look of a note', font(10), font(12)],
    ['the attributes of a table’s cell', typed('SINGLE'), typed('LOOP')],
  ])('%s', (_, old, now) => {
    const { changes, before, after } = compare(old, now);
    expect(changes).not.toEqual([]);
    expect(listed(before)).not.toEqual(listed(after));
  });

  test('a hop names the copy that it leads to', () => {
    expect(lines(copies(0), copies(1))).toEqual([
      '+ Hop "START" → "a" (copy 1) added: always',
      '- Hop "START" → "a" removed: always',
    ]);
  });

  test('rows that read alike are numbered in a new order', () => {
    const rules = (...values) => alone({ rule: values.map((value) => ({ test: long + value })) });
    expect(lines(rules(1, 2), rules(2, 1))[1]).toMatch(/: #1 .*, #2 .* → #2 .*, #1 /);
  });
});

describe('Kettle structure', () => {
  const flow = (...parts) => transformation(...STEPS, ...parts);
  const entries = (...hops) => job(START, entry('a'), entry('b'), ...hops);
  const copying = step('d', 'Dummy', { distribute: 'N' });
  const note = (note, xloc) => tag('notepads', tags({ notepad: { note, xloc, yloc: 0 } }));

  // prettier-ignore
  test.each([
    ['a hop added', flow(), flow(hop('a', 'b')), ['hop-added']],
    ['a hop disabled', flow(hop('a', 'b')), flow(hop('a', 'b', 'N')), ['hop-disabled']],
    ['a hop enabled', flow(hop('a', 'b', 'N')), flow(hop('a', 'b', '')), ['hop-enabled']],
    ['a second, equal hop', flow(hop('a', 'b')), flow(hop('a', 'b'), hop('a', 'b')), ['hop-added']],
    ['a hop that names its step in another case', flow(hop('a', 'b')), flow(hop('A', 'b')), []],
    ['the order of outputs that take turns', flow(hop('a', 'b'), hop('a', 'c')), flow(hop('a', 'c'), hop('a', 'b')), ['order-changed']],
    ['the order of outputs that each get a copy', flow(copying, hop('d', 'b'), hop('d', 'c')), flow(copying, hop('d', 'c'), hop('d', 'b')), []],
    ['the first hop into a step', flow(hop('a', 'c'), hop('b', 'c')), flow(hop('b', 'c'), hop('a', 'c')), ['order-changed']],
    ['the order of an entry’s hops', entries(always('START', 'a'), always('START', 'b')), entries(always('START', 'b'), always('START', 'a')), ['order-changed']],
    ['a hop’s condition', entries(always('a', 'b')), entries(hop('a', 'b', 'Y', { evaluation: 'N' })), ['hop-changed']],
    ['the result that an unconditional hop ignores', entries(always('a', 'b')), entries(always('a', 'b', 'Y', { evaluation: 'N' })), []],
    ['the order of duplicates', flow(step('d', 'Abort'), step('d')), flow(step('d'), step('d', 'Abort')), ['step-changed', 'step-changed']],
    ['a connection', flow(connection('db', { port: 1 })), flow(connection('db', { port: 2 })), ['connection-changed']],
    ['a parameter', flow(info('x', parameters({ A: 1 }))), flow(info('x', parameters({ A: 2, B: 1 }))), ['parameter-changed', 'parameter-added']],
    ['the job’s name', flow(info('x')), flow(info('y')), ['job-changed']],
    ['a note moved', flow(note('hello', 1)), flow(note('hello', 2)), []],
    ['a note edited', flow(note('runs each night', 1)), flow(note('runs each night at two', 2)), ['note-changed']],
    ['a note replaced', flow(note('hello', 1)), flow(note('goodbye', 2)), ['note-added', 'note-removed']],
  ])('%s', (_, old, now, expected) => {
    expect(kinds(old, now)).toEqual(expected);
  });

  test('error handling belongs to its step, and changes the kind of a hop', () => {
    const parts = [step('w', 'TableOutput'), step('log'), hop('w', 'log')];
    expect(
      lines(transformation(...parts), transformation(...parts, errorHandler('w', 'log'))),
    ).toEqual([
      '~ Step "w" changed',
      'Send errors to: (empty) → log',
      'Enabled: switched on',
      '~ Hop "w" → "log" changed',
      'kind: rows → error rows',
    ]);
  });

  test('the jobs of an export are compared one by one', () => {
    const exported = (...jobs) => tag('repository', tag('transformations', ...jobs));
    const named = (name, limit) => transformation(info(name), step('s', 'Plugin', { limit }));
    const { changes } = compare(
      exported(named('x', 1), named('y', 1)),
      exported(named('y', 2), named('x', 1)),
    );
    expect(changes.map(({ kind, job }) => [kind, job])).toEqual([['step-changed', 'y']]);
  });
});

describe('renames', () => {
  const filtering = (target, named = target, settings = {}) =>
    transformation(
      step('if', 'FilterRows', { send_true_to: named }),
      step(target, 'Abort', { message: 'Too many rows', ...settings }),
      hop('if', target),
      step('rows'),
      hop('rows', 'if'),
    );

  test('references that followed are not listed', () => {
    expect(lines(filtering('stop'), filtering('halt'))).toEqual([
      '~ Step "stop" renamed to "halt"',
    ]);
    expect(lines(filtering('stop'), filtering('Stop'))).toEqual([
      '~ Step "stop" renamed to "Stop"',
    ]);
  });

  test('a reference that did not follow is a new problem', () => {
    const { changes, consequences } = compare(filtering('stop'), filtering('halt', 'stop'));
    expect(changes[0].kind).toBe('step-renamed');
    expect(consequences.map(({ rule }) => rule)).toContain('unknown-step');
  });

  test('a step can be renamed and changed', () => {
    expect(kinds(filtering('stop'), filtering('halt', 'halt', { limit: 2 }))).toEqual([
      'step-renamed',
      'step-changed',
    ]);
  });

  test('neighbours tell equal steps apart', () => {
    const chain = (first, second) =>
      transformation(
        step('in', 'DataGrid'),
        step(first),
        step(second),
        hop('in', first),
        hop(first, second),
      );
    expect(lines(chain('a', 'b'), chain('y', 'x')).sort()).toEqual([
      '~ Step "a" renamed to "y"',
      '~ Step "b" renamed to "x"',
    ]);
  });

  test('an unrelated step of the same type is no rename', () => {
    const reading = (name, sql, target) =>
      transformation(...STEPS, step(name, 'TableInput', { sql }), hop(name, target));
    expect(
      kinds(
        reading('x', 'select id from orders', 'a'),
        reading('y', 'select name, city from shops', 'b'),
      ),
    ).toEqual(['step-added', 'step-removed', 'hop-added', 'hop-removed']);
  });

  test('connections and parameters are known by their users', () => {
    const using = (db, variable) =>
      transformation(
        info('t', parameters({ [variable]: 'x' })),
        connection(db),
        step('w', 'TableOutput', { connection: db, table: `\${${variable}}` }),
      );
    expect(kinds(using('db', 'T'), using('dwh', 'TABLE'))).toEqual([
      'connection-renamed',
      'parameter-renamed',
    ]);
  });

  test('hundreds of components can be renamed at once', () => {
    const design = (prefix) =>
      item(
        ...Array.from({ length: 210 }, (_, at) =>
          node(
            `${prefix}_${at}`,
            { type: 'tJava', CODE: `f(${at});` },
            schema(['a'], { name: `${prefix}_${at}` }),
          ),
        ),
      );
    expect(kinds(design('a'), design('b'))).toEqual(Array(210).fill('step-renamed'));
  });

  test('Talend: a component, a link and their uses in Java', () => {
    const design = (name, row) =>
      item(
        node(name, { type: 'tFileInputDelimited', FILENAME: '"a.csv"' }, schema(['id'], { name })),
        node('tJavaRow_1', { CODE: `log(${row}.id, globalMap.get("${name}_NB_LINE"));` }),
        link(name, 'tJavaRow_1', row, 'main', { metaname: name }),
      );
    expect(lines(design('in_1', 'row1'), design('orders_1', 'order'))).toEqual([
      '~ Component "in_1" renamed to "orders_1"',
      '~ Link "row1" renamed to "order"',
    ]);
  });
});

describe('Talend', () => {
  const single = (settings, ...children) => item(node('tX_1', settings, ...children));
  const mapping = (total) =>
    single({}, mapData(mapTable('output', { name: 'out' }, { id: 'row1.id', total })));

  // prettier-ignore
  test.each([
    [single({ TABLE: '"a"' }), single({ TABLE: '"b"' }), ['TABLE: "a" → "b"']],
    [single({}), single({ ACTIVATE: false }), ['Active: switched off']],
    [single({}, schema(['id'])), single({}, schema(['id:Long', 'city'])), ['schema › column "id" › type: id_String → id_Long', 'schema › column "city" added: type: id_String']],
    [mapping('row1.a'), mapping('row1.a * 2'), ['output "out" › column "total" › expression: row1.a → row1.a * 2']],
    [single({ SORT: [{ COLNAME: 'a', BY: 'asc' }] }), single({ SORT: [{ COLNAME: 'a', BY: 'desc' }] }), ['SORT › row "a" › BY: asc → desc']],
    [single({ QUERY: '"select \\"a\\"\nfrom t"' }), single({ QUERY: '"select \\"b\\"\nfrom t"' }), ['QUERY', '-select "a"', '+select "b"', 'from t']],
    [single({ PROPERTIES: { field: undefined, value: '{"@id":1,"query":{"storedValue":"a"}}' } }), single({ PROPERTIES: { field: undefined, value: '{"@id":2,"query":{"storedValue":"b"}}' } }), ['PROPERTIES › query › storedValue: a → b']],
  ])('a setting: %#', (old, now, expected) => {
    expect(lines(old, now)).toEqual(['~ Component "tX_1" changed', ...expected]);
  });

  const [a, b, c] = ['tJava_1', 'tJava_2', 'tJava_3'].map((name) => node(name));
  const ok = (to) => link('tJava_1', to, 'OnComponentOk', 'componentOk');
  // prettier-ignore
  test.each([
    ['the blank after an expression', mapping('row1.a '), mapping('row1.a'), []],
    ['a default that is left out', single({ ACTIVATE: true, START: true }), single({}), []],
    ['root subjobs', item(a, b), item(b, a), ['order-changed']],
    ['subjobs that a trigger starts', item(a, b, c, ok('tJava_2'), ok('tJava_3')), item(c, b, a, ok('tJava_2'), ok('tJava_3')), []],
    ['outgoing links', item(a, b, c, ok('tJava_2'), ok('tJava_3')), item(a, b, c, ok('tJava_3'), ok('tJava_2')), ['order-changed']],
    ['a link’s kind', item(a, b, ok('tJava_2')), item(a, b, link('tJava_1', 'tJava_2', 'OnSubjobOk', 'subjobOk')), ['hop-changed']],
    ['a context', item(context('Default', { name: 'n', value: 1 })), item(context('Default', { name: 'n', value: 1 }), context('Prod', { name: 'n', value: 2 })), ['parameter-changed', 'context-added']],
  ])('%s', (_, old, now, expected) => {
    expect(kinds(old, now)).toEqual(expected);
  });

  test('other prefixes for the namespaces are no change', () => {
    const design = (prefix, id) =>
      element(
        'talendfile:ProcessType',
        { [`xmlns:${prefix}`]: 'http://www.omg.org/XMI', [`${prefix}:version`]: '2.0' },
        node('tJava_1').replace('<node', `<node ${prefix}:id="${id}"`),
      );
    expect(lines(design('xmi', '_a'), design('ns1', '_b'))).toEqual([]);
  });

  test('tXMLMap’s pointers are compared by their targets', () => {
    const columns = (...names) => names.map((name) => element('nodes', { name }));
    const map = (at, source) =>
      node(
        'tXMLMap_1',
        {},
        mapData(
          element('inputTrees', { name: 'row1' }, ...columns('a', 'b')),
          element('outputTrees', { name: 'out' }, ...columns('x')),
          element('connections', {
            source: `//@node.${at}/@nodeData/@inputTrees.0/@nodes.${source}`,
            target: `//@node.${at}/@nodeData/@outputTrees.0/@nodes.0`,
          }),
        ),
      );
    const fed = link('tJava_1', 'tXMLMap_1', 'row1');
    expect(lines(item(a, map(1, 0), fed), item(map(0, 0), a, fed))).toEqual([]);
    expect(lines(item(a, map(1, 0), fed), item(map(0, 1), a, fed))[1]).toBe(
      'mapping line "out/x" › source: row1/a → row1/b',
    );
  });
});

describe('secrets', () => {
  const row = (cells) => ({ rows: { row: cells } });
  const talend = (settings, ...children) => item(node('tX_1', settings, ...children));
  const callee = { 'child.ktr': transformation(connection('db', { password: '${X}' })) };
  const CASES = {
    'a tag': (secret) => alone({ apiKey: secret }),
    'a connection': (secret) => transformation(connection('db', { password: secret })),
    'a shape': (secret) =>
      alone({ blob: `Encrypted 2be98afc86aa7f2e4${Buffer.from(secret).toString('hex')}` }),
    'a URL': (secret) => alone({ url: `ftp://me:${secret}@example.org/x` }),
    'a line of a script': (secret) =>
      alone({ script: `connect();\npassword = "${secret}";\nrun();` }),
    'a private key': (secret) =>
      alone({ pem: `-----BEGIN PRIVATE KEY-----\n${secret}\nAAAA\n-----END PRIVATE KEY-----` }),
    'a row that names one': (secret) => alone(row({ name: 'Authorization', content: secret })),
    'a formula for one': (secret) =>
      alone(row({ field_name: 'password', formula_string: `trim("${secret}")` })),
    'a value that looks like a concatenation': (secret) => alone({ password: `&amp;${secret}+` }),
    'a tag that ends in "value"': (secret) => alone({ tokenValue: secret }),
    'a cell that is named like a name': (secret) =>
      alone(row({ header_name: 'Authorization', header_content: secret })),
    'a calculator’s constant': (secret) =>
      alone(
        { calculation: { field_name: 'password', calc_type: 'CONSTANT', field_a: secret } },
        'Calculator',
      ),
    'a formula step': (secret) =>
      alone(
        { formula: { field_name: 'password', formula_string: `trim("${secret}")` } },
        'Formula',
      ),
    'a Java expression': (secret) =>
      alone(
        { formula: { field_name: 'password', formula_string: `"${secret}".trim()` } },
        'Janino',
      ),
    'a filter': (secret) =>
      alone(
        {
          compare: {
            condition: { leftvalue: 'pwd', function: '=', value: { type: 'String', text: secret } },
          },
        },
        'FilterRows',
      ),
    'a grid of settings': (secret) =>
      alone(
        { ...fields('setting', 'is'), data: { line: { item: ['db.password', secret] } } },
        'DataGrid',
      ),
    'a table of settings': (secret) =>
      talend({ INTABLE: [{ setting: '"password"', is: `"${secret}"` }] }),
    'a signed URL': (secret) => alone({ url: `https://example.org/x?sv=1&amp;sig=${secret}` }),
    'the cases of one': (secret) =>
      alone({ fieldname: 'password', cases: { case: { value: secret } } }, 'SwitchCase'),
    'a condition on one': (secret) =>
      alone({ compare: { condition: { leftvalue: 'pwd', value: { text: secret } } } }),
    'a data grid': (secret) =>
      alone(
        { ...fields('user', 'password'), data: { line: { item: ['me', secret] } } },
        'DataGrid',
      ),
    'a parameter': (secret) => transformation(info('t', parameters({ DB_PASSWORD: secret }))),
    'a parameter that is used as one': (secret) =>
      transformation(info('t', parameters({ X: secret })), connection('db', { password: '${X}' })),
    'a value that a callee uses as one': (secret) =>
      started(runs('run', `${HERE}/child.ktr`, { X: secret })),
    'a Talend password': (secret) =>
      talend({ KEYSTORE: { field: 'PASSWORD', value: `"${secret}"` } }),
    'a Talend header': (secret) =>
      talend({ HEADERS: [{ NAME: '"X-Api-Key"', VALUE: `"${secret}"` }] }),
    'typed-in rows': (secret) =>
      talend({ INLINECONTENT: `me;${secret}` }, schema(['user', 'password'])),
    'a context variable by type': (value) =>
      item(context('Default', { name: 'x', type: 'id_Password', value })),
    'a context variable by name': (value) => item(context('Default', { name: 'db_pwd', value })),
  };

  test.each(Object.entries(CASES))('in %s, only the fact of a change shows', (_, make) => {
    const [old, now] = [make('hush1'), make('hush2')];
    const { changes, before, project } = compare(old, now, callee);
    expect(changes).toHaveLength(1);
    expect(changes[0].settings[0].secret).toMatch(/changed/);
    const empty = old.includes('talendfile')
      ? talend({})
      : old.startsWith('<job')
        ? started(runs('run', 'x'))
        : alone({});
    const blank = old.includes('talendfile')
      ? item()
      : old.startsWith('<job')
        ? job()
        : transformation();
    const redactor = redactorFor([before], project);
    const outputs = [
      changes,
      compare(empty, now, callee).changes,
      compare(now, empty, callee).changes,
      compare(blank, now, callee).changes,
      compare(now, blank, callee).changes,
      redactor.show(reviewOf(undefined, before, undefined, project, redactor)),
      redactor.show(listingOf(before.sides()[0], { redactor, stampOf: () => '' })),
    ];
    expect(JSON.stringify(outputs)).not.toMatch(/hush|68757368/);
  });

  test('a value that Studio encrypted again may have changed', () => {
    const [old, now] = ['AAAA', 'BBBB'].map((text) =>
      talend({ PASS: { field: 'PASSWORD', value: `enc:system.encryption.key.v1:${text}` } }),
    );
    expect(compare(old, now).changes).toMatchObject([
      {
        kind: 'resaved',
        message: 'Perhaps only from saving: 1 password encrypted anew',
        settings: [{ secret: 'may have changed' }],
      },
    ]);
  });

  test('a value is masked if the other version shows that it is a secret', () => {
    expect(lines(alone({ blob: 'Encrypted 2be98afc86aa7f2e4' }), alone({ blob: 'hush' }))[1]).toBe(
      'blob: a secret changed',
    );
  });

  test('a parameter that is renamed and changed was a secret by its old name', () => {
    const using = (name, value) =>
      transformation(
        info(
          't',
          parameters({ [name]: value }).replace(
            '</name>',
            '</name><description>Opens the warehouse at night</description>',
          ),
        ),
        step('s', 'TableOutput', { table: `\${${name}}` }),
      );
    expect(lines(using('DB_PASSWORD', 'hush1'), using('LOGIN', 'hush2'))).toEqual([
      '~ Parameter "DB_PASSWORD" renamed to "LOGIN"',
      '~ Parameter "LOGIN" changed',
      'default_value: a secret changed',
    ]);
  });

  test('a variable that takes the place of a password shows', () => {
    expect(lines(alone({ password: 'hush' }), alone({ password: '${PW}' }))[1]).toBe(
      'password: •••• → ${PW}',
    );
  });
});

describe('consequences', () => {
  const loading = (table, ...names) =>
    transformation(
      connection('db'),
      step('in', 'DataGrid', fields(...names)),
      step('sort', 'SortRows', fields('id')),
      step('out', 'TableOutput', { connection: 'db', table }),
      hop('in', 'sort'),
      hop('sort', 'out'),
    );

  test('new problems, columns and tables', () => {
    expect(effects(loading('a', 'id', 'x'), loading('b', 'x', 'y'))).toEqual([
      expect.stringContaining('"id"'),
      'The columns that "out" writes to b: added y; dropped id',
      'Now writes table b',
      'No longer writes table a',
    ]);
  });

  test('a problem that was there before is not new', () => {
    expect(
      effects(loading('a', 'x'), loading('a', 'x').replace('</type>', '</type><port>1</port>')),
    ).toEqual([]);
  });
});

describe('a side that is missing or damaged', () => {
  const whole = transformation(...STEPS, hop('a', 'b'));
  const conflicted = whole.replace('  <order>', '<<<<<<< HEAD\n=======\n>>>>>>> other\n  <order>');

  // prettier-ignore
  test.each([
    [undefined, whole, '+ Transformation "test" added: 3 steps, 1 hop'],
    [whole, undefined, '- Transformation "test" removed: 3 steps, 1 hop'],
    [whole.slice(0, -20), whole, /old version cannot be compared.*cut off/],
    [whole, conflicted, /new version cannot be compared. Line 2: Unresolved merge conflict/],
    [whole, '', /new version cannot be compared.*empty/],
  ])('%#', (old, now, expected) => {
    expect(lines(old, now)).toEqual([expect.stringMatching(typeof expected === 'string' ? expected.slice(2) : expected)]);
  });
});

test('the graph of a review holds both versions', () => {
  const { before, after, project, redactor } = compare(
    transformation(step('a', 'DataGrid'), step('b', 'Abort'), hop('a', 'b')),
    transformation(step('a', 'DataGrid', { limit: 1 }), step('c'), hop('a', 'c')),
  );
  const { nodes, edges } = reviewOf(before, after, undefined, project, redactor).graph;
  const nameOf = (id) => nodes.find((each) => each.id === id).name;
  expect(nodes.map(({ name, change }) => `${name} ${change}`)).toEqual([
    'a changed',
    'c added',
    'b removed',
  ]);
  expect(edges.map(({ from, to, change }) => `${nameOf(from)}${nameOf(to)} ${change}`)).toEqual([
    'ac added',
    'ab removed',
  ]);
});
