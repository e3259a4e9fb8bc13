import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import { filesIn } from '../support/outputs';
import { projectWithMarkup } from '../support/planted';
import { launchBrowser, openEditor } from './editor';

const folder = mkdtempSync(join(tmpdir(), 'etl-lens-'));
const complaints = [];
let browser, page;

beforeAll(async () => {
  expect(etlLens(['docs', 'examples', '-o', folder]).status).toBe(0);
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: { width: 1400, height: 900 }, offline: true });
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

const visit = (path) => page.goto(pathToFileURL(join(folder, path)).href);
const heading = () => page.locator('h1').innerText();
const node = (name) => page.locator('.node', { hasText: name }).first();

test('from the inventory through a job to its callee and back', async () => {
  await visit('index.html');
  await page.locator('#jobs').getByRole('button', { name: 'Steps' }).click();
  const counts = (await page.locator('#jobs td:nth-child(3)').allInnerTexts()).map(Number);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  await page.screenshot({ path: 'test-results/site-inventory.png' });

  await page.locator('#entryPoints').getByText('load_warehouse', { exact: true }).click();
  await node('Load orders').dblclick();
  await expect.poll(heading).toContain('load_fact_orders');
  await node('Product costs').click();
  await expect.poll(() => page.locator('aside.details pre').innerText()).toMatch(/select/i);
  expect(await page.locator('.node.downstream').count()).toBeGreaterThan(2);
  await page.screenshot({ path: 'test-results/site-job.png' });
  await page.getByRole('link', { name: 'load_warehouse' }).click();
  await expect.poll(heading).toContain('load_warehouse');
  expect(complaints).toEqual([]);
});

test('search leads to a step, and that to its mapping', async () => {
  await visit('index.html');
  await page.getByLabel('Search the report').fill('tmap_1');
  await page
    .locator('.results a', { has: page.locator('strong', { hasText: 'tMap_1' }) })
    .first()
    .click();
  await page.locator('article:target').getByText('Show in the graph').click();
  await page.getByRole('button', { name: 'Show mapping' }).click();
  await expect.poll(() => page.locator('.sheet h2').innerText()).toBe('Compare');
  await page.screenshot({ path: 'test-results/site-mapping.png' });
  expect(complaints).toEqual([]);
});

test.each(['calls.html', 'data.html'])('%s opens a job', async (path) => {
  await visit(path);
  await page.getByLabel(/^Find a /).fill('load_dim_customer');
  if (await page.locator('.hits').isVisible()) await page.keyboard.press('Enter');
  await node('load_dim_customer').dblclick();
  await expect.poll(heading).toContain('load_dim_customer');
  expect(complaints).toEqual([]);
});

test('markup in names stays text', async () => {
  const project = folderWith(projectWithMarkup());
  expect(etlLens(['docs', '.', '-o', 'site'], project).status).toBe(0);
  await page.addInitScript('function alive() { console.log("Markup came alive"); }');
  const pages = filesIn(join(project, 'site')).filter((name) => name.endsWith('.html'));
  for (const name of pages) {
    await page.goto(pathToFileURL(join(project, 'site', name)).href);
    if (!/^index|^data[/\\]/.test(name)) await page.locator('.node').first().waitFor();
    for (const each of await page.locator('.node').all()) await each.dispatchEvent('click');
    await page.getByLabel('Search the report').fill('alive');
    await page.locator('.results a').first().waitFor();
    expect(await page.locator('body').innerText(), name).toContain('<img src=x');
    expect(await page.locator('img, [onerror], a[href^="command:"]').count(), name).toBe(0);
  }
  expect(pages.filter((name) => !/^data[/\\]/.test(name))).toHaveLength(6);
  expect(complaints).toEqual([]);
});

test('the editor builds the report', async () => {
  const editor = await openEditor();
  try {
    await editor.open('load_warehouse.kjb');
    await editor.command('ETL Lens: Build Report…');
    await editor.page.getByText('The folder for the report').first().waitFor();
    await editor.page.keyboard.press('Enter');
    await editor.page.getByText('The report is ready').first().waitFor();
    await editor.screenshot('report');
    expect(existsSync(join(editor.folder, 'etl-report/index.html'))).toBe(true);
  } finally {
    await editor.close();
  }
});
