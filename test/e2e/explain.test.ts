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

test('a run opens at its failure, leads along the calls, and outlasts a reload', async () => {
  await editor.open('run.log');
  await editor.command('ETL Lens: Show Run in Graph');
  await expect.poll(() => tagged('failed')).toEqual(['Convert']);
  expect(await tagged('stopped')).toEqual(['Write']);
  await graph.getByText('5 rows', { exact: true }).waitFor();
  const message = graph.locator('.details .problem');
  expect(await message.innerText()).toBe('Unexpected error\n"n/a" is no number');
  await editor.screenshot('a run of a transformation');
  await graph.getByRole('button', { name: 'nightly' }).click();
  await expect.poll(() => tagged('failed')).toEqual(['Load']);
  await graph.locator('.node:has(.tag.bad)').dblclick();
  await expect.poll(() => tagged('failed')).toEqual(['Orders']);
  expect(await tagged('ran 5 s')).toEqual(['Customers']);
  expect(await tagged('not started')).toEqual(['Done']);
  await editor.screenshot('a run of a job');

  await editor.node('START').click();
  await editor.node('Done').click({ modifiers: ['Shift'] });
  await graph.getByRole('button', { name: 'Next path' }).click();
  await editor.reload();
  await graph.getByText('Path 1 of 1').waitFor();
  await expect.poll(() => tagged('failed')).toEqual(['Orders']);

  await graph.getByRole('searchbox').fill('failed');
  await graph.getByText('1 found').waitFor();
  await graph.getByRole('button', { name: '"Convert" failed' }).click();
  await expect.poll(() => tagged('failed')).toEqual(['Convert']);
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
  expect(await page.locator('.tab').allInnerTexts()).toEqual(['facts.ktr', 'Preview facts.ktr.md']);
  expect(await page.locator('.tab.dirty').count()).toBe(0);
});
