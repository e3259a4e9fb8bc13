import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, folderWith } from '../support/cli';
import { commitAll } from '../support/git';
import { connection, hop, runs, started, step, transformation } from '../support/kettle';
import { FAILED, SHOP } from '../support/logs';

async function serve(folder, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [CLI, 'mcp', folder, ...flags];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: process.env }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return `${isError ? 'Refused: ' : ''}${content[0].text}`;
  };
  return { client, call };
}

function examples() {
  const folder = folderWith({});
  cpSync('examples', folder, { recursive: true });
  return folder;
}

const FILE = 'load_fact_orders.ktr';
const ADD_FILTER = [
  {
    op: 'insertStep',
    from: 'By line type',
    to: 'Write refunds',
    type: 'FilterRows',
    name: 'Not free',
  },
  { op: 'set', step: 'Not free', setting: 'condition', value: 'amount > 0' },
];

test('an assistant finds the writer of a table, explains it, adds a filter and checks', async () => {
  const folder = examples();
  commitAll(folder, 'Add the jobs');
  const { call } = await serve(folder, '--allow-writes');
  expect(await call('search', { query: 'refunds' })).toContain('table fact_refunds');
  const [file] = /\S+\.ktr/.exec(await call('impact', { table: 'fact_refunds' }));
  expect(await call('explain', { file, step: 'Write refunds' })).toContain(
    '"By line type" (refund)',
  );
  expect(await call('fields', { file, step: 'By line type' })).toContain('amount BigNumber');
  expect(await call('lineage', { file, step: 'By line type', field: 'margin' })).toContain(
    'unit_cost',
  );
  expect(await call('settings', { file, type: 'FilterRows' })).toContain('condition');
  expect(await call('edit', { file, operations: ADD_FILTER, write: true })).toMatch(/^Written/);
  expect(await call('check', { paths: [file] })).toBe('0 errors\n0 warnings');
  expect(await call('diff')).toContain('Not free');
  expect(await call('explain', { file, step: 'Not free' })).toContain('amount > 0');
});

test('a password that was moved to the user’s home stays hidden', async () => {
  vi.stubEnv('KETTLE_HOME', folderWith({ '.kettle/kettle.properties': 'DB_WORD=walrusplum\n' }));
  onTestFinished(() => vi.unstubAllEnvs());
  const { call } = await serve(
    folderWith({
      'a.ktr': transformation(
        connection('db', { password: '${DB_WORD}' }),
        step('Read', 'Dummy', { description: 'Else try walrusplum by hand' }),
      ),
    }),
  );
  expect(await call('explain', { file: 'a.ktr' })).toContain('Else try •••• by hand');
});

test('nothing is written without --allow-writes', async () => {
  const folder = examples();
  const { call, client } = await serve(folder);
  const input = { file: FILE, operations: ADD_FILTER };
  expect(await call('edit', { ...input, write: true })).toMatch(/^Refused: .*--allow-writes/);
  expect(await call('edit', input)).toMatch(/^Not written\.[^]*Not free/);
  expect(readFileSync(join(folder, FILE))).toEqual(readFileSync(join('examples', FILE)));
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
});

test('nothing is read or written outside its folders', async () => {
  const folder = folderWith({
    'outside/other.ktr': transformation(step('Confidential')),
    'outside/run.log': FAILED,
    'inside/main.kjb': started(
      runs('Run', '${Internal.Entry.Current.Directory}/../outside/other.ktr'),
    ),
  });
  commitAll(folder, 'Add the jobs');
  symlinkSync(join(folder, 'outside'), join(folder, 'inside/link'));
  const { call } = await serve(join(folder, 'inside'), '--allow-writes');
  for (const place of ['../outside', 'link', join(folder, 'outside')]) {
    const file = `${place}/other.ktr`;
    for (const [tool, input] of [
      ['explain', { file }],
      ['check', { paths: [place] }],
      ['diff', { old: 'main.kjb', new: file }],
      ['diff', { paths: [place] }],
      ['log', { log: `${place}/run.log` }],
      ['edit', { file: `${place}/new.ktr`, operations: [], create: true, write: true }],
    ])
      expect(await call(tool, input)).toMatch(/^Refused: .* is outside the folders/);
  }
  expect(await call('search', { query: 'Confidential' })).toBe('Nothing found.');
});

test('it names the failure in a log', async () => {
  const { call } = await serve(folderWith({ ...SHOP, 'run.log': FAILED }));
  expect(await call('log', { log: 'run.log' })).toMatch(/orders\.ktr:\d+ {2}Convert/);
});

test('a long answer comes in pages, and holds no secret', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `Step ${index}`);
  const { call } = await serve(
    folderWith({
      'a.ktr': transformation(
        connection('db', { password: 'Tr0ub4dor' }),
        ...names.map((name) =>
          step(name, 'ExecSQL', { connection: 'db', sql: "call log('Tr0ub4dor')" }),
        ),
        ...names.slice(1).map((name, index) => hop(names[index], name)),
      ),
    }),
  );
  const count = Number(/Page 1 of (\d+)/.exec(await call('explain', { file: 'a.ktr' }))[1]);
  let whole = await call('settings', { file: 'a.ktr', step: 'Step 0' });
  for (let page = 1; page <= count; page++)
    whole += `\n${await call('explain', { file: 'a.ktr', page })}`;
  expect(whole.match(/^## \d+\. Step/gm)).toHaveLength(200);
  expect(whole).not.toContain('Tr0ub4dor');
  expect(await call('explain', { file: 'a.ktr', page: count + 1 })).toMatch(/^Refused/);
});

test('neither a link followed by "..", nor a tree given as a revision, leads out of the folder', async () => {
  const top = folderWith({
    'mine/a.ktr': transformation(step('a')),
    'other/mine/a.ktr': transformation(step('Private')),
  });
  symlinkSync(join(top, 'other/mine'), join(top, 'mine/link'));
  commitAll(top);
  const { call } = await serve(join(top, 'mine'), '--allow-writes');
  expect(
    await call('edit', { file: 'link/../new.ktr', operations: [], create: true, write: true }),
  ).toMatch(/^Refused: .*outside/);
  expect(existsSync(join(top, 'other/new.ktr'))).toBe(false);
  for (const revision of ['HEAD:other', 'HEAD:other..HEAD'])
    expect(await call('diff', { revision })).toMatch(/^Refused: (?![^]*Private)/);
});
