import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { HERE } from '../support/kettle';
import { commandOutputs, drawingsOf, editorOutputs } from '../support/outputs';
import {
  MARKER,
  MARKUP,
  projectThatReachesOut,
  projectWithMarkup,
  projectWithSecrets,
} from '../support/planted';
import { projectWithRandomSecrets } from '../support/secret-forms';

const SLOW = 180_000;

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const jobsAmong = (files) =>
  Object.keys(files).filter((name) => /\.(ktr|kjb)$|^process.*item$/.test(name));
const textOf = (output) => (typeof output === 'string' ? output : JSON.stringify(output));
const namesOfThose = (outputs, test) =>
  [...outputs].filter(([name, output]) => test(textOf(output), name)).map(([name]) => name);

async function outputsOf(folder, jobs, commands = []) {
  const perJob = jobs.flatMap((job) => [
    ...drawingsOf(`now/${job}`),
    ['git-textconv', `now/${job}`],
  ]);
  return new Map([
    ...commandOutputs(folder, [...perJob, ...commands]),
    ...(await editorOutputs(join(folder, 'now'), jobs)),
  ]);
}

const markers = (kinds, version) => (kind) => `${MARKER}${kinds.push(kind) - 1}${version}`;

/** For each kind of marker that shows, the outputs in which it does. */
function sightings(outputs, kinds) {
  const found = {};
  for (const [name, output] of outputs)
    for (const [, index] of textOf(output).matchAll(new RegExp(`${MARKER}(\\d+)[ab]`, 'gi')))
      found[kinds[index]] = [...new Set([...(found[kinds[index]] ?? []), name])];
  return found;
}

test('no output shows a secret', { timeout: SLOW }, async () => {
  const kinds = [];
  const old = projectWithSecrets(markers(kinds, 'a'), 'south');
  const now = projectWithSecrets(markers(kinds, 'b'), 'north-east');
  const folder = folderWith({ ...under('old', old), ...under('now', now), 'empty/.keep': '' });
  const outputs = await outputsOf(folder, jobsAmong(now), [
    ['fields', 'now/load.ktr', 'Store'],
    ['lineage', 'now/load.ktr', 'Store', 'value'],
    ['impact', 'users', 'now'],
    ['paths', 'now/load.ktr', 'Query', 'Store'],
  ]);
  expect(sightings(outputs, kinds)).toEqual({});
  expect(namesOfThose(outputs, (text) => text.includes('north-east'))).toEqual(
    expect.arrayContaining([
      'diff old now --format text',
      'git-textconv now/load.ktr',
      'textDocument/hover load.ktr',
      'etlLens/card load.ktr Harmless',
      'lineage load.ktr Harmless region',
      expect.stringMatching(/^site\/jobs\/load/),
    ]),
  );
});

test('no output shows a secret of a random name, place and shape', { timeout: SLOW }, async () => {
  const seed = Number(process.env.SEED ?? 1);
  const { files, kinds } = projectWithRandomSecrets('zuq', seed, 120);
  const old = projectWithRandomSecrets('zuq', seed + 1, 30);
  const folder = folderWith({
    ...under('old', old.files),
    ...under('now', files),
    'empty/.keep': '',
  });
  const outputs = await outputsOf(folder, jobsAmong(files));
  const leaks = [...outputs].flatMap(([name, output]) =>
    (textOf(output).match(/zuq[a-z]*/gi) ?? []).map(
      (value) => `${kinds.get(value) ?? old.kinds.get(value) ?? value} shows in ${name}`,
    ),
  );
  expect([...new Set(leaks)], `SEED=${seed}`).toEqual([]);
  expect(outputs.get('git-textconv now/load.ktr')).toContain('as before, •••• works');
});

test('no markup comes alive', { timeout: SLOW }, async () => {
  const files = projectWithMarkup();
  const folder = folderWith({
    ...under('old', projectWithMarkup(' before')),
    ...under('now', files),
    'empty/.keep': '',
  });
  const load = `now/${jobsAmong(files)[0]}`;
  const [source, target, field] = ['source', 'target', 'field'].map((kind) => `${MARKUP} ${kind}`);
  const outputs = await outputsOf(folder, jobsAmong(files), [
    ['fields', load, target],
    ['lineage', load, target, field],
    ['impact', MARKUP, 'now'],
    ['paths', load, source, target],
    ['paths', load, source, `${target}s`],
    ['inventory', 'now', '--format', 'csv'],
  ]);
  /** Gives the outputs of this sort that have it alive, once it is clear that they have it at all. */
  const alive = (sort, pattern, read = (text) => text) => {
    const own = [...outputs].filter(([name]) => sort.test(name));
    expect(
      namesOfThose(own, (text) => text.includes('alive')),
      `${sort}`,
    ).not.toEqual([]);
    return own.flatMap(
      ([name, output]) => pattern.exec(read(output))?.[0].concat(` in ${name}`) ?? [],
    );
  };
  const outsideCode = (markdown) =>
    markdown
      .replace(/^ *(`{3,})\w+\n[^]*?^ *\1$/gm, '')
      .replace(/\\.|(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  const MARKDOWN = /<img|<\/script|\]\(command:|\$\(alive/;
  const hovers = (results) => results.map(({ contents }) => outsideCode(contents.value)).join('\n');
  const titles = (lenses) =>
    lenses
      .flat()
      .map(({ command }) => command.title)
      .join('\n');
  const TERMINAL = /^(?:check|inventory|diff|inspect|graph|git-|fields|lineage now|impact|paths)/;

  expect([
    ...alive(TERMINAL, /(?![\t\r\n])\p{Cc}|\u202e/u),
    ...alive(/^check/, /^::error::alive/m),
    ...alive(/\.html$|--format (?:svg|mermaid)/, /<img/),
    ...alive(/--format mermaid/, /\]\(command:/),
    ...alive(/--format sarif/, /\]\(command:/),
    ...alive(/\.csv$|--format csv/, /(?:^\ufeff?|[,;])"?=alive/m),
    ...alive(/--format markdown/, MARKDOWN, outsideCode),
    ...alive(/^textDocument\/hover/, MARKDOWN, hovers),
    ...alive(/^textDocument\/codeLens/, /\$\(alive/, titles),
  ]).toEqual([]);
});

test.each([
  ['a relative path', (name) => `${HERE}/../outside/${name}`],
  ['a linked folder', (name) => `${HERE}/linked/${name}`],
  ['a linked file', (name) => `${HERE}/${name}`],
])(
  'no output shows a file outside the project, reached by %s',
  { timeout: SLOW },
  async (how, way) => {
    const kinds = [];
    const { outside, project } = projectThatReachesOut(markers(kinds, 'b'), way);
    const folder = folderWith({
      ...under('outside', outside),
      ...under('now', { ...project, '.git/HEAD': '' }),
      'old/.keep': '',
      'empty/.keep': '',
    });
    if (how === 'a linked folder') symlinkSync('../outside', join(folder, 'now/linked'));
    for (const name of how === 'a linked file' ? Object.keys(outside) : [])
      symlinkSync(`../outside/${name}`, join(folder, 'now', name));
    const fields = ['fields', 'now/load.ktr', 'Write'];
    expect(sightings(await outputsOf(folder, jobsAmong(project), [fields]), kinds)).toEqual({});
  },
);

test('the same files show once they are in the project', { timeout: SLOW }, async () => {
  const kinds = [];
  const { outside, project } = projectThatReachesOut(
    markers(kinds, 'b'),
    (name) => `${HERE}/in/${name}`,
  );
  const folder = folderWith({ ...under('in', outside), ...project, '.git/HEAD': '' });
  const shown = sightings(await editorOutputs(folder, jobsAmong(project)), kinds);
  expect(kinds.filter((kind) => !shown[kind])).toEqual([]);
});
