// `check` as the gate of a pipeline.
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020';
import { describe, expect, test } from 'vitest';
import schema from '../../schemas/etl-lens.schema.json';
import { RULES } from '../../server/src/rules';
import { etlLens, folderWith } from '../support/cli';
import { ruleIds } from '../support/core';
import { connection, HERE, hop, runs, started, step, transformation } from '../support/kettle';

const dangling = (...names) =>
  transformation(step('a'), step('b'), hop('a', 'b'), ...names.map((name) => hop('a', name)));
const WITH_PASSWORD = transformation(connection('db', { password: 'hush' }), step('a'));
const rulesIn = (folder, ...options) =>
  JSON.parse(etlLens(['check', '.', '--format', 'json', ...options], folder).stdout).map(
    ({ rule, severity }) => `${rule} ${severity}`,
  );

describe('formats', () => {
  test('SARIF fits its schema', () => {
    const sarifSchema = JSON.parse(
      readFileSync(
        'node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json',
        'utf8',
      ),
    );
    const isValid = new Ajv({
      strict: false,
      validateFormats: false,
      unicodeRegExp: false,
    }).compile(sarifSchema);
    const { stdout, status } = etlLens(
      ['check', '.', 'gone', '--format', 'sarif'],
      folderWith({ 'my jobs/订单.ktr': dangling('Gone') }),
    );
    const log = JSON.parse(stdout);
    expect(isValid(log), JSON.stringify(isValid.errors)).toBe(true);
    expect(isValid({ ...log, runs: [{}] })).toBe(false);
    const [{ results, invocations, tool }] = log.runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
      'my%20jobs/%E8%AE%A2%E5%8D%95.ktr',
    );
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe('dangling-hop');
    expect([status, invocations[0].executionSuccessful]).toEqual([2, false]);
  });

  test('a name cannot add a command for GitHub', () => {
    const { stdout } = etlLens(
      ['check', '.', '--format', 'github'],
      folderWith({ 'a,b.ktr': dangling('x&#10;::stop%') }),
    );
    expect(stdout).toMatch(
      /^::error file=a%2Cb.ktr,line=4,col=\d+,endColumn=\d+,title=dangling-hop::Hop to "x%0A::stop%25".*\n1 file checked.*\n$/,
    );
  });

  test.each(['text', 'json', 'sarif', 'github'])('%s and the baseline hold no secret', (format) => {
    const folder = folderWith({
      'a.ktr': WITH_PASSWORD,
      'b.ktr': dangling('ftp://me:hush@host'),
      'c.ktr': WITH_PASSWORD.replace('</password>', '</pasword>'),
    });
    const { stdout, stderr } = etlLens(['check', '.', '--format', format], folder);
    etlLens(['check', '.', '--write-baseline', 'known.json'], folder);
    const all = [stdout + stderr, readFileSync(join(folder, 'known.json'), 'utf8')];
    for (const text of all)
      expect(text).toMatch(/stored-password[^]*dangling-hop[^]*malformed-xml/);
    expect(all.join()).not.toContain('hush');
  });
});

test('--max-warnings', () => {
  const folder = folderWith({ 'a.ktr': WITH_PASSWORD });
  expect(
    ['1', '0', 'x', '-1'].map(
      (limit) => etlLens(['check', '.', '--max-warnings', limit], folder).status,
    ),
  ).toEqual([0, 1, 2, 2]);
});

describe('a baseline', () => {
  test('lets only new findings fail, wherever the old ones move', () => {
    const folder = folderWith({ 'a.ktr': dangling('X', 'Y') });
    expect(etlLens(['check', '.', '--write-baseline', 'known.json'], folder).status).toBe(0);
    writeFileSync(join(folder, 'a.ktr'), `\n\n${dangling('Y', 'New', 'X')}`);
    const { stdout, status } = etlLens([
      'check',
      folder,
      '--baseline',
      join(folder, 'known.json'),
      '--format',
      'json',
    ]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([{ message: expect.stringContaining('"New"') }]);
  });

  test('of version 1 is read', () => {
    const known =
      '{"version":1,"findings":[{"file":"a.ktr","rule":"stored-password","severity":"warning","about":["db"]}]}';
    expect(
      rulesIn(
        folderWith({ 'a.ktr': WITH_PASSWORD, 'known.json': known }),
        '--baseline',
        'known.json',
      ),
    ).toEqual([]);
  });

  test('is not written over another file, and must exist', () => {
    const folder = folderWith({ 'a.ktr': WITH_PASSWORD });
    expect(etlLens(['check', '.', '--write-baseline', 'a.ktr'], folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not a baseline'),
    });
    expect(readFileSync(join(folder, 'a.ktr'), 'utf8')).toBe(WITH_PASSWORD);
    expect(etlLens(['check', '.', '--baseline', 'gone.json'], folder).status).toBe(2);
  });
});

test('--fix removes only what cannot matter, and keeps the other bytes', () => {
  const kept = [
    step('first'),
    step('second'),
    hop('first', 'second'),
    hop('first', 'Gone'),
    step('thirdly'),
    hop('first', 'thirdy', 'N'),
  ];
  const saved = (...parts) => `\ufeff${transformation(...parts).replaceAll('\n', '\r\n')}`;
  const folder = folderWith({
    'a.ktr': saved(...kept, hop('first', 'second', 'N'), hop('second', 'Vanished', 'N')),
  });
  chmodSync(join(folder, 'a.ktr'), 0o640);
  expect(etlLens(['check', '.', '--fix'], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('fixed 2 findings'),
  });
  expect(readFileSync(join(folder, 'a.ktr'), 'utf8')).toBe(saved(...kept));
  expect([readdirSync(folder), statSync(join(folder, 'a.ktr')).mode & 0o777]).toEqual([
    ['a.ktr'],
    0o640,
  ]);
});

describe('the config file', () => {
  const configured = (config, files = { 'a.ktr': WITH_PASSWORD }) =>
    folderWith({
      ...files,
      'etl-lens.json': typeof config === 'string' ? config : JSON.stringify(config),
    });

  test('sets severities, for the editor too', () => {
    expect(rulesIn(configured({ rules: { 'stored-password': 'error' } }))).toEqual([
      'stored-password error',
    ]);
    expect(ruleIds(WITH_PASSWORD)).toEqual(['stored-password']);
    expect(
      ruleIds(WITH_PASSWORD, { 'etl-lens.json': '\ufeff{"rules":{"stored-password":"off"}}' }),
    ).toEqual([]);
  });

  test('leaves files out, which can still be called', () => {
    const files = {
      'main.kjb': started(runs('old', `${HERE}/old/a.ktr`)),
      'old/a.ktr': dangling('Gone'),
    };
    expect(rulesIn(configured({}, files))).toEqual(['dangling-hop error']);
    expect(rulesIn(configured({ exclude: ['old/'] }, files))).toEqual([]);
  });

  test('gives variables their values', () => {
    const files = {
      'main.kjb': started(runs('load', `${HERE}/\${WHICH}.ktr`)),
      'a.ktr': dangling(),
    };
    const callersOfA = (config) =>
      JSON.parse(etlLens(['inventory', '.', '--json'], configured(config, files)).stdout).jobs.find(
        ({ file }) => file.endsWith('a.ktr'),
      ).callers;
    expect([
      callersOfA({ variables: { WHICH: 'b' } }),
      callersOfA({ variables: { WHICH: 'a' } }),
    ]).toEqual([0, 1]);
  });

  test.each([
    [{ excludes: [] }, 'no key "excludes". Did you mean "exclude"?'],
    [
      { rules: { 'stored-pasword': 'off' } },
      'no rule "stored-pasword". Did you mean "stored-password"?',
    ],
    [{ rules: { loop: 'warn' } }, '"loop" must be set to'],
    [{ variables: { A: 1 } }, '"A" must have a string'],
    ['{"variables": {"A": hush}}', 'not valid JSON'],
  ])('%j is refused', (config, message) => {
    expect(etlLens(['check', '.'], configured(config))).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('has a schema that knows each rule and the example of the docs', () => {
    expect(Object.keys(schema.properties.rules.properties).sort()).toEqual(
      RULES.map(({ id }) => id).sort(),
    );
    const example = /```json\n([^]*?)```/.exec(readFileSync('docs/ci.md', 'utf8'))[1];
    const isValid = new Ajv({ strict: false }).compile({ ...schema, $schema: undefined });
    expect([isValid(JSON.parse(example)), isValid({ excludes: [] })]).toEqual([true, false]);
    expect(rulesIn(configured(example))).toEqual(['stored-password error']);
  });
});
