import { describe, expect, test } from 'vitest';
import { cardOf } from '../../server/src/features/graph/graph';
import { mappingViewOf } from '../../server/src/features/graph/step-views';
import { impactOf } from '../../server/src/features/lineage/impact';
import { dataGraph } from '../../server/src/features/lineage/data-graph';
import { routeOf } from '../../server/src/features/lineage/field-route';
import { columnsOf, relatedTo } from '../../webview/src/layout/mapping';
import { etlLens, folderWith } from '../support/cli';
import { checkRule, fixes, hover, open, openIn } from '../support/core';
import {
  connection,
  HERE,
  hop,
  info,
  parameters,
  runs,
  started,
  step,
  transformation,
} from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';

const fields = (...names) => ({
  fields: { field: names.map((name) => ({ name, type: 'String' })) },
});
const grid = (name, ...names) => step(name, 'DataGrid', fields(...names));
const sort = (...names) => step('Sort', 'SortRows', fields(...names));
const query = (sql) => step('Read', 'TableInput', { connection: 'dw', sql });
const select = (settings) => step('Select', 'SelectValues', { fields: settings });
const chain = (...steps) => {
  const names = steps.map((each) => /<name>(.*?)</.exec(each)[1].replace('▮', ''));
  return transformation(
    connection('dw'),
    ...steps,
    ...names.slice(1).map((name, index) => hop(names[index], name)),
  );
};
const idOf = ({ job }, name) => job.steps.find((each) => each.name === name).id;

const LOAD = chain(
  query('SELECT c.id, upper(c.city) AS town FROM customers c WHERE c.active = 1'),
  select({ field: [{ name: 'id' }, { name: 'town', rename: 'place' }] }),
  step('Write', 'TableOutput', { connection: 'dw', table: 'places', specify_fields: 'N' }),
);
const REPORT = chain(query('SELECT place AS label FROM places'), step('End'));

describe('unknown-field', () => {
  test('offers the closest name', () => {
    checkRule('unknown-field', chain(grid('Make', 'city'), sort('«citi»')));
    expect(Object.values(fixes(chain(grid('Make', 'city'), sort('ci▮ti'))))).toEqual([
      chain(grid('Make', 'city'), sort('city')),
    ]);
  });

  test('names the step that dropped the field', () => {
    const text = chain(grid('Make', 'a', 'city'), select({ field: { name: 'a' } }), sort('«city»'));
    expect(checkRule('unknown-field', text)[0].message).toContain('"Select"');
  });

  test.each([
    [
      'a rename and then a new type',
      { field: { name: 'a', rename: 'b' }, meta: { name: 'b', type: 'Integer' } },
      ['b'],
    ],
    [
      'one field under two names',
      {
        field: [
          { name: 'a', rename: 'b' },
          { name: 'a', rename: 'c' },
        ],
      },
      ['b', 'c'],
    ],
  ])('%s is clean', (_, settings, names) => {
    checkRule('unknown-field', chain(grid('Make', 'a'), select(settings), sort(...names, '«a»')));
  });

  test.each([query('SELECT * FROM t'), query('no SQL at all ('), step('Read', 'UnheardOf')])(
    'says nothing after an open row',
    (source) => {
      checkRule('unknown-field', chain(source, sort('anything')));
    },
  );

  test('knows the names that a query gives', () => {
    checkRule('unknown-field', chain(query('SELECT a, b AS c FROM ${T}'), sort('a', 'c', '«d»')));
  });
});

test('row-mismatch reports rows of different layouts, and only those', () => {
  const merged = (...names) =>
    open(
      transformation(
        grid('A', 'x', 'y'),
        grid('B', ...names),
        step('End'),
        hop('A', 'End'),
        hop('B', 'End'),
      ),
    ).findings.filter(({ rule }) => rule.id === 'row-mismatch').length;
  expect([merged('x', 'y'), merged('y', 'x'), merged('x')]).toEqual([0, 1, 1]);
});

test('a hover says what a step renames and drops', () => {
  const text = chain(
    grid('Make', 'old', 'gone'),
    select({ field: { name: 'old', rename: 'fresh' } }),
  );
  const shown = hover(text.replace('<name>Select', '<name>Sel▮ect'));
  expect(shown).toMatch(/Renames.*old.*fresh/i);
  expect(shown).toMatch(/Drops.*gone/i);
});

test('a route gives the name of the field at each step', () => {
  const opened = open(LOAD);
  const route = routeOf(opened.document, idOf(opened, 'Read'), 'town', opened.project);
  expect(Object.fromEntries(route.steps)).toEqual({
    [idOf(opened, 'Read')]: ['customers.city as town'],
    [idOf(opened, 'Select')]: ['place'],
    [idOf(opened, 'Write')]: ['place'],
  });
  expect(route.sources).toEqual(['customers.city']);
  expect(route.hops).toHaveLength(2);
});

describe('datasets', () => {
  const { project } = openIn({ 'load.ktr': LOAD, 'report.ktr': REPORT });

  test('link jobs that never call each other', () => {
    const { nodes, edges } = dataGraph(project).graph;
    const places = nodes.find(({ name }) => name === 'places').id;
    expect(
      edges
        .filter(({ from, to }) => [from, to].includes(places))
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(['reads', 'writes']);
  });

  test('carry an impact into the next job, and leave other columns out', () => {
    const names = (column) => impactOf(column, project).impacts.map(({ field }) => field);
    expect(names('customers.city')).toContain('label');
    expect(names('customers.id')).not.toContain('label');
  });
});

describe('the command line', () => {
  const run = (...args) =>
    etlLens(
      args,
      folderWith({
        'load.ktr': LOAD,
        'report.ktr': REPORT,
        'open.ktr': chain(query('SELECT * FROM t')),
      }),
    );

  test('fields', () => {
    const { open: isOpen, fields: found } = JSON.parse(
      run('fields', 'load.ktr', 'Select', '--json').stdout,
    );
    expect([isOpen, found.map(({ name }) => name)]).toEqual([false, ['id', 'place']]);
    expect(JSON.parse(run('fields', 'open.ktr', 'Read', '--json').stdout)).toEqual({
      open: true,
      fields: [],
    });
  });

  test('lineage goes through a table that another job writes', () => {
    expect(run('lineage', 'report.ktr', 'End', 'label').stdout).toMatch(
      /places\.place[^]*load\.ktr[^]*customers\.city/,
    );
  });

  test('impact', () => {
    expect(run('impact', 'customers.active', '.').stdout).toMatch(/load\.ktr\n {2}Read /);
  });

  test.each([
    [['fields', 'load.ktr', 'Selct'], 'Did you mean "Select"?'],
    [['lineage', 'load.ktr', 'Select', 'plase'], 'Did you mean "place"?'],
    [['impact', 'nowhere', '.'], 'No job reads or writes "nowhere"'],
    [['fields', 'absent.ktr', 'Read'], 'absent.ktr'],
  ])('%j names the cause', (args, message) => {
    const { status, stderr } = run(...args);
    expect(status).toBe(2);
    expect(stderr).toContain(message);
  });
});

test('a mapping of 500 columns can be narrowed to one and what it is made from', () => {
  const names = Array.from({ length: 500 }, (_, index) => `c${index}x`);
  const table = (expressionOf) =>
    Object.fromEntries(names.map((name) => [name, expressionOf(name)]));
  const opened = open(
    item(
      node('tFixedFlowInput_1', {}, schema(names)),
      node(
        'tMap_1',
        {},
        schema(['total', ...names], { name: 'out' }),
        mapData(
          mapTable(
            'output',
            { name: 'out' },
            { total: 'row1.c7x + row1.c499x', ...table((name) => `row1.${name}`) },
          ),
          mapTable(
            'input',
            { name: 'row1' },
            table(() => undefined),
          ),
        ),
      ),
      link('tFixedFlowInput_1', 'tMap_1', 'row1'),
    ),
  );
  const view = mappingViewOf(opened.document, idOf(opened, 'tMap_1'), opened.project);
  const columns = columnsOf(view, 'TOTAL', 800);
  expect(columns.map(({ rows }) => rows.map(({ table, entry }) => (entry ?? table).name))).toEqual([
    ['row1', 'c7x', 'c499x'],
    ['out', 'total'],
  ]);
  expect(relatedTo(view, [columns[0].rows[1].entry.id]).size).toBe(3);
});

test('a caller does not show a value that the callee uses as a password', () => {
  const callee = transformation(
    info('load', parameters({ DBX: '' })),
    connection('dw', { password: '${DBX}' }),
  );
  const shown = hover(started(runs('Load', `${HERE}/lo▮ad.ktr`, { DBX: 'hunter2' })), {
    'jobs/load.ktr': callee,
  });
  expect(shown).toContain('DBX');
  expect(shown).not.toContain('hunter2');
  const { document, project, show } = open(started(parameters({ DBX: 'hunter2', DAY: 'monday' })), {
    'jobs/load.ktr': callee,
  });
  const card = JSON.stringify(show(cardOf(document, undefined, project)));
  expect(card).toContain('monday');
  expect(card).not.toContain('hunter2');
});
