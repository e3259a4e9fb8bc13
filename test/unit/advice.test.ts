// What the command line says when a call cannot do what the user meant.
import { describe, expect, test } from 'vitest';
import { parse } from '../../server/src/index';
import { etlLens, folderWith } from '../support/cli';
import { hop, info, step, tag, transformation } from '../support/kettle';

const SOUND = transformation(step('a'), step('b'), hop('a', 'b'));
const run = (files, ...args) => etlLens(args, folderWith(files));

describe('a job of an export', () => {
  const load = (folder) => transformation(info('load', tag('directory', folder)), step(folder));
  const text = tag('repository', tag('transformations', load('/day'), load('/night')));

  test('is not guessed where its name repeats', () => {
    expect(() => parse(text, { job: 'load' })).toThrow(
      '#1 transformation "load" in /day and #2 transformation "load" in /night',
    );
  });

  test('is chosen by its number', () => {
    expect(parse(text, { job: '#2' }).steps[0].name).toBe('/night');
  });

  test('that does not exist brings a list of those that do', () => {
    expect(() => parse(text, { job: 'other' })).toThrow('has no job "other". It holds #1');
  });
});

describe('check', () => {
  test('quotes the default target of a switch, which is no value', () => {
    const job = transformation(step('a', 'SwitchCase', { default_target_step: 'Gone' }));
    expect(run({ 'a.ktr': job }, 'check', '.').stdout).toContain('<default_target_step>Gone<');
  });

  test('shows no excerpt in which all is left out', () => {
    expect(run({ 'a.ktr': 'not XML' }, 'check', '.').stdout).not.toContain(' | ');
  });

  test('says what --fix would remove', () => {
    const job = transformation(step('a'), step('b'), hop('a', 'b'), hop('a', 'Elsewhere', 'N'));
    expect(run({ 'a.ktr': job }, 'check', '.').stdout).toContain('--fix removes 1.');
    expect(run({ 'a.ktr': SOUND }, 'check', '.').stdout).not.toContain('--fix');
  });

  test('says that it wrote a baseline, and will not also read one', () => {
    const [files, write] = [{ 'a.ktr': '' }, ['check', '.', '--write-baseline', 'new.json']];
    expect(run(files, ...write).stdout).toContain('1 more written to new.json.');
    expect(run(files, ...write, '--baseline', 'old.json').status).toBe(2);
  });

  test('names the config file that excludes everything', () => {
    const files = { 'a.ktr': SOUND, 'ci.json': '{"exclude": ["*.ktr"]}' };
    expect(run(files, 'check', '.', '--config', 'ci.json')).toMatchObject({
      status: 2,
      stderr: 'etl-lens: .: ci.json excludes all the job files here\n',
    });
    expect(run(files, 'check', 'a.ktr', '--config', 'ci.json').stderr).toContain(
      'ci.json excludes',
    );
  });

  test('names a config file once for all its faults', () => {
    const { stderr } = run({ 'a.ktr': SOUND, 'etl-lens.json': '{"x": 1, "y": 2}' }, 'check', '.');
    expect(stderr).toMatch(/etl-lens\.json: There is no key "x"\. There is no key "y"\./);
  });
});

test('inventory names a damaged file, whose figures are too low', () => {
  const { status, stderr } = run(
    { 'a.ktr': SOUND.slice(0, 150), 'b.ktr': SOUND },
    'inventory',
    '.',
  );
  expect(status).toBe(0);
  expect(stderr).toMatch(/^etl-lens: ..a\.ktr: damaged[^\n]*\n$/);
});

test('paths points at --disabled only where that would find one', () => {
  const files = { 'a.ktr': transformation(step('a'), step('b'), hop('a', 'b', 'N')) };
  expect(run(files, 'paths', 'a.ktr', 'a', 'b').stderr).toContain('with --disabled');
  expect(run(files, 'paths', 'a.ktr', 'b', 'a').stderr).toMatch(/no path leads from "b" to "a"\n/);
});

test('a folder in place of a file, or a file in place of a folder, is called that', () => {
  expect(run({ 'jobs/a.ktr': SOUND }, 'graph', 'jobs').stderr).toContain('jobs: it is a folder');
  expect(run({ 'a.ktr': SOUND }, 'docs', '.', '-o', 'a.ktr').stderr).toContain('a.ktr is a file');
});

test('a step that several jobs of an export have needs its job', () => {
  const making = (name) =>
    transformation(info(name), step('make', 'RowGenerator', { fields: { field: { name } } }));
  const folder = folderWith({
    'all.xml': `<repository><transformations>${making('a')}${making('b')}</transformations></repository>`,
  });
  expect(etlLens(['fields', 'all.xml', 'make'], folder).stderr).toContain('Say which job');
  expect(etlLens(['fields', 'all.xml', 'make', '--job', 'a'], folder).stdout).toBe('a\n');
});

test('a name cannot give GitHub Actions a command', () => {
  const folder = folderWith({ 'a.ktr': transformation(step('::error::x ##[error]y')) });
  expect(etlLens(['inspect', '.'], folder).stdout).toContain(':\\u003aerror::x #\\u0023[error]y');
  expect(JSON.parse(etlLens(['inspect', '.', '--json'], folder).stdout).steps[0].name).toBe(
    '::error::x ##[error]y',
  );
});
