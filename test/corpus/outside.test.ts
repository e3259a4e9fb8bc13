// The library, the baseline and the site on real files.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { JobGraph, parseFile } from '../../server/src';
import { hasJobExtension } from '../../server/src/formats';
import { decodeXml } from '../../server/src/xml/encoding';
import { etlLens, folderWith, jsonLines } from '../support/cli';
import { domOf, randomFrom, shuffleKettle, shuffleTalend, textOf } from '../support/resaving';

const corpus = process.env.CORPUS;
const sample = join(
  corpus,
  'kettle/socketz+KettleParser/tests/transformation_1/transformation_1.ktr',
);
const census = join(corpus, 'census.jsonl');

test.skipIf(!existsSync(sample))("KettleParser's sample", async () => {
  const job = await parseFile(sample);
  expect(
    [job.steps, job.enabledHops(), job.errorHops(), job.connections].map(({ length }) => length),
  ).toEqual([6, 5, 1, 18]);
  expect([...new JobGraph(job.hops).findAllPaths('Text file input', 'Text file output')]).toEqual([
    ['Text file input', 'Select values', 'Filter rows', 'Text file output'],
  ]);
});

test.skipIf(!existsSync(census))('disabledHops() agrees with the census', async () => {
  const files = jsonLines(readFileSync(census, 'utf8')).filter(
    ({ file, steps }) => file.startsWith('kettle') && steps,
  );
  const jobs = await Promise.all(files.map(({ file }) => parseFile(join(corpus, file))));
  expect(jobs.flatMap((job) => job.disabledHops())).toHaveLength(41);
});

test('a baseline survives a save that reorders every file', () => {
  const folder = folderWith({});
  cpSync(corpus, folder, { recursive: true });
  etlLens(['check', '.', '--write-baseline', 'known.json'], folder);
  const random = randomFrom('baseline');
  for (const { file, format } of jsonLines(
    etlLens(['inspect', '.', '--json'], folder).stdout,
  ).filter(({ file }) => hasJobExtension(file))) {
    const dom = domOf(decodeXml(readFileSync(join(folder, file))));
    (format === 'kettle' ? shuffleKettle : shuffleTalend)(dom.documentElement, random);
    writeFileSync(join(folder, file), textOf(dom).replace(/^<\?xml[^>]*>/, ''));
  }
  expect(
    JSON.parse(
      etlLens(['check', '.', '--baseline', 'known.json', '--format', 'json'], folder).stdout,
    ),
  ).toEqual([]);
});

test('the site builds, and every link leads to a file', () => {
  const site = folderWith({});
  expect(etlLens(['docs', corpus, '-o', site]).status).toBe(0);
  const pages = readdirSync(site, { recursive: true }).filter((path) => path.endsWith('.html'));
  expect(pages.filter((page) => !page.startsWith('data'))).toHaveLength(
    JSON.parse(readFileSync(join(site, 'inventory.json'), 'utf8')).jobs.length + 2,
  );
  const broken = pages.flatMap((page) => {
    const html = readFileSync(join(site, page), 'utf8');
    const leads = (address) =>
      address.startsWith('#')
        ? html.includes(`id="${address.slice(1)}"`)
        : existsSync(join(site, dirname(page), address));
    return [...html.matchAll(/<a (?:class="\S*" )?href="([^"]*?)(?:#data-\w+)?"/g)]
      .filter(([, address]) => !leads(address))
      .map(([, address]) => `${page} ${address}`);
  });
  expect(broken).toEqual([]);
});
