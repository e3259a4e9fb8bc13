// Each runs in a process whose heap is capped, which a crash would show.
import { describe, expect, test } from 'vitest';
import { talendJob } from '../../scripts/bench/generated';
import { etlLens, folderWith } from '../support/cli';
import { hop, step, transformation } from '../support/kettle';

const capped = (files, ...args) => etlLens(args, folderWith(files), ['--max-old-space-size=512']);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const laughs = times(30, (index) => `<!ENTITY e${index + 1} "&e${index};&e${index};">`).join('');

test.each([
  ['a huge file', () => `<job>${' '.repeat(51e6)}</job>`, 'larger than 50 MB'],
  ['millions of tags', () => `<job>${'<a/>'.repeat(12e6)}</job>`, 'million tags'],
  ['deep nesting', () => `<job>${'<a>'.repeat(2e5)}${'</a>'.repeat(2e5)}</job>`, '200 deep'],
  ['entities', () => `<!DOCTYPE job [<!ENTITY e0 "ha">${laughs}]><job>&e30;</job>`, 'DOCTYPE'],
  [
    'a pointer of Git LFS',
    () => 'version https://git-lfs.github.com/spec/v1\nsize 9\n',
    'git lfs pull',
  ],
])('%s is refused, and the next file is still checked', (_, text, cause) => {
  const { stdout, stderr } = capped(
    { 'a.kjb': text(), 'b.ktr': transformation(step('a'), hop('a', 'gone')) },
    'check',
    '.',
  );
  expect(stdout + stderr).toContain(cause);
  expect(stdout).toContain('dangling-hop');
});

describe('a chain of 10,000 steps, each with a new field', () => {
  const adding = (index) =>
    step(`s${index}`, index ? 'Constant' : 'RowGenerator', {
      fields: { field: { name: `f${index}` } },
    });
  const files = {
    'a.ktr': transformation(
      ...times(10_000, adding),
      ...times(9999, (index) => hop(`s${index}`, `s${index + 1}`)),
    ),
  };

  test('is checked', () => {
    expect(capped(files, 'check', '.').stdout).toBe(
      '1 file checked: 0 errors, 0 warnings, 0 notes.\n',
    );
    expect(capped(files, 'fields', 'a.ktr', 's9999').stdout).toContain(
      'more fields than can be followed',
    );
    expect(capped(files, 'paths', 'a.ktr', 's0', 's9999', '--count').stdout).toBe('1\n');
  });

  test('is not drawn', () => {
    expect(capped(files, 'graph', 'a.ktr')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('draws at most 3000'),
    });
  });
});

test('a column is followed through 10,000 components', () => {
  const { name, text, lastStep, field } = talendJob(10_000, 2);
  expect(capped({ [name]: text }, 'lineage', name, lastStep, field).stdout).toContain(
    'tFixedFlowInput_1',
  );
});

test('a tangle is not laid out', () => {
  const hops = times(100, (to) => times(to, (from) => hop(`s${from}`, `s${to}`))).flat();
  const files = { 'a.ktr': transformation(...times(100, (index) => step(`s${index}`)), ...hops) };
  expect(capped(files, 'graph', 'a.ktr').stderr).toContain('too many long lines');
});

test('a huge query leaves its row open', () => {
  const files = {
    'a.ktr': transformation(step('a', 'TableInput', { sql: `select ${'a+'.repeat(1e6)}1 from t` })),
  };
  expect(capped(files, 'fields', 'a.ktr', 'a').stdout).toContain('its query cannot be read');
});
