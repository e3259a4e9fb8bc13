import { describe, expect, test } from 'vitest';
import { startServer } from '../../scripts/lsp-client';
import { cardOf, graphOf } from '../../server/src/features/graph/graph';
import { findDefinitions, findOccurrences } from '../../server/src/features/navigation/navigation';
import { outlineOf } from '../../server/src/features/navigation/outline';
import { inspect } from '../../server/src/features/report/inspect';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { etlLens, folderWith, jsonLines } from '../support/cli';
import { hover, open } from '../support/core';
import { flawsOf, layOut } from '../support/layout';
import {
  context,
  element,
  item,
  link,
  mapData,
  mapTable,
  node,
  properties,
  schema,
} from '../support/talend';

const graph = (text) => {
  const { document, project } = open(text);
  return graphOf(document, [], project).graph;
};

describe('every use of a name leads to its definition, and they find each other', () => {
  test.each([
    [
      'a component',
      node('«tFileList_1»'),
      node('tFileList_1_2'),
      link('«tFileList_1»', 'tJava_1', 'Iterate', 'iterate'),
      node('tJava_1', {
        CODE: 'a < "b" && globalMap.get("«tFileList_1»_CURRENT_FILE") + globalMap.get("tFileList_1_2_NB_FILE")',
      }),
    ],
    [
      'a context variable',
      context('Default', { name: '«dir»' }),
      context('Prod', { name: '«dir»' }),
      node('tFileInputDelimited_1', {
        FILENAME: '"\\"😀\n" + context.«dir» + "context.dir" + context.getProperty("«dir»")',
      }),
    ],
    [
      'a row link',
      link('tA_1', 'tXMLMap_1', '«row1»'),
      link('tA_1', 'tJavaRow_1', 'row2'),
      node('tJavaRow_1', { CODE: 'input_row.a' }),
      node('tJava_1', { CODE: 'globalMap.get("«row1».id"); arrow1.x; a.row1.x' }),
      node(
        'tXMLMap_1',
        {},
        mapData(
          mapTable('input', { name: '«row1»' }),
          mapTable('output', { name: 'out' }, { a: '[«row1».doc:/a//b] + «row1».id ' }),
        ),
      ),
    ],
    [
      'a row link by its alias',
      link('tA_1', 'tJavaRow_1', '«row1»'),
      node('tJavaRow_1', { CODE: 'output_row.a = «input_row».a' }),
    ],
    [
      'a globalMap key',
      node('tSetGlobalVar_1', { VARIABLES: [{ KEY: '"«a&b»"', VALUE: '1' }] }),
      node('tJava_1', { CODE: 'globalMap.get("«a&b»"); globalMap.get("a&b" + i)' }),
    ],
    [
      'a map variable, within its map',
      node(
        'tMap_1',
        {},
        mapData(
          mapTable('var', { name: 'Var' }, { '«sum»': '1' }),
          mapTable('output', { name: 'out' }, { a: 'Var.«sum»' }),
        ),
      ),
      node(
        'tMap_2',
        {},
        mapData(
          mapTable('var', { name: 'Var' }, { sum: '2' }),
          mapTable('output', { name: 'other' }, { a: 'Var.sum' }),
        ),
      ),
    ],
  ])('%s', (_, ...parts) => {
    const { document, spans, project } = open(item(...parts));
    for (const { end } of spans) {
      expect(findOccurrences(document, end).map(({ span }) => span)).toEqual(spans);
      expect(findDefinitions(document, end, project).places.map(({ span }) => span)).toEqual([
        spans[0],
      ]);
    }
  });
});

test('the outline has variables, components with their own names, and links', () => {
  const map = node(
    'tMap_1',
    { LABEL: 'Join' },
    mapData(mapTable('var', { name: 'Var' }, { sum: '1' })),
  );
  expect(
    outlineOf(
      open(item(context('Default', { name: 'dir' }), map, link('tA_1', 'tMap_1', 'row1'))).job,
    ),
  ).toMatchObject([
    { name: 'dir', detail: 'context variable' },
    { name: 'tMap_1', detail: expect.stringContaining('tMap, Join'), children: [{ name: 'sum' }] },
    { name: 'Links', children: [{ name: 'row1', detail: 'tA_1 → tMap_1' }] },
  ]);
});

describe('hover', () => {
  test('a query is decoded, and the server is that of the connection', () => {
    const text = hover(
      item(
        node('tDBConnection_1', { HOST: '"db1"', DBNAME: 'context.db' }),
        node(
          '▮tDBInput_1',
          {
            type: 'tMysqlInput',
            USE_EXISTING_CONNECTION: true,
            CONNECTION: 'tDBConnection_1',
            HOST: '"stale"',
            DBNAME: '"stale"',
            TABLE: '"stale"',
            QUERY: '"SELECT \\"a\\"\nFROM t WHERE d > \'" + ((String)globalMap.get("day")) + "\'"',
          },
          schema([{ name: 'a', key: true, length: 9 }]),
        ),
      ),
    );
    expect(text).toContain('```sql\nSELECT "a"\nFROM t WHERE d > \'${day}\'\n```');
    expect(text).toMatch(/db1[^]*\$\{context\.db\}[^]*\| a \| String\(9\) \| key/);
    expect(text).not.toContain('stale');
  });

  test('a map shows its joins, active filters and rejects', () => {
    const text = hover(
      item(
        node(
          '▮tMap_1',
          {},
          mapData(
            mapTable(
              'output',
              { name: 'lost', rejectInnerJoin: true, expressionFilter: 'stale' },
              { id: 'row1.id ' },
            ),
            mapTable('input', {
              name: 'row1',
              activateExpressionFilter: true,
              expressionFilter: 'row1.id > 0',
            }),
            mapTable(
              'input',
              { name: 'row2', innerJoin: true, matchingMode: 'FIRST_MATCH' },
              { id: 'row1.id' },
            ),
          ),
        ),
      ),
    );
    expect(text).toMatch(
      /row1\.id > 0[^]*inner join on row2\.id = row1\.id; takes the first match[^]*the rows that failed the inner join with row2/,
    );
    expect(text).not.toContain('stale');
  });

  test('an XML tree is put together from its three tables', () => {
    const row = (PATH, ATTRIBUTE, ORDER, COLUMN = '') => ({
      PATH,
      COLUMN,
      VALUE: '',
      ATTRIBUTE,
      ORDER,
    });
    const tables = {
      ROOT: [row('/a', 'main', 1), row('/a/end', 'branch', 4)],
      LOOP: [
        row('/a/b', 'main', 2),
        row('id', 'attri', 0, 'key'),
        row('/a/b/c', 'branch', 3, 'name'),
      ],
    };
    expect(hover(item(node('▮tWriteXMLField_1', tables)))).toContain(
      'a\n  b (loop)\n    @id ← key\n    c ← name\n  end',
    );
  });

  test('the JSON components show the document that they build', () => {
    const output = (name, JSON_DOCUMENT, PARENT_JSON_PATH, COLUMN_CONFIG) =>
      node(name, {
        JSON_DOCUMENT,
        PARENT_JSON_PATH,
        OUTPUT_STRUCTURE: 'ARRAY_OF_OBJECTS',
        COLUMN_CONFIG,
      });
    const text = hover(
      item(
        node('▮tJSONDocOpen_1'),
        output('tJSONDocOutput_1', 'tJSONDocOpen_1', '"$"', [
          { SCHEMA_COLUMN: 'id', ATTRIBUTE_ALIAS: '"key"', USE: true },
        ]),
        output('tJSONDocOutput_2', 'tJSONDocOutput_1', '"lines"', [
          { SCHEMA_COLUMN: 'id', USE: false },
          { SCHEMA_COLUMN: 'sku', USE: true },
        ]),
      ),
    );
    expect(text.replace(/ {2}\/\/.*/g, '')).toContain(
      '[ {\n  key\n  lines: [ {\n    sku\n  } ]\n} ]',
    );
  });

  test.each([
    [
      'tMomOutput',
      { SERVER: 'WebSphere', TO: '"stale"', QUEUE: '"orders"', IS_TRANSACTED: true },
      /Queue:\*\* orders[^]*Transacted:\*\* yes/,
    ],
    ['tRESTClient', { METHOD: 'GET', URL: '"http://h/"', PATH: '"/a"' }, /GET[^]*h\/a/],
    [
      'tSOAP',
      { ENDPOINT: '"http://h/ws"', ACTION: '"getRate"' },
      /h\/ws[^]*Operation:\*\* getRate/,
    ],
    [
      'tCustom',
      { BUCKET: '"logs"', RETRY: true, OFF: false, HIDDEN: { value: 'x', show: false } },
      /BUCKET:\*\* logs\s+\*\*Switched on:\*\* RETRY$/,
    ],
  ])('%s', (type, settings, expected) => {
    expect(hover(item(node(`▮${type}_1`, settings)))).toMatch(expected);
  });

  test('a context variable has its value in each environment', () => {
    const text = hover(
      item(
        context('Default', { name: 'dir', value: '/dev' }),
        context('Prod', { name: 'dir', value: '/prod' }),
        node('tJava_1', { CODE: 'context.▮dir' }),
      ),
    );
    expect(text).toMatch(
      /Used by:\*\* \[tJava_1\][^]*Default \(default\) \| \/dev \|\n\| Prod \| \/prod/,
    );
  });

  test('no output shows a secret', () => {
    const S = 'MARKER42';
    const { job, document, findings, project, text } = open(
      item(
        context(
          'Default',
          { name: 'harmless', type: 'id_Password', value: S },
          { name: 'api_token', value: S },
          { name: 'url', value: `ftp://u:${S}@h` },
        ),
        node('tCustom_1', {
          LABEL: '__PASS__ __X__',
          PASS: `"${S}"`,
          X: { field: 'PASSWORD', value: S },
          HEADERS: [{ NAME: '"X-Api-Key"', VALUE: `"${S}"` }],
        }),
        node('tCustom_2', {
          PROPERTIES: JSON.stringify({
            pin: { flags: ['ENCRYPT'], storedValue: S },
            password: { storedValue: S },
          }),
        }),
        node('tRunJob_1', {
          CONTEXTPARAMS: [{ PARAM_NAME_COLUMN: 'db_password', PARAM_VALUE_COLUMN: `"${S}"` }],
        }),
        node('tSetGlobalVar_1', { VARIABLES: [{ KEY: '"secret"', VALUE: `"${S}"` }] }),
        node('tSOAP_1', { SOAPMESSAGE: `"<w:Password Type='x'>${S}</w:Password>"` }),
        node('tFixedFlowInput_1', {
          USE_SINGLEMODE: true,
          VALUES: [
            { SCHEMA_COLUMN: 'key', VALUE: '"db_pw"' },
            { SCHEMA_COLUMN: 'value', VALUE: `"${S}"` },
          ],
        }),
        node('tFixedFlowInput_2', {
          USE_INLINECONTENT: true,
          INLINECONTENT: `user;a\npassword;${S}`,
        }),
        node('tWriteXMLField_1', { LOOP: [{ PATH: '/password', VALUE: S, ATTRIBUTE: 'main' }] }),
        node('tJava_2', {
          CODE: `context.harmless = "${S}"; getConnection(url, "sa", "${S}"); s = "{\\"password\\":\\"${S}\\"}";`,
        }),
        node('tJava_1', { CODE: `context.api_token = "${S}";` }),
      ),
    );
    const hovers = [...job.parameters, ...job.values].map(({ nameSpan: { start } }) =>
      hover(`${text.slice(0, start)}▮${text.slice(start)}`),
    );
    const cards = [undefined, ...job.steps].map((step) => cardOf(document, step?.id, project));
    expect(hovers).toHaveLength(4);
    expect(
      JSON.stringify([
        hovers,
        redactorOf(project).show([
          cards,
          graphOf(document, findings, project),
          inspect(job),
          outlineOf(job),
        ]),
      ]),
    ).not.toContain(S);
  });
});

describe('the graph', () => {
  const JOB = item(
    node('tPostjob_1'),
    node('tLogCatcher_1'),
    node('tJava_2'),
    node('tJava_1'),
    node('tJava_3'),
    node('tPrejob_1'),
    node('tMysqlConnection_1'),
    node('tRowGenerator_1'),
    node('tMap_1'),
    node('tDBInput_1', {
      type: 'tMysqlInput',
      LABEL: '<b>__TABLE__</b><br>__UNIQUE_NAME__',
      TABLE: '"orders"',
      USE_EXISTING_CONNECTION: true,
      CONNECTION: 'tMysqlConnection_1',
    }),
    link('tPrejob_1', 'tMysqlConnection_1', 'OnComponentOk', 'componentOk'),
    link('tRowGenerator_1', 'tMap_1', 'row2', 'lookup'),
    link('tDBInput_1', 'tMap_1', 'row1'),
    link('tMap_1', 'Gone', 'bad', 'main', { connectorName: 'REJECT' }),
    link('tDBInput_1', 'tJava_2', 'OnSubjobError', 'subjobError'),
    link('tMap_1', 'tJava_3', 'If', 'runIf', { settings: { CONDITION: 'a > 1' } }),
    element(
      'subjob',
      {},
      element('elementParameter', { name: 'UNIQUE_NAME', value: 'tDBInput_1' }),
      element('elementParameter', { name: 'SUBJOB_TITLE', value: 'Load' }),
    ),
  );

  test('subjobs are in the order in which they start', () => {
    const { groups, nodes } = graph(JOB);
    const first = ({ members }) => nodes.find(({ id }) => id === members[0]).name;
    expect(groups.map((group) => `${group.title}: ${first(group)}`)).toEqual([
      'Pre-job: tPrejob_1',
      'Pre-job 1: tMysqlConnection_1',
      'Subjob 1: tJava_1',
      'Subjob 2 · Load: tRowGenerator_1',
      'Subjob 3: tJava_3',
      'Subjob 4: tJava_2',
      'Post-job: tPostjob_1',
      'On event: tLogCatcher_1',
    ]);
  });

  test('labels are resolved, links are told apart, and ties are listed', () => {
    const { nodes, edges, ties } = graph(JOB);
    expect(nodes).toContainEqual(
      expect.objectContaining({ name: 'orders tDBInput_1', identifier: 'tDBInput_1' }),
    );
    expect(edges.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
      'trigger OnComponentOk',
      'lookup row2',
      'main row1',
      'reject bad',
      'trigger OnSubjobError',
      'run-if if a > 1',
    ]);
    expect(ties).toMatchObject([{ label: 'connection' }]);
  });

  test.each(['RIGHT', 'DOWN', 'SAVED'])('has no flaw: %s', async (mode) => {
    expect(flawsOf(await layOut(graph(JOB), mode), mode)).toEqual([]);
  });
});

describe('on the command line', () => {
  const FAULTY = item(node('tJava_1', { CODE: 'run(context.gone);' }));
  const saved = (file, content, property) => ({
    [`${file}.item`]: content,
    [`${file}.properties`]: properties({ version: file.split('_').at(-1), ...property }),
  });
  const PROJECT = {
    ...saved('load_0.9', FAULTY, { id: 'a', label: 'load' }),
    ...saved('renamed_0.10', FAULTY, { id: 'a', label: 'Renamed' }),
    ...saved('trash_0.1', FAULTY, { id: 'b', deleted: true }),
    'code/Routine_0.1.item': 'package routines; // <ProcessType',
    'sqlPatterns/Merge_0.1.item': '<% if (a < b) { %>',
    'other/game.item': Buffer.from([0xff, 0xfe, 0xff, 0, 1]),
    'context/dev_0.1.item': '<talendfile:ContextType/>',
  };
  const checked = (files, path = '.') => {
    const { stdout, stderr } = etlLens(['check', path, '--format', 'json'], folderWith(files));
    return [
      stderr,
      ...JSON.parse(stdout).map(({ file, rule }) => `${file.replace(/^\.[/\\]/, '')} ${rule}`),
    ];
  };

  test('check leaves out what is deleted, superseded or no job, without a word', () => {
    expect(checked(PROJECT)).toEqual(['', 'renamed_0.10.item unknown-variable']);
  });

  test('an old version is checked when a call pins it, or when it is named', () => {
    const caller = item(
      node('tRunJob_1', {
        'PROCESS:PROCESS_TYPE_PROCESS': 'OLD:a',
        'PROCESS:PROCESS_TYPE_VERSION': '0.9',
      }),
    );
    expect(checked({ ...PROJECT, 'main_0.1.item': caller })).toContain(
      'load_0.9.item unknown-variable',
    );
    expect(checked(PROJECT, 'trash_0.1.item')).toEqual(['', 'trash_0.1.item unknown-variable']);
  });

  test('a job that is cut off, or has lost its content, is reported', () => {
    expect(checked({ 'a_0.1.item': FAULTY.slice(0, -9), ...saved('b_0.1', '', {}) })).toEqual([
      '',
      'a_0.1.item malformed-xml',
      'b_0.1.item malformed-xml',
    ]);
  });

  test('inspect lists and marks every version, and the ports of a joblet', () => {
    const joblet = element(
      'xmi:XMI',
      {},
      element('model:JobletProcess', {}, node('INPUT_1').replaceAll('node', 'jobletNodes')),
    );
    const { stdout } = etlLens(
      ['inspect', '.', '--json'],
      folderWith({ ...PROJECT, 'x_0.1.item': joblet }),
    );
    expect(jsonLines(stdout)).toMatchObject([
      {
        format: 'talend',
        kind: 'job',
        name: 'load',
        superseded: true,
        deleted: false,
        steps: [{ name: 'tJava_1', type: 'tJava', disabled: false }],
      },
      { name: 'Renamed', superseded: false },
      { name: 'trash', deleted: true },
      { kind: 'joblet', name: 'x', steps: [{ name: 'INPUT_1', type: 'INPUT' }] },
    ]);
  });
});

test.each([
  ['is applied on yes', 0, 1],
  ['is not applied on no', 9, 0],
])('a fix to a signed item asks first, and %s', async (_, choice, count) => {
  const server = await startServer();
  const applied = [];
  server.connection.onRequest('window/showMessageRequest', ({ message, actions }) => {
    expect(message).toContain('signature');
    return actions[choice] ?? null;
  });
  server.connection.onRequest('workspace/applyEdit', ({ edit }) => ({
    applied: applied.push(edit) > 0,
  }));
  const uri = 'file:///nowhere/a_0.1.item';
  const diagnostics = await server.open(
    uri,
    item(
      context('Default', { name: 'inbox' }),
      node('tJava_1', { CODE: 'context.inbx' }),
      element('Signature'),
    ),
  );
  const [action] = await server.request('codeAction', uri, {
    range: diagnostics[0].range,
    context: { diagnostics },
  });
  expect([action.isPreferred, action.edit]).toEqual([undefined, undefined]);
  await server.connection.sendRequest('workspace/executeCommand', action.command);
  expect(applied).toHaveLength(count);
  await server.stop();
});
