import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, folderWith } from '../support/cli';
import { commitAll, git } from '../support/git';
import { connection, step, transformation } from '../support/kettle';
import { item, node } from '../support/talend';

const MANUAL = readFileSync('docs/merge.md', 'utf8');
const [, DRIVER] = /merge.etl-lens.driver '(.*)'/.exec(MANUAL);
const [, ATTRIBUTES] = /```gitattributes\n([^`]*)/.exec(MANUAL);

/** Git's own merge has a conflict wherever both sides change one of these one-line files. */
const sorting = (prefix, directory = 'tmp') =>
  `${transformation(step('s', 'SortRows', { prefix, directory })).replace(/\s*\n\s*/g, '')}\n`;

/** Set up as the manual says, with a branch `topic`. */
function repository(files, program = `"${process.execPath}" "${CLI}"`) {
  const folder = folderWith({ ...files, '.gitattributes': ATTRIBUTES });
  commitAll(folder);
  git(folder, 'config', 'merge.etl-lens.driver', DRIVER.replace(/^etl-lens/, program));
  git(folder, 'branch', 'topic');
  const run = (...command) => {
    const { status, stdout, stderr } = spawnSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...command],
      {
        cwd: folder,
        encoding: 'utf8',
        env: { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_EDITOR: 'true' },
      },
    );
    return { status, output: stdout + stderr };
  };
  const write = (changed) => {
    for (const [name, text] of Object.entries(changed)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    git(folder, 'add', '--all');
    git(folder, 'commit', '--message', 'Edit');
  };
  const save = (branch, changed) => (git(folder, 'checkout', branch), write(changed));
  return { run, save, write, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

function diverged(base, ours, theirs, program = undefined) {
  const made = repository(base, program);
  made.save('topic', theirs);
  made.save('main', ours);
  return made;
}

test('the driver merges a job, a connection, and what lies beside a joblet', () => {
  const about = (purpose, description) =>
    `<xmi:XMI xmlns:xmi="x"><Property purpose="${purpose}" description="${description}"/></xmi:XMI>`;
  const files = (first, second) => ({
    'etl/a.ktr': sorting(first, second),
    'db.kdb': connection('db', { server: first, database: second }),
    'joblets/j_0.1.properties': about(first, second),
    'process/j_0.1.screenshot': `<ScreenshotsMap value="${first}"/>${second}`,
  });
  const { run, read } = diverged(files('a', 'b'), files('x', 'b'), files('a', 'y'));
  expect(run('merge', 'topic').status).toBe(0);
  const expected = {
    ...files('x', 'y'),
    'process/j_0.1.screenshot': files('x', 'b')['process/j_0.1.screenshot'],
  };
  expect(Object.keys(expected).map(read)).toEqual(Object.values(expected));
});

test('without the program, the line leaves both sides between markers', () => {
  const { run, read } = diverged(
    ...['a', 'b', 'c'].map((prefix) => ({ 'a.ktr': sorting(prefix) })),
    'no-such-program',
  );
  expect(run('merge', 'topic').status).toBe(1);
  expect(read('a.ktr')).toBe(
    `<<<<<<< ours\n${sorting('b')}=======\n${sorting('c')}>>>>>>> theirs\n`,
  );
});

test.each([
  ['merge', 'main', 'topic'],
  ['rebase', 'topic', 'main'],
])('in a %s, the sides go by branch, commit and author', (command, start, other) => {
  const { run, read } = diverged(
    ...['a', 'b', 'c'].map((prefix) => ({ 'a.ktr': sorting(prefix) })),
  );
  run('checkout', start);
  const { output } = run(command, other);
  expect(output).toMatch(
    /Ours is main, \w{7} by Test. Theirs is topic, [^]*base: +a\n +main: +b\n +topic: +c/,
  );
  expect(read('a.ktr')).toMatch(/^<{7} ours \(main, .*\n.*\n={7}\n.*\n>{7} theirs \(topic, .*\n$/);
});

test('the version before is the base of one that both sides saved', () => {
  const job = (first, second) =>
    item(node('tJava_1', { CODE: first }), node('tJava_2', { CODE: second }));
  const { run, read } = diverged(
    { 'process/j_0.1.item': job('a', 'b') },
    { 'process/j_0.1.item': job('x', 'b'), 'process/j_0.2.item': job('x', 'b') },
    { 'process/j_0.2.item': job('a', 'y') },
  );
  expect(run('merge', 'topic')).toEqual({
    status: 0,
    output: expect.stringContaining('compared with j_0.1.item'),
  });
  expect(read('process/j_0.2.item')).toBe(job('x', 'y'));
});

test.each([
  ['b', 0],
  ['c', 1],
])('a criss-cross merge tells only its own conflicts: %s', (settled, status) => {
  const text = (...values) => ({ 'a.ktr': sorting(...values).replaceAll('><', '>\n<') });
  const { run, write, read } = diverged(text('a'), text('b'), text('c'));
  run('branch', 'first');
  run('merge', 'topic');
  write(text('b', 'var'));
  run('checkout', 'topic');
  run('merge', 'first');
  write(text(settled));
  const { output, ...result } = run('merge', 'main');
  expect([result.status, output.match(/\d conflict|damaged/g)]).toEqual([
    status,
    status ? ['1 conflict'] : null,
  ]);
  expect(read('a.ktr')).toContain('<directory>var<');
});
