import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { compare } from '../support/diff';
import { after } from '../support/editing';
import { commitAll } from '../support/git';
import { hop, step, transformation } from '../support/kettle';
import { editorForTests } from './fixture';

const BASE = readFileSync('examples/load_fact_orders.ktr', 'utf8');
const FILES = ['with_driver.ktr', 'without_driver.ktr', 'edited.ktr'];
const table = (value) => ({ op: 'set', step: 'Write refunds', setting: 'table', value });
const OURS = { op: 'renameStep', step: 'Compute margin', name: 'Margin' };
const THEIRS = {
  op: 'insertStep',
  from: 'Read order lines',
  to: 'Is complete?',
  type: 'Dummy',
  name: 'Pause',
};

const lines = (text) => text.replaceAll('><', '>\n<');
const latin = (line) =>
  Buffer.from(
    `<?xml version="1.0" encoding="ISO-8859-1"?>\n${lines(transformation(step('Größe', 'TableInput', { sql: `select a\n${line}\nfrom t` })))}`,
    'latin1',
  );
const listing = (names) => ({ fields: { field: [...names].map((name) => ({ name })) } });
/** The first field is made under one name and used under another. */
const using = (made, used) =>
  lines(
    transformation(
      step('in', 'DataGrid', listing(made)),
      step('sort', 'SortRows', listing(used)),
      hop('in', 'sort'),
    ),
  );
const ITEM = readFileSync('examples/talend/process/publish_orders_0.1.item', 'utf8');
const ABOUT = readFileSync('examples/talend/process/publish_orders_0.1.properties', 'utf8');
const talend = (word) => ({
  'talend/process/publish_orders_0.1.item': ITEM.replace(/posX="\d+"/, `posX="${word.length}"`),
  'talend/process/publish_orders_0.1.properties': ABOUT.replace(
    / label=/,
    ` creationDate="${word}" label=`,
  ),
  'talend/process/publish_orders_0.1.screenshot': `<map value="${word}"/>`,
});
const version = (text, more) => ({
  ...Object.fromEntries(FILES.map((name) => [name, text])),
  ...more,
});

let folder;
const git = (...command) =>
  spawnSync('git', ['-c', 'user.name=Test', '-c', 'user.email=t@example.com', ...command], {
    cwd: folder,
  });

const editor = await editorForTests({
  settings: { 'git.enabled': true, 'git.openRepositoryInParentFolders': 'never' },
  files: version(BASE, {
    'latin.ktr': latin(', b'),
    'faulty.ktr': using('a', 'a'),
    ...talend('a'),
    '.gitattributes': 'with_driver.ktr merge=etl-lens\n',
  }),
  prepare(given) {
    folder = given;
    const save = (files) => {
      for (const [name, content] of Object.entries(files))
        writeFileSync(join(folder, name), content);
      git('commit', '-am', 'Edit the jobs');
    };
    commitAll(folder, 'Add the jobs');
    git(
      'config',
      'merge.etl-lens.driver',
      `"${process.execPath}" "${CLI}" merge %O %A %B --path %P`,
    );
    git('checkout', '-b', 'returns');
    save(
      version(after(BASE, THEIRS, table('fact_returns')), {
        'latin.ktr': latin(', ö'),
        'faulty.ktr': using('c', 'c'),
        ...talend('ccc'),
      }),
    );
    git('checkout', '-');
    save(
      version(after(BASE, OURS, table('fact_credits')), {
        'latin.ktr': latin(', ä'),
        'faulty.ktr': using('b', 'b'),
        ...talend('bb'),
      }),
    );
    git('merge', 'returns');
  },
});
const { page, graph } = editor;
const read = (name, encoding = 'utf8') => readFileSync(join(folder, name), encoding);
const button = (name) => graph.getByRole('button', { name, exact: true });
const dialog = page.locator('.monaco-dialog-box');
const WHOLE = /^(?![^]*<<<<<<<)[^]*<\/transformation>/;

afterEach(() => editor.command('Notifications: Clear All Notifications'));

async function resolve(name) {
  await editor.open(name);
  await page
    .locator('.codelens-decoration a', { hasText: 'Resolve Job Conflicts' })
    .first()
    .click();
  await graph.locator('.verdict').waitFor();
}

test.each(FILES.slice(0, 2))(
  'a conflict of git merge is resolved in the graph: %s',
  async (name) => {
    expect(read(name)).toContain('<<<<<<<');
    await resolve(name);
    await graph.locator('.tag.bad').waitFor();
    expect(await graph.locator('.conflict pre').allInnerTexts()).toEqual([
      'fact_refunds',
      'fact_credits',
      'fact_returns',
    ]);
    expect(await editor.namesOf('.node:has(.tag:has-text("main"))')).toEqual(['Margin']);
    expect(await editor.namesOf('.node:has(.tag:has-text("returns"))')).toEqual(['Pause']);
    expect(await button('Finish').isDisabled()).toBe(true);
    await editor.screenshot('a merge with a conflict');
    await button('Take returns').click();
    await button('Finish').click();
    await expect.poll(() => read(name)).toMatch(WHOLE);
    expect(compare(after(BASE, OURS, THEIRS, table('fact_returns')), read(name)).changes).toEqual(
      [],
    );
  },
);

test('a clash in code is typed anew, survives a reload, and keeps the encoding', async () => {
  await resolve('latin.ktr');
  await button('Edit the text').click();
  await graph.locator('.conflict textarea').fill(', ä + ö');
  await graph.getByText('All settled').waitFor();
  await editor.screenshot('a clash in code');
  await page.waitForTimeout(1500);
  await editor.command('Developer: Reload Window');
  await page.waitForEvent('load');
  await graph.getByText('All settled').waitFor({ timeout: 60_000 });
  await button('Finish').click();
  await expect
    .poll(() => read('latin.ktr', 'latin1'))
    .toMatch(/Größe[^]*select a\n, (?:ä|&#\w+;) \+ (?:ö|&#\w+;)\nfrom/);
});

test('Finish asks before it passes over a new error', async () => {
  await editor.open('faulty.ktr');
  await editor.showGraph();
  await button('Resolve Job Conflicts').click();
  await button('Take main').first().click();
  await button('Take returns').last().click();
  await graph.getByText('These choices bring 1 fault').waitFor();
  await button('Finish').click();
  await dialog.getByText('a fault that neither side has').waitFor();
  await editor.screenshot('a merge with a fault');
  await page.keyboard.press('Enter');
  await page.waitForTimeout(1000);
  expect(read('faulty.ktr')).toContain('<<<<<<<');
});

test('Finish asks before it discards edits by hand', async () => {
  writeFileSync(join(folder, 'edited.ktr'), read('edited.ktr').replace('orders.csv', 'lines.csv'));
  await resolve('edited.ktr');
  await button('Take main').click();
  await button('Finish').click();
  await dialog.getByRole('button', { name: 'Discard and Finish' }).click();
  await expect.poll(() => read('edited.ktr')).toMatch(WHOLE);
});

test('Finish settles all files of a Talend job, and names them', async () => {
  await resolve('publish_orders_0.1.item');
  await button('Finish').click();
  await page
    .locator('.notification-toast', { hasText: /\.item, .*\.properties and .*\.screenshot/ })
    .waitFor();
  const wanted = talend('bb');
  expect(Object.keys(wanted).map((name) => read(name))).toEqual(Object.values(wanted));
});

test('a choice does not carry over into the next merge, which is a rebase', async () => {
  git('checkout', '--merge', '--', 'without_driver.ktr');
  await resolve('without_driver.ktr');
  await button('Take main').click();
  await graph.getByText('All settled').waitFor();
  for (const command of ['reset --hard', 'checkout returns', 'rebase main'])
    git(...command.split(' '));
  // The panel may have seen the new merge by itself, and then the button is off.
  await button('Finish').click({ force: true });
  await graph.getByText('1 conflict to settle').waitFor();
  expect(await graph.locator('.who strong').allInnerTexts()).toEqual(['main', 'returns']);
  expect(read('without_driver.ktr')).toContain('<<<<<<<');
});
