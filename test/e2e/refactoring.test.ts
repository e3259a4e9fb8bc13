import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import {
  connection,
  entry,
  HERE,
  info,
  runs,
  started,
  step,
  transformation,
} from '../support/kettle';
import { editorForTests } from './fixture';

const readable = (text) => text.replaceAll('><', '>\n<');
const MIXED_SQL = 'select 1\r\nfrom a\r\nwhere b\r';
const caller = (path) =>
  readable(started(runs('Run', path), entry('Query', 'SQL', { sql: MIXED_SQL })));
const using = (name) =>
  readable(
    transformation(
      connection(name, { database: 'shop' }),
      step('In', 'TableInput', { connection: name, sql: MIXED_SQL }),
    ),
  );
const queries = (first, second, name = 'First') =>
  readable(
    transformation(
      step(name, 'TableInput', { sql: first }),
      step('Second', 'TableInput', { sql: second }),
    ),
  );

const editor = await editorForTests({
  files: {
    'a-sure.ktr': transformation(info('sure'), step('Only')),
    'a-sure.kjb': caller(`${HERE}/a-sure.ktr`),
    'a-edited.ktr': transformation(info('edited'), step('Only')),
    'a-edited.kjb': caller(`${HERE}/a-edited.ktr`),
    'b-guessed.ktr': transformation(info('guessed'), step('Only')),
    'b-guessed.kjb': caller('/srv/etl/b-guessed.ktr'),
    ...Object.fromEntries([1, 2, 3].map((number) => [`copy${number}.ktr`, using('Sales')])),
    ...Object.fromEntries(
      ['c-renamed', 'c-both', 'c-dirty'].map((name) => [
        `${name}.ktr`,
        queries('select 1', 'select 2'),
      ]),
    ),
  },
});
const { page, graph, placeIn } = editor;
const onDisk = (name) => readFileSync(join(editor.folder, name), 'utf8');
const exists = (name) => existsSync(join(editor.folder, name));
const dialog = page.locator('.monaco-dialog-box');
const toast = (text) => page.locator('.notification-toast', { hasText: text });
const dirtyTabs = () => page.locator('.tab.dirty').count();
const activeTab = () => page.locator('.editor-group-container.active .tab.active').innerText();

afterEach(async () => {
  await page.keyboard.press('Escape');
  await editor.command('Notifications: Clear All Notifications');
});

const rename = (file, before, name, newName) => editor.rename(placeIn(file, before, name), newName);

async function editSql(index, title, typed) {
  await page.keyboard.press('Control+1');
  await page.locator('.codelens-decoration a:visible', { hasText: 'Edit SQL' }).nth(index).click();
  await expect.poll(activeTab).toContain(title);
  await page.locator('.editor-group-container.active .view-line', { hasText: 'select' }).click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(typed);
}

async function undoMove(oldName) {
  await editor.command('File: Focus on Files Explorer');
  await page.keyboard.press('Control+Z');
  await expect
    .poll(async () => ((await dialog.count()) ? page.keyboard.press('Enter') : exists(oldName)))
    .toBe(true);
}

test('a rename with a doubt asks once; no does nothing, and yes does all and says what is left', async () => {
  const files = ['snapshot_customers', 'find_changed_customers'].map(
    (name) => `talend/process/${name}_0.1.item`,
  );
  const renamed = () => files.map((file) => onDisk(file).includes('context.folder'));
  await editor.open('snapshot_customers_0.1.item');
  await rename(files[0], 'context.', 'snapshots', 'folder');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await page.waitForTimeout(500);
  expect([await dirtyTabs(), renamed()]).toEqual([0, [false, false]]);

  await rename(files[0], 'context.', 'snapshots', 'folder');
  expect(await dialog.innerText()).toMatch(
    /Rename "snapshots" to "folder" in 2 files\?[^]*scheduler/,
  );
  await editor.screenshot('Rename question');
  await page.keyboard.press('Enter');
  await expect.poll(renamed).toEqual([true, true]);
  await toast('Left to check').locator('a', { hasText: '.item' }).first().waitFor();
  await toast('Left to check').getByRole('button', { name: 'Show List' }).waitFor();
  await editor.screenshot('Rename left behind');
});

test('a connection is renamed in all its copies, and closed files keep their line ends', async () => {
  await editor.open('copy1.ktr');
  await rename('copy1.ktr', '<name>', 'Sales', 'Orders');
  await dialog.getByRole('button', { name: 'Rename in All 3 Files' }).click();
  await expect
    .poll(() => ['copy2.ktr', 'copy3.ktr'].map(onDisk))
    .toEqual([using('Orders'), using('Orders')]);
  await toast(/one kind of line end.*copy1\.ktr/).waitFor();

  // The undo opens a tab for each, which does not make them files that the user has opened.
  await page.keyboard.press('Control+Z');
  await page.locator('.tab', { hasText: 'copy2.ktr' }).waitFor();
  await editor.command('File: Save All Files');
  await expect.poll(() => onDisk('copy2.ktr')).toBe(using('Sales'));
  await editor.open('copy1.ktr');
  await rename('copy1.ktr', '<name>', 'Sales', 'Shop');
  await dialog.getByRole('button', { name: 'Rename in All 3 Files' }).click();
  await expect.poll(() => onDisk('copy2.ktr')).toBe(using('Shop'));
});

test('a move saves its caller byte for byte, keeps the graph, and can be undone', async () => {
  await editor.open('a-sure.ktr');
  await editor.showGraph();
  await editor.move('a-sure.ktr', 'a-tidy.ktr');
  await expect.poll(() => onDisk('a-sure.kjb')).toBe(caller(`${HERE}/a-tidy.ktr`));
  await expect
    .poll(() => page.locator('.tabs-container .tab').allInnerTexts())
    .toEqual(Array(2).fill(expect.stringContaining('a-tidy.ktr')));
  await editor.node('Only').waitFor();
  expect([await dirtyTabs(), await dialog.count()]).toEqual([0, 0]);
  await editor.screenshot('Moved with its graph');

  await undoMove('a-sure.ktr');
  await expect.poll(() => onDisk('a-sure.kjb')).toBe(caller(`${HERE}/a-sure.ktr`));
  await graph.locator('.node').waitFor();
});

test('the undo of a move offers to repair a caller that was edited since', async () => {
  const edited = (name) => caller(`${HERE}/${name}`).replace('select 1', 'select 2');
  await editor.move('a-edited.ktr', 'a-moved.ktr');
  await expect.poll(() => onDisk('a-edited.kjb')).toContain('a-moved.ktr');
  writeFileSync(join(editor.folder, 'a-edited.kjb'), edited('a-moved.ktr'));
  await undoMove('a-edited.ktr');
  await toast('a-edited.kjb').getByRole('button', { name: 'Repair the Calls' }).click();
  await expect.poll(() => onDisk('a-edited.kjb')).toBe(edited('a-edited.ktr'));
});

test('a move with a doubt asks once; no takes it back, and yes does all', async () => {
  await editor.move('b-guessed.ktr', 'b-found.ktr');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => [exists('b-guessed.ktr'), exists('b-found.ktr')]).toEqual([true, false]);
  expect(onDisk('b-guessed.kjb')).toBe(caller('/srv/etl/b-guessed.ktr'));

  await page.waitForTimeout(1500);
  await editor.move('b-guessed.ktr', 'b-found.ktr');
  expect(await dialog.innerText()).toContain('only matched by name');
  await editor.screenshot('Move question');
  await page.keyboard.press('Enter');
  await expect.poll(() => onDisk('b-guessed.kjb')).toBe(caller('/srv/etl/b-found.ktr'));
  await toast('Left to check').waitFor();
});

test('an SQL tab is saved after its step is renamed and its job is moved', async () => {
  await editor.open('c-renamed.ktr');
  await editSql(0, 'First.sql', '0');
  await rename('c-renamed.ktr', '<name>', 'First', 'Start');
  await expect.poll(dirtyTabs).toBe(2);
  await page.keyboard.press('Control+S');
  await expect.poll(() => onDisk('c-renamed.ktr')).toContain('Start');
  // A save draws the lenses anew, and a click on an old one does nothing.
  const lens = page.locator('.codelens-decoration a:visible', { hasText: 'Edit SQL' }).first();
  const click = () => lens.click().then(() => page.waitForTimeout(1000));
  await expect.poll(() => click().then(activeTab)).toContain('.sql');
  expect(await page.locator('.tab', { hasText: '.sql' }).count()).toBe(1);
  await editor.move('c-renamed.ktr', 'c-moved.ktr');
  await page.locator('.tab', { hasText: 'c-moved.ktr' }).waitFor();
  await page.locator('.tab', { hasText: 'First.sql' }).click();
  await page.keyboard.press('Control+S');
  await expect.poll(() => onDisk('c-moved.ktr')).toBe(queries('select 10', 'select 2', 'Start'));
});

test('Save All saves two tabs of one job', async () => {
  await editor.open('c-both.ktr');
  await editSql(0, 'First.sql', '0');
  await editSql(1, 'Second.sql', '0');
  await editor.command('File: Save All Files');
  await expect.poll(() => onDisk('c-both.ktr')).toBe(queries('select 10', 'select 20'));
  await expect.poll(dirtyTabs).toBe(0);
});

test('a tab whose job has other unsaved edits is saved with it, after a question', async () => {
  await editor.open('c-dirty.ktr');
  await editor.goTo(placeIn('c-dirty.ktr', 'select 2', '<'));
  await page.keyboard.insertText('5');
  await editSql(0, 'First.sql', '0');
  await page.keyboard.press('Control+S');
  await dialog.getByRole('button', { name: 'Save Both' }).click();
  await expect.poll(() => onDisk('c-dirty.ktr')).toBe(queries('select 10', 'select 25'));
  await expect.poll(dirtyTabs).toBe(0);
});
