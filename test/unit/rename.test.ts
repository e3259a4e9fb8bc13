// In these fixtures, «…» marks what must change. All other text must stay.
import { relative, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { followMoves } from '../../server/src/features/refactor/move';
import { rename } from '../../server/src/features/refactor/rename';
import { textsAfter } from '../support/changes';
import { open, openIn } from '../support/core';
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
import {
  context,
  element,
  item,
  link,
  mapData,
  mapTable,
  node,
  PROJECT,
  runJob,
  saved,
  schema,
} from '../support/talend';

const mapValues = (files, change) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      typeof text === 'string' ? change(text) : text,
    ]),
  );
const unmarked = (files) => mapValues(files, (text) => text.replace(/[«»]/g, ''));

function after(change, project, files) {
  const texts = [...textsAfter(change, (path) => project.files.textOf(path))].map(
    ([path, text]) => [relative('/project', path), text],
  );
  return {
    ...mapValues(unmarked(files), (text) => text.replace('▮', '')),
    ...Object.fromEntries(texts),
  };
}

function attempt(files, newName) {
  const { document, cursor, project } = openIn(unmarked(files));
  const change = rename(document, cursor, newName, project);
  return { ...change, texts: after(change, project, files) };
}

/** Returns the doubts. */
function checkRename(files, newName, written = newName) {
  const { texts, doubts } = attempt(files, newName);
  expect(texts).toEqual(
    mapValues(files, (text) => text.replace(/«[^»]*»/g, () => written).replace('▮', '')),
  );
  return doubts.map(({ message }) => message).join(' ');
}

const reads = (name, text) => step(name, 'CsvInput', { filename: text });

describe('a Kettle step', () => {
  test('is renamed wherever a setting names it, and nowhere else', () => {
    const text = transformation(
      info('1', tags({ log: { 'trans-log-table': { field: { subject: '«1»' } } } })),
      step('«▮1»', 'Dummy', { copies: 1, description: 1, fields: { field: { name: 1 } } }),
      step('Filter', 'FilterRows', { send_true_to: '«1»' }),
      step('Switch', 'SwitchCase', {
        cases: { case: { value: 1, target_step: '«1»' } },
        default_target_step: '«&#49;»',
      }),
      step('Map', 'Mapping', {
        mappings: { input: { mapping: { input_step: '«1»', output_step: 1 } } },
      }),
      hop('Filter', '«1»'),
      errorHandler('Filter', '«1»'),
    );
    expect(checkRename({ 'a.ktr': text }, 'A & <名>', 'A &amp; &lt;名&gt;')).toBe('');
  });

  test.each([
    ['a&#x2f;b', 'x&#x26;y&#x2f;&#x28;&#x540d;&#x29;'],
    ['a&#47;b', 'x&amp;y&#47;(名)'],
  ])('keeps the escaping of a file with %s', (sample, written) => {
    checkRename(
      { 'a.ktr': transformation(step('«▮A»', 'Dummy', { description: sample })) },
      'x&y/(名)',
      written,
    );
  });

  test('is written in ASCII where the file declares another encoding, and plainly in CDATA', () => {
    checkRename(
      { 'a.ktr': `<?xml version="1.0" encoding="ISO-8859-1"?>${transformation(step('«▮A»'))}` },
      '名',
      '&#x540d;',
    );
    checkRename({ 'a.ktr': transformation(step('<![CDATA[«▮A»]]>')) }, 'a<b');
    expect(
      attempt({ 'a.ktr': transformation(step('<![CDATA[▮A]]>')) }, 'a]]>').texts['a.ktr'],
    ).toBe(transformation(step('a]]&gt;')));
  });

  test.each(['callee', 'caller'])(
    'is renamed in a caller’s mapping, starting in the %s',
    (start) => {
      const name = (side) => (side === start ? '«▮In»' : '«In»');
      const mapping = (file, input) =>
        step('Map', 'Mapping', {
          filename: `${HERE}/${file}`,
          mappings: { input: { mapping: { input_step: 'In', output_step: input } } },
        });
      checkRename(
        {
          'c.ktr': transformation(step(name('callee'), 'MappingInput')),
          'a.ktr': transformation(step('In'), mapping('c.ktr', name('caller'))),
          'b.ktr': transformation(mapping('d.ktr', 'In')),
          'd.ktr': transformation(step('In', 'MappingInput')),
        },
        'Input',
      );
    },
  );

  test('takes all copies of an entry along', () => {
    checkRename(
      {
        'a.kjb': job(
          START,
          entry('«▮Mail»'),
          entry('«Mail»', 'SUCCESS', { nr: 1 }),
          always('START', '«mail»', 'Y', { to_nr: 1 }),
        ),
      },
      'Send',
    );
  });

  test('asks first when a script holds the name', () => {
    const text = transformation(
      step('«▮Read»'),
      step('Js', 'ScriptValueMod', { script: 'trans.findStep("Read")' }),
    );
    expect(checkRename({ 'a.ktr': text }, 'In')).toContain('The code of "Js"');
  });
});

describe('a connection', () => {
  const user = (name) =>
    step('Out', 'TableOutput', { connection: name, schema: 'Sales', table: 't' });

  test('Sales, sales and SALES are one, also of a plug-in type', () => {
    const text = transformation(
      connection('«Sales»', { type: 'MY_PLUGIN' }),
      user('«▮sales»'),
      step('In', 'TableInput', { connection: '«SALES»', sql: 'select 1' }),
      hop('In', 'Out'),
      info('t', tags({ log: { 'step-log-table': { connection: '«Sales»' } } })),
    );
    expect(open(text).findings).toEqual([]);
    expect(
      checkRename(
        { 'a.ktr': text, 'b.ktr': transformation(connection('Sales'), user('Sales')) },
        'Shop',
      ),
    ).toBe('');
  });

  test('follows to the shared definition, and from there to its other users', () => {
    const files = {
      'etl/a.ktr': transformation(connection('«▮Sales»'), user('«Sales»')),
      'etl/shared.xml': tag('sharedobjects', connection('«SALES»'), connection('Other')),
      'etl/sub/b.ktr': transformation(user('«sales»')),
      'far/c.ktr': transformation(connection('Sales'), user('Sales')),
    };
    checkRename(files, 'Shop');
    expect(() => attempt(files, 'other')).toThrow('shared.xml already has a connection');
  });

  test('renames its .kdb file', () => {
    const { texts } = attempt(
      { 'a.ktr': transformation(user('▮Sales')), 'Sales.kdb': connection('Sales') },
      'Shop',
    );
    expect([texts['Sales.kdb'], texts['Shop.kdb']]).toEqual([undefined, connection('Shop')]);
  });
});

describe('a Kettle variable', () => {
  const called = (files, name = 'c.ktr') => ({
    ...files,
    'top.kjb': started(runs('Run', `${HERE}/${name}`)),
  });

  test('is renamed where Kettle expands it, and nowhere else', () => {
    const text = transformation(
      info('t', parameters({ '«▮DIR»': '', OTHER: '${«DIR»}/x' }), tag('description', '${DIR}')),
      reads('${DIR}', '${«DIR»}/%%«DIR»%%/${DIR2}/${dir}/DIR'),
      reads('Hex', '&#x24;&#x7b;«DIR»&#x7d;'),
      step('On', 'TableInput', { sql: '${«DIR»}', variables_active: 'Y' }),
      step('Off', 'TableInput', { sql: '${DIR}', variables_active: 'N' }),
      step('Js', 'ScriptValueMod', {
        script: 'getVariable(&quot;«DIR»&quot;, ""); // getVariable("DIR")\nvar DIR = "DIR";',
      }),
      step('Fixed', 'Constant', { fields: { field: { nullif: '${DIR}' } } }),
      hop('${DIR}', 'On'),
      tags({ notepads: { notepad: { note: '${DIR}' } } }),
    );
    expect(checkRename(called({ 'c.ktr': text }), 'HOME')).toBe('');
  });

  test('follows into callees that inherit it, also through one that never names it', () => {
    const mapping = (file, inherits) =>
      step(file, 'SimpleMapping', {
        filename: `${HERE}/${file}`,
        mappings: { parameters: { inherit_all_vars: inherits } },
      });
    const doubts = checkRename(
      {
        'a.kjb': started(
          parameters({ '«▮DAY»': '' }),
          runs('B', `${HERE}/b.kjb`),
          runs('Own', `${HERE}/own.ktr`, {}, { pass_all_parameters: 'N' }),
          entry('If', 'SIMPLE_EVAL', { variablename: '«DAY»' }),
        ),
        'b.kjb': started(runs('C', `${HERE}/c.ktr`)),
        'c.ktr': transformation(
          reads('In', '${«DAY»}'),
          mapping('yes.ktr', 'Y'),
          mapping('no.ktr', 'N'),
        ),
        'yes.ktr': transformation(reads('In', '${«DAY»}')),
        'no.ktr': transformation(reads('In', '${DAY}')),
        'own.ktr': transformation(info('own', parameters({ DAY: '' })), reads('In', '${DAY}')),
        'unrelated.ktr': transformation(reads('In', '${DAY}')),
      },
      'DATE',
    );
    expect(doubts).toBe(
      'No job calls a.kjb, so a scheduler or script may pass it a value under the old name.',
    );
  });

  test('that is passed is the callee’s; the value is the caller’s', () => {
    const files = (own, passed) => ({
      'a.kjb': started(
        parameters({ [own]: '' }),
        runs('C', `${HERE}/c.ktr`, { [passed.replace('▮', '')]: `\${${own.replace('▮', '')}}` }),
      ),
      'c.ktr': transformation(info('c', parameters({ [passed]: '' }))),
    });
    checkRename(files('«▮DAY»', 'DAY'), 'DATE');
    expect(checkRename(files('DAY', '«▮DAY»'), 'DATE')).toBe('');
  });

  test('follows from the step that sets it to the siblings that read it, and into shared files', () => {
    checkRename(
      {
        'a.kjb': started(runs('Set', `${HERE}/set.ktr`), runs('Use', `${HERE}/use.ktr`)),
        'set.ktr': transformation(
          step('Set', 'SetVariable', {
            fields: {
              field: { field_name: 'HOST', variable_name: '«▮HOST»', variable_type: 'PARENT_JOB' },
            },
          }),
        ),
        'use.ktr': transformation(step('In', 'TableInput', { connection: 'dw' })),
        'shared.xml': tag('sharedobjects', connection('dw', { server: '${«HOST»}' })),
        'kettle.properties': '# HOST\n  «HOST» = HOST\nURL=x://${«HOST»}',
      },
      'SERVER',
    );
  });

  test('must not merge with one that a callee has', () => {
    const files = {
      'a.kjb': started(parameters({ '▮A': '' }), runs('C', `${HERE}/c.ktr`)),
      'c.ktr': transformation(reads('In', '${B}')),
    };
    expect(() => attempt(files, 'B')).toThrow('c.ktr already has a variable named "B"');
  });

  test('asks first when a callee cannot be seen', () => {
    expect(
      checkRename(
        called({ 'a.kjb': started(parameters({ '«▮A»': '' }), runs('C', '${FILE}')) }, 'a.kjb'),
        'B',
      ),
    ).toContain('cannot be read');
  });
});

describe('Talend', () => {
  const alone = (...parts) => saved('job', item(...parts));

  test('a component is renamed in links, schemas, subjobs, settings and keys', () => {
    const files = alone(
      node(
        '«▮tMysqlConnection_1»',
        { type: 'tMysqlConnection', LABEL: 'tMysqlConnection_1' },
        schema([], { name: '«tMysqlConnection_1»' }),
      ),
      node('tMysqlConnection_10'),
      node('tMysqlInput_1', { USE_EXISTING_CONNECTION: false, CONNECTION: '«tMysqlConnection_1»' }),
      node('tJava_1', {
        CODE: 'globalMap.get("conn_«tMysqlConnection_1»"); globalMap.get("«tMysqlConnection_1»_ERROR_MESSAGE"); globalMap.get("tMysqlConnection_10_URL"); conn_«tMysqlConnection_1».close(); // tMysqlConnection_1',
      }),
      link('«tMysqlConnection_1»', 'tJava_1', 'OnSubjobOk', 'subjobOk', {
        metaname: '«tMysqlConnection_1»',
      }),
      element(
        'subjob',
        {},
        element('elementParameter', { name: 'UNIQUE_NAME', value: '«tMysqlConnection_1»' }),
      ),
    );
    expect(checkRename(files, 'tMysqlConnection_7')).toBe('');
    expect(() => checkRename(files, 'warehouse')).toThrow(/must begin with tMysqlConnection_/);
  });

  test('a row link is renamed in maps, expressions and keys', () => {
    const files = alone(
      node(
        'tMap_1',
        {},
        schema(['a'], { name: '«out1»', label: '«out1»' }),
        mapData(mapTable('output', { name: '«out1»' })),
      ),
      node(
        'tMap_2',
        {},
        mapData(
          mapTable('input', { name: '«out1»', expressionFilter: '«out1».a > 0' }),
          mapTable(
            'output',
            { name: 'out10' },
            { out1: '«out1».a + "out1.a" + x.out1 + out10.a', b: '«out1» == null' },
          ),
        ),
      ),
      node('tJavaRow_1', { CODE: 'globalMap.get("«out1».a"); «out1»Struct copy; /* out1.a */' }),
      link('tMap_1', 'tMap_2', '«▮out1»', 'main', {
        metaname: '«out1»',
        settings: { UNIQUE_NAME: '«out1»' },
      }),
    );
    checkRename(files, 'orders');
    expect(() => attempt(files, 'OUT10')).toThrow('already has an output');
  });

  test('input_row stays, and an XML path follows', () => {
    const tree = element(
      'inputTrees',
      { name: '«row1»' },
      element('nodes', { xpath: '«row1».doc:/row1', expression: '[«row1».doc:/row1/x]' }),
    );
    checkRename(
      alone(
        node('tXMLMap_1', {}, mapData(tree)),
        node('tJavaRow_1', { CODE: 'output_row.a = «row1».b;' }),
        link('tJavaRow_1', 'tXMLMap_1', '«▮row1»'),
      ),
      'docs',
    );
  });

  test('a context variable follows into children, its group, and the connections that use the group', () => {
    const declared = (name, more) => context('Default', { name, ...more });
    const inGroup = { repositoryContextId: '_group' };
    const files = {
      ...saved(
        'parent',
        item(
          declared('«▮host»', inGroup),
          context('Prod', { name: '«host»', ...inGroup }),
          element(
            'parameters',
            {},
            element('elementParameter', {
              field: 'FILE',
              name: 'IMPLICIT_TCONTEXTLOAD_FILE',
              value: 'context.«host»',
            }),
          ),
          node('tJava_1', {
            CODE: 'context.«host» + "context.host" + context.hosts + context.getProperty("«host»")',
          }),
          node('tMysqlInput_1', { USE_EXISTING_CONNECTION: true, HOST: 'context.«host»' }),
          runJob('tRunJob_1', '_whole', { TRANSMIT_WHOLE_CONTEXT: true }),
          runJob('tRunJob_2', '_apart', {
            CONTEXTPARAMS: [{ PARAM_NAME_COLUMN: 'host', PARAM_VALUE_COLUMN: 'context.«host»' }],
          }),
        ),
      ),
      ...saved('whole', item(declared('«host»'))),
      ...saved('apart', item(declared('host'))),
      ...saved('member', item(declared('«host»', inGroup))),
      ...saved(
        'group',
        element(
          't:ContextType',
          {},
          element('contextParameter', { name: '«host»', value: 'host' }),
        ),
      ),
      ...saved(
        'dw',
        element('M:DatabaseConnection', { ContextId: '_group', ServerName: 'context.«host»' }),
      ),
      ...PROJECT,
    };
    checkRename(files, 'server');
  });

  test.each([
    ['a run-time file', node('tContextLoad_1'), 'What tContextLoad_1 loads at run time may set it'],
    [
      'an encrypted expression',
      node('tFTPGet_1', { PASSWORD: { field: 'PASSWORD', value: 'enc:key.v1:abc=' } }),
      'encrypted',
    ],
    ['a signature', element('Signature'), 'breaks this item’s signature'],
  ])('asks first about %s', (_, part, doubt) => {
    expect(checkRename(alone(context('Default', { name: '«▮pw»' }), part), 'secret')).toContain(
      doubt,
    );
  });

  test.each(['1st', 'my row', 'class', 'a-b'])('refuses the name %s', (name) => {
    expect(() => attempt(alone(node('▮tJava_1')), name)).toThrow('not a Java identifier');
  });
});

test.each([
  ['a clash', transformation(step('▮A'), step('B')), 'b', 'already has the step "B"'],
  ['START', job(entry('▮Start', 'SPECIAL')), 'Begin', 'by the name START'],
  ['a blank name', transformation(step('▮A')), ' ', 'not blank'],
  ['a control character', transformation(step('▮A')), 'a\u0001', 'U+0001'],
  ['a missing step', transformation(hop('▮A', 'B')), 'C', 'is not defined'],
  [
    'a built-in variable',
    transformation(reads('A', '${▮Internal.Step.Name}')),
    'C',
    'of Kettle itself',
  ],
  ['a brace', transformation(reads('A', '${▮V}')), 'a}b', 'cannot hold'],
  ['a damaged file', transformation(step('▮A')).slice(0, -9), 'B', 'damaged'],
  ['anything else', transformation(step('A', '▮Dummy')), 'B', 'Only steps'],
])('a rename refuses %s', (_, text, name, reason) => {
  expect(() => attempt({ 'a.ktr': text }, name)).toThrow(reason);
});

test('a name in a damaged callee does not block a rename', () => {
  const files = {
    'a.kjb': started(parameters({ '▮A': '' }), runs('C', `${HERE}/c.ktr`)),
    'c.ktr': transformation(reads('In', '${B}'), reads('Damaged', 'a & b')),
  };
  expect(() => attempt(files, 'B')).not.toThrow();
});

test('a rename refuses to have a file of another encoding opened as UTF-8', () => {
  const latin = Buffer.from(
    `<?xml version="1.0" encoding="ISO-8859-1"?>${transformation(reads('é', '${A}'))}`,
    'latin1',
  );
  const files = {
    'a.kjb': started(parameters({ '▮A': '' }), runs('C', `${HERE}/c.ktr`)),
    'c.ktr': latin,
  };
  expect(() => attempt(files, 'B')).toThrow('c.ktr must change too, but it is not UTF-8');
});

describe('a move', () => {
  function move(files, ...pairs) {
    const { project } = openIn(files);
    const change = followMoves(
      pairs.map(([from, to]) => ({ from: resolve('/project', from), to: resolve('/project', to) })),
      project,
    );
    return { ...change, texts: after(change, project, files) };
  }
  const calling = (...names) =>
    started(
      ...names.map((name, index) => runs(`Run ${index}`, name)),
      parameters({ ROOT: '/project' }),
    );

  test.each([
    [`${HERE}/sub/c.ktr`, `${HERE}/new/d&amp;e.ktr`],
    [`${HERE}\\sub\\c`, `${HERE}\\new\\d&amp;e`],
    ['${ROOT}/sub/c.ktr', '${ROOT}/new/d&amp;e.ktr'],
    ['/project/sub/c.ktr', '/project/new/d&amp;e.ktr'],
    ['C:\\etl\\sub\\c.ktr', 'C:\\etl\\new\\d&amp;e.ktr'],
    ['sub/c.ktr', 'new/d&amp;e.ktr'],
  ])('updates the caller’s %s in its own form', (before, expected) => {
    expect(
      move({ 'a.kjb': calling(before), 'sub/c.ktr': transformation() }, [
        'sub/c.ktr',
        'new/d&e.ktr',
      ]).texts['a.kjb'],
    ).toBe(calling(expected));
  });

  test('updates the moved file’s own relative calls, and no others', () => {
    const { texts } = move(
      { 'a.kjb': calling(`${HERE}/c.ktr`, '${ROOT}/c.ktr'), 'c.ktr': transformation() },
      ['a.kjb', 'jobs/a.kjb'],
    );
    expect(texts['a.kjb']).toBe(calling(`${HERE}/../c.ktr`, '${ROOT}/c.ktr'));
  });

  test('of a folder changes only the calls that cross its edge', () => {
    const files = {
      'a.kjb': calling(`${HERE}/sub/b.kjb`),
      'sub/b.kjb': calling(`${HERE}/c.ktr`, `${HERE}/../d.ktr`),
      'sub/c.ktr': transformation(),
      'd.ktr': transformation(),
    };
    expect(move(files, ['sub', 'x/y']).texts).toEqual({
      ...files,
      'a.kjb': calling(`${HERE}/x/y/b.kjb`),
      'sub/b.kjb': calling(`${HERE}/c.ktr`, `${HERE}/../../d.ktr`),
    });
  });

  test('in a repository updates folder and name on both sides', () => {
    const files = (directory, name) => ({
      'jobs/a.kjb': started(
        entry('Run', 'TRANS', { specification_method: 'rep_name', directory, transname: name }),
        tag('directory', '/jobs'),
      ),
      'load/c.ktr': transformation(info(name, tag('directory', directory))),
    });
    expect(move(files('/load', 'c'), ['load/c.ktr', 'new/d.ktr']).texts).toEqual(
      files('/new', 'd'),
    );
  });

  test('says what it cannot follow', () => {
    const files = {
      'a.kjb': started(runs('Run', '${FILE}'), parameters({ FILE: '/project/c.ktr' })),
      'c.ktr': transformation(reads('In', `${HERE}/a.csv`)),
    };
    expect(
      move(files, ['c.ktr', 'sub/c.ktr'])
        .remarks.map(({ message }) => message)
        .join(' '),
    ).toMatch(/a variable holds the path.*1 other path/);
  });

  test('of a Talend item takes its properties along, and updates the label in callers', () => {
    const properties = (label, path, up) =>
      element(
        'xmi:XMI',
        {},
        element(
          'Property',
          { id: '_child', label, version: '0.1' },
          element('author', { href: `${up}/talend.project#u` }),
        ),
        element('ItemState', { path }),
        element('ProcessItem', {}, element('process', { href: `${label}_0.1.item#/` })),
      );
    const files = {
      ...saved('parent', item(runJob('tRunJob_1', '_child'))),
      ...saved('child', item()),
      'process/child_0.1.properties': properties('child', '', '..'),
      ...PROJECT,
    };
    expect(
      move(files, ['process/child_0.1.item', 'process/sub/load_0.1.item']).texts,
    ).toMatchObject({
      'process/parent_0.1.item': item(runJob('tRunJob_1', '_child', { label: 'load' })),
      'process/child_0.1.properties': undefined,
      'process/sub/load_0.1.properties': properties('load', 'sub', '../..'),
    });
  });
});
