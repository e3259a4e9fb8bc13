// What a step is told reaches the explanation, the review and the command line.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import { connection, step, transformation } from '../support/kettle';
import { item, link, node } from '../support/talend';

const explained = (text, name = 'a.ktr') =>
  etlLens(['explain', name], folderWith({ [name]: text })).stdout;

describe('an explanation', () => {
  test('has a switch of one row in a list', () => {
    const sorting = (flag) =>
      transformation(
        step('Sort', 'SortRows', { fields: { field: { name: 'pet', case_sensitive: flag } } }),
      );
    expect(explained(sorting('Y'))).toMatch(/Case sensitive.*pet \(on\)/);
    expect(explained(sorting('N'))).not.toContain('Case sensitive');
  });

  test('has one of a Talend table', () => {
    const unique = (flag) =>
      item(
        node('tFileInputDelimited_1'),
        link('tFileInputDelimited_1', 'tUniqRow_1', 'row1'),
        node('tUniqRow_1', {
          UNIQUE_KEY: [{ SCHEMA_COLUMN: 'pet', KEY_ATTRIBUTE: 'true', CASE_SENSITIVE: flag }],
        }),
      );
    const [off, on] = ['false', 'true'].map((flag) => explained(unique(flag), 'a_0.1.item'));
    expect(on).not.toBe(off);
  });

  test('has a tag that nobody declared, but not its secret', () => {
    const settings = { sql: 'select 1', tuning: 'eager', api_token: 'walrusplum' };
    const told = explained(transformation(step('Read', 'TableInput', settings)));
    expect(told).toContain('tuning: eager');
    expect(told).not.toContain('walrusplum');
  });

  test('leaves out the servers that a Kafka step does not use', () => {
    const settings = {
      connectionType: 'DIRECT',
      directBootstrapServers: 'near',
      clusterName: 'far',
    };
    const told = explained(transformation(step('Send', 'KafkaProducerOutput', settings)));
    expect(told).toContain('near');
    expect(told).not.toContain('far');
  });
});

describe('a diff', () => {
  const settings = { connection: 'db', table: 'pay', truncate: 'Y', ignore_errors: 'N' };
  const folder = () =>
    folderWith({
      'without.ktr': transformation(connection('db')),
      'with.ktr': transformation(connection('db'), step('Write', 'TableOutput', settings)),
    });

  test('lists what an added step is told, and no default', () => {
    const { stdout } = etlLens(['diff', 'without.ktr', 'with.ktr'], folder());
    expect(stdout).toContain('Truncate table added: on');
    expect(stdout).not.toContain('Ignore');
  });

  test('lists that of a removed step on request', () => {
    const told = (...flags) =>
      etlLens(['diff', 'with.ktr', 'without.ktr', ...flags], folder()).stdout;
    expect(told()).not.toContain('Truncate');
    expect(told('--all')).toContain('Truncate table removed: on');
  });

  test('in Markdown fits a comment, and says what it left', () => {
    const reading = (word) =>
      transformation(step('Read', 'TableInput', { sql: `select\n${`${word},\n`.repeat(900)}1` }));
    const files = Array.from({ length: 9 }, (_, index) => [
      [`old/${index}.ktr`, reading('first_column')],
      [`new/${index}.ktr`, reading('other_column')],
    ]);
    const { stdout } = etlLens(
      ['diff', 'old', 'new', '--format', 'markdown'],
      folderWith(Object.fromEntries(files.flat())),
    );
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/leaves out the settings in \d files/);
    expect(stdout.match(/^### /gm)).toHaveLength(9);
  });
});

describe('on the command line', () => {
  const sorting = (...names) =>
    folderWith({
      'a.ktr': transformation(
        connection('db', { password: 'walrusplum' }),
        step('Sort', 'SortRows', { fields: { field: names.map((name) => ({ name })) } }),
      ),
    });
  const rowsIn = (folder) =>
    JSON.parse(etlLens(['settings', 'a.ktr', '--step', 'Sort', '--json'], folder).stdout)
      .settings.find(({ path }) => path === 'fields/field')
      .rows.map(([name]) => name);
  const edit = (folder, operation) => {
    const operations = [{ step: 'Sort', list: 'fields/field', ...operation }];
    writeFileSync(join(folder, 'ops.json'), JSON.stringify(operations));
    return etlLens(['edit', 'a.ktr', 'ops.json', '--write'], folder);
  };

  test('settings lists those of a job, and of a new step', () => {
    const { stdout } = etlLens(['settings', 'a.ktr'], sorting('pet'));
    expect(stdout).toMatch(/^Types: .*TableOutput/m);
    expect(stdout).not.toContain('walrusplum');
    expect(etlLens(['settings', 'a.ktr', '--type', 'TableOutput'], sorting()).stdout).toContain(
      'truncate (Truncate table; flag)',
    );
  });

  test.each(['Rest', 'HTTP', 'HTTPPOST', 'Mail', 'JsonOutput', 'ExecSQLRow'])(
    'each setting of a new %s step has a label',
    (type) => {
      const { stdout } = etlLens(['settings', 'a.ktr', '--type', type, '--json'], sorting());
      const { settings } = JSON.parse(stdout);
      expect(settings.length).toBeGreaterThan(8);
      expect(settings.filter(({ label }) => !label)).toEqual([]);
    },
  );

  test('a row is moved and removed by its name', () => {
    const folder = sorting('pet', 'age', 'city');
    edit(folder, { op: 'moveRow', index: 'city', to: 0 });
    edit(folder, { op: 'removeRow', index: 'pet' });
    expect(rowsIn(folder)).toEqual(['city', 'age']);
  });

  test('but not by one that two rows have', () => {
    const { stderr } = edit(sorting('pet', 'pet'), { op: 'removeRow', index: 'pet' });
    expect(stderr).toContain('2 rows named "pet"');
  });
});
