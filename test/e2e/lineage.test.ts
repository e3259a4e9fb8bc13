import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HERE, hop, step, transformation } from '../support/kettle';
import { item, link, mapData, mapTable, node, schema } from '../support/talend';
import { editorForTests } from './fixture';

const readable = (text) => text.replaceAll('><', '>\n<');
const names = Array.from({ length: 500 }, (_, index) => `c${index}`);
const table = (expressionOf) =>
  Object.fromEntries(names.map((name, index) => [name, expressionOf(index)]));

const editor = await editorForTests({
  files: {
    'shop.xml': '<shop><item><name>&lt;b>Tea</name></item><item><name>Rice</name></item></shop>',
    'shop.ktr': readable(
      transformation(
        step('Get', 'getXMLData', {
          file: { name: `${HERE}/shop.xml` },
          loopxpath: '/shop/item',
          fields: { field: { name: 'title', xpath: 'name', type: 'String' } },
        }),
        step('Select', 'SelectValues', { fields: { field: { name: 'title', rename: 'label' } } }),
        step('End'),
        hop('Get', 'Select'),
        hop('Select', 'End'),
      ),
    ),
    'wide_0.1.item': readable(
      item(
        node(
          'tMap_1',
          {},
          schema(names, { name: 'out' }),
          mapData(
            mapTable('var', { name: 'Var' }, { both: 'row1.c0 + row1.c499' }),
            mapTable(
              'output',
              { name: 'out' },
              table((index) => (index === 2 ? 'Var.both' : `row1.c${index === 1 ? 400 : index}`)),
            ),
            mapTable(
              'input',
              { name: 'row1' },
              table(() => undefined),
            ),
          ),
        ),
        node('tFixedFlowInput_1', {}, schema(names)),
        link('tFixedFlowInput_1', 'tMap_1', 'row1'),
      ),
    ),
  },
});
const { page, graph, namesOf } = editor;

test('a field has a hover, and its route lights up with its names', async () => {
  await editor.open('shop.ktr');
  await editor.goTo(editor.placeIn('shop.ktr', '<rename>', 'label'));
  expect(await (await editor.showHover()).innerText()).toMatch(/label[^]*title/);
  await editor.screenshot('Hover on a field');
  await page.keyboard.press('Escape');
  await editor.showGraph();
  await editor.node('Get').click();
  await graph.locator('.fields').getByRole('button', { name: 'title' }).click();
  await expect
    .poll(() => graph.locator('.field-name title').allTextContents())
    .toEqual(['shop.xml: name as title', 'label', 'label']);
  expect(await editor.trace()).toBe('The route of title, through 3 steps, from shop.xml: name');
});

test('a preview shows the rows of the file that the step reads, as text', async () => {
  await editor.open('shop.ktr');
  await editor.showGraph();
  await editor.node('Get').click();
  await graph.getByRole('button', { name: 'Preview rows' }).click();
  await expect
    .poll(() => graph.locator('.preview td').allTextContents())
    .toEqual(['<b>Tea', 'Rice']);
  await page.keyboard.press('Escape');
  await graph.locator('.sheet').waitFor({ state: 'detached' });
});

test('a lens opens a mapping of 500 columns, which scrolls to what is linked', async () => {
  await editor.open('wide_0.1.item');
  await page.locator('.codelens-decoration a:visible', { hasText: 'Show mapping' }).click();
  const [inputs, outputs] = ['Inputs', 'Outputs'].map((name) => graph.getByRole('group', { name }));
  await outputs.locator('.entry').nth(1).click();
  await expect.poll(() => inputs.locator('.lit .name').allTextContents()).toEqual(['c400']);
  expect(await inputs.evaluate((column) => column.scrollTop)).toBeGreaterThan(5000);
  await outputs.locator('.entry').nth(2).click();
  await editor.screenshot('Mapping of 500 columns');
  await graph.getByLabel('Filter columns').fill('both');
  await expect.poll(() => inputs.locator('.name').allTextContents()).toEqual(['c0', 'c499']);
});

test('the data graph links a job to the file that it reads', async () => {
  await editor.command('ETL Lens: Show Data Graph');
  await editor.node('shop.xml').dispatchEvent('click', { detail: 1 });
  await expect.poll(() => namesOf('.node.downstream')).toHaveLength(1);
});

test('a large data graph opens on one table, grows, and finds what it does not show', async () => {
  writeFileSync(
    join(editor.folder, 'chain.sql'),
    Array.from({ length: 60 }, (_, at) => `create view v${at + 1} as select a from v${at};`).join(
      '\n',
    ),
  );
  await editor.command('ETL Lens: Show Data Graph');
  await graph.getByText('Search finds the rest').waitFor();
  await graph.getByLabel('Find a table, file or job').fill('v30');
  await graph.locator('.hits button').first().click();
  await expect.poll(() => namesOf('.node')).toEqual(['v29', 'v30', 'v31']);
  await editor.node('v31').locator('.more').click();
  await expect.poll(() => namesOf('.node')).toEqual(['v29', 'v30', 'v31', 'v32']);
});
