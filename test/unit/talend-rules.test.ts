import { describe, expect, test } from 'vitest';
import { checkRule, fixes, open, ruleIds } from '../support/core';
import { context, element, item, link, mapData, mapTable, node, schema } from '../support/talend';

const OFF = { settings: { ACTIVATE: false } };
const severities = (findings) => findings.map(({ severity }) => severity);
const source = (...columns) => node('tFixedFlowInput_1', {}, schema(columns));
const feeding = (target, style) => link('tFixedFlowInput_1', target, 'row1', style);
const java = (code) => node('tJava_1', { CODE: code });

describe('the rules that Kettle has too', () => {
  test('dangling-hop, with a fix that also mends the schema name', () => {
    const file = (name) =>
      item(
        source('a'),
        node('tLogRow_1', {}, schema(['a'])),
        link(name, 'tLogRow_1', 'row1', 'main', { metaname: name.replace(/[«»▮]/g, '') }),
      );
    checkRule('dangling-hop', file('«tFixedFlowInput_2»'));
    expect(ruleIds(file('tFixedFlowInput_2'))).toEqual(['dangling-hop']);
    expect(Object.values(fixes(file('▮tFixedFlowInput_2')))[0]).toBe(file('tFixedFlowInput_1'));
  });

  test('a deactivated component is not checked, and can be activated with its links', () => {
    const file = (name, ACTIVATE, CODE = 'run();') =>
      item(
        node(name, { ACTIVATE, CODE }),
        node('tJava_2'),
        link('tJava_1', 'tJava_2', 'OnSubjobOk', 'subjobOk', { settings: { ACTIVATE } }),
      );
    expect(ruleIds(file('tJava_1', false, 'context.gone'))).toEqual([
      'disabled-step',
      'disabled-hop',
    ]);
    expect(fixes(file('▮tJava_1', false, 'context.gone'))).toEqual({});
    // Studio saves no setting for a link that is active.
    expect(fixes(file('▮tJava_1', false))).toEqual({
      'Activate "tJava_1" and its links (makes "tJava_1" run)': file('tJava_1', true).replace(
        /><elementParameter [^>]*><\/connection>/,
        '/>',
      ),
    });
  });

  test('duplicate-name covers components, and row links in any case', () => {
    checkRule(
      'duplicate-name',
      item(node('tJava_1'), node('«tJava_1»'), link('a', 'b', 'row1'), link('a', 'c', '«ROW1»')),
    );
  });

  test('two links of different kinds between two components are no duplicates', () => {
    const links = [
      link('tJava_1', 'tJava_2', 'OnSubjobOk', 'subjobOk'),
      link('tJava_1', 'tJava_2', 'OnSubjobError', 'subjobError'),
    ];
    expect(ruleIds(item(node('tJava_1'), node('tJava_2'), ...links))).toEqual([]);
    expect(ruleIds(item(node('tJava_1'), node('tJava_2'), links[0], links[0]))).toEqual([
      'duplicate-hop',
    ]);
  });

  test('loop and isolated-step', () => {
    const triggers = [
      link('tJava_1', 'tJava_2', 'a', 'subjobOk'),
      link('tJava_2', 'tJava_1', 'b', 'subjobOk'),
    ];
    expect(ruleIds(item(node('tJava_1'), node('tJava_2'), ...triggers))).toEqual(['loop']);
    checkRule(
      'isolated-step',
      item(
        node('tJava_1'),
        node('tMysqlConnection_1'),
        node('«tFileInputDelimited_1»'),
        node('tCustomInput_1'),
      ),
    );
  });

  test.each([
    [
      'a missing connection',
      node('tMysqlRow_1', { USE_EXISTING_CONNECTION: true, CONNECTION: '«tDBConnection_9»' }),
    ],
    [
      'one that is switched off',
      node('tMysqlRow_1', { USE_EXISTING_CONNECTION: false, CONNECTION: 'tDBConnection_9' }),
    ],
    ['a commit, which has no switch', node('tMysqlCommit_1', { CONNECTION: '«tDBConnection_9»' })],
    [
      'a deactivated connection',
      node('tMysqlCommit_1', { CONNECTION: '«tDBConnection_1»' }),
      node('tDBConnection_1', { ACTIVATE: false }),
    ],
    [
      'a component of the wrong kind',
      node('tMysqlCommit_1', { CONNECTION: '«tJava_1»' }),
      node('tJava_1'),
    ],
  ])('unknown-connection: %s', (_, ...parts) => {
    checkRule('unknown-connection', item(...parts));
  });

  test.each([
    ['a connection taken from globalMap', java('globalMap.get("conn_«tDBConnection_4»")')],
    ['a hash', node('tHashInput_1', { LINK_WITH: true, LIST: '«tHashOutput_1»' })],
    [
      'a connection in a joblet',
      node('tMysqlCommit_1', { CONNECTION: 'Open_1_tDBConnection_1' }),
      node('Open_1', { FAMILY: 'Joblets' }),
    ],
    [
      'a globalMap key',
      java(
        'x = "é\n" + globalMap.get("«tFileList_2»_CURRENT_FILE"); globalMap.get("tJava_1_ERROR_MESSAGE");',
      ),
    ],
    [
      'a key that the job sets itself',
      java('globalMap.put("tX_1_N", 1); globalMap.get("tX_1_N"); // globalMap.get("tY_1_N")'),
    ],
  ])('unknown-step: %s', (_, ...parts) => {
    checkRule('unknown-step', item(...parts));
  });

  test('an empty connection gets the only one of its database', () => {
    const file = (name) =>
      item(
        node('tOracleConnection_1'),
        node('tMysqlConnection_1'),
        node('tMysqlClose_1', { CONNECTION: name }),
      );
    expect(fixes(file('▮'))).toEqual({
      'Change to "tMysqlConnection_1"': file('tMysqlConnection_1'),
    });
  });

  test.each([
    [node('tMysqlInput_1', { PASS: '«"hunter2"»' })],
    [node('tMysqlInput_1', { PASS: 'context.pw' })],
    [node('tMysqlInput_1', { PASS: '""' })],
    [
      node('tMysqlInput_1', {
        PASS: { field: 'PASSWORD', value: 'enc:system.encryption.key.v1:abc=' },
      }),
    ],
    [node('tRESTClient_1', { NEED_AUTH: false, AUTH_PASSWORD: '"password"' })],
    [
      context(
        'Default',
        { name: 'db_password', value: '«hunter2»' },
        { name: 'k', type: 'id_Password', value: '«abc=»' },
        { name: 'pwd', value: '' },
      ),
    ],
  ])('stored-password: %#', (part) => {
    checkRule('stored-password', item(part));
  });
});

describe('unknown-variable', () => {
  const CONTEXT = context('Default', { name: 'inbox' });
  test.each([
    ['in code, after escapes', java('if (a < "b\n") context.«inbx» = context.inbox;')],
    ['in a query', node('tMysqlInput_1', { QUERY: '"select context.a\nfrom " + context.«table»' })],
    [
      'not in comments, methods or fields',
      java(
        '// context.a\n/* context.b */ context.getProperty("c"); x.context.d; \'"\'; context.«e»',
      ),
    ],
    ['not with a local of that name', java('Foo context = new Foo(); context.size = 1;')],
    [
      'not behind a switch',
      node('tMysqlInput_1', { USE_EXISTING_CONNECTION: true, HOST: 'context.host' }),
    ],
    [
      'not when marked as hidden',
      node('tAny_1', {
        UNIQUE_NAME: { value: 'tAny_1', show: false },
        A: { value: 'context.a', show: false },
        B: 'context.«b»',
      }),
    ],
    ['not where an old file may hide it', node('tAny_1', { B: 'context.b' })],
    ['not beside a joblet', java('context.a'), node('Shared_1', { FAMILY: 'Joblets' })],
    [
      'in a run-if',
      node('tJava_1'),
      node('tJava_2'),
      link('tJava_1', 'tJava_2', 'If', 'runIf', { settings: { CONDITION: 'context.«go»' } }),
    ],
    [
      'in a map, but not in a filter that is off or an output without a link',
      source('a'),
      feeding('tMap_1'),
      node('tLogRow_1'),
      link('tMap_1', 'tLogRow_1', 'out'),
      node(
        'tMap_1',
        {},
        mapData(
          mapTable(
            'output',
            { name: 'out', expressionFilter: 'context.a' },
            { a: 'context.«b» + Var.«c»' },
          ),
          mapTable('output', { name: 'spare' }, { a: 'context.c' }),
        ),
      ),
    ],
  ])('%s', (_, ...parts) => {
    expect(severities(checkRule('unknown-variable', item(CONTEXT, ...parts)))).not.toContain(
      'warning',
    );
  });

  test('only the default environment counts, and a near miss is fixed', () => {
    checkRule(
      'unknown-variable',
      item(context('Prod', { name: 'a' }), CONTEXT, java('context.«a»')),
    );
    expect(fixes(item(CONTEXT, java('"<" + context.▮inbx')))).toEqual({
      'Change to "inbox"': item(CONTEXT, java('"<" + context.inbox')),
    });
  });
});

describe('schema-mismatch', () => {
  const into = (type, input, own) =>
    item(source(...input), node(`${type}_1`, {}, schema(own)), feeding(`${type}_1`));
  test.each([
    ['the same', 'tLogRow', ['a', 'b'], ['a', 'b'], []],
    ['another order', 'tLogRow', ['a', 'b'], ['«b»', 'a'], ['information']],
    ['another case', 'tLogRow', ['a'], ['«A»'], ['warning']],
    ['another type', 'tFilterRow', ['a'], ['«a»:Integer'], ['error']],
    ['an extra column', 'tLogRow', ['a'], ['a', '«b»'], ['warning']],
    ['a column that the type may add', 'tAddCRCRow', ['a'], ['a', 'CRC'], []],
    [
      'a larger size, key or pattern',
      'tLogRow',
      [{ name: 'a', length: 5 }],
      [{ name: 'a', length: 9, key: true, pattern: 'x' }],
      [],
    ],
    [
      'a smaller size',
      'tLogRow',
      [{ name: 'a', length: 5 }],
      [{ name: '«a»', length: 2 }],
      ['information'],
    ],
    ['a type with a schema of its own', 'tJavaRow', ['a'], ['b'], []],
    ['a custom type', 'tCustom', ['a'], ['b'], []],
  ])('%s', (_, type, input, own, expected) => {
    expect(severities(checkRule('schema-mismatch', into(type, input, own)))).toEqual(expected);
  });

  test('a link has the schema of its port, whatever its metaname says', () => {
    const output = node(
      'tFileInputDelimited_1',
      {},
      schema(['a'], { name: 'tFileInputDelimited_1' }),
      schema(['a', 'errorCode'], { connector: 'REJECT', name: 'REJECT' }),
    );
    const rejects = link('tFileInputDelimited_1', 'tLogRow_1', 'row1', 'main', {
      connectorName: 'REJECT',
      metaname: 'tFileInputDelimited_1',
    });
    expect(
      ruleIds(item(output, node('tLogRow_1', {}, schema(['a', 'errorCode'])), rejects)),
    ).toEqual([]);
  });

  test('a merge is stricter', () => {
    checkRule(
      'schema-mismatch',
      item(
        source('a'),
        node('tUnite_1', {}, schema([{ name: '«a»', key: true }])),
        feeding('tUnite_1', 'merge'),
      ),
    );
  });
});

test('missing-input reports the head of the flow only', () => {
  const flow = [
    node('«tSortRow_1»'),
    node('tLogRow_1'),
    link('tSortRow_1', 'tLogRow_1', 'row2'),
    node('tCustom_1'),
  ];
  expect(severities(checkRule('missing-input', item(...flow)))).toEqual(['warning']);
  expect(
    severities(
      checkRule(
        'missing-input',
        item(...flow, source('a'), link('tFixedFlowInput_1', 'tSortRow_1', 'row1', 'main', OFF)),
      ),
    ),
  ).toEqual(['information']);
  expect(
    checkRule('missing-input', item(source('a'), node('«tMap_1»'), feeding('tMap_1', 'lookup')))[0]
      .message,
  ).toContain('a lookup but no main input');
});

test.each([
  ['a subjob trigger from the middle', link('«tLogRow_1»', 'tJava_1', 'OnSubjobOk', 'subjobOk')],
  [
    'a subjob trigger from the start',
    link('tFixedFlowInput_1', 'tJava_1', 'OnSubjobOk', 'subjobOk'),
  ],
  [
    'a component trigger from the middle',
    link('tLogRow_1', 'tJava_1', 'OnComponentOk', 'componentOk'),
  ],
  [
    'a trigger into a lookup',
    node('tRowGenerator_1'),
    link('tRowGenerator_1', 'tMap_1', 'row2', 'lookup'),
    link('tJava_1', '«tRowGenerator_1»', 'OnSubjobOk', 'subjobOk'),
  ],
  ['a trigger into the middle', link('tJava_1', '«tLogRow_1»', 'If', 'runIf')],
  [
    'a trigger into a later branch of a merge',
    node('tUnite_1'),
    node('tRowGenerator_1'),
    link('tLogRow_1', 'tUnite_1', 'row2', 'merge', { mergeOrder: 1 }),
    link('tRowGenerator_1', 'tUnite_1', 'row3', 'merge', { mergeOrder: 2 }),
    link('tJava_1', '«tRowGenerator_1»', 'OnSubjobOk', 'subjobOk'),
  ],
])('misplaced-trigger: %s', (_, ...parts) => {
  checkRule(
    'misplaced-trigger',
    item(source('a'), node('tLogRow_1'), node('tJava_1'), feeding('tLogRow_1'), ...parts),
  );
});

test.each([
  [{ name: '«row2»', matchingMode: 'UNIQUE_MATCH' }, ''],
  [{ name: 'row2', matchingMode: 'UNIQUE_MATCH' }, 'row1.a'],
  [{ name: 'row2', matchingMode: 'ALL_ROWS' }, ''],
])('lookup-without-key: %j with key %j', (lookup, key) => {
  const map = node(
    'tMap_1',
    {},
    mapData(
      mapTable('input', { name: 'row1', matchingMode: 'UNIQUE_MATCH' }),
      mapTable('input', lookup, { a: key }),
    ),
  );
  checkRule(
    'lookup-without-key',
    item(
      source('a'),
      node('tRowGenerator_1'),
      map,
      feeding('tMap_1'),
      link('tRowGenerator_1', 'tMap_1', 'row2', 'lookup'),
    ),
  );
});

describe('xml-mapping', () => {
  test.each([
    ['"/a/b"', '"../@id"'],
    ['"/" + context.root', '"ns:a[1]/text()"'],
    ['«""»', '"."'],
    ['«"/a["»', '«""»'],
  ])('loop %s, path %s', (LOOP_QUERY, QUERY) => {
    checkRule(
      'xml-mapping',
      item(node('tFileInputXML_1', { LOOP_QUERY, MAPPING: [{ SCHEMA_COLUMN: 'a', QUERY }] })),
    );
  });

  test.each([
    ['payload', true],
    ['«payload»', undefined],
  ])('a tree %s with loop=%s', (name, loop) => {
    const tree = element(
      'outputTrees',
      { name: 'out' },
      element('nodes', { name }, element('children', { name: 'root', loop })),
    );
    checkRule(
      'xml-mapping',
      item(source('a'), feeding('tXMLMap_1'), node('tXMLMap_1', {}, mapData(tree))),
    );
  });

  test('an output without a loop table', () => {
    expect(
      ruleIds(
        item(source('a'), feeding('tWriteXMLField_1'), node('tWriteXMLField_1', { LOOP: [] })),
      ),
    ).toEqual(['xml-mapping']);
  });
});

describe('uncommitted-transaction', () => {
  const using = { USE_EXISTING_CONNECTION: true, CONNECTION: 'tDBConnection_1' };
  const database = (settings) =>
    node('tDBConnection_1', { type: 'tMysqlConnection', AUTO_COMMIT: false, ...settings });
  const writer = [source('a'), node('tMysqlOutput_1', using), feeding('tMysqlOutput_1')];
  const commit = (settings) =>
    node('tMysqlCommit_1', { CONNECTION: 'tDBConnection_1', ...settings });
  const queue = (IS_TRANSACTED) => [
    node('tMomConnection_1', { IS_TRANSACTED }),
    source('a'),
    feeding('tMomOutput_1'),
    node('tMomOutput_1', { USE_CONNECTION: true, CONNECTION: 'tMomConnection_1' }),
  ];
  test.each([
    ['written and not committed', true, database(), ...writer],
    ['with a deactivated commit', true, database(), ...writer, commit({ ACTIVATE: false })],
    [
      'written by a statement',
      true,
      database(),
      node('tMysqlRow_1', { ...using, QUERY: `"-- load\nupdate t set note = 'commit'"` }),
    ],
    ['a transacted queue', true, ...queue(true)],
    ['a plain queue', false, ...queue(false)],
    ['committed', false, database(), ...writer, commit()],
    [
      'committed by code',
      false,
      database(),
      ...writer,
      java('((Connection) globalMap.get("conn_tDBConnection_1")).commit();'),
    ],
    ['auto-commit', false, database({ AUTO_COMMIT: true }), ...writer],
    ['shared', false, database({ USE_SHARED_CONNECTION: true }), ...writer],
    ['only read', false, database(), node('tMysqlInput_1', using)],
  ])('%s: %s', (_, isReported, ...parts) => {
    expect(
      open(item(...parts)).findings.some(({ rule }) => rule.id === 'uncommitted-transaction'),
    ).toBe(isReported);
  });
});
