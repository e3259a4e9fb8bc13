import { describe, expect, test } from 'vitest';
import { ancestorsOf } from '../../server/src/analysis/lineage';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { checkRule, open } from '../support/core';
import { element, item, link, mapData, mapTable, node, schema } from '../support/talend';

const SOURCE = node('tFixedFlowInput_1', {}, schema(['a', 'b']));
const LOOKUP = node('tRowGenerator_1', {}, schema(['k', 'v']));

function outputOf(text, name) {
  const { document, project, job } = open(text);
  return rowsOf(document, project)
    .of(job.steps.find((each) => each.name === name))
    .output();
}

/** Each column of the output, with the columns of the two sources that it is made from. */
function originsAt(text, name) {
  const isSource = ({ step }) => /^t(?:FixedFlowInput|RowGenerator)_1$/.test(step.name);
  return outputOf(text, name)
    .fields.map((field) => {
      const origins = [...ancestorsOf([field])].filter(isSource).map((each) => each.name);
      return `${field.name}=${origins.sort().join('+')}`;
    })
    .join(' ');
}

/** The component gets "row1" and gives "out". One that joins also gets "row2". */
const around = (name, settings, columns, ...children) =>
  item(
    SOURCE,
    LOOKUP,
    node(name, settings, schema(columns, { name: 'out' }), ...children),
    node('tLogRow_1', {}, schema(columns)),
    link('tFixedFlowInput_1', name, 'row1'),
    /Join|Map/.test(name) ? link('tRowGenerator_1', name, 'row2', 'lookup') : '',
    link(name, 'tLogRow_1', 'out'),
  );

const paths = (...columns) => columns.map((name) => ({ SCHEMA_COLUMN: name, QUERY: `"${name}"` }));

// "«gone»" marks a column that the component must miss, and a plain "gone" one that it must not.
// prettier-ignore
test.each([
  ['tAggregateRow', { GROUPBYS: [{ OUTPUT_COLUMN: 'x', INPUT_COLUMN: 'a' }], OPERATIONS: [{ OUTPUT_COLUMN: 'a', FUNCTION: 'max', INPUT_COLUMN: 'b' }] }, 'x=a a=b b='],
  ['tFilterRow', { CONDITIONS: [{ INPUT_COLUMN: '«gone»' }], USE_ADVANCED: false, ADVANCED_COND: 'input_row.gone' }, 'a=a b=b'],
  ['tFilterRow', { USE_ADVANCED: true, ADVANCED_COND: 'input_row.a == input_row.«gone»' }, 'a=a b=b'],
  ['tJoin', { JOIN_KEY: [{ INPUT_COLUMN: 'a', LOOKUP_COLUMN: 'row2.«a»' }], USE_LOOKUP_COLS: true, LOOKUP_COLS: [{ OUTPUT_COLUMN: 'x', LOOKUP_COLUMN: 'row2.v' }] }, 'a=a x=v'],
  ['tJoin', { USE_LOOKUP_COLS: false, LOOKUP_COLS: [{ OUTPUT_COLUMN: 'x', LOOKUP_COLUMN: 'row2.gone' }] }, 'a=a x='],
  ['tSortRow', { CRITERIA: [{ COLNAME: 'a' }, { COLNAME: '«A»' }] }, 'a=a b=b'],
  ['tUniqRow', { UNIQUE_KEY: [{ SCHEMA_COLUMN: 'gone', KEY_ATTRIBUTE: 'false' }] }, 'a=a b=b'],
  ['tConvertType', { MANUALTABLE: [{ INPUT_COLUMN: 'a', OUTPUT_COLUMN: 'x' }] }, 'x=a b=b'],
  ['tReplace', { SIMPLE_MODE: true, SUBSTITUTIONS: [{ INPUT_COLUMN: 'a' }, { INPUT_COLUMN: '«gone»' }] }, 'a=a b=b'],
  ['tReplace', { SIMPLE_MODE: false, SUBSTITUTIONS: [{ INPUT_COLUMN: 'gone' }] }, 'a=a b=b'],
  ['tNormalize', { NORMALIZE_COLUMN: 'b' }, 'a=a b=b'],
  ['tExtractDelimitedFields', { FIELD: 'b' }, 'a=a x=b y=b'],
  ['tExtractPositionalFields', { FIELD: 'b' }, 'a=a x=b'],
  ['tExtractRegexFields', { FIELD: 'b' }, 'a=a x=b'],
  ['tExtractJSONFields', { JSONFIELD: 'b', READ_BY: 'JSONPATH', MAPPING: paths('a'), MAPPING_4_JSONPATH: paths('x') }, 'a=a x=b'],
  ['tExtractXMLField', { XMLFIELD: 'b', MAPPING: paths('a', 'x') }, 'a=b x=b'],
  ['tWriteXMLField', { XMLFIELD: 'x', ROOT: [{ PATH: '/r', COLUMN: 'a' }], LOOP: [{ PATH: '/r/i', COLUMN: 'b' }] }, 'x=a+b'],
  ['tJavaRow', { CODE: 'output_row.x = input_row.a + row1.b; // output_row.a = input_row.gone;' }, 'x=a+b a='],
  ['tJavaRow', { CODE: 'output_row.«gone» = input_row.«gone»;' }, 'x='],
  ['tJavaRow', { CODE: 'String s = input_row.a; output_row.x = s; output_row.y = output_row.x;' }, 'x=a y=a'],
  ['tJavaRow', { CODE: 'output_row.x = input_row.a; output_row.x += input_row.b;' }, 'x=a+b'],
  ['tJavaRow', { CODE: 'StringBuilder s = new StringBuilder(); if (ok) { s.append(input_row.b); } output_row.x = s.toString();' }, 'x=b'],
  ['tJavaRow', { CODE: 'input_row.a = input_row.b; output_row.x = input_row.a;' }, 'a= x=a+b'],
  ['tJavaRow', { CODE: 'log("in row1: " + row1.«gone»);' }, 'x='],
  ['tJavaFlex', { DATA_AUTO_PROPAGATE: true, CODE_MAIN: 'out.x = row1.b;' }, 'a=a x=b'],
])('the columns of %s (%#)', (type, settings, expected) => {
  const columns = expected.split(' ').map((each) => each.split('=')[0]);
  const text = around(`${type}_1`, settings, columns);
  expect(originsAt(text, `${type}_1`)).toBe(expected);
  checkRule('unknown-field', text);
});

describe('tMap', () => {
  const map = (expressions, ...tables) =>
    around(
      'tMap_1',
      {},
      Object.keys(expressions),
      mapData(
        mapTable('output', { name: 'out' }, expressions),
        mapTable('input', { name: 'row1' }, { stale: undefined }),
        mapTable('input', { name: 'row2' }, { k: 'row1.a' }),
        ...tables,
      ),
    );

  test('makes its columns from inputs, lookups and variables', () => {
    const text = map(
      { x: 'row1.a ', y: 'Var.both', z: '"row1.a" /* row1.b */', none: undefined },
      mapTable('var', { name: 'Var' }, { first: 'row1.b', both: 'Var.first + row2.v' }),
    );
    expect(originsAt(text, 'tMap_1')).toBe('x=a y=b+v z= none=');
  });

  test('adds the sources of a second mapping into the same link', () => {
    const text = map(
      { x: 'row1.a' },
      mapTable('output', { name: 'more', isJoinTableOf: 'out' }, { x: 'row2.v' }),
    );
    expect(originsAt(text, 'tMap_1')).toBe('x=a+v');
  });

  test('sets the keys of a lookup that is reloaded', () => {
    const key = element('globalMapKeysValues', { name: '"key"', expression: 'row1.b' });
    const text = map({ x: 'globalMap.get("key")' }, element('inputTables', { name: 'row2' }, key));
    expect(originsAt(text, 'tMap_1')).toBe('x=b');
  });

  test('says what it does to each column', () => {
    const expressions = { a: 'row1.a', b: 'row1.b.trim()', c: 'row1.a', d: '1.5', e: 'Math.PI' };
    expect(outputOf(map(expressions), 'tMap_1').fields.map(({ change }) => change)).toEqual([
      'copied',
      'changed',
      'renamed',
      'added',
      'added',
    ]);
  });

  test('is checked against its links, and only where it is compiled', () => {
    checkRule(
      'unknown-field',
      map(
        { x: 'row1.«stale»', y: '«row9».a', z: 'row1.toString()' },
        mapTable('output', { name: 'unlinked' }, { x: 'row1.gone' }),
      ),
    );
  });

  test.each([
    ['row1.«A»', /Did you mean "a"/],
    ['row2.«b»', /does not compile\.(?: Did you mean.*)?$/],
  ])('is not said to drop %s', (expression, ending) => {
    expect(checkRule('unknown-field', map({ x: expression }))[0].message).toMatch(ending);
  });
});

test('tXMLMap follows a value into a document and out of it', () => {
  const tree = (side, name, ...nodes) => element(`${side}Trees`, { name }, ...nodes);
  const documentOf = (owner, expressions) =>
    element(
      'nodes',
      { name: 'doc', type: 'id_Document', xpath: `${owner}/doc` },
      element(
        'children',
        { name: 'r', xpath: `${owner}.doc:/r`, loop: true },
        ...['p', '@q'].map((name, index) =>
          element('children', {
            name: name.replace('@', ''),
            xpath: `${owner}.doc:/r/${name}`,
            expression: expressions[index],
          }),
        ),
      ),
    );
  const column = (name, expression) => element('nodes', { name, expression });
  const text = item(
    SOURCE,
    node(
      'tXMLMap_1',
      {},
      schema(['doc:Document'], { name: 'built' }),
      mapData(
        tree('input', 'row1'),
        tree('output', 'built', documentOf('built', ['row1.a', 'row1.b'])),
      ),
    ),
    node('tLogRow_1', {}, schema(['doc:Document'])),
    node(
      'tXMLMap_2',
      {},
      schema(['x', 'y', 'z'], { name: 'out' }),
      mapData(
        tree('input', 'row3', documentOf('row3', [])),
        tree(
          'output',
          'out',
          column('x', '[row3.doc:/r/p]'),
          column('y', '[row3.doc:/r/@q]'),
          column('z', 'row3.doc'),
        ),
      ),
    ),
    link('tFixedFlowInput_1', 'tXMLMap_1', 'row1'),
    link('tXMLMap_1', 'tLogRow_1', 'built'),
    link('tLogRow_1', 'tXMLMap_2', 'row3'),
  );
  expect(originsAt(text, 'tXMLMap_2')).toBe('x=a y=b z=a+b');
  checkRule('unknown-field', text);
});

describe('globalMap', () => {
  /** The setters get "row1", and a later component reads the key. */
  const passing = (code, ...setters) =>
    item(
      SOURCE,
      ...setters.map(([name, settings]) => node(name, settings, schema(['a', 'b']))),
      link('tFixedFlowInput_1', setters[0][0], 'row1'),
      node(
        'tFixedFlowInput_2',
        { USE_SINGLEMODE: true, VALUES: [{ SCHEMA_COLUMN: 'x', VALUE: code }] },
        schema(['x']),
      ),
    );
  const iterates = ['tFlowToIterate_1', { DEFAULT_MAP: true }];
  const sets = (number, KEY, VALUE) => [`tSetGlobalVar_${number}`, { VARIABLES: [{ KEY, VALUE }] }];

  // prettier-ignore
  test.each([
    ['(String)globalMap.get("row1.b")', [iterates], 'x=b'],
    ['globalMap.get("row1.«gone»")', [iterates], 'x='],
    ['globalMap.get("row1." + name) + globalMap.get("row1.part" + 1)', [iterates], 'x='],
    ['globalMap.containsKey("row1.gone")', [iterates], 'x='],
    ['globalMap.get("row1.own")', [sets(1, '"row1.own"', '"text"')], 'x='],
    ['globalMap.get("key")', [['tFlowToIterate_1', { DEFAULT_MAP: false, MAP: [{ KEY: '"key"', VALUE: 'b' }] }]], 'x=b'],
    ['globalMap.get("key")', [sets(1, '"key"', 'row1.a'), sets(2, '"key"', 'row1.b')], 'x=a+b'],
    ['globalMap.get("key")', [sets(1, '"key"', 'globalMap.get("key") + row1.a')], 'x=a'],
    ['globalMap.get("key")', [['tJavaRow_1', { CODE: 'globalMap.put("key", f(input_row.b)); g(input_row.a);' }]], 'x=b'],
  ])('%s (%#)', (code, setters, expected) => {
    const text = passing(code, ...setters);
    expect(originsAt(text, 'tFixedFlowInput_2')).toBe(expected);
    checkRule('unknown-field', text);
  });

  test('is read in an inline table too', () => {
    const text = item(
      SOURCE,
      node(...iterates),
      link('tFixedFlowInput_1', 'tFlowToIterate_1', 'row1'),
      node(
        'tFixedFlowInput_2',
        {
          USE_INTABLE: true,
          INTABLE: ['a', 'b'].map((name) => ({ x: `globalMap.get("row1.${name}")`, y: '1' })),
        },
        schema(['x', 'y']),
      ),
    );
    expect(originsAt(text, 'tFixedFlowInput_2')).toBe('x=a+b y=');
  });
});

test.each(['tHashOutput_1', 'tHashOutput_2'])('a hash read through %s has all its rows', (LIST) => {
  const text = item(
    SOURCE,
    LOOKUP,
    node('tHashOutput_1', { LINK_WITH: false, LIST: 'tHashOutput_9' }),
    node('tHashOutput_2', { LINK_WITH: true, LIST: 'tHashOutput_1' }),
    node('tHashInput_1', { LINK_WITH: true, LIST }, schema(['x', 'y'])),
    link('tFixedFlowInput_1', 'tHashOutput_1', 'row1'),
    link('tRowGenerator_1', 'tHashOutput_2', 'row2'),
  );
  expect(originsAt(text, 'tHashInput_1')).toBe('x=a+k y=b+v');
});

test('a variable may have the name of a link in another subjob', () => {
  checkRule(
    'unknown-field',
    item(
      SOURCE,
      node('tLogRow_1'),
      link('tFixedFlowInput_1', 'tLogRow_1', 'parts'),
      node('tJavaFlex_1', {
        CODE_START: { field: 'MEMO_JAVA', value: 'String[] parts = f();' },
        CODE_MAIN: 'g(parts.length);',
      }),
    ),
  );
});

// prettier-ignore
test.each([
  ['SELECT b, upper(a) FROM t', 'x=t.b y=t.a'],
  ['SELECT * FROM t', 'x=t.x y=t.y'],
  ['SELECT t.*, upper(u.a) AS y FROM t, u', 'x=t.x y=u.a'],
])('the columns of %s fill the schema by position', (sql, expected) => {
  const text = item(node('tMysqlInput_1', { QUERY: `"${sql}"` }, schema(['x', 'y'])));
  const shown = outputOf(text, 'tMysqlInput_1').fields.map(
    ({ name, origins }) => `${name}=${origins.map(({ dataset, column }) => `${dataset.name}.${column}`)}`,
  );
  expect(shown.join(' ')).toBe(expected);
});
