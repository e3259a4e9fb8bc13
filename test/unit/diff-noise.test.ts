// What a save by the tool changes, and the words in which the rest is told.
import { describe, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import { compare } from '../support/diff';
import { commitAll, git } from '../support/git';
import { hop, info, step, tag, tags, transformation } from '../support/kettle';
import { item, node, PROJECT, saved } from '../support/talend';

const alone = (type, settings) => transformation(step('s', type, settings));
const diffOf = (old, now, ...options) => {
  const extension = old.includes('<talendfile:') ? 'item' : 'ktr';
  const [a, b] = ['old', 'new'].map((folder) => `${folder}/a.${extension}`);
  return etlLens(['diff', a, b, ...options], folderWith({ [a]: old, [b]: now })).stdout;
};

describe('Kettle', () => {
  // prettier-ignore
  test.each([
    ['TableOutput', {}, { truncate: 'N', partitioning_enabled: 'N' }],
    ['Dummy', {}, { copies: 1, distribute: 'Y', partitioning: { method: 'none' } }],
    ['TableOutput', { truncate: 'y' }, { truncate: 'Y' }],
    ['SortRows', { fields: { field: { name: 'a' } } }, { fields: { field: { name: 'a', presorted: 'N' } } }],
  ])('in %s, %j is the same as %j', (type, old, now) => {
    expect(compare(alone(type, old), alone(type, now)).changes).toEqual([]);
  });

  test('where absence means something else than a new step has, that is a change', () => {
    expect(diffOf(alone('TableOutput', {}), alone('TableOutput', { use_batch: 'Y' }))).toMatch(
      /batch.*: switched on/i,
    );
  });

  test('the columns of a log table count only once it is in use', () => {
    const logging = (table, enabled) =>
      transformation(
        info(
          'x',
          tag(
            'log',
            tags({
              'trans-log-table': {
                connection: table && 'db',
                table,
                field: { id: 'ERRORS', enabled, name: 'ERRORS' },
              },
            }),
          ),
        ),
      );
    expect(compare(logging('', 'Y'), logging('', 'N')).changes).toEqual([]);
    expect(compare(logging('runs', 'Y'), logging('runs', 'N')).changes).toMatchObject([
      { kind: 'job-changed' },
    ]);
  });

  test('a filter is told as its condition', () => {
    const filter = (test) =>
      alone('FilterRows', {
        compare: {
          condition: { negated: 'N', leftvalue: 'total', function: test, rightvalue: 'limit' },
        },
      });
    expect(diffOf(filter('='), filter('&gt;'))).toContain('total = limit → total > limit');
  });

  test('another order of the hops that share out rows is a change', () => {
    const flow = (...hops) => transformation(step('a'), step('b'), step('c'), ...hops);
    expect(diffOf(flow(hop('a', 'b'), hop('a', 'c')), flow(hop('a', 'c'), hop('a', 'b')))).toMatch(
      /order.*"a"/i,
    );
  });

  test('in a long text, the changed words are marked', () => {
    const text = (word) =>
      alone('Plugin', {
        message: `${'The load of the day is over. '.repeat(4)}It was ${word} again.`,
      });
    expect(diffOf(text('slow'), text('quick'), '--format', 'markdown')).toContain(
      '~~`slow`~~ **`quick`**',
    );
  });
});

describe('Talend', () => {
  const job = (settings) => item(node('tLogRow_1', settings), node('tLogRow_2', settings));
  const [old, now] = [job({}), job({ NEW_IN_8: '"x"' })];

  test('what only one version of Studio has is one line, and marks no component', () => {
    expect(compare(old, now).changes).toMatchObject([
      {
        kind: 'resaved',
        message: 'Perhaps only from saving: 2 settings that only one version has',
      },
    ]);
    expect(diffOf(old, now)).not.toContain('NEW_IN_8');
  });

  test.each([['--all'], ['--format', 'markdown'], ['--format', 'json']])(
    'it can be opened with %s',
    (...options) => {
      expect(diffOf(old, now, ...options)).toMatch(/tLogRow\\?_2.*NEW\\?_IN\\?_8/);
    },
  );

  test('code is never folded away', () => {
    expect(
      compare(item(node('tJava_1')), item(node('tJava_1', { CODE: 'run();' }))).changes,
    ).toMatchObject([{ kind: 'step-changed' }]);
  });

  test('quotes are shown without escapes', () => {
    const [first, second] = ['"a;b"', '"a,b"'].map((TEXT) => item(node('tX_1', { TEXT })));
    expect(diffOf(first, second, '--format', 'markdown')).toContain('`"a;b"` → `"a,b"`');
  });

  test('a new version of a routine, in place of the old one, is one move', () => {
    const routine = (version) => ({ [`code/routines/Dates_${version}.item`]: 'class Dates {}' });
    const folder = folderWith({ ...PROJECT, ...routine('0.1') });
    git(folder, 'init', '--quiet', '--initial-branch=main');
    commitAll(folder);
    git(folder, 'mv', ...['0.1', '0.2'].flatMap((version) => Object.keys(routine(version))));
    const { changes } = JSON.parse(
      etlLens(['diff', '--git', 'HEAD', '--format', 'json'], folder).stdout,
    );
    expect(changes.map(({ message }) => message)).toEqual([expect.stringMatching(/^Moved from/)]);
  });

  test('a job that is saved as a new version is compared with the one before', () => {
    const version = (number, CODE) =>
      saved('load', item(node('tJava_1', { CODE })), { version: number });
    const before = { ...PROJECT, ...version('0.1', 'one();'), ...version('0.2', 'two();') };
    const folder = folderWith({ ...before, ...version('0.10', 'ten();') });
    git(folder, 'init', '--quiet', '--initial-branch=main');
    git(folder, 'add', ...Object.keys(before));
    git(folder, 'commit', '--quiet', '--message', 'First');
    commitAll(folder);
    const { changes } = JSON.parse(
      etlLens(['diff', '--git', 'HEAD~..HEAD', '--format', 'json'], folder).stdout,
    );
    expect(changes.map(({ kind }) => kind)).toContain('version-added');
    expect(changes.at(-1)).toMatchObject({
      kind: 'step-changed',
      settings: [{ old: 'two();', new: 'ten();' }],
    });
  });
});
