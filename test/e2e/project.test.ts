import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HERE, hop, info, runs, started, step, tag, transformation } from '../support/kettle';
import { editorForTests } from './fixture';

const [JOB, CUSTOMERS] = ['load_warehouse.kjb', 'load_dim_customer.ktr'];
const readable = (text) => text.replaceAll('><', '>\n<');
const query = (sql) => readable(transformation(step('Read', 'TableInput', { sql })));

const editor = await editorForTests({
  files: {
    'nightly.kjb': readable(
      started(runs('Clean', `${HERE}/clean.ktr`), runs('Load', `${HERE}/${JOB}`)),
    ).replace('>test<', '>nightly<'),
    'clean.ktr': transformation(info('clean'), step('Only')),
    'query.ktr': query('SELECT a FROM t WHERE a &lt; 1'),
    'conflict.ktr': query('SELECT 1'),
    'export.xml': readable(
      tag(
        'repository',
        tag(
          'transformations',
          transformation(info('first'), step('One')),
          transformation(info('second'), step('Two'), step('Three'), hop('Two', 'Three')),
        ),
      ),
    ),
  },
});
const { page, graph, placeIn, namesOf } = editor;
const onDisk = (name) => readFileSync(join(editor.folder, name), 'utf8');
const activeTab = () => page.locator('.editor-group-container.active .tab.active').innerText();
const lens = (title) => page.locator('.codelens-decoration a:visible', { hasText: title }).first();

test('F12 on a call opens the callee, whose lens leads back', async () => {
  await editor.open(JOB);
  await editor.goTo(placeIn(JOB, 'Directory}/', CUSTOMERS));
  expect(await (await editor.showHover()).innerText()).toMatch(/load_dim_customer[^]*SINCE/);
  await editor.screenshot('Hover on a call');
  await page.keyboard.press('Escape');
  await page.keyboard.press('F12');
  await expect.poll(activeTab).toContain(CUSTOMERS);
  await lens('Called by 1 job').click();
  await page.locator('.peekview-widget', { hasText: JOB }).waitFor();
});

test('a step is renamed with its hops, in the file’s escaping', async () => {
  await editor.open(CUSTOMERS);
  await editor.rename(placeIn(CUSTOMERS, '<name>', 'Countries'), 'Lands & <seas>');
  await page.locator('.tab.active.dirty').waitFor();
  await page.keyboard.press('Control+S');
  await expect.poll(() => onDisk(CUSTOMERS).match(/>Lands &amp; &lt;seas&gt;</g)?.length).toBe(3);
});

test('a double-click in the graph drills into the callee, and there is a way back', async () => {
  await editor.open('nightly.kjb');
  await editor.showGraph();
  await editor.node('Load').dblclick();
  await editor.node('Load customers').dblclick();
  await editor.node('Tidy names').waitFor();
  expect((await graph.locator('.trail').innerText()).split('\n')).toEqual([
    'nightly',
    'load_warehouse',
    'load_dim_customer',
  ]);
  await editor.screenshot('Drilled down');
  await graph.getByLabel('Back to the caller').click();
  await editor.node('Load customers').waitFor();
  expect(await page.locator('.tab', { hasText: CUSTOMERS }).count()).toBe(0);
});

test('the project view lists entry points, and shows the graph of calls', async () => {
  await editor.command('Explorer: Focus on ETL Project View');
  const row = (name) =>
    page
      .locator('.pane', { hasText: 'ETL Project' })
      .locator('.monaco-list-row', { hasText: name })
      .first();
  await row('nightly').locator('.monaco-tl-twistie').click();
  await row('load_warehouse').locator('.monaco-tl-twistie').click();
  await row('load_fact_orders').waitFor();
  await editor.command('ETL Lens: Show Project Graph');
  await editor.node('load_warehouse').click();
  await expect
    .poll(() => namesOf('.node.downstream'))
    .toEqual(['load_dim_customer', 'load_fact_orders']);
  await editor.screenshot('Project graph');
  await editor.node('load_fact_orders').dblclick();
  await graph.locator('.trail', { hasText: 'Project' }).waitFor();
});

test('an export opens with a choice of job', async () => {
  await editor.open('export.xml');
  await editor.showGraph();
  expect(await namesOf('.node')).toEqual(['One']);
  await graph.getByLabel('Job', { exact: true }).selectOption({ label: 'second (transformation)' });
  await expect.poll(() => namesOf('.node')).toEqual(['Three', 'Two']);
});

test('SQL is edited in a tab of its own, and the save can be undone in the job', async () => {
  await editor.open('query.ktr');
  await lens('Edit SQL').click();
  await expect.poll(activeTab).toContain('Read.sql');
  await page.locator('[id="status.editor.mode"]', { hasText: 'SQL' }).waitFor();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(' AND b <> 2');
  await page.keyboard.press('Control+S');
  await expect
    .poll(() => onDisk('query.ktr'))
    .toBe(query('SELECT a FROM t WHERE a &lt; 1 AND b &lt;&gt; 2'));
  await editor.screenshot('Embedded SQL');
  await page.keyboard.press('Control+1');
  await page.keyboard.press('Control+Z');
  const sql = page.locator('.monaco-editor[data-uri^="etl-lens-code"] .view-lines');
  await expect
    .poll(async () => (await sql.innerText()).replace(/\s/g, ' '))
    .toBe('SELECT a FROM t WHERE a < 1');
});

test('when the job has changed meanwhile, both versions of the SQL are kept', async () => {
  await editor.open('conflict.ktr');
  await lens('Edit SQL').click();
  await expect.poll(activeTab).toContain('Read.sql');
  await page.keyboard.insertText('/* mine */ ');
  await editor.goTo(placeIn('conflict.ktr', '<sql>', 'SELECT'));
  await page.keyboard.insertText('/* theirs */ ');
  await page.keyboard.press('Control+S');
  await page.keyboard.press('Control+2');
  await page.keyboard.press('Control+S');
  await page.locator('.notification-toast').getByRole('button', { name: 'Compare' }).click();
  const diff = page.locator('.monaco-diff-editor');
  await expect.poll(async () => await diff.innerText()).toMatch(/theirs[^]*mine|mine[^]*theirs/);
  expect(onDisk('conflict.ktr')).toBe(query('/* theirs */ SELECT 1'));
  await editor.screenshot('Embedded conflict');
  await editor.command('Notifications: Clear All Notifications');
});
