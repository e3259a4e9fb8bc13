import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { etlLens, folderWith, jsonLines } from '../support/cli';
import {
  always,
  connection,
  entry,
  hop,
  job,
  START,
  step,
  transformation,
} from '../support/kettle';

const CLEAN = transformation(step('Café'), step('B'), hop('Café', 'B'));
const DANGLING = transformation(step('A'), hop('A', 'Gone'));

const check = (files, ...paths) => {
  const { stdout, status, stderr } = etlLens(
    ['check', ...paths, '--format', 'json'],
    folderWith(files),
  );
  return { findings: JSON.parse(stdout), status, stderr };
};

describe('check', () => {
  test('prints findings as JSON, counted from 1, with the path as reached', () => {
    const name = join('jobs', '订单 #1 100%', 'Load.KTR');
    expect(check({ [name]: DANGLING, 'jobs/readme.txt': 'x' }, 'jobs')).toEqual({
      status: 1,
      stderr: '',
      findings: [
        {
          file: name,
          line: 3,
          column: 28,
          rule: 'dangling-hop',
          severity: 'error',
          message: expect.stringContaining('"Gone"'),
        },
      ],
    });
  });

  test('prints text by default', () => {
    expect(etlLens(['check', 'a.ktr'], folderWith({ 'a.ktr': DANGLING })).stdout).toBe(
      'a.ktr:3:28: error: Hop to "Gone" leads to no step, so the run fails at start. [dangling-hop]\n     3 | <to>Gone</to>\n       |     ^^^^\n1 file checked: 1 error, 0 warnings, 0 notes.\n',
    );
  });

  test('warnings do not fail it', () => {
    const { status, findings } = check({ 'a.ktr': transformation(step('A'), step('B')) }, 'a.ktr');
    expect([status, findings.length]).toEqual([0, 2]);
  });

  test('an unreadable path is reported, and the rest is still checked', () => {
    const { status, stderr, findings } = check({ 'a.ktr': DANGLING }, 'nowhere', 'a.ktr', 'a.ktr');
    expect([status, stderr, findings.length]).toEqual([
      2,
      'etl-lens: nowhere: no such file or directory\n',
      1,
    ]);
  });

  test('a folder without job files is no pass', () => {
    expect(check({ 'a.txt': '' }, '.')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no job files'),
    });
  });

  test('a loop of links ends', () => {
    const folder = folderWith({ 'jobs/a.ktr': DANGLING });
    symlinkSync(folder, join(folder, 'jobs', 'up'), 'junction');
    expect(JSON.parse(etlLens(['check', '.', '--format=json'], folder).stdout)).toHaveLength(1);
  });

  test('connections come from .kdb files and from KETTLE_HOME', () => {
    const using = (name) => step(name, 'ExecSQL', { connection: name, execute_each_row: 'Y' });
    const files = {
      'repo/etl/a.ktr': transformation(
        using('A'),
        using('B'),
        using('C'),
        hop('A', 'B'),
        hop('B', 'C'),
      ),
      'repo/A.kdb': connection('A'),
      'kettle-home/.kettle/shared.xml': `<sharedobjects>${connection('B')}</sharedobjects>`,
    };
    expect(check(files, 'repo/etl/a.ktr').findings).toMatchObject([
      { message: expect.stringContaining('connection "C"') },
    ]);
  });

  test.each([
    ['binary', Buffer.from([0x50, 0x4b, 3, 4, 0xff, 0xfe, 0]), /binary|zip archive/],
    ['Latin-1 passed off as UTF-8', Buffer.from(CLEAN, 'latin1'), /another encoding/],
  ])('a file that is %s gets one finding', (_, bytes, message) => {
    expect(check({ 'a.ktr': bytes }, 'a.ktr').findings).toMatchObject([
      { rule: 'malformed-xml', message: expect.stringMatching(message) },
    ]);
  });

  test('a name cannot add a line or steer the terminal', () => {
    const folder = folderWith({ 'a.ktr': transformation(hop('x&#10;::error&#x9b;2J', 'y')) });
    expect(etlLens(['check', 'a.ktr'], folder).stdout).toContain('x\\u000a::error<U+009B>2J');
  });
});

test.each([[[]], [['check']], [['frobnicate']], [['check', '.', '--format', 'xml']], [['lsp']]])(
  'the call %j exits with 2',
  (args) => {
    const { status, stdout, stderr } = etlLens(args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/usage/i);
  },
);

describe('inspect', () => {
  test('prints a line per job, with all that the file holds', () => {
    const folder = folderWith({
      'a.kjb': job(START, entry('Off'), always('START', 'Off', 'N')),
      'b.ktr': transformation(step('A'), step('A'), hop('A', 'Gone'), connection('Db')),
      'c.ktr': step('Not a job'),
    });
    const { stdout, stderr, status } = etlLens(
      ['inspect', 'a.kjb', 'b.ktr', 'c.ktr', '--json'],
      folder,
    );
    expect(jsonLines(stdout)).toMatchObject([
      {
        file: 'a.kjb',
        format: 'kettle',
        kind: 'job',
        name: 'test',
        steps: [
          { name: 'START', type: 'SPECIAL', disabled: false },
          { name: 'Off', type: 'SUCCESS', disabled: true },
        ],
        hops: [{ from: 'START', to: 'Off', enabled: false, kind: 'always' }],
      },
      {
        kind: 'transformation',
        steps: [{ name: 'A' }, { name: 'A' }],
        hops: [{ to: 'Gone' }],
        connections: [{ name: 'Db' }],
      },
    ]);
    expect([status, stderr]).toEqual([
      0,
      'etl-lens: c.ktr: skipped, because its root <step> is not a job\n',
    ]);
  });

  test('a damaged file is not listed in part', () => {
    const result = etlLens(
      ['inspect', 'a.ktr', '--json'],
      folderWith({ 'a.ktr': CLEAN.slice(0, -9) }),
    );
    expect(result).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('cut off'),
    });
  });

  test.each([
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    [
      'a declared encoding',
      Buffer.from(`<?xml version='1.0' encoding='ISO-8859-1'?>${CLEAN}`, 'latin1'),
    ],
  ])('%s changes nothing', (_, content) => {
    const inspect = (saved) =>
      etlLens(['inspect', 'a.ktr', '--json'], folderWith({ 'a.ktr': saved })).stdout;
    expect(inspect(content)).toBe(inspect(CLEAN));
  });
});

test('files that are spread over threads come out whole and in order', () => {
  const names = Array.from({ length: 400 }, (_, index) => `${1000 + index}.ktr`);
  const { findings } = check(Object.fromEntries(names.map((name) => [name, DANGLING])), ...names);
  expect(findings.map(({ file }) => file)).toEqual(names);
});
