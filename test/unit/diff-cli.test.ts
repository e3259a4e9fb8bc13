import { execFileSync } from 'node:child_process';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import { commitAll, git, setUpDiffDriver } from '../support/git';
import { connection, hop, step, transformation } from '../support/kettle';
import { element, item, node, properties, saved } from '../support/talend';

const version = (limit, password = 'hush1') =>
  transformation(
    connection('db', { password }),
    step('in', 'RowGenerator', { limit }),
    step('out'),
    hop('in', 'out'),
  );
const changesOf = (args, folder) =>
  JSON.parse(etlLens(['diff', '--format', 'json', ...args], folder).stdout).changes.map(
    ({ kind, file }) => `${kind} ${file}`,
  );

describe('two files', () => {
  const files = {
    'a.ktr': version(1),
    'b.ktr': version(2),
    'same.ktr': version(1).replaceAll('\n', '\r\n'),
    'cut.ktr': version(1).slice(0, 99),
    'x.txt': '<x/>',
  };

  test.each([
    [['a.ktr', 'same.ktr'], 0, /^No changes/],
    [['a.ktr', 'b.ktr'], 1, /Rows: 1 → 2\n\n1 change in 1 file/],
    [['/dev/null', 'b.ktr'], 1, /"test" added/],
    [['a.ktr', 'cut.ktr'], 2, /cut.ktr: The new version cannot be compared/],
    [['cut.ktr', 'cut.ktr'], 2, /cannot be compared/],
    [['a.ktr', 'none.ktr'], 2, /none.ktr: no such file/],
    [['x.txt', 'x.txt'], 2, /not a job file/],
    [['a.ktr', '.'], 2, /two files or two folders/],
    [['a.ktr'], 2, /takes OLD and NEW/],
    [['--git', 'HEAD'], 2, /not a git repository/],
  ])('%j exits with %i', (args, code, message) => {
    const { status, stdout, stderr } = etlLens(['diff', ...args], folderWith(files));
    expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(message)]);
  });

  test('JSON', () => {
    const { stdout } = etlLens(['diff', 'a.ktr', 'b.ktr', '--format', 'json'], folderWith(files));
    const lines = { oldLine: 7, line: 7 };
    expect(JSON.parse(stdout)).toEqual({
      changes: [
        {
          kind: 'step-changed',
          file: 'b.ktr',
          oldFile: 'a.ktr',
          job: 'test',
          name: 'in',
          message: 'Step "in" changed',
          ...lines,
          settings: [
            {
              kind: 'changed',
              setting: 'limit',
              old: '1',
              new: '2',
              words: { setting: 'Rows', old: '1', new: '2' },
              ...lines,
            },
          ],
        },
      ],
      consequences: [],
    });
  });

  test('in Markdown, text from a file is only ever code', () => {
    const name = '`x` "&lt;img src=x> @all [a](b)';
    const [old, now] = ['a\nb', 'a\n```\n# c'].map((sql) =>
      transformation(step(name, 'Plugin', { sql, note: sql.length + name })),
    );
    const { stdout } = etlLens(
      ['diff', 'a.ktr', 'b.ktr', '--format', 'markdown'],
      folderWith({ 'a.ktr': old, 'b.ktr': now }),
    );
    expect(stdout).toContain('    ````diff\n     a\n    -b\n    +```\n    +# c\n    ````\n');
    const outsideCode = stdout.replace(/(?<!`)(`+)(?!`)[^]*?(?<!`)\1(?!`)/g, '');
    expect(outsideCode).not.toMatch(/[<@[`]|# c/);
  });
});

test('two folders: added, removed, moved and other files', () => {
  const routine = (body) => `class A {\n${body}\n}`;
  const group = (value) =>
    element('talendfile:ContextType', {}, element('contextParameter', { name: 'n', value }));
  const folder = folderWith({
    'old/same.ktr': version(1),
    'new/same.ktr': version(1),
    'old/gone.ktr': transformation(step('x')),
    'new/fresh.ktr': transformation(step('y')),
    'old/a/moved.ktr': version(1),
    'new/b/moved.ktr': version(2),
    'old/code.item': routine('int a;'),
    'new/code.item': routine('int b;'),
    'old/group.item': group(1),
    'new/group.item': group(2),
    ...saved('load', item(node('tJava_1')), { folder: 'old' }),
    ...saved('load', item(node('tJava_1')), { folder: 'new', deleted: true }),
  });
  expect(changesOf(['old', 'new'], folder)).toEqual([
    'file-moved b/moved.ktr',
    'step-changed b/moved.ktr',
    'file-changed code.item',
    'job-added fresh.ktr',
    'job-removed gone.ktr',
    'file-changed group.item',
    'job-changed load_0.1.item',
  ]);
});

describe('with Git', () => {
  function repository() {
    const folder = folderWith({
      'etl/订单 a.ktr': version(1),
      'etl/b.ktr': transformation(step('b')),
      ...saved('load', item(node('tJava_1'))),
    });
    commitAll(folder);
    return { folder, save: (name, text) => writeFileSync(join(folder, name), text) };
  }

  test('--git compares a commit with the working tree, or with another commit', () => {
    const { folder, save } = repository();
    expect(etlLens(['diff', '--git', 'HEAD'], folder)).toMatchObject({
      status: 0,
      stdout: 'No changes.\n',
    });
    save('etl/订单 a.ktr', version(2));
    save('new.kjb', '<job><name>n</name></job>');
    save(
      'process/load_0.1.properties',
      properties({ id: '_load', label: 'load', purpose: 'Nightly' }),
    );
    rmSync(join(folder, 'etl/b.ktr'));
    const all = [
      'job-removed etl/b.ktr',
      'step-changed etl/订单 a.ktr',
      'job-added new.kjb',
      'job-changed process/load_0.1.item',
    ];
    expect(changesOf(['--git', 'HEAD'], folder)).toEqual(all);
    expect(changesOf(['--git', 'main', 'b.ktr'], join(folder, 'etl'))).toEqual([
      'job-removed b.ktr',
    ]);
    commitAll(folder);
    renameSync(join(folder, 'new.kjb'), join(folder, 'etl/new.kjb'));
    expect(changesOf(['--git', 'HEAD~..HEAD'], folder)).toEqual(all);
    expect(changesOf(['--git', 'HEAD~...HEAD'], folder)).toEqual(all);
    expect(changesOf(['--git', 'HEAD'], folder)).toEqual(['file-moved etl/new.kjb']);
  });

  test.each([[['nowhere']], [['HEAD', 'typo.ktr']], [['--output=x']]])(
    '--git %j is trouble',
    (args) => {
      expect(etlLens(['diff', '--git', ...args], repository().folder)).toMatchObject({
        status: 2,
        stdout: '',
      });
    },
  );

  test('a conflicted file is named, by --git and by the driver', () => {
    const { folder, save } = repository();
    setUpDiffDriver(folder);
    git(folder, 'checkout', '-qb', 'side');
    save('etl/订单 a.ktr', version(2));
    commitAll(folder);
    git(folder, 'checkout', '-q', 'main');
    save('etl/订单 a.ktr', version(3));
    commitAll(folder);
    expect(() => git(folder, 'merge', 'side')).toThrow();
    expect(etlLens(['diff', '--git', 'HEAD'], folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('merge conflict'),
    });
    expect(git(folder, 'diff', 'HEAD')).toContain('merge conflict');
  });

  test('the set-up lines make git diff and git log -p readable', () => {
    const { folder, save } = repository();
    setUpDiffDriver(folder);
    commitAll(folder);
    save('etl/订单 a.ktr', version(2, 'hush2').replaceAll('<xloc>0', '<xloc>9'));
    save('etl/b.ktr', transformation(step('b')).replace('<xloc>0', '<xloc>9'));
    save('process/load_0.1.item', item(node('tJava_1', { CODE: 'run();' })));
    const diff = git(folder, 'diff');
    expect(diff).toMatch(
      /b.ktr\n {2}Saved again[^]*Rows: 1 → 2[^]*Password: a secret changed[^]*Code: \(empty\) → run\(\);/,
    );
    commitAll(folder);
    const log = git(folder, 'log', '-p');
    expect(log).toMatch(/^- {2}limit: 1\n\+ {2}limit: 2$/m);
    expect(log).toMatch(/^- {2}password: •••• \[\w+\]\n\+ {2}password: •••• \[\w+\]$/m);
    expect(diff + log).not.toMatch(/hush|xloc/);
  });

  test('before the first commit, every job is new', () => {
    const folder = folderWith({ 'a.ktr': version(1) });
    git(folder, 'init', '--quiet');
    expect(changesOf(['--git', 'HEAD'], folder)).toEqual(['job-added a.ktr']);
  });

  test('the driver takes odd names, modes, moves, copies and links', () => {
    const { folder, save } = repository();
    setUpDiffDriver(folder);
    save('-x.ktr', transformation(step('x', 'RowGenerator', { limit: 1 })));
    commitAll(folder);
    save('-x.ktr', transformation(step('x', 'RowGenerator', { limit: 2 })));
    expect(git(folder, 'diff')).toBe('-x.ktr\n  ~ Step "x" changed\n      Rows: 1 → 2\n');
    expect(git(folder, 'diff', '--no-ext-diff')).toMatch(/^\+ {2}limit: 2$/m);

    commitAll(folder);
    symlinkSync('-x.ktr', join(folder, 'link.ktr'));
    expect(changesOf(['--git', 'HEAD'], folder)).toEqual([]);
    save('copy.ktr', version(1));
    git(folder, 'mv', 'etl/b.ktr', 'etl/c.ktr');
    git(folder, 'add', '--all');
    git(folder, 'update-index', '--chmod=+x', '--', '-x.ktr');
    expect(git(folder, 'diff', '--cached', '--find-copies-harder').split('\n')).toEqual([
      ...['-x.ktr', '  Mode changed from 100644 to 100755'],
      ...['copy.ktr', '  Copied from etl/订单 a.ktr'],
      ...['etl/c.ktr', '  ~ Moved from etl/b.ktr'],
      ...['link.ktr', '  Is a link to -x.ktr', ''],
    ]);
  });

  test('VS Code still gets the file itself from Git', () => {
    const { folder } = repository();
    setUpDiffDriver(folder);
    const env = { ...process.env, VSCODE_GIT_COMMAND: 'show' };
    const shown = execFileSync('git', ['show', '--textconv', 'HEAD:etl/订单 a.ktr'], {
      cwd: folder,
      env,
    });
    expect(shown.toString()).toBe(version(1));
  });
});
