import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { etlLens } from '../support/cli';
import { connection, step, transformation } from '../support/kettle';
import { editorForTests } from './fixture';

const CSV = '${Internal.Entry.Current.Directory}/people.csv';
const editor = await editorForTests({
  files: {
    'people.csv': 'id,city\n1,Oslo\n2,Lima\n',
    'empty-csv.ktr': transformation(
      step('in', 'CsvInput', { filename: CSV, separator: ',', header: 'Y' }),
    ),
    'locked.ktr': transformation(step('a')),
    'keys/secret.ktr': transformation(
      connection('Vault', { password: 'Hunter2-Hunter2' }),
      step('a'),
    ),
  },
  prepare: (folder) => chmodSync(join(folder, 'locked.ktr'), 0o444),
});
const { page, graph, node } = editor;
const { keyboard, mouse } = page;
const read = (name) => readFileSync(join(editor.folder, name), 'utf8');
const control = (label) => graph.locator('.form').getByLabel(label, { exact: true }).first();
const list = (label) => graph.locator(`.list[aria-label="${label}"]`);
const button = (name, within = graph) => within.getByRole('button', { name, exact: true });

async function create(name) {
  await editor.command('ETL Lens: New Kettle Transformation…');
  await page.locator('.quick-input-widget input').first().fill(name);
  await page.waitForTimeout(300);
  await keyboard.press('Enter');
  await button('Add one').waitFor();
}

async function openGraph(name) {
  await editor.open(name);
  await editor.showGraph();
  await graph.getByRole('switch', { name: 'Edit' }).click();
}

async function drag(from, to, by = { x: 0, y: 0 }) {
  await from.hover();
  await mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await mouse.move(x + width / 2 + by.x, y + height / 2 + by.y, { steps: 6 });
  await mouse.up();
}

async function expectBuilt(name) {
  await keyboard.press('Control+S');
  await expect.poll(() => read(name)).toContain('<name>sorted</name>');
  const { hops } = JSON.parse(etlLens(['inspect', name, '--json'], editor.folder).stdout);
  expect(hops.map(({ from, to }) => `${from} > ${to}`).sort()).toEqual([
    'CSV file input > Filter rows',
    'Filter rows > Sort rows',
    'Sort rows > Text file output',
  ]);
  expect(read(name).replace(/\s/g, '')).toMatch(
    /<leftvalue>id<.*<type>Integer<\/type><text>1<.*<name>city<\/name><ascending>Y/,
  );
  expect(etlLens(['check', name, '--format', 'json'], editor.folder).stdout.trim()).toBe('[]');
}

test('a transformation is built from nothing by mouse', async () => {
  const pick = async (type) => {
    await graph.locator('.picker li', { hasText: new RegExp(`^${type}$`) }).click();
    await graph.locator('.details h2', { hasText: type }).waitFor();
  };
  const fill = async (label, text) => {
    await control(label).fill(text);
    await graph.locator('.details h2').click();
  };
  await create('mouse');
  await button('Add one').click();
  await pick('CSV file input');
  await fill('File', CSV);
  await button('Get fields').click();
  await list('Fields').locator('tbody tr').nth(1).waitFor();

  await node('CSV file input').locator('.port').click();
  await pick('Filter rows');
  await control('Comparison').selectOption('>');
  await control('Value to compare with').fill('1');
  await button('Add test').click();
  await expect.poll(() => control('Condition').inputValue()).toBe('id > 1');

  await button('Add step').click();
  await pick('Text file output');
  await fill('File', 'sorted');
  await drag(node('Filter rows').locator('.port'), node('Text file output'));
  await graph.locator('.details h2', { hasText: '→' }).waitFor();
  await graph
    .locator('.picture .selected[data-id^=hop] path')
    .first()
    .click({ button: 'right', force: true });
  await editor.screenshot('the menu of a hop');
  await graph.getByRole('menuitem', { name: 'Insert a step…' }).click();
  await pick('Sort rows');
  await button('Add', graph.locator('.list')).click();
  await graph.locator('.list td.field input').click();
  await graph.getByRole('option', { name: 'city' }).click();
  await node('Sort rows').filter({ hasText: 'city' }).waitFor();
  await expectBuilt('mouse.ktr');
});

test('a transformation is built from nothing by keyboard', async () => {
  const add = async (typed, type) => {
    await keyboard.press('a');
    await graph.locator('.picker input:focus').waitFor();
    await keyboard.type(typed, { delay: 40 });
    await editor.screenshot('the list of step types');
    await keyboard.press('Enter');
    await node(type).and(graph.locator(':focus')).waitFor();
    await keyboard.press('s');
    await control('Name').and(graph.locator(':focus')).waitFor();
  };
  const tabTo = async (target) => {
    await target.waitFor();
    for (
      let presses = 0;
      presses < 30 && !(await target.evaluate((each) => each.matches(':focus')));
      presses++
    )
      await keyboard.press('Tab');
  };
  const type = async (target, text) => {
    await tabTo(target);
    await keyboard.type(text, { delay: 10 });
    await keyboard.press('Enter');
  };
  await create('keys');
  await add('csv', 'CSV file input');
  await type(control('File'), CSV);
  await tabTo(button('Get fields').and(graph.locator('[aria-disabled=false]')));
  await keyboard.press('Enter');
  await list('Fields').locator('tbody tr').nth(1).waitFor();
  await keyboard.press('Escape');

  await add('filter', 'Filter rows');
  await type(control('Condition'), 'id > 1');
  await keyboard.press('Escape');

  await add('sort', 'Sort rows');
  await tabTo(button('Add', graph.locator('.list')));
  await keyboard.press('Enter');
  await type(graph.locator('.list td.field input'), 'city');
  await keyboard.press('Escape');

  await add('text file out', 'Text file output');
  await type(control('File'), 'sorted');
  await node('Text file output').filter({ hasText: 'sorted' }).waitFor();
  await expectBuilt('keys.ktr');
});

test('an edit leaves the view in place, says why it is refused, and can be undone', async () => {
  await openGraph('load_fact_orders.ktr');
  const first = node('Read order lines');
  await first.click();
  await control('File').waitFor();
  await page.waitForTimeout(500);
  const before = await first.boundingBox();
  await control('Name').fill('Product costs');
  await keyboard.press('Enter');
  await graph.getByRole('alert').getByText('is taken').waitFor();
  expect(await control('Name').inputValue()).toBe('Product costs');
  await editor.screenshot('a refused value');
  await keyboard.press('Escape');
  expect(await control('Name').inputValue()).toBe('Read order lines');

  await control('File').fill('a/much/longer/name/for/the/file/that/it/reads/every/night.csv');
  await keyboard.press('Enter');
  await first.filter({ hasText: 'night.csv' }).waitFor();
  const now = await first.boundingBox();
  expect(Math.hypot(now.x - before.x, now.y - before.y)).toBeLessThan(2);

  await first.click();
  await keyboard.press('Delete');
  await first.waitFor({ state: 'detached' });
  await keyboard.press('Control+Z');
  await first.waitFor();

  await first.click();
  await keyboard.press('Delete');
  await graph.locator('.remark', { hasText: /Deleted.*Read order lines/ }).waitFor();
  await editor.screenshot('what an edit did');
  await button('Undo').dblclick();
  await first.filter({ hasText: 'night.csv' }).waitFor();
});

test('after a new name, the focus is where the user put it', async () => {
  await openGraph('load_fact_orders.ktr');
  await node('Write refunds').click();
  await control('Name').fill('Refunds');
  await keyboard.press('Enter');
  await node('Refunds').waitFor();
  await page.waitForTimeout(500);
  await keyboard.type(' dated', { delay: 30 });
  await control('Table').click();
  await node('Refunds dated').waitFor();
  await page.waitForTimeout(500);
  await keyboard.press('End');
  await keyboard.type('_old', { delay: 30 });
  await keyboard.press('Control+Z');
  expect(await control('Table').inputValue()).not.toContain('_old');
  expect((await editor.namesOf('.node')).filter((name) => /refunds/i.test(name))).toEqual([
    'Refunds dated',
  ]);
});

test('a double-click acts once', async () => {
  await openGraph('empty-csv.ktr');
  await node('in').click();
  const rows = list('Fields').locator('tbody tr');
  await button('Get fields').dblclick({ delay: 60 });
  await rows.nth(1).waitFor();
  await page.waitForTimeout(500);
  expect(await rows.count()).toBe(2);
  await button('Remove the row').first().dblclick({ delay: 60 });
  await page.waitForTimeout(1000);
  expect(await rows.count()).toBe(1);
});

test('while editing, a slip, a pan and a key without a visible selection change nothing', async () => {
  await openGraph('load_fact_orders.ktr');
  await drag(node('Read order lines'), node('Compute margin'));
  await keyboard.press('Delete');
  await node('Compute margin').click();
  const canvas = await graph.locator('.canvas').boundingBox();
  await mouse.move(canvas.x + 20, canvas.y + 20);
  await mouse.down();
  await mouse.move(canvas.x + 20, canvas.y + canvas.height + 600, { steps: 5 });
  await mouse.up();
  await keyboard.press('Delete');
  await graph.getByRole('alert').getByText('Nothing is changed').waitFor();

  await graph.getByLabel('Layout').selectOption('SAVED');
  await page.waitForTimeout(500);
  await drag(node('Compute margin'), node('Compute margin'), { x: 5, y: 4 });
  await page.waitForTimeout(500);
  expect(await page.locator('.tab.dirty').count()).toBe(0);
});

test('an export holds no editing controls', async () => {
  const exported = async () => {
    rmSync(join(editor.folder, 'load_warehouse.svg'), { force: true });
    await graph.getByLabel('Export as SVG').click();
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await expect.poll(() => read('load_warehouse.svg')).toContain('</svg>');
    return read('load_warehouse.svg').match(/<\w+/g);
  };
  await openGraph('load_warehouse.kjb');
  await graph.locator('.port').first().waitFor({ state: 'attached' });
  const whileEditing = await exported();
  await graph.getByRole('switch', { name: 'Edit' }).click();
  expect(whileEditing).toEqual(await exported());
});

test('in the saved layout a step is dragged', async () => {
  await openGraph('load_warehouse.kjb');
  const before = read('load_warehouse.kjb');
  await graph.getByLabel('Layout').selectOption('SAVED');
  await page.waitForTimeout(500);
  await drag(node('Start'), node('Start'), { x: 0, y: 120 });
  await page.locator('.tab.dirty').first().waitFor();
  await keyboard.press('Control+S');
  // The editor empties a file before it writes it, so a change alone does not end the save.
  await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
  expect(read('load_warehouse.kjb')).not.toBe(before);
  expect(read('load_warehouse.kjb').replace(/<yloc>\d+/g, '')).toBe(
    before.replace(/<yloc>\d+/g, ''),
  );
});

test('SQL opens in its own tab, which shows its findings', async () => {
  await openGraph('load_fact_orders.ktr');
  await node('Product costs').click();
  await button('Edit SQL').click();
  const line = page.locator('.view-line', { hasText: /^SELECT\sp.sku/ });
  await line.click();
  await keyboard.press('End');
  await keyboard.type(',');
  await page
    .locator('.monaco-editor', { has: line })
    .locator('.squiggly-error, .squiggly-warning')
    .first()
    .waitFor();
});

test('a read-only file has no form', async () => {
  await editor.open('locked.ktr');
  await editor.showGraph();
  await node('a').click();
  await graph.locator('.details h2', { hasText: 'Dummy' }).waitFor();
  expect(await graph.locator('.form, .port, .adds, .edit-switch').count()).toBe(0);
});

test('a password is never shown, and Extract Secrets moves it', async () => {
  await openGraph('secret.ktr');
  await button('Details').click();
  await control('Password').waitFor();
  expect(await control('Password').inputValue()).toBe('');
  await editor.command('ETL Lens: Extract Secrets…');
  await page.locator('.quick-input-widget input').first().fill('~/.kettle/kettle.properties');
  await keyboard.press('Enter');
  await page.getByRole('button', { name: 'Replace', exact: true }).click();
  await expect.poll(() => read('keys/secret.ktr')).toContain('${VAULT_PASSWORD}');
  expect(read('../.kettle/kettle.properties')).toContain('VAULT_PASSWORD=Hunter2-Hunter2');
});
