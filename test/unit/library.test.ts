import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, EtlLensError, JobGraph, parse, parseFile } from '../../server/src';
import { folderWith } from '../support/cli';
import {
  always,
  connection,
  diamonds,
  entry,
  errorHandler,
  hop,
  job,
  START,
  step,
  transformation,
} from '../support/kettle';
import { item, link, node } from '../support/talend';

const names = (items) => items.map(({ name }) => name);

describe('a Kettle job', () => {
  const parsed = parse(
    transformation(
      step('in', 'TableInput', {
        sql: 'select 1 &lt; 2',
        empty: '',
        fields: { field: [{ name: 'a' }, { name: 'b' }] },
      }),
      step('out', 'TableOutput'),
      step('bad'),
      step('off'),
      step('alone'),
      hop('IN', 'out'),
      hop('out', 'bad'),
      hop('in', 'off', 'N'),
      errorHandler('out', 'bad'),
      connection('db', { server: 'host' }),
    ),
  );

  test('steps and hops are split by what runs', () => {
    expect(names(parsed.enabledSteps())).toEqual(['in', 'out', 'bad', 'alone']);
    expect(names(parsed.disabledSteps())).toEqual(['off']);
    expect(parsed.enabledHops()).toHaveLength(2);
    expect(parsed.disabledHops()).toEqual([
      { from: 'in', to: 'off', enabled: false, kind: 'main' },
    ]);
    expect(parsed.errorHops()).toMatchObject([{ from: 'out', to: 'bad' }]);
  });

  test('any setting has a path', () => {
    const [first] = parsed.steps;
    expect(['type', 'sql', 'fields/field/name', 'empty', 'absent'].map(first.getAttribute)).toEqual(
      ['TableInput', 'select 1 < 2', 'a', undefined, undefined],
    );
    expect(first.getAttributes('fields/field/name')).toEqual(['a', 'b']);
    expect(parsed.hops[2].getAttribute('enabled')).toBe('N');
    expect(parsed.connections[0].getAttribute('server')).toBe('host');
    expect(parsed.getAttribute('info/name')).toBe('test');
  });

  test('the graph joins names as the engine does', () => {
    expect(new JobGraph(parsed.hops).adjacency).toEqual(
      new Map([
        ['in', ['out', 'off']],
        ['out', ['bad']],
        ['bad', []],
        ['off', []],
      ]),
    );
  });

  test('an entry runs if the start reaches it', () => {
    expect(
      names(parse(job(START, entry('a'), entry('b'), always('START', 'a'))).disabledSteps()),
    ).toEqual(['b']);
  });
});

test('a Talend job', () => {
  const parsed = parse(
    item(
      node('tMysqlInput_1', { QUERY: '"select 1"' }),
      node('tLogRow_1'),
      node('tJava_1', { ACTIVATE: 'false' }),
      link('tMysqlInput_1', 'tLogRow_1', 'row1'),
    ),
  );
  expect(['QUERY', 'componentName', 'type'].map(parsed.steps[0].getAttribute)).toEqual([
    '"select 1"',
    'tMysqlInput',
    'tMysqlInput',
  ]);
  expect(names(parsed.disabledSteps())).toEqual(['tJava_1']);
  expect([...new JobGraph(parsed.hops).findAllPaths('tMysqlInput_1', 'tLogRow_1')]).toHaveLength(1);
});

test('paths come one at a time, and end in a loop', () => {
  const [first] = new JobGraph(parse(diamonds(60)).hops).findAllPaths('n0', 'n60');
  expect(first).toHaveLength(121);
  const loop = new JobGraph(
    [
      ['a', 'b'],
      ['b', 'a'],
      ['b', 'c'],
    ].map(([from, to]) => ({ from, to })),
  );
  expect([...loop.findAllPaths('a', 'c')]).toEqual([['a', 'b', 'c']]);
  expect([...loop.findAllPaths('a', 'a')]).toEqual([['a']]);
  expect([...loop.findAllPaths('c', 'a')]).toEqual([]);
});

test('bad input throws an error that names the cause', async () => {
  const folder = folderWith({ 'a.ktr': '<transformation>\n<step></transformation>' });
  expect(() => parse('<html/>')).toThrow('not a job');
  await expect(parseFile(join(folder, 'a.ktr'))).rejects.toThrow(/a\.ktr:2:/);
  await expect(parseFile(join(folder, 'b.ktr'))).rejects.toBeInstanceOf(EtlLensError);
  await expect(check(folderWith({}))).rejects.toThrow('no job files');
});

test('an empty list of paths is no clean project', async () => {
  await expect(check([])).rejects.toThrow(EtlLensError);
});

test('a path in place of a text is pointed to parseFile', () => {
  expect(() => parse('etl/load.ktr')).toThrow('use parseFile');
});

const examples = [...readFileSync('docs/library.md', 'utf8').matchAll(/```js\n([^]*?)```/g)].map(
  ([, code]) => code,
);

test.each(examples.map((code, index) => [index + 1, code]))(
  'example %i of the docs prints what its comments say',
  (_, code) => {
    const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], {
      input: code,
      encoding: 'utf8',
    });
    expect(stderr).toBe('');
    expect(stdout).toBe(
      [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, printed]) => printed).join(''),
    );
  },
);
