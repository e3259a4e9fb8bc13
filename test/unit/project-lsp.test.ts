import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { URI } from 'vscode-uri';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { startServer } from '../../scripts/lsp-client';
import { etlLens, folderWith, jsonLines } from '../support/cli';
import {
  connection,
  HERE,
  hop,
  info,
  parameters,
  runs,
  started,
  step,
  tag,
  transformation,
} from '../support/kettle';
import { positionOf } from '../support/markers';
import { item, PROJECT, runJob, saved } from '../support/talend';

const LOAD = transformation(
  info('load', parameters({ DAY: '' })),
  step('In', 'TableInput', { sql: 'select 1' }),
);
const calling = (path, ...more) => started(runs('Run', `${HERE}/${path}`), ...more);
const CAN_ASK = {
  workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
};

async function session(files, { capabilities = {}, folders = ['.'] } = {}) {
  const folder = folderWith(files);
  const server = await startServer(
    capabilities,
    folders.map((each) => join(folder, each)),
  );
  onTestFinished(() => server.stop());
  const uri = (name) => URI.file(join(folder, name)).toString();
  const diagnostics = new Map();
  server.connection.onNotification('textDocument/publishDiagnostics', (params) =>
    diagnostics.set(params.uri, params.diagnostics),
  );
  const send = (method, params) => server.connection.sendNotification(method, params);
  const at = (name, needle, shift = 0) => ({ position: positionOf(files[name], needle, shift) });
  return {
    ...server,
    folder,
    uri,
    send,
    at,
    open: (name, text = files[name], as = uri(name)) =>
      send('textDocument/didOpen', { textDocument: { uri: as, languageId: '', version: 1, text } }),
    type: (name, text) =>
      send('textDocument/didChange', {
        textDocument: { uri: uri(name), version: 2 },
        contentChanges: [{ text }],
      }),
    touch: (...names) =>
      send('workspace/didChangeWatchedFiles', {
        changes: names.map((name) => ({ uri: uri(name), type: 2 })),
      }),
    codes: (name) => diagnostics.get(uri(name))?.map(({ code }) => code),
    async callers(name, as = uri(name)) {
      const found = await server.request('references', as, {
        ...at(name, '<name>', 7),
        context: { includeDeclaration: false },
      });
      return found.map((location) => basename(location.uri)).sort();
    },
  };
}

test('the index leaves out what Git ignores and what the setting excludes', async () => {
  const caller = calling('../load.ktr');
  const editor = await session({
    'load.ktr': LOAD,
    '.gitignore': 'target/\n*.tmp.kjb',
    'target/built.kjb': caller,
    'jobs/.gitignore': '!kept.tmp.kjb',
    'jobs/kept.tmp.kjb': caller,
    'jobs/dropped.tmp.kjb': caller,
    'archive/old.kjb': caller,
  });
  await editor.open('load.ktr');
  expect(await editor.callers('load.ktr')).toEqual(['kept.tmp.kjb', 'old.kjb']);
  await editor.send('workspace/didChangeConfiguration', {
    settings: { etlLens: { exclude: ['**/archive/**'] } },
  });
  await expect.poll(() => editor.callers('load.ktr')).toEqual(['kept.tmp.kjb']);
});

test('the index follows unsaved edits, and forgets them when the file closes', async () => {
  const editor = await session({ 'load.ktr': LOAD, 'a.kjb': started() });
  await editor.open('load.ktr');
  await editor.open('a.kjb', calling('load.ktr'));
  expect(await editor.callers('load.ktr')).toEqual(['a.kjb']);
  await editor.send('textDocument/didClose', { textDocument: { uri: editor.uri('a.kjb') } });
  expect(await editor.callers('load.ktr')).toEqual([]);
});

test('an unsaved edit changes the findings of the file that calls it', async () => {
  const editor = await session({
    'a.kjb': started(runs('Run', `${HERE}/b.kjb`, { DAY: '1' })),
    'b.kjb': started(parameters({ DAY: '' })),
  });
  await editor.open('a.kjb');
  await editor.open('b.kjb');
  await expect.poll(() => editor.codes('a.kjb')).toEqual([]);
  await editor.type('b.kjb', started());
  await expect.poll(() => editor.codes('a.kjb')).toEqual(['unknown-parameter']);
});

test('the index follows the disk, also when only a folder is reported', async () => {
  const editor = await session({
    'a.kjb': calling('sub/load.ktr'),
    'sub/load.ktr': LOAD,
    'old.kjb': calling('a.kjb'),
  });
  const path = (name) => join(editor.folder, name);
  await editor.open('a.kjb');
  expect(await editor.callers('a.kjb')).toEqual(['old.kjb']);
  renameSync(path('sub'), path('moved'));
  rmSync(path('old.kjb'));
  mkdirSync(path('new'));
  writeFileSync(path('new/new.kjb'), calling('../a.kjb'));
  await editor.touch('sub', 'new');
  expect(await editor.callers('a.kjb')).toEqual(['new.kjb']);
  await expect.poll(() => editor.codes('a.kjb')).toEqual(['missing-callee']);
});

test('calls cross workspace folders, which can come and go', async () => {
  const editor = await session(
    {
      'lib/load.ktr': LOAD,
      'one/a.kjb': calling('../lib/load.ktr'),
      'two/b.kjb': calling('../lib/load.ktr'),
    },
    { folders: ['lib', 'one'], capabilities: { workspace: { workspaceFolders: true } } },
  );
  await editor.open('lib/load.ktr');
  expect(await editor.callers('lib/load.ktr')).toEqual(['a.kjb']);
  const [removed, added] = ['one', 'two'].map((name) => [{ name, uri: editor.uri(name) }]);
  await editor.send('workspace/didChangeWorkspaceFolders', { event: { added, removed } });
  await expect.poll(() => editor.callers('lib/load.ktr')).toEqual(['b.kjb']);
});

test('a file opened alone finds its project, and an old version finds the files of today', async () => {
  const files = {
    '.git/HEAD': 'x',
    'load/load.ktr': LOAD,
    'jobs/a.kjb': calling('../load/load.ktr'),
  };
  const editor = await session(files, { folders: [] });
  await editor.open('load/load.ktr');
  expect(await editor.callers('load/load.ktr')).toEqual(['a.kjb']);

  const old = URI.parse(editor.uri('jobs/a.kjb')).with({ scheme: 'git', query: 'HEAD' }).toString();
  await editor.open('jobs/a.kjb', files['jobs/a.kjb'], old);
  expect(
    await editor.request('definition', old, editor.at('jobs/a.kjb', 'load.ktr')),
  ).toMatchObject([{ uri: editor.uri('load/load.ktr') }]);
  await expect(
    editor.request('prepareRename', old, editor.at('jobs/a.kjb', 'Run')),
  ).rejects.toThrow('old version');
});

test('links, lenses, call hierarchy and symbols', async () => {
  const editor = await session({ 'a.kjb': calling('load.ktr'), 'load.ktr': LOAD });
  const [caller, callee] = [editor.uri('a.kjb'), editor.uri('load.ktr')];
  await editor.open('a.kjb');
  await editor.open('load.ktr');
  expect(await editor.connection.sendRequest('workspace/symbol', { query: 'load' })).toMatchObject([
    { name: 'load', location: { uri: callee } },
  ]);
  expect(await editor.request('documentLink', caller)).toMatchObject([{ target: callee }]);
  expect((await editor.request('codeLens', callee)).map(({ command }) => command.title)).toEqual([
    'Called by 1 job',
    'Edit SQL',
  ]);
  const [called] = await editor.request(
    'prepareCallHierarchy',
    caller,
    editor.at('a.kjb', 'load.ktr'),
  );
  const [{ from, fromRanges }] = await editor.connection.sendRequest(
    'callHierarchy/incomingCalls',
    { item: called },
  );
  expect([called.uri, from.uri, fromRanges[0].start]).toEqual([
    callee,
    caller,
    editor.at('a.kjb', HERE).position,
  ]);
  expect(
    await editor.connection.sendRequest('callHierarchy/outgoingCalls', { item: from }),
  ).toMatchObject([{ to: { uri: callee } }]);
});

/** Answers each question with the choice at this place, and records what the server says. */
function answering(editor, choice) {
  const said = { questions: [], messages: [], log: [] };
  editor.connection.onRequest('window/showMessageRequest', ({ message, actions }) => {
    said.questions.push([message, ...actions.map(({ title }) => title)]);
    return actions[choice] ?? null;
  });
  editor.connection.onNotification('window/showMessage', ({ message }) =>
    said.messages.push(message),
  );
  editor.connection.onNotification('window/logMessage', ({ message }) => said.log.push(message));
  return said;
}

async function renameIn(files, needle, newName, choice) {
  const editor = await session(files, { capabilities: CAN_ASK });
  const said = choice === undefined ? {} : answering(editor, choice);
  await editor.open('load.ktr');
  const edit = await editor.request('rename', editor.uri('load.ktr'), {
    ...editor.at('load.ktr', needle),
    newName,
  });
  const changed = (edit.documentChanges ?? []).map(({ textDocument }) =>
    basename(textDocument.uri),
  );
  return { ...said, edit, changed: changed.sort() };
}

test('a rename with doubts asks once: yes does all and lists them with links, no does nothing', async () => {
  const files = { 'load.ktr': LOAD };
  const yes = await renameIn(files, 'DAY', 'DATE', 0);
  expect(yes.questions).toEqual([
    [expect.stringMatching(/^Rename "DAY" to "DATE" in 1 file\?\n\n.*scheduler/), 'Rename'],
  ]);
  expect(yes.changed).toEqual(['load.ktr']);
  expect(JSON.stringify(yes.edit)).not.toContain('needsConfirmation');
  expect(yes.messages).toEqual([expect.stringMatching(/scheduler.*\[load\.ktr\]\(file:.*#L\d/)]);
  expect(yes.log).toEqual([expect.stringMatching(/load\.ktr:\d/)]);

  expect(await renameIn(files, 'DAY', 'DATE', 9)).toMatchObject({ changed: [], messages: [] });
  await expect(renameIn(files, 'DAY', 'DATE')).rejects.toThrow('cannot ask you to confirm');
});

test('a rename of a connection offers the copies that lead to the same database', async () => {
  const using = (database, ...more) =>
    transformation(
      connection('Sales', { server: 'db', database }),
      step('In', 'TableInput', { connection: 'Sales' }),
      ...more,
    );
  const files = {
    'load.ktr': using('shop'),
    'copy.ktr': using('SHOP'),
    'elsewhere.ktr': using('archive'),
    'taken.ktr': using('shop', connection('Orders')),
  };
  const all = await renameIn(files, 'Sales', 'Orders', 0);
  expect(all.questions[0].slice(1)).toEqual(['Rename in All 2 Files', 'Only in This File']);
  expect(all.changed).toEqual(['copy.ktr', 'load.ktr']);
  expect(all.messages).toEqual([expect.stringContaining('The copy in taken.ktr keeps its name')]);
  expect((await renameIn(files, 'Sales', 'Orders', 1)).changed).toEqual(['load.ktr']);
});

test.each([
  [0, 1, /only matched by name.*\[main\.kjb\]/],
  [9, 0, /were not updated/],
])('a move with doubts asks once, and choice %d changes %d files', async (choice, count, told) => {
  const files = { 'load.ktr': LOAD, 'main.kjb': started(runs('Run', '/srv/etl/load.ktr')) };
  const editor = await session(files, { capabilities: CAN_ASK });
  const { questions, messages } = answering(editor, choice);
  const edit = await editor.connection.sendRequest('workspace/willRenameFiles', {
    files: [{ oldUri: editor.uri('load.ktr'), newUri: editor.uri('orders.ktr') }],
  });
  expect(questions).toHaveLength(1);
  expect(edit?.documentChanges ?? []).toHaveLength(count);
  expect(messages).toEqual([expect.stringMatching(told)]);
});

test('a client without Markdown or nested symbols gets neither', async () => {
  const editor = await session({ 'load.ktr': LOAD }, { capabilities: { textDocument: {} } });
  await editor.open('load.ktr');
  const uri = editor.uri('load.ktr');
  const { contents } = await editor.request('hover', uri, editor.at('load.ktr', '>In<', 1));
  expect(contents).toEqual({
    kind: 'plaintext',
    value: expect.stringMatching(/^In · Table input\n[^*`]*select 1/),
  });
  expect(await editor.request('documentSymbol', uri)).toContainEqual({
    name: 'In',
    kind: expect.any(Number),
    location: { uri, range: expect.any(Object) },
  });
});

test('a slow preview blocks no other request, and ends when it is cancelled', async () => {
  const editor = await session({
    'data.xml': `<r>${'<i/>'.repeat(3000)}</r>`,
    'load.ktr': transformation(
      step('Get', 'getXMLData', {
        file: { name: `${HERE}/data.xml` },
        loopxpath: '/r/i[count(//i[count(//i) = 0]) = 1]',
      }),
    ),
  });
  await editor.open('load.ktr');
  const [uri, { connection: server }] = [editor.uri('load.ktr'), editor];
  const { graph } = await server.sendRequest('etlLens/graph', { uri });
  const source = new CancellationTokenSource();
  const preview = server.sendRequest(
    'etlLens/preview',
    { uri, id: graph.nodes[0].id },
    source.token,
  );
  expect(await server.sendRequest('etlLens/card', { uri })).toMatchObject({ title: 'test' });
  source.cancel();
  await expect(preview).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});

test('a rename edits the unsaved text of a shared file', async () => {
  const shared = tag('sharedobjects', connection('dw'));
  const editor = await session({
    'a.ktr': transformation(step('In', 'TableInput', { connection: 'dw' })),
    'shared.xml': shared,
  });
  await editor.open('a.ktr');
  await editor.open('shared.xml', `\n\n${shared}`);
  const { changes } = await editor.request('rename', editor.uri('a.ktr'), {
    ...editor.at('a.ktr', 'dw'),
    newName: 'x',
  });
  expect(changes[editor.uri('shared.xml')]).toMatchObject([{ range: { start: { line: 2 } } }]);
  expect(editor.codes('shared.xml')).toBeUndefined();
});

test('check finds the project of a single file, and leaves out what Git ignores', () => {
  const folder = folderWith({
    '.git/HEAD': 'x',
    '.gitignore': 'target',
    'jobs/a.kjb': calling('../other/b.kjb'),
    'other/b.kjb': calling('../jobs/a.kjb'),
    'target/c.kjb': calling('gone.ktr'),
    ...saved(
      'parent',
      item(runJob('tRunJob_1', '_child'), runJob('tRunJob_2', '_gone', { label: 'gone' })),
    ),
    ...saved('child', item(), { folder: 'process/sub' }),
    ...PROJECT,
  });
  const check = (path) =>
    JSON.parse(etlLens(['check', path, '--format', 'json'], folder).stdout).map(
      ({ file, rule }) => `${basename(file)} ${rule}`,
    );
  expect(check('jobs/a.kjb')).toEqual(['a.kjb recursive-call']);
  expect(check('process/parent_0.1.item')).toEqual(['parent_0.1.item missing-callee']);
  expect(check('.').join()).not.toContain('c.kjb');
  expect(check('target')).toEqual(['c.kjb missing-callee']);
});

test('check and inspect read each job of an export that is named', () => {
  const folder = folderWith({
    'export.xml': tag(
      'repository',
      tag('transformations', LOAD, transformation(hop('A', 'B'), step('A'))),
      tag('jobs', started()),
    ),
  });
  expect(
    jsonLines(etlLens(['inspect', 'export.xml', '--json'], folder).stdout).map(({ kind }) => kind),
  ).toEqual(['transformation', 'transformation', 'job']);
  expect(etlLens(['check', 'export.xml'], folder)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('[dangling-hop]'),
  });
});
