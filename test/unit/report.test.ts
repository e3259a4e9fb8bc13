// The commands paths, graph, inventory and docs.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, etlLens, folderWith } from '../support/cli';
import {
  connection,
  diamonds,
  HERE,
  hop,
  info,
  runs,
  started,
  step,
  transformation,
} from '../support/kettle';
import { domOf } from '../support/resaving';

describe('paths', () => {
  test('lists and counts', () => {
    const folder = folderWith({ 'a.ktr': diamonds(1), 'b.ktr': diamonds(70) });
    expect(etlLens(['paths', 'a.ktr', 'n0', 'n1'], folder).stdout).toBe(
      'n0 -> a0 -> n1\nn0 -> b0 -> n1\n',
    );
    expect(etlLens(['paths', 'b.ktr', 'n0', 'n70', '--count'], folder).stdout).toBe(
      `${2n ** 70n}\n`,
    );
    expect(etlLens(['paths', 'a.ktr', 'n0', 'nowhere'], folder).status).toBe(2);
  });

  test('is quiet when the pipe closes', () => {
    const cwd = folderWith({ 'a.ktr': diamonds(70) });
    const { stdout, stderr } = spawnSync(
      'sh',
      ['-c', '"$0" "$1" paths a.ktr n0 n70 | head -1', process.execPath, CLI],
      { cwd, encoding: 'utf8' },
    );
    expect([stdout.split('\n').length, stderr]).toEqual([2, '']);
  });
});

describe('graph', () => {
  const name = '&lt;b&gt;"x"\\N &amp;amp;';
  const files = {
    'a.ktr': transformation(
      step(name),
      step('end'),
      step('off'),
      hop(name, 'end'),
      hop('end', 'off', 'N'),
    ),
  };

  test('SVG stands alone, and names stay text', () => {
    const folder = folderWith(files);
    expect(etlLens(['graph', 'a.ktr', '-o', 'a.svg'], folder)).toMatchObject({
      status: 0,
      stderr: '',
    });
    const svg = readFileSync(join(folder, 'a.svg'), 'utf8');
    const texts = Array.from(
      domOf(svg).getElementsByTagName('text'),
      ({ textContent }) => textContent,
    );
    expect(texts).toEqual(expect.arrayContaining(['<b>"x"\\N &amp;', 'end', 'off']));
    expect(svg).not.toMatch(/var\(|<b>/);
  });

  test('Mermaid and DOT escape names', () => {
    const printed = (format) =>
      etlLens(['graph', 'a.ktr', '--format', format], folderWith(files)).stdout;
    expect(printed('mermaid')).toContain('n0["#60;b#62;#34;x#34;#92;N #38;amp#59;<br>Dummy"]');
    expect(printed('mermaid')).toContain('n0 --> n1\n  n1 -.->|"disabled"| n2');
    expect(printed('dot')).toContain(String.raw`n0 [label="<b>\"x\"\\N &amp;amp;\nDummy"];`);
    expect(printed('dot')).toContain('n1 -> n2 [label="disabled", style=dashed];');
  });

  test('never writes over a job', () => {
    const folder = folderWith(files);
    expect(etlLens(['graph', 'a.ktr', '--format', 'dot', '-o', 'a.ktr'], folder).status).toBe(2);
    expect(readFileSync(join(folder, 'a.ktr'), 'utf8')).toBe(files['a.ktr']);
  });
});

const PROJECT = {
  'etl/main.kjb': started(runs('load', `${HERE}/load.ktr`)),
  'etl/load.ktr': transformation(
    info('load'),
    connection('db', { database: 'shop', password: 'hush' }),
    connection('unused'),
    step('in', 'TableInput', { connection: 'db', sql: 'select id\n\nfrom orders' }),
    step('out', 'TableOutput', { connection: 'db', table: 'facts' }),
    step('log'),
    hop('in', 'out'),
    hop('in', 'log'),
  ),
  'etl/left.ktr': transformation(info('=1+1;@x "y"'), step('a')),
};

describe('inventory', () => {
  test('as JSON', () => {
    const inventory = JSON.parse(
      etlLens(['inventory', 'etl', '--format', 'json'], folderWith(PROJECT)).stdout,
    );
    const load = { name: 'load', file: 'etl/load.ktr' };
    expect(inventory.jobs[1]).toMatchObject({
      ...load,
      steps: 3,
      hops: 2,
      complexity: 2,
      codeLines: 2,
      callers: 1,
      warnings: 2,
    });
    expect(inventory.entryPoints.map(({ file }) => file)).toEqual(['etl/main.kjb']);
    expect(inventory.uncalled.map(({ file }) => file)).toEqual(['etl/left.ktr', 'etl/main.kjb']);
    expect(inventory.stepTypes[0]).toMatchObject({ type: 'Dummy', count: 2, jobs: 2 });
    expect(inventory.connections).toEqual([{ name: 'db', database: 'H2 · shop', usedBy: [load] }]);
    expect(inventory.datasets).toMatchObject([
      { name: 'facts', writtenBy: [load], readBy: [] },
      { name: 'orders', readBy: [load] },
    ]);
  });

  test('counts callers outside the paths', () => {
    expect(
      JSON.parse(etlLens(['inventory', 'etl/load.ktr', '--json'], folderWith(PROJECT)).stdout)
        .uncalled,
    ).toEqual([]);
  });

  test('as CSV, in which no cell is a formula', () => {
    const { stdout } = etlLens(
      ['inventory', 'etl', '--format', 'csv', '--table', 'uncalled'],
      folderWith(PROJECT),
    );
    expect(stdout).toBe(
      `\ufeffname,file\r\n"'=1+1;'@x ""y""",etl/left.ktr\r\ntest,etl/main.kjb\r\n`,
    );
  });
});

describe('docs', () => {
  const build = (folder) => etlLens(['docs', 'etl', '-o', 'site'], folder);
  const pagesIn = (folder) => readdirSync(join(folder, 'site/jobs'));

  test('has a page for each job, and neither secrets nor paths of the machine', () => {
    const folder = folderWith(PROJECT);
    expect(build(folder)).toMatchObject({ status: 0, stderr: '' });
    expect(pagesIn(folder)).toHaveLength(3);
    const all = readdirSync(join(folder, 'site'), { recursive: true })
      .filter((path) => /\.(?:html|csv|json)$|search/.test(path))
      .map((path) => readFileSync(join(folder, 'site', path), 'utf8'))
      .join();
    expect(all).toContain('from orders');
    expect(all).not.toMatch(/hush|https?:/);
    expect(all).not.toContain(folder.slice(-6));
  });

  test('replaces and removes its own files, and no others', () => {
    const folder = folderWith({ ...PROJECT, 'site/jobs/mine.html': 'mine' });
    build(folder);
    rmSync(join(folder, 'etl/left.ktr'));
    expect(build(folder).status).toBe(0);
    expect(pagesIn(folder).map((name) => name.slice(0, 4))).toEqual(['load', 'main', 'mine']);

    writeFileSync(join(folder, 'site/jobs.csv'), 'edited');
    expect(build(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('jobs.csv') });
    expect(readFileSync(join(folder, 'site/jobs.csv'), 'utf8')).toBe('edited');
  });

  test('writes nothing if a file or a link is in the way', () => {
    const folder = folderWith({ ...PROJECT, 'site/index.html': 'mine' });
    expect([build(folder).status, readdirSync(join(folder, 'site'))]).toEqual([2, ['index.html']]);
    rmSync(join(folder, 'site/index.html'));
    symlinkSync('../etl', join(folder, 'site/jobs'));
    expect([build(folder).status, readdirSync(join(folder, 'etl')).length]).toEqual([2, 3]);
  });

  test('goes on past a damaged file, and fails without jobs', () => {
    const folder = folderWith({
      ...PROJECT,
      'etl/bad.ktr': '<transformation><step>',
      'none/a.txt': '',
    });
    build(folder);
    expect(readFileSync(join(folder, 'site/jobs', pagesIn(folder)[0]), 'utf8')).toContain(
      'malformed-xml',
    );
    expect([
      etlLens(['docs', 'none', '-o', 'other'], folder).status,
      existsSync(join(folder, 'other')),
    ]).toEqual([2, false]);
  });
});
