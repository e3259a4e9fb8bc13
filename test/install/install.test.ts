// The package as users get it, outside the checkout. Installing from Git takes what is committed.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { folderWith } from '../support/cli';

const USE = `import { check, type Job, JobGraph, parseFile } from 'etl-lens';
const job: Job = await parseFile('jobs/faults.ktr');
// @ts-expect-error The types are not "any".
job.steps[0]?.nothing;
console.log(job.name, new JobGraph(job.hops).adjacency.size > 0, (await check('jobs')).length > 0);
`;

// As in a new shell, without what `npm run` tells its children.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(?:registry|cache|userconfig))/.test(name),
  ),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

test.each([
  [
    'npm pack',
    (folder) =>
      join(folder, run('.', 'npm', 'pack', '--silent', '--pack-destination', folder).trim()),
  ],
  ['a Git URL', () => `git+${pathToFileURL(resolve('.'))}`],
])('installed from %s, the command line and the import work', (_, sourceFor) => {
  const folder = folderWith({ 'package.json': '{"private":true}', 'use.mts': USE });
  cpSync('examples', join(folder, 'jobs'), { recursive: true });
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', sourceFor(folder));

  const cli = (...args) => run(folder, join(folder, 'node_modules/.bin/etl-lens'), ...args);
  expect(cli('--version')).toBe(`${version}\n`);
  expect(cli('graph', 'jobs/load_fact_orders.ktr')).toContain('Read order lines');
  expect(cli('docs', 'jobs', '-o', 'site')).toContain('index.html');

  run(
    folder,
    resolve('node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'use.mts',
  );
  expect(run(folder, process.execPath, 'use.mjs')).toBe('faults true true\n');
  expect(run(folder, process.execPath, '-p', 'typeof require("etl-lens").parse')).toBe(
    'function\n',
  );
});
