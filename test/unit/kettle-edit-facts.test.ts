// The stored forms that these tests expect are those with which Kettle 9.3 gives the right rows.
import { describe, expect, test } from 'vitest';
import { formOf } from '../../server/src/features/edit/form';
import { edited } from '../../server/src/features/edit/operations';
import { summaryOfEdit } from '../../server/src/features/edit/summary';
import { hover, open } from '../support/core';
import { after, documentOf, draftOf } from '../support/editing';
import {
  connection,
  entry,
  HERE,
  hop,
  info,
  job,
  parameters,
  runs,
  START,
  started,
  step,
  transformation,
} from '../support/kettle';

const typed = (fields) => ({
  fields: { field: Object.entries(fields).map(([name, type]) => ({ name, type })) },
});
const GRID = step(
  'in',
  'DataGrid',
  typed({
    id: 'Integer',
    city: 'String',
    day: 'Date',
    at: 'Timestamp',
    ok: 'Boolean',
    sum: 'Number',
  }),
);
const fed = (type, settings) => transformation(GRID, step('s', type, settings), hop('in', 's'));
const squeezed = (text) => text.replace(/>\s+</g, '><');
const set = (setting, value, name = 's') => ({ op: 'set', step: name, setting, value });
const setOfJob = (setting, value) => ({ op: 'set', setting, value });

function formFor(text, name, files) {
  const { document, findings, project, job: own } = open(text, files);
  return formOf(document, own.steps.find((each) => each.name === name)?.id, findings, project);
}
const itemOf = (text, key, files) =>
  formFor(text, 's', files).items.find((item) => item.key === key);

function amongFiles(text, files, ...operations) {
  const { document, project } = open(text, files);
  return edited(document, operations, project);
}

describe('a connection', () => {
  const withPorts = (port, attribute, name = 'db') =>
    transformation(
      connection(name, {
        type: 'POSTGRESQL',
        server: 'h',
        port,
        attributes: { attribute: { code: 'PORT_NUMBER', attribute } },
      }),
      step('s', 'TableInput', { connection: name }),
    );

  test('has its port in two places, of which the attribute counts', () => {
    expect(after(withPorts(1, 1), setOfJob(['connection', 0, 'port'], 2))).toBe(withPorts(2, 2));
    expect(after(withPorts(1, 2), setOfJob(['connection', 0, 'port'], 1))).toBe(withPorts(1, 1));
    expect(hover(withPorts(1, 2).replace('<name>db', '<name>▮db'))).toContain('h:2');
    expect(
      formFor(withPorts(1, 2))
        .items.at(-1)
        .rows[0].map(({ text }) => text),
    ).toContain('2');
  });

  test('takes its steps along when it is renamed', () => {
    expect(after(withPorts(1, 1), setOfJob(['connection', 0, 'name'], 'dw'))).toBe(
      withPorts(1, 1, 'dw'),
    );
  });

  test('that a shared file defines too says so when it changes', () => {
    const shared = { 'jobs/shared.xml': `<sharedobjects>${connection('db')}</sharedobjects>` };
    const { notes } = amongFiles(
      withPorts(1, 1),
      shared,
      setOfJob(['connection', 0, 'server'], 'x'),
    );
    expect(notes).toEqual([expect.stringContaining('also defined in shared.xml')]);
  });

  test('by JNDI has no use for a host', () => {
    const text = transformation(connection('db', { access: 'JNDI' }));
    expect(draftOf(text, setOfJob(['connection', 0, 'server'], 'x')).notes[0]).toContain(
      'has no effect',
    );
  });
});

describe('a parameter', () => {
  const using = (name) =>
    transformation(
      info('test', parameters({ [name]: 1 })),
      step('s', 'CsvInput', { filename: `\${${name}}.csv` }),
    );
  const rename = setOfJob(['info/parameters/parameter', 0, 'name'], 'DAY');

  test('takes its uses along when it is renamed', () => {
    expect(after(using('D'), rename)).toBe(using('DAY'));
  });

  test('is not renamed behind the back of a caller that passes it', () => {
    const files = { 'jobs/main.kjb': started(runs('Run', `${HERE}/test.ktr`, { D: 2 })) };
    expect(() => amongFiles(using('D'), files, rename)).toThrow(/also named in main.kjb/);
  });
});

describe('a step that is switched off and on', () => {
  const TEXT = transformation(
    ...[...'abcd'].map((name) => step(name)),
    hop('a', 'b'),
    hop('b', 'c'),
    hop('b', 'd', 'N'),
    hop('c', 'd'),
  );
  const switched = (text, order) =>
    order
      .split(' ')
      .reduce(
        (each, [name, sign]) =>
          after(each, { op: 'switchStep', step: name, enabled: sign === '+' }),
        text,
      );

  test.each(['b- b+', 'b+', 'b- b- b+', 'b- c- b+ c+', 'b- c- c+ b+', 'b- d- b+ d+'])(
    'has the hops that it had: %s',
    (order) => {
      expect(switched(TEXT, order)).toBe(TEXT);
    },
  );

  test('leaves the hop to a neighbour that is still off', () => {
    const { hops } = documentOf(switched(TEXT, 'b- c- b+')).job;
    expect(hops.map(({ enabled }) => enabled)).toEqual([true, false, false, false]);
  });
});

describe('the constant of a condition', () => {
  const FILTER = fed('FilterRows');
  const constantIn = (text) =>
    /<value>.*?<type>(.*?)<.type><text>(.*?)</.exec(squeezed(text))?.slice(1);

  test.each([
    ['ok = TRUE', 'Boolean', 'Y'],
    ['ok = Y', 'Boolean', 'Y'],
    ["ok <> 'false'", 'Boolean', 'N'],
    ["day > '2024-12-31'", 'Date', '2024/12/31 00:00:00.000'],
    ["day > '2024/12/31 10:30'", 'Date', '2024/12/31 10:30:00.000'],
    ["at > '2024-12-31'", 'Date', '2024/12/31 00:00:00.000'],
    ["id IN LIST '1;2'", 'String', '1;2'],
    ["day IN LIST '2024-12-31'", 'String', '2024/12/31 00:00:00.000'],
    ['sum > 2', 'Number', '2'],
  ])('in %s is the %s %s, and reads back', (condition, ...stored) => {
    const text = after(FILTER, set('condition', condition));
    expect(constantIn(text)).toEqual(stored);
    const { details } = documentOf(text).job.steps.at(-1).describe();
    const printed = details.find(({ kind }) => kind === 'code').text;
    expect(constantIn(after(FILTER, set('condition', printed)))).toEqual(stored);
  });

  test.each([
    "id = 'abc'",
    'id > 1.5',
    "ok = 'maybe'",
    "sum = '2,5'",
    "day = '2025-02-30'",
    'day = 5',
    "id = '+1'",
    'id = 9999999999999999999',
    "id IN LIST 'a;b'",
    "ok IN LIST 'TRUE'",
  ])('in %s is refused', (condition) => {
    expect(() => after(FILTER, set('condition', condition))).toThrow(/is of the type/);
  });

  test('stays a Boolean where the row is not known', () => {
    const flagged = after(transformation(step('s', 'FilterRows')), set('condition', 'ok = TRUE'));
    expect(constantIn(after(flagged, set('condition', 'ok = N')))).toEqual(['Boolean', 'N']);
  });
});

describe('any other constant', () => {
  const row = (values, list = 'fields/field') => ({ op: 'addRow', step: 's', list, values });

  test.each([
    ['Constant', row({ name: 'n', type: 'Integer', nullif: '1x' })],
    ['Constant', row({ name: 'n', type: 'Boolean', nullif: 'maybe' })],
    ['RowGenerator', row({ name: 'n', type: 'Date', format: 'yyyy-MM-dd', nullif: '31.12.2024' })],
    ['Constant', row({ name: 'n', type: 'Boolean', nullif: 'yes' })],
    ['Constant', row({ name: 'n', type: 'Number', nullif: '1.2.3' })],
    ['Constant', row({ name: 'n', type: 'Date', format: 'yyyy-MM-dd', nullif: '31-12-2024' })],
    ['SetValueConstant', row({ name: 'id', value: 'one' })],
    ['IfNull', row({ name: 'sum', value: 'none' })],
    [
      'Calculator',
      row(
        { field_name: 'n', calc_type: 'CONSTANT', field_a: 'x', value_type: 'Number' },
        'calculation',
      ),
    ],
  ])('in %s must be of its type', (type, operation) => {
    expect(() => after(fed(type), operation)).toThrow(/A value of the type \w+ must be/);
  });

  test('in a grid must be of the type of its column, unless it is a variable', () => {
    const add = (id) => after(fed('Dummy'), { ...row({ id }, 'data/line'), step: 'in' });
    expect(() => add('x')).toThrow(/a whole number/);
    expect(add('${N}')).toContain('${N}');
  });

  test('can change its type and its value in either order, and a wrong one does not block other edits', () => {
    const text = fed('Constant', { fields: { field: { name: 'n', type: 'String', nullif: 'x' } } });
    const retype = set(['fields/field', 0, 'type'], 'Integer');
    expect(after(text, retype, set(['fields/field', 0, 'nullif'], 1))).toContain('<nullif>1<');
    const wrong = text.replace('<type>String</type><nullif>', '<type>Integer</type><nullif>');
    expect(after(wrong, { op: 'renameStep', step: 's', name: 't' })).toContain('<name>t<');
  });
});

describe('no edit leaves a file that Kettle cannot load', () => {
  test.each([
    [
      fed('MetaInject'),
      { op: 'addRow', step: 's', list: 'mappings/mapping', values: { target_step_name: 'a' } },
    ],
    [fed('MultiwayMergeJoin', { number_input: 2 }), set('number_input', '${N}')],
    [
      fed('SortedMerge', { fields: { field: { name: 'id', ascending: 'Y' } } }),
      set(['fields/field', 0, 'ascending'], null),
    ],
    [fed('Dummy'), { op: 'addRow', list: 'connection' }],
    [transformation(connection('db')), setOfJob(['connection', 0, 'type'], 'Postgres')],
    [
      transformation(info('t', parameters({ A: 1 }))),
      { op: 'addRow', list: 'info/parameters/parameter', values: { name: 'A' } },
    ],
  ])('%#', (text, operation) => {
    expect(() => after(text, operation)).toThrow(/load the file|is taken|takes one of/);
  });

  test('and the operation that brought the fault is named', () => {
    const { document, project } = open(fed('MetaInject'));
    const operations = [
      set('description', 'x'),
      { op: 'addRow', step: 's', list: 'mappings/mapping' },
      set('description', 'y'),
    ];
    expect(() => edited(document, operations, project, true)).toThrow(/^Operation 2 \(addRow\)/);
  });
});

describe('a form', () => {
  test.each([
    ['Delete', false],
    ['DBLookup', false],
    ['Update', true],
    ['InsertUpdate', true],
  ])('of %s offers "= ~NULL": %s', (type, isOffered) => {
    const { options } = itemOf(fed(type), 'lookup/key').columns[1];
    expect(options.some(({ text }) => text === '= ~NULL')).toBe(isOffered);
  });

  test('offers no argument after one that is empty', () => {
    const shell = (settings) => job(START, entry('s', 'SHELL', settings));
    const offered = (text) =>
      formFor(text, 's').items.filter(({ key }) => key.startsWith('argument')).length;
    expect([offered(shell()), offered(shell({ argument0: 'a' }))]).toEqual([1, 2]);
    expect(() => after(shell(), set('argument1', 'b'))).toThrow(/would never read "Argument 2"/);
  });

  test.each(['SortRows', 'JsonOutput'])(
    'of a new %s has no box for the holder of a list',
    (type) => {
      const text = after(transformation(), { op: 'addStep', type, name: 's' });
      expect(itemOf(text, 'fields')).toBeUndefined();
    },
  );

  test('says that the file of a call by name does not count', () => {
    const text = job(START, entry('s', 'TRANS', { specification_method: 'rep_name' }));
    expect(draftOf(text, set('filename', 'a.ktr')).notes[0]).toContain(
      '"File" of "s" has no effect',
    );
  });
});

describe('Get fields', () => {
  const offeredFor = (content, settings = {}) =>
    itemOf(
      transformation(
        step('s', 'CsvInput', {
          filename: `${HERE}/a.csv`,
          separator: ',',
          header: 'Y',
          ...settings,
        }),
      ),
      'fields/field',
      { 'jobs/a.csv': content },
    ).offered.map(({ name, type, format, decimal }) =>
      [name, type, type === 'Date' ? format : decimal].filter(Boolean).join(' '),
    );

  test('gives decimals and dates their types, and leaves what is in doubt as text', () => {
    expect(
      offeredFor(
        'a,b,c,d,e,f\n9.50,2024-01-05,01/02/2024,13/02/2024,007,"1,234"\n3,2024-12-31,,,1,5\n',
      ),
    ).toEqual([
      'a Number .',
      'b Date yyyy-MM-dd',
      'c String',
      'd Date dd/MM/yyyy',
      'e String',
      'f String',
    ]);
    expect(offeredFor('a;b\n9,50;1\n', { separator: ';' })).toEqual(['a Number ,', 'b Integer']);
  });

  test('heeds the encoding and a separator given by its code, and numbers a repeated name', () => {
    const bytes = Buffer.from('año\tAño\nx\ty\n', 'latin1');
    expect(offeredFor(bytes, { separator: '$[09]', encoding: 'ISO-8859-1' })).toEqual([
      'año String',
      'Año_1 String',
    ]);
  });

  test('of a lookup offers the fields of the lookup step', () => {
    const text = transformation(
      GRID,
      step('look', 'DataGrid', typed({ id: 'Integer', land: 'String' })),
      step('s', 'StreamLookup', { from: 'look' }),
      hop('in', 's'),
      hop('look', 's'),
    );
    expect(itemOf(text, 'lookup/value').offered.map(({ name }) => name)).toEqual(['id', 'land']);
    expect(itemOf(text, 'lookup/key').offered).toEqual([{ name: 'id', field: 'id' }]);
  });
});

describe('a rename of a field', () => {
  const rename = (field) => ({ op: 'renameField', step: 's', field, name: 'total' });

  test('reaches each row of a normaliser that makes it', () => {
    const made = (norm) =>
      fed('Normaliser', {
        typefield: 'kind',
        fields: { field: ['id', 'sum'].map((name) => ({ name, norm })) },
      });
    expect(after(made('amount'), rename('amount'))).toBe(made('total'));
  });

  test('says that an element gets another name, unless that has its own', () => {
    const notesWith = (element) =>
      draftOf(
        fed('AddXML', { valueName: 'x', fields: { field: { name: 'sum', element } } }),
        rename('sum'),
      ).notes;
    expect(notesWith('')).toEqual(['"s" now gives the element "total" in place of "sum".']);
    expect(notesWith('amount')).toEqual([]);
  });
});

describe('a field that a query gives', () => {
  const renamed = (sql, name = 'title', script = '') =>
    after(
      transformation(
        step('q', 'TableInput', { sql }),
        step('js', 'ScriptValueMod', {
          jsScripts: { jsScript: { jsScript_type: 0, jsScript_script: script } },
        }),
        hop('q', 'js'),
      ),
      { op: 'renameField', step: 'q', field: 'name', name },
    );

  test.each(['top 5', 'distinct top (5) percent', 'all', 'distinct on (id)'])(
    'gets an alias after %s',
    (words) => {
      expect(renamed(`select ${words} name from t`)).toContain(`${words} name AS title from`);
    },
  );

  test.each([
    ['select name from t order by title'],
    ["select 'a' as name union select 'b' order by name"],
    ['select name from t', 'Title', 'var x = name;'],
  ])('is not renamed where that would change another part: %s', (...given) => {
    expect(() => renamed(...given)).toThrow(/further on|case/);
  });
});

test('a parameter does not take the name of a variable in use', () => {
  const text = transformation(
    info('t', parameters({ P: '1' })),
    step('s', 'CsvInput', { filename: '${Q}' }),
  );
  expect(() => after(text, setOfJob(['info/parameters/parameter', 0, 'name'], 'Q'))).toThrow(
    /already/,
  );
});

test('a choice that is loaded as it stands takes no variable', () => {
  expect(() => after(fed('Abort'), set('abort_option', '${X}'))).toThrow(/cannot load/);
});

describe('code with a mask', () => {
  const withSql = (sql) => transformation(step('s', 'ExecSQL', { sql }));
  const OLD =
    "alter user a with password 'Blue-Otter-71';\nalter user b with password 'Red-Heron-52';";
  const typing = (text, operation = { op: 'setCode', step: 's', text }) =>
    amongFiles(withSql(OLD), {}, operation).document.text;

  test('can be edited, and keeps what is hidden', () => {
    const text = "begin;\nalter user b with password '••••';";
    const expected = withSql("begin;\nalter user b with password 'Red-Heron-52';");
    expect([typing(text), typing('', set('sql', text))]).toEqual([expected, expected]);
  });

  test.each(["select '••••'", "alter user c with password '••••';"])(
    'is refused where the mask is new: %s',
    (text) => {
      expect(() => typing(text)).toThrow(/mask of a secret in a new place/);
    },
  );
});

test.each([
  [{ op: 'deleteStep', step: 's' }, 'Deleted "s" and 1 hop.'],
  [set('truncate', true), 'Set "Truncate table" of "s" to "on".'],
  [set('table', 'hidden'), 'Changed "Table" of "s".'],
  [{ op: 'addStep', type: 'SortRows', after: 's' }, 'Added "Sort rows" after "s".'],
])('an edit says what it did: %j', (operation, sentence) => {
  const { document, project } = open(fed('TableOutput'));
  expect(
    summaryOfEdit(document, edited(document, [operation], project).document, [operation], project),
  ).toBe(sentence);
});
