import { describe, expect, test } from 'vitest';
import { graphOf } from '../../server/src/features/graph/graph';
import { inspect } from '../../server/src/features/report/inspect';
import { hover, open } from '../support/core';
import { connection, entry, hop, job, step, tag, tags, transformation } from '../support/kettle';

const ofStep = (type, settings) => hover(transformation(step('▮S', type, settings)));
const ofEntry = (type, settings) => hover(job(entry('▮E', type, settings)));
const field = (...rows) => ({ fields: { field: rows } });

test('a step has the same hover wherever it is named', () => {
  const file = (defined, used) =>
    transformation(
      step(defined, 'TableInput', {
        description: 'New orders',
        sql: 'SELECT 1&#xa;FROM t WHERE a &lt; 2',
      }),
      step('Out'),
      hop(used, 'Out'),
    );
  const text = hover(file('▮In', 'In'));
  expect(hover(file('In', 'i▮n'))).toBe(text);
  expect(text).toMatch(
    /^\*\*In\*\* · Table input\n\nNew orders\n\nRuns\.\n\n\*\*Outputs:\*\* \[Out\]\(link:\d+\)/,
  );
  expect(text).toContain('```sql\nSELECT 1\nFROM t WHERE a < 2\n```');
});

test('it says why a step does not run', () => {
  expect(hover(transformation(step('▮A'), step('B'), hop('A', 'B', 'N')))).toContain(
    'Does not run: all its hops are disabled.',
  );
});

test('a hop says what it carries', () => {
  const text = hover(
    transformation(step('F', 'FilterRows', { send_false_to: 'B' }), step('B'), hop('F', 'B', '▮Y')),
  );
  expect(text).toContain(
    '**F → B** · False hop\n\nCarries the rows that do not meet the condition.',
  );
});

describe('what a step does', () => {
  const isNull = (leftvalue, operator) => ({
    ...(operator && { operator }),
    leftvalue,
    function: 'IS NULL',
  });
  const constant = {
    leftvalue: 'n',
    function: '=',
    value: { type: 'String', text: 'x', isnull: 'N' },
  };
  test.each([
    ['FilterRows', { compare: { condition: { negated: 'Y', ...constant } } }, "NOT (n = 'x')"],
    [
      'FilterRows',
      {
        compare: {
          condition: {
            conditions: { condition: [isNull('a'), isNull('b', 'OR'), isNull('c', 'AND')] },
          },
        },
      },
      '(a IS NULL\nOR b IS NULL)\nAND c IS NULL',
    ],
    [
      'MergeJoin',
      { keys_1: { key: ['a', 'b'] }, keys_2: { key: ['x', 'y'] } },
      '**Join keys:** a = x, b = y',
    ],
    [
      'TableOutput',
      { schema: 'dw', table: 'dim_customer', truncate: 'Y' },
      '**Table:** dw.dim_customer',
    ],
    [
      'TableOutput',
      { specify_fields: 'N', ...field({ column_name: 'stale' }) },
      'every field of the row',
    ],
    [
      'InsertUpdate',
      { lookup: { value: { name: 'col', rename: 'fld' } } },
      '| Column | Field |\n|:--|:--|\n| col | fld |',
    ],
    ['OraBulkLoader', { mapping: { stream_name: 'col', field_name: 'fld' } }, '| col | fld |'],
    ['TextFileInput', { file: { name: ['/a', '/b'], filemask: ['', 'x.csv'] } }, '/a, /b (x.csv)'],
    [
      'DBLookup',
      {
        lookup: {
          key: [
            { field: 'c', condition: 'IS NULL', name: 'stale' },
            { field: 'd', condition: '=', name: 'a', name2: 'stale' },
          ],
        },
      },
      /c IS NULL AND d = a *$/m,
    ],
    ['TextFileOutput', { file: { name: '/out', extention: 'csv' } }, '/out.csv'],
    [
      'ScriptValueMod',
      { jsScripts: { jsScript: { jsScript_type: 1, jsScript_script: 'var a;' } } },
      '**at the start**\n\n```javascript\nvar a;',
    ],
    [
      'UserDefinedJavaClass',
      { definitions: { definition: { class_source: '<![CDATA[a < b]]>' } } },
      '```java\na < b',
    ],
    [
      'Mapping',
      {
        specification_method: 'rep_name',
        filename: 'stale.ktr',
        directory_path: '/etl',
        trans_name: 'sub',
      },
      '**Runs:** /etl/sub',
    ],
    [
      'SomePlugin',
      { bucket: 'logs', off: 'N', ...field({ name: 'a' }, { name: 'b' }) },
      '**bucket:** logs\n\n**fields/field**\n\n| name |',
    ],
  ])('%s', (type, settings, expected) => {
    expect(ofStep(type, settings)).toMatch(expected);
  });

  test.each([
    [
      'SIMPLE_EVAL',
      {
        valuetype: 'variable',
        variablename: 'N',
        fieldtype: 'number',
        successcondition: 'equal',
        successnumbercondition: 'greater',
        comparevalue: 3,
      },
      'N > 3',
    ],
    ['SQL', { sqlfromfile: 'T', sqlfilename: 'a.sql', sql: 'stale' }, /\*\*SQL file:\*\* a\.sql$/],
    ['SHELL', { insertScript: 'Y', script: 'ls' }, '```shellscript\nls'],
  ])('entry %s', (type, settings, expected) => {
    expect(ofEntry(type, settings)).toMatch(expected);
  });

  test.each([
    ['SELECT a FROM dw.sales s JOIN b', 'dw.sales'],
    ['-- from nowhere\nSELECT extract(year from d) FROM [dbo].[Order lines]', 'dbo.Order lines'],
    ['SELECT * FROM (SELECT 1 FROM inner_table) x', 'inner_table'],
  ])('the card of %j names %s', (sql, table) => {
    expect(
      open(transformation(step('S', 'TableInput', { sql }))).job.steps[0].describe().summary,
    ).toBe(table);
  });
});

describe('connections', () => {
  const user = step('S', 'TableInput', { connection: '▮Db' });
  const details = { server: 'db1', port: 5432, username: 'etl', password: '${PW}' };
  test('in the file', () => {
    expect(hover(transformation(connection('Db', details), user))).toMatch(
      /Used by:\*\* \[S\][^]*db1:5432[^]*etl[^]*\$\{PW\}/,
    );
  });
  test('in a shared file', () => {
    expect(hover(transformation(user), { '/project/Db.kdb': connection('Db', details) })).toMatch(
      /Defined in Db\.kdb[^]*db1/,
    );
  });
  test('a file that the job names outside the project is not shown', () => {
    const naming = tag('info', tag('shared_objects_file', '/elsewhere/db.xml'));
    const text = hover(transformation(naming, user), {
      '/elsewhere/db.xml': tag('sharedobjects', connection('Db', details)),
    });
    expect(text).toContain('Defined in db.xml');
    expect(text).not.toContain('db1');
  });
});

describe('text from a file stays text', () => {
  test.each([
    ['[x](command:a) ![i](u)', '\\[x\\](command:a) !\\[i\\](u)'],
    ['&lt;img src=x&gt; &amp;amp;', '\\<img src=x> \\&amp;'],
    ['*a* _b_ `c` ~d~ |', '\\*a\\* \\_b\\_ \\`c\\` \\~d\\~ |'],
    ['https://a.example www.b.example $(zap)', 'https\\://a.example www\\.b.example $\\(zap)'],
    ['# a\n\n- b', '\\# a - b'],
  ])('%j', (description, expected) => {
    expect(ofStep('Dummy', { description })).toContain(`\n${expected}\n`);
  });
  test('code cannot close its fence', () => {
    expect(ofStep('ExecSQL', { sql: '```\n[x](y)' })).toContain('````sql\n```\n[x](y)\n````');
  });
});

describe('no output shows a secret', () => {
  const S = 'MARKER42';
  const inStep = (type, settings) => transformation(step('▮S', type, settings));
  const inEntry = (type, settings) => job(entry('▮E', type, settings));
  const shell = (script) => inEntry('SHELL', { insertScript: 'Y', script });
  const custom = (url) =>
    transformation(
      connection('▮Db', {
        type: 'GENERIC',
        password: S,
        attributes: { attribute: { code: 'CUSTOM_URL', attribute: url } },
      }),
    );
  test.each([
    custom(`jdbc:x://h/d?user=u&amp;password=${S}`),
    custom(`jdbc:oracle:thin:scott/${S}@h:1521:d`),
    inStep('SomePlugin', { password: S, apiKey: S, auth: { secret_key: S } }),
    inStep('SomePlugin', {
      options: {
        option: [
          { key: 'sasl.password', value: S },
          { key: 'a', value: 'b' },
        ],
      },
    }),
    inStep('SomePlugin', { anything: 'Encrypted 2be98afc86aa7f2e442424242' }),
    inStep('SSH', { privateKey: `line one\n${S}` }),
    inStep('SomePlugin', { parameter: { name: 'DB_PASSWORD', value: S } }),
    inStep('ValueMapper', {
      target_field: 'db_password',
      non_match_default: S,
      ...field({ source_value: 'a', target_value: S }),
    }),
    ...[
      `WITH PASSWORD = N'${S}'`,
      `IDENTIFIED WITH native BY '${S}'`,
      `PASSWORD('${S}')`,
      `SECRET_ACCESS_KEY '${S}'`,
    ].map((sql) => inStep('ExecSQL', { sql })),
    shell(
      `kitchen.sh /pass:${S}\nconnect scott/${S}@db\nmysql -u a \\\n -p${S}\ncurl -H 'Authorization: Token ${S}'`,
    ),
    inStep('CsvInput', { filename: `sftp://user:${S}@host` }),
    inStep('Rest', { url: `https://h/x?access_token=${S}&amp;a=1` }),
    inStep('Constant', field({ name: 'db_password', nullif: S })),
    inStep('Constant', field({ name: 'header', nullif: `Bearer ${S}` })),
    inStep('DataGrid', {
      ...field({ name: 'user' }, { name: 'pwd' }),
      data: { line: { item: ['u', S] } },
    }),
    inStep('DataGrid', {
      ...field({ name: 'k' }, { name: 'v' }),
      data: { line: { item: ['password', S] } },
    }),
    inStep('Formula', { formula: { field_name: 'password', formula_string: `"${S}"` } }),
    inStep('SetVariable', field({ variable_name: 'API_TOKEN', default_value: S })),
    inStep('ExecSQL', { sql: `CREATE USER u IDENTIFIED BY ${S}; ALTER ROLE r PASSWORD '${S}'` }),
    inStep('ScriptValueMod', {
      script: `var password = "${S}"; setVariable("DB_PWD", '${S}', "r");`,
    }),
    inEntry('SET_VARIABLES', field({ variable_name: 'DB_PASS', variable_value: S })),
    inEntry('TRANS', { parameters: { parameter: { name: 'PASSWORD', value: S } } }),
    inEntry('SIMPLE_EVAL', {
      valuetype: 'variable',
      variablename: '${PASSWORD}',
      successcondition: 'equal',
      comparevalue: S,
    }),
    shell(
      `mysql -u root -p${S} db\nPGPASSWORD=${S} psql\nsqlplus -s u/${S}@db\ncurl -u me:${S} x\ntool --password ${S}`,
    ),
    transformation(
      tag(
        'info',
        tags({ name: '▮t', parameters: { parameter: { name: 'DB_PASSWORD', default_value: S } } }),
      ),
    ),
    transformation(
      tag('info', tag('name', '▮t')),
      tag('notepads', tags({ notepad: { note: `Log in with\npassword: ${S}` } })),
    ),
  ])('%#', (marked) => {
    const { document, findings, project, job: read, show } = open(marked);
    const outputs = [
      hover(marked),
      show(graphOf(document, findings, project)),
      show(inspect(read)),
      findings.map(({ message }) => message),
    ];
    expect(outputs[0]).toBeDefined();
    expect(JSON.stringify(outputs)).not.toMatch(/MARKER42|42424242/);
  });

  test('variables and column names are not secrets', () => {
    const sql =
      "SELECT password, token FROM t WHERE password = '${PW}' AND a.token=b.token AND bypass='no' AND token_type='W' AND secretary=7";
    expect(ofStep('ExecSQL', { sql })).toContain(sql);
  });
});
