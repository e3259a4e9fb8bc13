import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLI, etlLens, folderWith } from '../support/cli';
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
import { item, node, PROJECT, properties, runJob } from '../support/talend';

const CHECK = ['check', '.', '--format', 'json'];
const check = (folder, cache, ...more) => {
  const { status, stdout, stderr } = etlLens([...CHECK, ...more], folder, [], {
    ETL_LENS_CACHE: cache,
  });
  return { status, stdout, stderr };
};
const packsIn = (cache) => readdirSync(cache).map((name) => join(cache, name));

const makes = (name, field) =>
  step(name, 'RowGenerator', { fields: { field: { name: field, type: 'String' } } });
const sortsBy = (name) => step('sort', 'SortRows', { fields: { field: { name } } });
const mapping = (field) =>
  transformation(
    info('map'),
    makes('make', field),
    step('out', 'MappingOutput'),
    hop('make', 'out'),
  );

/** Each file's versions, of which `undefined` removes it. Each matters to the findings of another file. */
// prettier-ignore
const VERSIONS = {
  'main.kjb': [started(runs('Load', `${HERE}/etl/load.ktr`, { DAY: 1 })), started(runs('Load', `${HERE}/etl/load.ktr`)), undefined],
  'etl/load.ktr': ['DAY', 'NIGHT'].map((name) => transformation(
    info('load', parameters({ [name]: 0 })),
    step('read', 'TableInput', { connection: 'db', sql: 'select ${ZONE}', variables_active: 'Y' }),
    step('map', 'Mapping', { specification_method: 'filename', filename: `${HERE}/map.ktr` }), sortsBy('id'), hop('map', 'sort'),
  )),
  'etl/map.ktr': [mapping('id'), mapping('other'), '<transformation>', undefined],
  'etl/Map.ktr': [undefined, mapping('third')],
  'shared.xml': [tag('sharedobjects', connection('db')), tag('sharedobjects', connection('other')), undefined],
  'kettle-home/.kettle/shared.xml': [undefined, tag('sharedobjects', connection('db'))],
  'kettle-home/.kettle/kettle.properties': [undefined, 'ZONE=1', 'OTHER=1'],
  'etl-lens.json': [undefined, '{"rules":{"isolated-step":"error"}}', '{"variables":{"ZONE":"1"}}', '{"exclude":["etl/map.ktr"]}'],
  'etl/etl-lens.json': [undefined, '{"rules":{"unknown-field":"off"}}'],
  'talend.project': [PROJECT['talend.project'], undefined],
  'process/parent_0.1.item': [item(runJob('tRunJob_1', '_child')), item(runJob('tRunJob_1', '_gone'))],
  'process/parent_0.1.properties': [false, true].map((deleted) => properties({ id: '_parent', label: 'parent', version: '0.1', deleted })),
  'process/child_0.1.item': [item(node('tJava_1')), undefined],
  'process/child_0.1.properties': [...['_child', '_gone'].map((id) => properties({ id, label: 'child', version: '0.1' })), undefined],
};
const FIRST = Object.fromEntries(
  Object.entries(VERSIONS).flatMap(([path, [text]]) => (text ? [[path, text]] : [])),
);

test(
  'after any change of files, callees and config, a run gives what it gives without the cache',
  { timeout: 180_000 },
  () => {
    const seed = Number(process.env.SEED ?? 1);
    const [folder, cache] = [folderWith(FIRST), folderWith({})];
    const every = Object.entries(VERSIONS).flatMap(([path, texts]) =>
      texts.map((text) => [path, text]),
    );
    const [changes] = fc.sample(fc.shuffledSubarray(every, { minLength: every.length }), {
      seed,
      numRuns: 1,
    });
    const outputs = new Set([check(folder, cache).stdout]);
    for (const [path, text] of changes) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (text) writeFileSync(join(folder, path), text);
      else rmSync(join(folder, path), { force: true });
      const uncached = check(folder, cache, '--no-cache');
      expect(check(folder, cache), `SEED=${seed}, ${path}`).toEqual(uncached);
      outputs.add(uncached.stdout);
    }
    expect(outputs.size).toBeGreaterThan(5);
  },
);

test('a second run finds every result, and so writes nothing', () => {
  const [folder, cache] = [folderWith(FIRST), folderWith({})];
  check(folder, cache);
  const inodes = () => packsIn(cache).map((pack) => statSync(pack).ino);
  const before = inodes();
  check(folder, cache);
  expect([before.length > 0, inodes()]).toEqual([true, before]);
});

test('--no-cache leaves no trace', () => {
  const cache = join(folderWith({}), 'cache');
  check(folderWith(FIRST), cache, '--no-cache');
  expect(existsSync(cache)).toBe(false);
});

test('nothing that a job says can be read in the cache', () => {
  const cache = folderWith({});
  check(folderWith({ 'a.ktr': transformation(connection('hush1', { password: 'hush2' })) }), cache);
  const stored = Buffer.concat(packsIn(cache).map((pack) => readFileSync(pack)));
  expect(stored.includes('a.ktr')).toBe(true);
  expect(['utf8', 'utf16le'].filter((encoding) => stored.includes('hush', encoding))).toEqual([]);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['empty', () => ''],
  ['something else', () => 'hello'],
  ['wrong in some bytes', (bytes) => bytes.map((byte, at) => (at % 499 === 498 ? ~byte : byte))],
])('a cache that is %s is a miss', (_, damage) => {
  const [folder, cache] = [folderWith(FIRST), folderWith({})];
  const first = check(folder, cache);
  for (const pack of packsIn(cache)) writeFileSync(pack, damage(readFileSync(pack)));
  expect(check(folder, cache)).toEqual(first);
});

test('a cache that cannot be written is a miss', () => {
  const folder = folderWith(FIRST);
  expect(check(folder, join(folder, 'main.kjb', 'cache'))).toEqual(check(folder, folderWith({})));
});

test('runs can share a cache', async () => {
  const [folder, cache] = [folderWith(FIRST), folderWith({})];
  const env = { ...process.env, ETL_LENS_CACHE: cache, KETTLE_HOME: join(folder, 'kettle-home') };
  const run = () =>
    promisify(execFile)(process.execPath, [CLI, ...CHECK], { cwd: folder, env }).catch(
      (failed) => failed,
    );
  const runs = [...(await Promise.all([run(), run(), run(), run()])), await run()];
  const { stdout } = check(folder, cache, '--no-cache');
  expect(runs.map((each) => each.stdout)).toEqual(runs.map(() => stdout));
});

test('old packs make way, and other files in the folder stay', () => {
  const packs = Array.from({ length: 250 }, (_, at) => [
    `etl-lens-${`${at}`.padStart(16, '0')}.pack`,
    'x',
  ]);
  const cache = folderWith({ ...Object.fromEntries(packs), 'mine.txt': 'x' });
  check(folderWith(FIRST), cache);
  expect(readdirSync(cache)).toHaveLength(201);
  expect(readdirSync(cache)).toContain('mine.txt');
});
