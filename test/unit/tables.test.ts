// Tables across jobs and the project's SQL.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dataGraph } from '../../server/src/features/lineage/data-graph';
import { impactOf } from '../../server/src/features/lineage/impact';
import { findDefinitions } from '../../server/src/features/navigation/navigation';
import { childrenInTree } from '../../server/src/features/project/project-tree';
import { datasetsOf } from '../../server/src/workspace/queries/datasets';
import { neighbourhoodOf } from '../../webview/src/layout/neighbourhood';
import { etlLens, folderWith } from '../support/cli';
import { checkRule, hover, indexed, memoryHost, open } from '../support/core';
import {
  connection,
  entry,
  HERE,
  hop,
  info,
  parameters,
  runs,
  started,
  step,
  transformation,
} from '../support/kettle';
import { context, item, link, node, PROJECT, saved, schema } from '../support/talend';

const projectOf = (files) => indexed(memoryHost(files));
const query = (sql, name = 'Read') => step(name, 'TableInput', { connection: 'db', sql });
const grid = (...names) =>
  step('Make', 'DataGrid', { fields: { field: names.map((name) => ({ name })) } });
const writing = (table, ...names) =>
  transformation(
    grid(...names),
    step('Write', 'TableOutput', { connection: 'db', table }),
    hop('Make', 'Write'),
  );
const impacts = (wanted, files) =>
  impactOf(wanted, projectOf(files)).impacts.map(({ step: name, effect, dataset, column }) =>
    [name, effect, [dataset, column].filter(Boolean).join('.')].join(' ').trim(),
  );

const WAREHOUSE = {
  'sql/schema.sql': `create table stage (id int, town varchar(20));
create table fact (id int, place varchar(20));
create view report as select * from fact;`,
  'sql/load.sql': `create procedure load_fact() begin
  insert into fact select id, upper(town) from stage;
end;
create procedure load_all() begin call load_fact(); end;`,
  'jobs/stage.ktr': writing('stage', 'id', 'town'),
  'jobs/run.ktr': transformation(
    step('Call', 'DBProc', { connection: 'db', procedure: 'load_all' }),
  ),
  'jobs/report.ktr': transformation(query('select * from report')),
};

describe('through the project’s SQL', () => {
  const run = (...args) => etlLens(args, folderWith({ ...WAREHOUSE, '.git/HEAD': '' })).stdout;

  test('impact runs through a procedure and a view, and up to the job that calls it', () => {
    expect(impacts('stage.town', WAREHOUSE)).toEqual(
      expect.arrayContaining([
        'Write writes stage.town',
        'CREATE defines stage.town',
        'procedure load_fact writes fact.place',
        'view report writes report.place',
        'Read reads report.place',
        'procedure load_all calls load_fact',
        'Call calls load_all',
      ]),
    );
    expect(impacts('stage.id', WAREHOUSE).join()).not.toContain('place');
  });

  const body = (code) =>
    `create function f() returns void as $$ begin ${code} end $$ language plpgsql;`;
  // prettier-ignore
  test.each([
    'insert into dst values (1, 2) on conflict (id) do update set v = (select max(amt) from src);',
    'insert into dst(id) select id from src on duplicate key update v = src.amt;',
    'create trigger t on src after insert as insert into dst(v) select amt from inserted\nGO',
    `${body('insert into dst(v) values (new.amt);')} create trigger t after insert on src for each row execute procedure f();`,
    body('for r in select amt from src loop\ninsert into dst(v) values (r.amt); end loop;'),
    body('select id, amt into a, b from src; insert into dst(v) values (b);'),
    'create proc p as\ninsert into @t select amt from src;\ninsert into dst(v) select amt from @t;\nGO',
    'insert into dst(v) select v from (select v = amt from src) s\nGO',
    "create function f() returns void as 'insert into dst(v) select amt from src' language sql;",
  ])('a value is followed through %s', (sql) => {
    expect(impacts('src.amt', { 'a.sql': sql }).join()).toMatch(/writes dst\.v/);
  });

  test('two procedures do not share a temporary table', () => {
    const sql = ['src', 'other'].map(
      (from) =>
        `create proc of_${from} as\nselect amt into #t from ${from};\ninsert into ${from}_copy(v) select amt from #t;\nGO\n`,
    );
    expect(impacts('src.amt', { 'a.sql': sql.join('') }).join()).toMatch(
      /^(?!.*other_copy).*src_copy/,
    );
  });

  test.each([
    ['with c as (select * from src) update c set amt = 0;', /WITH writes src/],
    ['alter table dst exchange partition p with table src;', /ALTER writes src/],
    ["select retype('src', 'amt');", /Not analysed[^]*SELECT gives this name to a routine/],
  ])('%s is a use of the table', (sql, expected) => {
    const files = { 'a.sql': `create table src (amt int);\n${sql}`, 'a.ktr': transformation() };
    expect(etlLens(['impact', 'src', '.'], folderWith(files)).stdout).toMatch(expected);
  });

  test('the command names the file and line, also beside the folder that was given', () => {
    expect(run('impact', 'fact', 'jobs')).toMatch(
      /sql.load\.sql\n {2}line 2: procedure load_fact writes fact\n/,
    );
  });

  test('lineage goes back to the job that fills the stage', () => {
    expect(run('lineage', 'jobs/report.ktr', 'Read', 'place')).toMatch(
      /report\.place[^]*fact\.place[^]*load\.sql:2\) = upper\(town\)[^]*stage\.town[^]*stage\.ktr/,
    );
  });

  test('a definition closes the row of select *, unless another disagrees', () => {
    const fields = (more) =>
      JSON.parse(
        etlLens(
          ['fields', 'a.ktr', 'Read', '--json'],
          folderWith({
            ...WAREHOUSE,
            ...more,
            'a.ktr': transformation(query('select 1 as n, f.* from fact f')),
          }),
        ).stdout,
      );
    expect(fields({})).toEqual({
      open: false,
      fields: [
        { name: 'n', type: '' },
        { name: 'id', type: 'Integer' },
        { name: 'place', type: 'String' },
      ],
    });
    expect(fields({ 'old.sql': 'create table fact (id int);' }).open).toBe(true);
  });

  test.each([
    [query('select id from fa▮ct'), 'sql/schema.sql', 'fact'],
    [query('select id from fact where pla▮ce = 1'), 'sql/schema.sql', 'place'],
    [
      step('Write', 'TableOutput', { connection: 'db', table: 'sta▮ge' }),
      'sql/schema.sql',
      'stage',
    ],
    [
      step('Run', 'ExecSQL', { connection: 'db', sql: 'call load_▮fact()' }),
      'sql/load.sql',
      'load_fact',
    ],
  ])('go to definition %#', (part, path, name) => {
    const { document, cursor, project } = open(transformation(part), WAREHOUSE);
    const [{ file, span }] = findDefinitions(document, cursor, project).places;
    expect([file.path.endsWith(path), WAREHOUSE[path].slice(span.start, span.end)]).toEqual([
      true,
      name,
    ]);
  });

  test('the hover of a table shows its columns', () => {
    expect(hover(transformation(query('select id from fa▮ct')), WAREHOUSE)).toMatch(
      /place.*varchar/,
    );
  });

  test('the file that an entry runs has that entry’s variables, whatever it is called', () => {
    const files = {
      'main.kjb': started(
        parameters({ T: 'fact' }),
        entry('Tidy', 'SQL', {
          connection: 'db',
          sqlfromfile: 'T',
          sqlfilename: `${HERE}/tidy.txt`,
        }),
      ),
      'tidy.txt': 'delete from ${T};',
    };
    expect(impacts('fact', files)).toEqual(['DELETE writes fact', 'Tidy calls tidy.txt']);
  });

  test.each([
    entry('Load', 'SQL', {
      connection: 'db',
      sql: "load data infile '/data/out.csv' into table fact fields terminated by ',' (id, place)",
    }),
    entry('Load', 'MYSQL_BULK_LOAD', {
      connection: 'db',
      tablename: 'fact',
      filename: '/data/out.csv',
    }),
  ])('a file that one job writes leads into the bulk load %#', (load) => {
    const out = step('Out', 'TextFileOutput', { file: { name: '/data/out', extention: 'csv' } });
    const files = {
      ...WAREHOUSE,
      'out.ktr': transformation(query('select k, city from shops'), out, hop('Read', 'Out')),
      'load.kjb': started(load),
    };
    expect(impacts('shops.city', files).filter((each) => each.startsWith('Load writes'))).toEqual([
      'Load writes fact.place',
    ]);
  });
});

describe('unknown-column', () => {
  const lookup = (column) =>
    transformation(
      grid('id'),
      step('Find', 'DBLookup', {
        connection: 'db',
        lookup: { table: 'fact', key: { name: 'id', field: 'id' }, value: { name: column } },
      }),
      hop('Make', 'Find'),
    );

  test('names the column, the definition and a close name', () => {
    expect(checkRule('unknown-column', lookup('«plase»'), WAREHOUSE)[0].message).toBe(
      '"Find" looks up the column "plase", which the definition of "fact" in schema.sql does not have. Did you mean "place"?',
    );
  });

  test('the command reads the SQL beside the jobs', () => {
    expect(
      etlLens(['check', '.'], folderWith({ ...WAREHOUSE, 'a.ktr': lookup('plase') })).stdout,
    ).toContain('[unknown-column]');
  });

  test('a column that is dropped later is unknown', () => {
    checkRule('unknown-column', lookup('«place»'), {
      ...WAREHOUSE,
      'up.sql': 'alter table fact drop column place;',
    });
  });

  test.each([
    { 'up.sql': 'alter table fact add extra int;' },
    { 'up.sql': "select fn_db_add_column('fact', 'extra', 'int');" },
    { 'other.sql': 'create table fact (id int, other int);' },
    {
      'make.ktr': transformation(
        step('Alter', 'ExecSQL', { sql: 'alter table fact add ${NEW} int' }),
      ),
    },
  ])('is silent with %j', (more) =>
    checkRule('unknown-column', lookup('extra'), { ...WAREHOUSE, ...more }),
  );

  test('is silent where many columns are missing', () =>
    checkRule('unknown-column', writing('fact', 'id', 'a', 'b', 'c'), WAREHOUSE));
});

describe('one table, one entry', () => {
  const at = (type, server, database, sql) =>
    transformation(connection('db', { type, server, database }), query(sql));
  const places = (...jobs) =>
    datasetsOf(projectOf(Object.fromEntries(jobs.map((job, index) => [`${index}.ktr`, job]))))
      .all.map(({ place, name }) => `${place}.${name}`)
      .sort();

  // prettier-ignore
  test.each([
    ['a qualifier replaces the database of MySQL', [at('MYSQL', 'h', 'shop', 'select a from dw.t'), at('MYSQL', 'h', 'dw?useSSL=false', 'select a from T')], ['dw.t']],
    ['two servers', [at('MYSQL', 'h', 'dw', 'select a from t'), at('MYSQL', 'i', 'dw', 'select a from t')], ['dw.t', 'dw.t']],
    ['two kinds of server', [at('ORACLE', '', 'dw', 'select a from t'), at('POSTGRESQL', '', 'dw', 'select a from t')], ['dw.t', 'dw.t']],
    ['the usual schema', [at('POSTGRESQL', 'h', 'dw', 'select a from t, public.t, old.t')], ['dw.old.t', 'dw.public.t']],
    ['quotes in PostgreSQL', [at('POSTGRESQL', 'h', 'dw', 'select a from "T"'), at('POSTGRESQL', 'h', 'dw', 'select a from T'), at('POSTGRESQL', 'h', 'dw', 'select a from "t"')], ['dw.T', 'dw.T']],
  ])('%s', (_, jobs, expected) => expect(places(...jobs)).toEqual(expected));

  const output = (TABLE) =>
    item(
      context('Default', { name: 'table', value: 'dw.sales' }),
      node('tRowGenerator_1'),
      node('tMysqlOutput_1', { DBNAME: '"shop?x=1"', HOST: '"h"', TABLE }),
      link('tRowGenerator_1', 'tMysqlOutput_1', 'row1'),
    );
  const talend = (TABLE) =>
    datasetsOf(
      projectOf({
        ...PROJECT,
        ...saved('first', output(TABLE)),
        ...saved('second', output(TABLE)),
      }),
    ).all.map(({ place, name, isComputed }) => `${place}.${name}${isComputed ? ' computed' : ''}`);

  test.each([
    ['jobName', ['shop.first', 'shop.second']],
    ['context.table', ['dw.sales']],
    [
      'row1.name.trim()',
      ['shop.${row1.name.trim()} computed', 'shop.${row1.name.trim()} computed'],
    ],
  ])('the Talend table %s', (TABLE, expected) => expect(talend(TABLE)).toEqual(expected));

  test('ELT components read and write', () => {
    const elt = item(
      node('tELTMysqlInput_1', { ELT_TABLE_NAME: '"a"' }),
      node('tELTMysqlMap_1', { DBNAME: '"dw"' }),
      node('tELTMysqlOutput_1', { ELT_TABLE_NAME: '"b"' }, schema(['x'])),
      link('tELTMysqlInput_1', 'tELTMysqlMap_1', 'a'),
      link('tELTMysqlMap_1', 'tELTMysqlOutput_1', 'b'),
    );
    const files = { ...PROJECT, ...saved('elt', elt) };
    expect([...impacts('dw.a', files), ...impacts('dw.b', files)]).toEqual([
      'tELTMysqlInput_1 reads a',
      'tELTMysqlOutput_1 writes b',
    ]);
  });

  test('each value that a parameter gets is a table', () => {
    const files = {
      'load.ktr': transformation(info('load', parameters({ T: '' })), query('select a from ${T}')),
      'main.kjb': started(
        runs('A', `${HERE}/load.ktr`, { T: 'one' }),
        runs('B', `${HERE}/load.ktr`, { T: 'two' }),
      ),
    };
    expect(impactOf('two', projectOf(files)).impacts.at(-1)).toMatchObject({
      step: 'Read',
      effect: 'reads',
      unsure: true,
    });
  });
});

describe('what was not seen', () => {
  const plugin = {
    'a.ktr': transformation(step('Load', 'FastLoader', { connection: 'db', table: 'fact' })),
  };

  test('a plug-in uses its table, unless the config says how', () => {
    expect(impacts('fact.any', plugin)).toEqual(['Load uses fact']);
    expect(
      impacts('fact', { ...plugin, 'etl-lens.json': '{"plugins":{"FastLoader":"writes"}}' }),
    ).toEqual(['Load writes fact']);
  });

  const files = {
    ...plugin,
    'b.ktr': transformation(
      step('Dynamic', 'ExecSQLRow', { connection: 'db', sql_field: 'text' }),
      step('Lost', 'DBProc', { connection: 'db', procedure: 'nowhere' }),
      query('select a from fa${X}', 'Fits'),
      query('select a from dim_${X}', 'Does not fit'),
      query('select a ?? ! from other', 'Other'),
      step('Script', 'ScriptValueMod', {
        jsScripts: { jsScript: { jsScript_script: 'fireToDB("db", "delete from fact")' } },
      }),
    ),
  };

  test('is listed with the answer, if it may concern the table', () => {
    expect(
      impactOf('fact', projectOf(files)).unanalysed.map(({ step: name, named }) => [name, named]),
    ).toEqual([
      ['Script', true],
      ['Dynamic', false],
      ['Lost', false],
      ['Fits', false],
    ]);
    expect(etlLens(['impact', 'fact', '.'], folderWith(files)).stdout).toMatch(
      /Not analysed[^]*b\.ktr:\d+: Lost calls nowhere, which no file defines/,
    );
  });

  test('is in the tree', () => {
    const project = projectOf(files);
    const { key } = childrenInTree(['data'], project).find(({ label }) => label === 'fact');
    expect(
      childrenInTree(['data', key, 'unanalysed'], project).map(({ target }) => !!target),
    ).toEqual([true, true, true, true]);
  });

  test('is on the table’s page, to which jobs and the search lead', () => {
    const folder = folderWith(files);
    etlLens(['docs', '.', '-o', 'site'], folder);
    const read = (path) => readFileSync(join(folder, 'site', path), 'utf8');
    const [page] = /data\/fact-\w+\.html/.exec(read('assets/search.js'));
    expect(read(page)).toMatch(/Not analysed.*href="\.\.\/jobs\/b-/);
    expect(read(/jobs\/a-\w+\.html/.exec(read('index.html'))[0])).toContain(`href="../${page}"`);
  });
});

test('the data graph grows from one node, and says how many neighbours it hides', () => {
  const { graph } = dataGraph(projectOf(WAREHOUSE));
  const idOf = (name) => graph.nodes.find((each) => each.name === name).id;
  const shown = (...names) =>
    neighbourhoodOf(graph, names.map(idOf))
      .nodes.map(({ name, hidden }) => `${name} ${hidden}`)
      .sort();
  expect(shown('fact')).toEqual(['fact 0', 'load_fact 2', 'report 1']);
  expect(shown('fact', 'load_fact')).toEqual([
    'fact 0',
    'load_all 1',
    'load_fact 0',
    'report 1',
    'stage 1',
  ]);
});
