// Full disks, and the files and checkouts that lie around real jobs.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CLI, etlLens, folderWith, jsonLines } from '../support/cli';
import { hop, step, transformation } from '../support/kettle';
import { item, node, PROJECT, saved } from '../support/talend';

const isUnix = process.platform !== 'win32';
const CLEAN = transformation(step('a', 'DataGrid'), step('b'), hop('a', 'b'));
const FIXABLE = transformation(
  step('a', 'DataGrid'),
  ...Array.from({ length: 60 }, (_, index) => step(`lone ${index}`)),
  step('b'),
  hop('a', 'b'),
  hop('a', 'b', 'N'),
);

describe.runIf(isUnix)('on a disk that takes only the start of a file', () => {
  const onFullDisk = (command, cwd) =>
    spawnSync('sh', ['-c', `ulimit -f 4; exec "$0" "$1" ${command}`, process.execPath, CLI], {
      cwd,
      encoding: 'utf8',
    });
  const OLD_BASELINE = '{ "version": 1, "findings": [] }';

  test.each([
    ['check a.ktr --fix', 'a.ktr'],
    ['graph a.ktr -o a.svg', 'a.svg'],
    ['check a.ktr --write-baseline known.json', 'known.json'],
  ])('%s leaves %s whole, names the cause, and exits with 2', (command, name) => {
    const files = { 'a.ktr': FIXABLE, 'a.svg': '<svg/>', 'known.json': OLD_BASELINE };
    const folder = folderWith(files);
    const { status, stderr } = onFullDisk(command, folder);
    expect([status, stderr]).toEqual([2, `etl-lens: ${name}: not written: file too large\n`]);
    expect(readFileSync(join(folder, name), 'utf8')).toBe(files[name]);
    expect(readdirSync(folder).sort()).toEqual(Object.keys(files));
  });

  test('docs leaves the old pages whole, and takes its folder again afterwards', () => {
    const folder = folderWith({ 'a.ktr': CLEAN });
    etlLens(['docs', 'a.ktr', '-o', 'site'], folder);
    const [page] = readdirSync(join(folder, 'site/jobs'));
    const before = readFileSync(join(folder, 'site/jobs', page));
    writeFileSync(join(folder, 'a.ktr'), FIXABLE);
    const { status, stderr } = onFullDisk('docs a.ktr -o site', folder);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^[^\n]*file too large\. The report is incomplete\.\n$/),
    ]);
    expect(readFileSync(join(folder, 'site/jobs', page))).toEqual(before);
    expect(etlLens(['docs', 'a.ktr', '-o', 'site'], folder).status).toBe(0);
  });

  test.each(['out.txt', ...(existsSync('/dev/full') ? ['/dev/full'] : [])])(
    'output to %s gets one line, and exit 2',
    (target) => {
      const { status, stderr } = onFullDisk(
        `check a.ktr > ${target}`,
        folderWith({ 'a.ktr': FIXABLE }),
      );
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(/^etl-lens: the output is incomplete: [^\n]+\n$/),
      ]);
    },
  );
});

test.runIf(isUnix)('a fix keeps a file’s mode, and a link to it', () => {
  const folder = folderWith({ 'real/a.ktr': FIXABLE });
  chmodSync(join(folder, 'real/a.ktr'), 0o664);
  symlinkSync('real/a.ktr', join(folder, 'a.ktr'));
  expect(etlLens(['check', 'a.ktr', '--fix'], folder).stderr).toContain('fixed 1 finding');
  expect(lstatSync(join(folder, 'a.ktr')).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, 'real/a.ktr')).mode & 0o777).toBe(0o664);
});

test('the attribute files of macOS are no jobs', () => {
  const folder = folderWith({ 'a.ktr': CLEAN, '._a.ktr': Buffer.from([0, 5, 22, 7, 0, 2, 0xff]) });
  expect(etlLens(['check', '.'], folder)).toMatchObject({ status: 0, stderr: '' });
  expect(etlLens(['check', 'a.ktr', '._a.ktr'], folder)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('macOS'),
  });
});

test.runIf(isUnix)('a pipe among the jobs is named, and not waited for', () => {
  const folder = folderWith({ 'a.ktr': CLEAN });
  execFileSync('mkfifo', [join(folder, 'b.ktr')]);
  for (const args of [
    ['check', '.'],
    ['diff', 'a.ktr', 'b.ktr'],
  ])
    expect(etlLens(args, folder).stderr).toContain('b.ktr: it is a pipe');
});

test('an exported archive is called one', () => {
  const { status, stderr } = etlLens(
    ['check', 'export.zip'],
    folderWith({ 'export.zip': Buffer.from([0x50, 0x4b, 3, 4, 0xff, 0]) }),
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('it is a zip archive: unpack it')]);
});

test.each(['ISO8859_1', 'ISO8859_15_FDIS', 'Cp1252', 'MS1252'])(
  'Java’s encoding %s is read',
  (label) => {
    const text = `<?xml version="1.0" encoding="${label}"?>\n${transformation(step('Café'))}`;
    const { stdout } = etlLens(
      ['inspect', '--json', '.'],
      folderWith({ 'a.ktr': Buffer.from(text, 'latin1') }),
    );
    expect(jsonLines(stdout)[0].steps[0].name).toBe('Café');
  },
);

test.each([
  ['', /is empty/],
  ['<?xml version="1.0"?>\n<talendfile:Proc', /malformed-xml/],
  ['version https://git-lfs.github.com/spec/v1\n', /Git LFS/],
  [
    '<xmi:XMI><testcontainer:TestContainer><node componentName="tJava"/></testcontainer:TestContainer></xmi:XMI>',
    /test case/,
  ],
])('an item %j without its properties is not passed over in silence', (text, said) => {
  const files = {
    ...PROJECT,
    ...saved('good', item(node('tJava_1'))),
    'process/lost_0.1.item': text,
  };
  const { stdout, stderr } = etlLens(['check', '.'], folderWith(files));
  expect((stdout + stderr).split('\n').find((line) => line.includes('lost_0.1.item'))).toMatch(
    said,
  );
});

test('a shallow clone is named as the cause of an unknown revision', () => {
  const folder = folderWith({ 'origin/a.ktr': CLEAN });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.org', ...args], {
      cwd: join(folder, 'origin'),
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  for (const message of ['one', 'two']) git('commit', '--allow-empty', '-m', message);
  git('clone', '--depth', '1', pathToFileURL(join(folder, 'origin')).href, '../clone');
  expect(etlLens(['diff', '--git', 'HEAD~1'], join(folder, 'clone')).stderr).toMatch(
    /shallow clone.*--unshallow/,
  );
  expect(etlLens(['diff', '--git', 'HEAD~5'], join(folder, 'origin')).stderr).not.toContain(
    'shallow',
  );
});

test('GitHub and SARIF get paths from the repository’s root, and SARIF its braces doubled', () => {
  const folder = folderWith({
    '.git/HEAD': '',
    'etl/jobs/a.ktr': transformation(step('a'), hop('a', '${b}')),
  });
  const output = (format) =>
    etlLens(['check', 'jobs', '--format', format], join(folder, 'etl')).stdout;
  expect(output('github')).toContain('::error file=etl/jobs/a.ktr,');
  const [{ message, locations }] = JSON.parse(output('sarif')).runs[0].results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe('etl/jobs/a.ktr');
  expect(message.text).toContain('"${{b}}"');
});

test('entries of a baseline that no longer match are counted', () => {
  const broken = transformation(step('a'), hop('a', 'gone'));
  const folder = folderWith({ 'a.ktr': broken, 'b.ktr': broken });
  etlLens(['check', '.', '--write-baseline', 'known.json'], folder);
  const notice = (path) => etlLens(['check', path, '--baseline', 'known.json'], folder).stderr;
  expect([notice('.'), notice('b.ktr')]).toEqual(['', '']);
  writeFileSync(join(folder, 'a.ktr'), CLEAN);
  expect([notice('.'), notice('b.ktr')]).toEqual([
    expect.stringContaining('1 entry no longer matches'),
    '',
  ]);
});

test('the pre-commit recipe also runs for a commit that only deletes a job', () => {
  // pre-commit leaves deleted files out before it applies `files`.
  expect(readFileSync('docs/ci.md', 'utf8')).toMatch(/^ +always_run: true$/m);
});
