// How the graph behaves under a hand and a keyboard, at the speed of a person.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll } from '../support/git';
import { diamonds } from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';
import { editorForTests } from './fixture';

const JOB = 'load_warehouse.kjb';
const LONG = 'row1.a == null ? "nothing is known of it" : row1.a.trim().toUpperCase()';
const readable = (text) => text.replaceAll('><', '>\n<');

const editor = await editorForTests({
  settings: { 'git.enabled': true, 'git.openRepositoryInParentFolders': 'never' },
  files: {
    'large.ktr': diamonds(30),
    'two_0.1.item': readable(
      item(
        node(
          'tMysqlInput_1',
          { QUERY: '"select a from customer_addresses"' },
          schema(['a'], { name: 'tMysqlInput_1' }),
        ),
        node('tMap_14'),
        node(
          'tMap_1',
          { LABEL: 'Tidy' },
          schema(['first', 'second'], { name: 'out' }),
          mapData(
            mapTable('output', { name: 'out' }, { first: LONG, second: 'row1.a' }),
            mapTable('input', { name: 'row1' }, { a: undefined }),
          ),
        ),
        node('tLogRow_1', {}, schema(['first', 'second'])),
        node('tFixedFlowInput_1', {}, schema(['b'], { name: 'tFixedFlowInput_1' })),
        link('tMysqlInput_1', 'tMap_1', 'row1', 'main', { metaname: 'tMysqlInput_1' }),
        link('tMap_1', 'tLogRow_1', 'out', 'main', { metaname: 'out' }),
        link('tFixedFlowInput_1', 'tMap_14', 'row2', 'main', { metaname: 'tFixedFlowInput_1' }),
        link('tMysqlInput_1', 'tFixedFlowInput_1', 'OnSubjobOk', 'subjobOk'),
      ),
    ),
  },
  prepare(folder) {
    commitAll(folder, 'Add the jobs');
    const path = join(folder, 'load_fact_orders.ktr');
    writeFileSync(path, readFileSync(path, 'utf8').replace('fact_refunds', 'fact_returns'));
  },
});
const { page, graph, namesOf } = editor;
const tabs = () => page.locator('.tabs-container .tab').count();
const focusedStep = async () => (await namesOf('.node:focus'))[0];
const search = graph.getByLabel('Find a step');
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function openGraph(name) {
  await editor.open(name);
  await editor.showGraph();
}

async function openGraphAlone(name) {
  await openGraph(name);
  await page.locator('.tabs-container .tab').first().click({ button: 'middle' });
  await expect.poll(tabs).toBe(1);
  await page.waitForTimeout(1000);
}

test('a click only selects, so a slow double-click reaches the callee', async () => {
  await openGraphAlone(JOB);
  const { x, y, width, height } = await editor.node('Load customers').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(300);
    if (clickCount === 1) expect(await tabs()).toBe(1);
  }
  await editor.node('Tidy names').waitFor();
});

test('the keyboard goes into a callee and back, the XML follows, and a reload keeps the way', async () => {
  const xml = () =>
    page.locator('.editor-group-container').first().locator('.tab.active').innerText();
  await openGraph(JOB);
  await editor.node('Load customers').click();
  await page.keyboard.press('Control+Enter');
  await editor.node('Tidy names').waitFor();
  await expect.poll(focusedStep).toBeDefined();
  await expect.poll(xml).toContain('load_dim_customer');
  await page.keyboard.press('Backspace');
  await expect.poll(focusedStep).toBe('Load customers');
  await expect.poll(xml).toContain(JOB);

  await page.keyboard.press('Control+Enter');
  await editor.node('Tidy names').waitFor();
  await editor.reload();
  await graph.getByLabel('Back to the caller').click({ timeout: 60_000 });
  await editor.node('Load customers').waitFor();
});

test('a reload keeps the changes panel', async () => {
  await editor.open('load_fact_orders.ktr');
  await editor.command('ETL Lens: Show Job Changes');
  await graph.getByLabel('Changes').getByText('fact_returns').first().waitFor();
  await editor.reload();
  await graph.getByLabel('Changes').getByText('fact_returns').first().waitFor({ timeout: 60_000 });
});

test('Tab reaches a step that is in sight', async () => {
  await openGraph('large.ktr');
  await graph.getByLabel('Export as PNG').focus();
  const before = await editor.viewport();
  await page.keyboard.press('Tab');
  await expect.poll(focusedStep).toBeDefined();
  expect(await editor.viewport()).toBe(before);
  await page.keyboard.press('Shift+Tab');
  await graph.locator('button:focus', { hasText: 'PNG' }).waitFor();
});

test('the details are as high as their content, and the minimap covers no found card', async () => {
  await openGraph('large.ktr');
  for (const name of ['n30', 'b29', 'b14', 'n7']) {
    await search.fill(name);
    await page.keyboard.press('Enter');
    await graph.locator('.details h2', { hasText: name }).waitFor();
    await page.waitForTimeout(400);
    const [card, minimap] = await Promise.all(
      [editor.node(name), graph.locator('.minimap')].map((each) => each.boundingBox()),
    );
    expect(overlap(card, minimap), name).toBe(false);
  }
  const [pane, content] = await Promise.all(
    ['.details', '.details > :last-child'].map((each) => graph.locator(each).boundingBox()),
  );
  expect(pane.y + pane.height - content.y - content.height).toBeLessThan(20);
});

test('a search finds the very name first, hides no path, and Escape stays on the match', async () => {
  await openGraph('two_0.1.item');
  await search.fill('tMap_1');
  await page.keyboard.press('Enter');
  await expect.poll(() => namesOf('.node.selected')).toEqual(['Tidy']);
  expect(await namesOf('.node.downstream')).toEqual(['tLogRow_1']);
  await graph.locator('.details h2', { hasText: /^Tidy.*tMap_1/ }).waitFor();

  await editor.node('tMap_14').click({ modifiers: ['Shift'] });
  await expect.poll(editor.trace).toContain('1 path');
  expect(await namesOf('.node.path')).toEqual(['tFixedFlowInput_1', 'tLogRow_1']);
  await editor.screenshot('Path across subjobs');

  await search.fill('tLogRow');
  await page.keyboard.press('Escape');
  await expect.poll(focusedStep).toBe('tLogRow_1');
});

test('a route names its source whole, clear of the titles, and is exported as text', async () => {
  await openGraph('two_0.1.item');
  await editor.node('Tidy').click();
  await graph.locator('.fields').getByRole('button', { name: 'second' }).click();
  const labels = graph.locator('.field-name');
  await expect
    .poll(async () => (await labels.locator('text').allTextContents()).join(''))
    .toContain('customer_addresses.a');
  const boxesOf = async (all) => Promise.all((await all.all()).map((each) => each.boundingBox()));
  for (const title of await boxesOf(graph.locator('.frame text')))
    for (const label of await boxesOf(labels)) expect(overlap(title, label)).toBe(false);
  await editor.screenshot('Route labels');

  await graph.getByLabel('Export as SVG').click();
  await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  const exported = () => readFileSync(join(editor.folder, 'two_0.1.svg'), 'utf8');
  await expect.poll(exported).toMatch(/<text[^>]*>second</);
  expect(exported()).not.toMatch(/<text[^>]* stroke=/);
});

test('the mapping gives long text the room there is, and its pick stays on its column', async () => {
  await openGraphAlone('two_0.1.item');
  await editor.node('Tidy').click();
  await graph.getByRole('button', { name: 'Show mapping' }).click();
  const long = graph.locator('.mapping code', { hasText: 'nothing is known' });
  expect(await long.evaluate((code) => code.scrollWidth - code.clientWidth)).toBe(0);
  await graph.locator('.mapping .entry', { hasText: 'second' }).click();
  const path = join(editor.folder, 'two_0.1.item');
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(
      '<mapperTableEntries name="first"',
      '<mapperTableEntries name="zero"/>\n$&',
    ),
  );
  await graph.locator('.mapping .entry', { hasText: 'zero' }).waitFor();
  expect(await graph.locator('.picked-entry b').innerText()).toBe('second');
});

test('each of the three file types has its own icon', async () => {
  const iconOf = (name) =>
    page
      .locator('.explorer-folders-view .monaco-icon-label', { hasText: name })
      .first()
      .evaluate((label) => getComputedStyle(label, '::before').backgroundImage);
  const icons = await Promise.all(['large.ktr', JOB, 'two_0.1.item'].map(iconOf));
  expect(icons.map((icon) => /([a-z]+)-(?:light|dark)\.svg/.exec(icon)?.[1])).toEqual([
    'transformation',
    'job',
    'talend',
  ]);
});
