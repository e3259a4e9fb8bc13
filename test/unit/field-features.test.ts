import { describe, expect, test } from 'vitest';
import { fieldListOf } from '../../server/src/features/cards/field-list';
import { hoverAt } from '../../server/src/features/cards/hover';
import { impactOf } from '../../server/src/features/lineage/impact';
import { lineageOf } from '../../server/src/features/lineage/lineage';
import { fieldOfStep, routeOf } from '../../server/src/features/lineage/field-route';
import { completionsAt } from '../../server/src/features/navigation/completion';
import { findDefinitions, findReferences } from '../../server/src/features/navigation/navigation';
import { analyseSql } from '../../server/src/sql/statements';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { open } from '../support/core';
import { HERE, hop, step, transformation } from '../support/kettle';
import { context, element, item, link, mapData, mapTable, node, schema } from '../support/talend';

const listing = (...names) => ({ fields: { field: names.map((name) => ({ name })) } });
const chain = (...steps) =>
  transformation(
    ...steps.map(([type, settings], index) => step(`s${index}`, type, settings)),
    ...steps.slice(1).map((_, index) => hop(`s${index}`, `s${index + 1}`)),
  );
const grid = (...names) => ['DataGrid', listing(...names)];
const sort = (...names) => ['SortRows', listing(...names)];
const rename = (name, to) => ['SelectValues', { fields: { meta: { name, rename: to } } }];
const calculate = (...calculation) => ['Calculator', { calculation }];

/** A source, a sort and a map, each with the column as it is written there. */
const talend = (source, sorted, key, expression, output = 'x') =>
  item(
    node('tFixedFlowInput_1', {}, schema([source, 'other'])),
    node('tSortRow_1', { CRITERIA: [{ COLNAME: key }] }, schema([sorted, 'other'])),
    node(
      'tMap_1',
      {},
      schema(['x'], { name: 'out' }),
      mapData(mapTable('output', { name: 'out' }, { [output]: expression })),
    ),
    node('tLogRow_1'),
    link('tFixedFlowInput_1', 'tSortRow_1', 'row1'),
    link('tSortRow_1', 'tMap_1', 'row2'),
    link('tMap_1', 'tLogRow_1', 'out'),
  );

const spansOf = (places) =>
  places.map(({ span: { start, end } }) => ({ start, end })).sort((a, b) => a.start - b.start);

// prettier-ignore
test.each([
  ['its source', chain(grid('«city»'), ['Dummy'], sort('CI▮TY'))],
  ['a rename', chain(grid('city'), rename('city', '«town»'), sort('to▮wn'))],
  ['the source of a rename', chain(grid('«city»'), rename('city', 'to▮wn'))],
  ['the name behind a "_1"', chain(grid('city'), ['Constant', listing('«city»')], sort('ci▮ty_1'))],
  ['a column of a query', chain(['TableInput', { sql: 'SELECT city AS a, upper(city) AS «city» FROM t' }], sort('ci▮ty'))],
  ['the source of a changed value', chain(grid('«city»'), ['NullIf', listing('city')], sort('ci▮ty'))],
  ['the schema of a link', talend('city', '«city»', 'city', '"a" + row2.ci▮ty')],
  ['what a column is copied from', talend('«city»', 'ci▮ty', 'city', 'row2.city')],
])('F12 on a field goes to %s', (_, marked) => {
  const { document, cursor, project, spans } = open(marked);
  expect(spansOf(findDefinitions(document, cursor, project).places)).toEqual(spans);
});

test('F12 on a field goes into the file of a mapping', () => {
  const { document, cursor, project } = open(
    chain(grid('a'), ['SimpleMapping', { filename: `${HERE}/sub.ktr` }], sort('ci▮ty')),
    { 'jobs/sub.ktr': chain(['MappingInput'], ['Constant', listing('city')], ['MappingOutput']) },
  );
  const { places } = findDefinitions(document, cursor, project);
  expect(places.map(({ file }) => file.path)).toEqual([expect.stringMatching(/sub\.ktr$/)]);
});

// prettier-ignore
test.each([
  ['end at a rename', chain(grid('«city»'), sort('«CI▮TY»'), rename('«city»', 'town'), sort('town'))],
  ['leave out a namesake', chain(grid('city'), sort('city'), ['RowGenerator', listing('«ci▮ty»')], sort('«city»'))],
  ['are found in formulas', chain(grid('«ci▮ty»'), ['Formula', { formula: { field_name: 'x', formula_string: '"[city]" &amp; [«city»]' } }])],
  ['go on after a change in place', chain(grid('«city»'), ['NullIf', listing('«city»')], sort('«ci▮ty»'))],
  ['end where a constant takes its place', chain(grid('«ci▮ty»'), ['SetValueConstant', listing('«city»')], sort('city'))],
  ['follow the copies of a schema', talend('«city»', '«city»', '«city»', 'row2.«ci▮ty»')],
])('the references of a field %s', (_, marked) => {
  const { document, cursor, project, spans } = open(marked);
  expect(spansOf(findReferences(document, cursor, project))).toEqual(spans);
});

// prettier-ignore
test.each([
  ['in an empty tag', chain(grid('a', 'b'), rename('a', 'c'), sort('▮')), ['b', 'c']],
  ['in a name that is begun', chain(grid('ab', 'ac'), sort('a▮')), ['ab', 'ac']],
  ['that the step has just calculated', chain(grid('a'), calculate({ field_name: 'b', field_a: 'a' }, { field_name: 'c', field_a: 'b▮' })), ['a', 'b']],
  ['after the name of a link', talend('city', 'city', 'city', 'row2.▮'), ['city', 'other']],
  ['in a cell', talend('city', 'city', 'ci▮', 'row2.city'), ['city', 'other']],
])('completion offers the fields %s', (_, marked, expected) => {
  const { document, cursor, project } = open(marked);
  expect(completionsAt(document, cursor, project).map(({ label }) => label).sort()).toEqual(expected);
});

/** All that the hovers on fields, the lists of fields and lineage show. */
function allShown(text) {
  const { document, project, job, show } = open(text);
  const rows = rowsOf(document, project);
  return JSON.stringify(
    job.steps.flatMap((each) =>
      show([
        fieldListOf(each, rows, redactorOf(project)),
        ...rows
          .of(each)
          .output()
          .fields.flatMap((field) => [
            field.span && hoverAt(document, field.span.start, project),
            lineageOf(field, project),
          ]),
      ]),
    ),
  );
}

describe('a secret', () => {
  const constant = (name, nullif) => ['Constant', { fields: { field: { name, nullif } } }];
  const variable = (text) => [
    'GetVariable',
    { fields: { field: { name: 'password', variable: text } } },
  ];
  const calling = (variables, URL) =>
    item(context('Default', variables), node('tREST_1', { URL }, schema(['Body'])));

  // prettier-ignore
  test.each([
    ['a constant', chain(grid('a'), constant('password', 'hunter2'))],
    ['a constant with a quote', chain(grid('a'), constant('password', "it's hunter2"))],
    ['a calculated constant', chain(grid('a'), calculate({ field_name: 'pwd', calc_type: 'CONSTANT', field_a: "'hunter2" }))],
    ['a replacement for null', chain(grid('pwd'), ['IfNull', { selectFields: 'Y', fields: { field: { name: 'pwd', value: "a'hunter2" } } }])],
    ['the text of a variable', chain(variable('my.hunter2'))],
    ['the text of a variable with a bracket', chain(variable('hunter2(${X}'))],
    ['a constant with a URL', chain(grid('a'), constant('address', 'ftp://me:hunter2@host/'))],
    ['a query', chain(['TableInput', { sql: "SELECT 'hunter2' AS password FROM t" }])],
    ['the URL of a service', chain(grid('a'), ['Rest', { url: 'https://host/?token=hunter2', result: { name: 'body' } }])],
    ['a map', talend('a', 'a', 'a', 'row2.a + "hunter2"', 'password')],
    ['a number in a map', talend('a', 'a', 'a', 'String.valueOf(20202)', 'password')],
    ['a context variable in a URL', calling({ name: 'apiKey', value: 'hunter2' }, '"https://host/" + context.apiKey')],
    ['a password variable in a URL', calling({ name: 'x', type: 'id_Password', value: 'hunter2' }, '"https://host/" + context.x')],
  ])('in %s is masked', (_, text) => {
    const shown = allShown(text);
    expect(shown).toMatch(/••••|\$\{context/);
    expect(shown).not.toMatch(/hunter2|20202/);
  });

  test('is masked in the lineage of the password that it becomes', () => {
    const { document, project, job } = open(
      chain(constant('x', 'hunter2'), rename('x', 'password')),
    );
    const field = fieldOfStep(job.steps[1], 'password', rowsOf(document, project));
    expect(lineageOf(field, project).fields.at(-1).expression).toBe("'••••'");
  });

  test('is not seen in another constant', () => {
    expect(allShown(chain(grid('a'), constant('city', 'Porto')))).toContain("'Porto'");
  });
});

test.each(['ORDER BY c', 'JOIN u USING (c)'])('a column in %s has an impact', (clause) => {
  const { project } = open(chain(['TableInput', { sql: `SELECT t.a AS b FROM t ${clause}` }]));
  expect(impactOf('t.c', project).impacts.map(({ effect }) => effect)).toEqual(['uses']);
});

describe('at scale', { timeout: 60_000 }, () => {
  const LENGTH = 5000;
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  /** Runs the rules, the route and the lineage, and gives how far the last two reach. */
  function reachOf(text, name) {
    const { document, project, job } = open(text);
    const last = job.steps.at(-1);
    const field = fieldOfStep(last, name, rowsOf(document, project));
    return [
      routeOf(document, last.id, name, project).steps.length,
      lineageOf(field, project).fields.length,
    ];
  }

  test('a chain that changes a field at every step is followed', () => {
    const text = chain(grid('a'), ...times(LENGTH, () => ['NullIf', listing('a')]));
    expect(reachOf(text, 'a')).toEqual([LENGTH + 1, LENGTH + 1]);
  });

  test.each([2, LENGTH])('a loop of %d steps causes no finding', (length) => {
    const text = chain(...times(length, () => sort('a'))).replace(
      '</order>',
      `${hop(`s${length - 1}`, 's0')}</order>`,
    );
    expect(open(text).findings.filter(({ rule }) => rule.id === 'unknown-field')).toEqual([]);
    expect(reachOf(text, 'a')[1]).toBe(1);
  });

  test('a long chain of unknown fields has one finding, which names the step that dropped them', () => {
    const { findings } = open(
      chain(grid('a'), rename('a', 'b'), ...times(LENGTH, () => sort('a'))),
    );
    expect(findings.filter(({ message }) => message.includes('"s1" renames'))).toHaveLength(1);
  });

  test.each([
    ['a chain', LENGTH, []],
    ['a loop', 2, [link('tLogRow_1', 'tLogRow_0', 'back')]],
  ])('a document is followed along %s', (_, length, more) => {
    const text = item(
      ...times(length, (index) => node(`tLogRow_${index}`, {}, schema(['doc:Document']))),
      node(
        'tXMLMap_1',
        {},
        mapData(
          element(
            'outputTrees',
            { name: 'out' },
            element('nodes', { name: 'x', expression: '[last.doc:/r]' }),
          ),
        ),
      ),
      ...times(length - 1, (index) =>
        link(`tLogRow_${index}`, `tLogRow_${index + 1}`, `r${index}`),
      ),
      link(`tLogRow_${length - 1}`, 'tXMLMap_1', 'last'),
      ...more,
    );
    expect(reachOf(text, 'x')).toEqual([length + 1, length + 1]);
  });

  test('a value is followed from key to key', () => {
    const get = (index) => `globalMap.get("k${index}")`;
    const text = item(
      node('tFixedFlowInput_1', {}, schema(['a'])),
      ...times(LENGTH, (index) =>
        node(`tSetGlobalVar_${index}`, {
          VARIABLES: [{ KEY: `"k${index}"`, VALUE: index ? get(index - 1) : 'row1.a' }],
        }),
      ).reverse(),
      link('tFixedFlowInput_1', 'tSetGlobalVar_0', 'row1'),
      node(
        'tRowGenerator_1',
        { VALUES: [{ SCHEMA_COLUMN: 'x', ARRAY: get(LENGTH - 1) }] },
        schema(['x']),
      ),
    );
    const { document, project, job } = open(text);
    const field = fieldOfStep(job.steps.at(-1), 'x', rowsOf(document, project));
    expect(lineageOf(field, project).fields.at(-1)).toMatchObject({ step: 'tFixedFlowInput_1' });
  });

  // prettier-ignore
  test.each([
    ['a long condition', `SELECT a FROM t WHERE ${times(250, (index) => `a = ${index}`).join(' OR ')}`],
    ['a long union', times(250, () => 'SELECT a FROM t').join(' UNION ')],
    ['queries that each use the last twice', `WITH q0 AS (SELECT a FROM t), ${times(40, (index) => `q${index + 1} AS (SELECT a + a AS a FROM q${index})`)} SELECT a FROM q40`],
  ])('a query with %s is read', (_, sql) => {
    expect(analyseSql(sql).result.columns[0].sources).toEqual([{ table: { name: 't' }, column: 'a' }]);
  });
});

describe('no field is called dropped', () => {
  const droppedAt = (text, name) => {
    const { document, project, job } = open(text);
    const { items } = fieldListOf(
      job.steps.find((each) => each.name === name),
      rowsOf(document, project),
      redactorOf(project),
    );
    return items.filter(({ change }) => change === 'dropped').map((each) => each.name);
  };

  test('that a second output of a map uses', () => {
    const text = item(
      node(
        'tFileInputDelimited_1',
        {},
        schema(['home', 'work', 'unused'], { name: 'tFileInputDelimited_1' }),
      ),
      node(
        'tMap_1',
        {},
        ...['a', 'b'].map((name) => schema(['city'], { name })),
        mapData(
          mapTable('output', { name: 'a' }, { city: 'row1.home' }),
          mapTable('output', { name: 'b' }, { city: 'row1.work' }),
          mapTable('input', { name: 'row1' }),
        ),
      ),
      node('tLogRow_1'),
      node('tLogRow_2'),
      link('tFileInputDelimited_1', 'tMap_1', 'row1', 'main', {
        metaname: 'tFileInputDelimited_1',
      }),
      link('tMap_1', 'tLogRow_1', 'a', 'main', { metaname: 'a' }),
      link('tMap_1', 'tLogRow_2', 'b', 'main', { metaname: 'b' }),
    );
    expect(droppedAt(text, 'tMap_1')).toEqual(['unused']);
  });

  test('at a step whose effect is unknown', () => {
    expect(droppedAt(chain(grid('a'), ['Unheard', {}]), 's1')).toEqual([]);
  });
});
