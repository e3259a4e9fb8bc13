import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeWhole } from '../../server/src/node/write';
import { withChange } from '../../server/src/text/line-edits';
import { CLI, etlLens, folderWith } from '../support/cli';
import { connection, hop, info, parameters, step, transformation } from '../support/kettle';

describe('a write', () => {
  test('is refused if the file has changed since it was read, or has come to be', () => {
    const folder = folderWith({ a: 'theirs' });
    for (const replacing of ['read', null])
      expect(() => writeWhole(join(folder, 'a'), 'ours', { replacing })).toThrow(
        /changed since it was read/,
      );
    expect([readdirSync(folder), readFileSync(join(folder, 'a'), 'utf8')]).toEqual([
      ['a'],
      'theirs',
    ]);
  });

  test('of several edits at once loses none that says it was written', async () => {
    const names = [...'uvwxyz'];
    const scripts = names.map((name) => [
      `${name}.json`,
      JSON.stringify([{ op: 'addStep', type: 'Dummy', name }]),
    ]);
    const folder = folderWith({ 'a.ktr': transformation(), ...Object.fromEntries(scripts) });
    const outputs = await Promise.all(
      scripts.map(
        ([script]) =>
          new Promise((resolve) =>
            execFile(
              process.execPath,
              [CLI, 'edit', 'a.ktr', script, '--write'],
              { cwd: folder },
              (_, out, errors) => resolve(out + errors),
            ),
          ),
      ),
    );
    const text = readFileSync(join(folder, 'a.ktr'), 'utf8');
    expect(outputs.map((output) => /Wrote|not written/.exec(output)?.[0])).toEqual(
      names.map((name) => (text.includes(`<name>${name}<`) ? 'Wrote' : 'not written')),
    );
  });
});

test('a change is made again in a text that was edited elsewhere, but not in the same line', () => {
  expect(withChange('a\nB\nc\nd\n', 'a\nb\nc\n', 'a\nb\nC\n')).toBe('a\nB\nC\nd\n');
  expect(withChange('a\nb\nX\n', 'a\nb\nc\n', 'a\nb\nC\n')).toBeUndefined();
});

describe('etl-lens extract-secrets', () => {
  const PASSWORD = 'Blue-Otter-71';
  const OBFUSCATED = 'Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89';
  function extract(files, ...options) {
    const folder = folderWith(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`etl/${name}`, text])),
    );
    const { stdout } = etlLens(
      ['extract-secrets', 'etl', '--to=~/k.properties', ...options],
      folder,
      [],
      { HOME: join(folder, 'home') },
    );
    return { stdout, read: (name) => readFileSync(join(folder, name), 'utf8') };
  }

  test('covers the files that jobs share, and takes ~ for the home folder', () => {
    const shared = connection('db', { password: PASSWORD });
    const { read } = extract(
      {
        'a.ktr': transformation(),
        'db.kdb': shared,
        'shared.xml': `<sharedobjects>${shared}</sharedobjects>`,
      },
      '--write',
    );
    expect(read('etl/db.kdb') + read('etl/shared.xml')).toMatch(/(?:.*>\$\{DB_PASSWORD\}<){2}/);
    expect(read('home/k.properties')).toBe(`DB_PASSWORD=${PASSWORD}\n`);
  });

  const url = (text) =>
    connection('db', {
      attributes: { attribute: { code: 'CUSTOM_URL', attribute: `jdbc:sqlserver://h;${text}` } },
    });

  test.each([
    ['a.ktr', url(`password=${PASSWORD};trustStorePassword=Second-72x`)],
    ['a.ktr', step('c', 'Constant', { fields: { field: { name: 'password', nullif: PASSWORD } } })],
    ['a.ktr.bak', connection('db', { password: PASSWORD })],
  ])('lists what stays in %s: %#', (name, part) => {
    const { stdout } = extract(
      { 'b.ktr': transformation(), [name]: transformation(part) },
      '--write',
    );
    expect(stdout).toContain('1 password left');
  });

  test('takes the whole of a value with "&" between semicolons', () => {
    const { read } = extract(
      { 'a.ktr': transformation(url('password=Tr0ub&amp;dor7;a=b')) },
      '--write',
    );
    expect(read('etl/a.ktr')).toContain('password=${DB_PASSWORD};a=b');
  });

  test('says beforehand what would stay, and what to do about each', () => {
    const { stdout } = extract({
      'a.ktr': transformation(
        info('a', parameters({ dbPass: 'Red-Heron-52' })),
        connection('db', { password: PASSWORD }),
      ),
      'notes.md': `Sign in with ${PASSWORD}.`,
      'simple-jndi/jdbc.properties': 'shop/user=etl\nshop/password=Grey-Lynx-33\n',
    });
    expect(stdout).toMatch(/parameter "dbPass", because .* pass dbPass to each run/);
    expect(stdout).toMatch(/notes.md:1: left[^]*jdbc.properties:2: left[^]*3 passwords would stay/);
    expect(stdout).not.toMatch(/Otter|Heron|Lynx/);
  });

  test.each([
    ['H2', 'TeraFast', PASSWORD, true],
    ['SAPR3', 'SapInput', OBFUSCATED, true],
    ['MONETDB', 'MonetDBBulkLoader', OBFUSCATED, true],
    ['MONETDB', 'MonetDBBulkLoader', PASSWORD, false],
  ])('of %s for %s, leaves %s: %s', (type, user, password, stays) => {
    const own = connection('db', { type, password });
    const { read } = extract(
      { 'a.ktr': transformation(own, step('s', user, { connection: 'db' })), 'db.kdb': own },
      '--write',
    );
    expect(['etl/a.ktr', 'etl/db.kdb'].map((name) => read(name).includes(password))).toEqual([
      stays,
      stays,
    ]);
  });
});

describe('a baseline with a warning that has become an error', () => {
  function statusWith(version) {
    const folder = folderWith({
      'a.ktr': transformation(
        step('in', 'DataGrid', { fields: { field: { name: 'id' } } }),
        step('s', 'SortRows', { fields: { field: { name: 'gone' } } }),
        hop('in', 's'),
      ),
    });
    etlLens(['check', '.', '--write-baseline', 'known.json'], folder);
    const written = readFileSync(join(folder, 'known.json'), 'utf8');
    expect(written).toMatch(/"version": 2[^]*"unknown-field","severity":"error"/);
    writeFileSync(
      join(folder, 'known.json'),
      written.replace('"error"', '"warning"').replace('"version": 2', `"version": ${version}`),
    );
    return etlLens(['check', '.', '--baseline', 'known.json'], folder).status;
  }

  test('no longer excuses it', () => expect(statusWith(2)).toBe(1));
  test('of version 1 still does', () => expect(statusWith(1)).toBe(0));
});
