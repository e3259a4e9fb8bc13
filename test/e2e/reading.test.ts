import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { randomFrom } from '../support/resaving';
import { editorForTests } from './fixture';

// Whatever reaches a file is saved, also if its tab closes during the run.
const editor = await editorForTests({
  settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 1 },
});
const { page, graph } = editor;
const { keyboard, mouse } = page;

const KEYS = [
  ...'tMapdscbhaonT +-0',
  ...['Delete', 'Shift+Delete', 'Backspace', 'F2', 'Enter', 'Control+Enter', 'Escape', 'Escape'],
  ...['ArrowLeft', 'ArrowRight', 'ArrowDown', 'PageDown', 'Control+Z', 'Control+Y', 'Shift+F10'],
];

/** In the page's coordinates. They are taken at once, since the picture changes under the gestures. */
async function boxesOf(selector) {
  const frame = await page.locator('iframe.webview.ready:visible').boundingBox();
  const boxes = await graph
    .locator(selector)
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  return boxes
    .filter(({ width }) => width > 0)
    .map((box) => ({ ...box, x: box.x + frame.x, y: box.y + frame.y }));
}

test('typing searches', async () => {
  await editor.open('load_fact_orders.ktr');
  await editor.showGraph();
  await editor.node('Read order lines').click();
  await keyboard.type('costs', { delay: 30 });
  expect(await graph.getByLabel('Find a step').inputValue()).toBe('costs');
  expect(await graph.locator('.form, .port, .adds').count()).toBe(0);
});

test.each([
  ['load_fact_orders.ktr', 'RIGHT'],
  ['load_dim_customer.ktr', 'SAVED'],
  ['talend/process/snapshot_customers_0.1.item', 'SAVED'],
])(
  'random keys, clicks and drags leave %s as it is',
  async (path, layout) => {
    const read = () => readFileSync(join(editor.folder, path), 'utf8');
    const [before, random] = [read(), randomFrom(path)];
    const oneOf = (items) => items[Math.floor(random() * items.length)];
    const pointIn = ({ x, y, width, height }) => [x + random() * width, y + random() * height];
    await editor.open(path.split('/').at(-1));
    await editor.showGraph();
    await graph.getByLabel('Layout').selectOption(layout);
    await graph.locator('.node').first().click();

    /** On a card that is in sight, or anywhere in the picture or the details. */
    async function somewhere() {
      const area = oneOf(await boxesOf('.canvas, .details'));
      const card = oneOf(await boxesOf('.node'));
      const [x, y] = pointIn(card ?? area);
      const isInside =
        x > area.x && x < area.x + area.width && y > area.y && y < area.y + area.height;
      return isInside ? [x, y] : pointIn({ ...area, x: area.x + 8, width: area.width - 16 });
    }
    const press = () => keyboard.press(oneOf(KEYS));
    const gestures = [
      ...[press, press, press, press, press],
      async () => mouse.click(...(await somewhere())),
      async () => mouse.click(...(await somewhere())),
      async () => mouse.dblclick(...(await somewhere())),
      async () => {
        await mouse.move(...(await somewhere()));
        await mouse.down();
        await mouse.move(...(await somewhere()), { steps: 3 });
        await mouse.up();
      },
    ];
    for (let count = 0; count < 250; count++) await oneOf(gestures)();

    await page.waitForTimeout(1000);
    expect(await graph.getByRole('switch', { name: 'Edit', checked: false }).count()).toBe(1);
    expect([read(), await page.locator('.tab.dirty').count()]).toEqual([before, 0]);
  },
  180_000,
);
