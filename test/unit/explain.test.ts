import { expect, test } from 'vitest';
import { explain } from '../../server/src/index';
import { etlLens, folderWith } from '../support/cli';
import { hover } from '../support/core';
import { connection, hop, step, transformation } from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';

const ORDERS = 'examples/load_fact_orders.ktr';
const explained = (text, ...options) =>
  etlLens(['explain', 'a.ktr', ...options], folderWith({ 'a.ktr': text })).stdout;

test('it gives the data, the callers, and the steps in the order of the flow', async () => {
  const { inputs, outputs, callers, steps } = await explain(ORDERS);
  expect(inputs).toEqual(['orders.csv (file in /data/inbox)', 'products (table in shop.shop)']);
  expect(outputs).toContain('fact_sales (table in warehouse.dw)');
  expect(callers).toEqual([expect.stringContaining('load_warehouse.kjb')]);
  const names = steps.map(({ name }) => name);
  expect(names.indexOf('Product costs')).toBe(names.indexOf('Add unit cost') - 1);
  expect(steps.find(({ name }) => name === 'Write sales').columns.at(-1)).toMatchObject({
    column: 'margin',
    making: [
      { expression: 'SUBTRACT(amount, cost)' },
      { expression: 'MULTIPLY(quantity, unit_cost)' },
      { expression: 'looked up' },
    ],
    sources: expect.arrayContaining(['products.unit_cost']),
  });
});

test('a conversion, a lookup and a null are rules, not copies', () => {
  const steps = [
    step('Read', 'TableInput', { connection: 'db', sql: 'select id, day from sales' }),
    step('Convert', 'SelectValues', {
      fields: {
        meta: { name: 'day', rename: 'day_key', type: 'String', conversion_mask: 'yyyyMMdd' },
      },
    }),
    step('Find', 'DBLookup', {
      connection: 'db',
      lookup: {
        table: 'shops',
        key: { name: 'id', field: 'id', condition: '=' },
        value: { name: 'city' },
      },
    }),
    step('Blank', 'Constant', { fields: { field: { name: 'note', type: 'String' } } }),
    step('Write', 'TableOutput', { connection: 'db', table: 'facts' }),
  ];
  const hops = [
    hop('Read', 'Convert'),
    hop('Convert', 'Find'),
    hop('Find', 'Blank'),
    hop('Blank', 'Write'),
  ];
  const rows = explained(transformation(connection('db'), ...steps, ...hops))
    .split('\n')
    .filter((line) => line.startsWith('| '));
  expect(rows.slice(1)).toEqual([
    '| id |  | copied | sales.id |',
    '| day_key | String | `day_key = day as String, format yyyyMMdd` in "Convert" | sales.day |',
    '| city |  | `city` is made by "Find" (looked up) | shops.city |',
    '| note | String | `note = NULL` in "Blank" |  |',
  ]);
});

test('it says what the XML leaves unsaid, in the words of the hover', () => {
  const join = (name) =>
    transformation(step(name, 'MergeJoin', { join_type: 'LEFT OUTER' }), step('B'), hop('B', 'A'));
  const [, words] = /\*\*How it works:\*\* (.*)/.exec(explained(join('A')));
  expect(words).toMatch(/^Left/);
  expect(hover(join('▮A'))).toContain(words);
});

test('it says what is not known, and folds what does not run', () => {
  const text = explained(
    transformation(step('A', 'Exotic'), step('B'), step('C'), hop('A', 'B'), hop('B', 'C', 'N')),
  );
  expect(text).toContain('## Does not run\n\nC (Dummy)');
  expect(text).toMatch(/## Not known\n\n- "A" is of the type Exotic/);
});

test('code keeps its bars, and text from the file is no markup', () => {
  const sql = "select a || '|' as b from t";
  const text = explained(
    transformation(step('&lt;img&gt; [x](y) ${a}${b}', 'TableInput', { sql })),
  );
  expect(text).toContain(`\`${sql}\``);
  expect(text).toContain('\\<img> \\[x\\](y) \\${a}\\${b}');
});

test('--step gives one step, and a close name for a wrong one', () => {
  const { steps } = JSON.parse(
    etlLens(['explain', ORDERS, '--step', 'Write sales', '--json']).stdout,
  );
  expect(steps.map(({ name }) => name)).toEqual(['Write sales']);
  expect(etlLens(['explain', ORDERS, '--step', 'Write sale'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"Write sales"'),
  });
});

test('a column of a Talend job leads through the variables of its tMap', () => {
  const { stdout } = etlLens(['explain', 'examples/talend/process/snapshot_customers_0.1.item']);
  expect(stdout).toMatch(
    /\| fingerprint \| String \| `fingerprint = Integer.*`address = customer\.city.* \| customers\.city, customers\.country \|/,
  );
});

test('--step still says what the whole job reads and writes', async () => {
  const [whole, one] = [[], ['--step', 'Is complete?']].map((more) =>
    JSON.parse(etlLens(['explain', ORDERS, '--json', ...more]).stdout),
  );
  expect([one.inputs, one.outputs]).toEqual([whole.inputs, whole.outputs]);
});

const CSV = step('Read', 'CsvInput', {
  filename: 'a.csv',
  fields: {
    field: [
      { name: 'day', type: 'Date', format: 'dd/MM/yyyy', decimal: ',' },
      { name: 'n', type: 'Number', format: '#', decimal: ',', group: '.', trim_type: 'both' },
    ],
  },
});
const script =
  'var f = new java.text.SimpleDateFormat(); f.applyPattern("E"); var name = f.format(day);';

test.each([
  ['Dummy', {}, '| day | Date | format dd/MM/yyyy |\n| n | Number | decimal sign ",", trimmed |'],
  [
    'TextFileOutput',
    { fields: { field: { name: 'n', type: 'Number', format: '0.0', nullif: 'NA' } } },
    'n (format 0.0, null as "NA")',
  ],
  ['IfNull', { replaceAllByValue: '0' }, "`day = if null, '0'`"],
  [
    'IfNull',
    { selectValuesType: 'Y', valuetypes: { valuetype: { name: 'Number', value: '0' } } },
    "| day | Date | copied | a.csv › day |\n| n | Number | `n = if null, '0'`",
  ],
  ['FilterRows', {}, 'empty, so no row meets it'],
  ['ValueMapper', { field_to_use: 'n', fields: { field: { source_value: 'x' } } }, 'x (null)'],
  [
    'ScriptValueMod',
    {
      jsScripts: { jsScript: { jsScript_script: script } },
      fields: { field: { name: 'name', type: 'String' } },
    },
    '`name` is made by "Work"',
  ],
  [
    'DimensionLookup',
    { table: 'd', update: 'Y', fields: { return: { name: 'k', version: 'v' } } },
    '| v | Integer | `v` is made by "Work" (the number of the version)',
  ],
])('%s leaves no rule out', (type, settings, expected) => {
  const steps = [CSV, step('Work', type, settings), step('Write', 'TableOutput', { table: 't' })];
  expect(explained(transformation(...steps, hop('Read', 'Work'), hop('Work', 'Write')))).toContain(
    expected,
  );
});

const query = (name, sql) => step(name, 'TableInput', { connection: 'db', sql });
const rulesOf = (...steps) => {
  const names = [...steps.map((each) => /<name>(.*?)</.exec(each)[1]), 'Write'];
  const hops = names.slice(1).map((name, index) => hop(names[index], name));
  return explained(transformation(...steps, step('Write', 'TableOutput', { table: 't' }), ...hops));
};

test.each(['select id from a', 'select id, b.* from a, b'])(
  'a script replaces the field that it renames to, after %s',
  (sql) => {
    const text = rulesOf(
      query('Read', sql),
      step('Work', 'ScriptValueMod', {
        jsScripts: { jsScript: { jsScript_script: 'var longer = 7 + id\nvar other = 1' } },
        fields: { field: { name: 'longer', rename: 'id', type: 'Integer', replace: 'Y' } },
      }),
    );
    expect(text).toContain('| id | Integer | `id = 7 + id` in "Work" |');
    expect(text).toContain('id (longer, Integer, replaces the field)');
  },
);

test.each([
  ['timestampdiff(YEAR, born, seen)', 'a.born, a.seen'],
  ['datediff(day, born, seen)', 'a.born, a.seen'],
  ['datediff(day, seen)', 'a.day, a.seen'],
])('a unit of time is no column: %s', (call, sources) => {
  expect(rulesOf(query('Read', `select ${call} as age from a`))).toContain(`"Read" | ${sources} |`);
});

test.each([
  ['INNER', []],
  ['LEFT OUTER', ['b']],
  ['RIGHT OUTER', ['a']],
  ['FULL OUTER', ['a', 'b']],
])('a %s join says which columns it can leave null', (type, columns) => {
  const text = explained(
    transformation(
      query('L', 'select a from l'),
      query('R', 'select b from r'),
      step('Join', 'MergeJoin', { join_type: type, step1: 'L', step2: 'R' }),
      step('Write', 'TableOutput', { table: 't' }),
      ...[hop('L', 'Join'), hop('R', 'Join'), hop('Join', 'Write')],
    ),
  );
  expect(text.match(/\w(?=` is null where "Join" finds no match)/g) ?? []).toEqual(columns);
});

const talendText = (output, innerJoin) =>
  etlLens(
    ['explain', 'a.item'],
    folderWith({
      'a.item': item(
        node('tMysqlInput_1', { QUERY: '"select id from a"' }, schema(['id'])),
        node('tMysqlInput_2', { QUERY: '"select city from b"' }, schema(['city'])),
        node(
          'tMap_1',
          {},
          schema(['id', 'city'], { name: 'out' }),
          mapData(
            mapTable('output', { name: 'out' }, { id: 'main.id', city: 'more.city' }),
            mapTable('input', { name: 'main' }),
            mapTable('input', { name: 'more', innerJoin }),
          ),
        ),
        node(
          'tMysqlOutput_1',
          { DBNAME: '"d"', TYPE: 'mysql', TABLE: '"t"', ...output },
          schema([{ name: 'id', key: 'true' }]),
        ),
        link('tMysqlInput_1', 'tMap_1', 'main'),
        link('tMysqlInput_2', 'tMap_1', 'more'),
        link('tMap_1', 'tMysqlOutput_1', 'out'),
      ),
    }),
  ).stdout;

test('a lookup of a tMap leaves nulls, unless it is an inner join', () => {
  expect(talendText({}).match(/`\w+` is null where/g)).toEqual(['`city` is null where']);
  expect(talendText({}, 'true')).not.toContain('is null where');
});

test('a Talend output gives the key of a table that it creates, and a delete writes no column', () => {
  expect(talendText({ TABLE_ACTION: 'CREATE' })).toMatch(/Key:\*\* id[^]*Writes to t/);
  expect(talendText({ DATA_ACTION: 'DELETE' })).not.toContain('Writes to t');
});
