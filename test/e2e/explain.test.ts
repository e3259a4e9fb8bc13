import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FAILED, SHOP } from '../support/logs';
import { editorForTests } from './fixture';

const editor = await editorForTests({
  files: {
    ...SHOP,
    'run.log': FAILED,
    'notes.log': 'Nothing ran today.\n',
    'facts.ktr': readFileSync('examples/load_fact_orders.ktr', 'utf8'),
  },
});
const { graph, page } = editor;
const tagged = (text) => editor.namesOf(`.node:has(.tag:has-text("${text}"))`);

test('a run is drawn on the graph, down the failing calls', async () => {
  await editor.open('run.log');
  await editor.command('ETL Lens: Show Run in Graph');
  await expect.poll(() => tagged('failed')).toEqual(['Load']);
  await graph.locator('.node:has(.tag.bad)').dblclick();
  await expect.poll(() => tagged('failed')).toEqual(['Orders']);
  expect(await tagged('ran 5 s')).toEqual(['Customers']);
  expect(await tagged('not started')).toEqual(['Done']);
  await editor.screenshot('a run of a job');
  await graph.locator('.node:has(.tag.bad)').dblclick();
  await expect.poll(() => tagged('failed')).toEqual(['Convert']);
  await graph.getByText('5 rows', { exact: true }).waitFor();
  await graph.locator('.node:has(.tag.bad)').click();
  await graph.getByText('"n/a" is no number').last().waitFor();
  await editor.screenshot('a run of a transformation');
  await graph.getByRole('button', { name: 'nightly' }).click();
  await expect.poll(() => tagged('failed')).toEqual(['Load']);
});

test('a file that is no log says so', async () => {
  await editor.command('View: Close All Editors');
  await editor.open('notes.log');
  await editor.command('ETL Lens: Show Run in Graph');
  await graph.getByText('is not a log of Kitchen').waitFor();
});

test('Explain Job opens the specification', async () => {
  await editor.command('View: Close All Editors');
  await editor.open('facts.ktr');
  await editor.command('ETL Lens: Explain Job');
  await graph.getByRole('heading', { name: '1. Read order lines' }).waitFor();
  await editor.screenshot('an explanation');
  expect(await page.locator('.tab', { hasText: 'Preview' }).count()).toBe(1);
});
