import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diamonds, hop, step, transformation } from '../support/kettle';
import { editorForTests } from './fixture';

const ORDERS = 'load_fact_orders.ktr';
const MARKUP = '<img src=x onerror=alert(1)> [a](command:workbench.action.quit)';
const ODD_NAME = '订单 #1 100%.KTR';
const escaped = MARKUP.replace('<', '&lt;');

const editor = await editorForTests({
  files: {
    'diamonds.ktr': diamonds(40),
    [ODD_NAME]:
      `\ufeff${transformation(hop('读取订单', escaped), step('读取订单'), step(escaped, 'ExecSQL', { sql: escaped }))}`.replaceAll(
        '\n',
        '\r\n',
      ),
  },
});
const { page, graph, placeIn, expectCursorOnLine, namesOf, viewport, trace, showHover } = editor;

describe('in the XML', () => {
  test('a hover shows highlighted SQL, and its links lead to the steps', async () => {
    await editor.open(ORDERS);
    await editor.goTo(placeIn(ORDERS, '<from>', 'Product costs'));
    // The code block is filled and coloured after the hover has appeared.
    await expect
      .poll(async () => (await showHover()).innerText())
      .toMatch(/Product costs · Table input[^]*status\s<>\s'draft'/);
    const colours = async () =>
      (await showHover())
        .locator('.monaco-tokenized-source span')
        .evaluateAll((spans) => new Set(spans.map(({ className }) => className)).size);
    await expect.poll(colours).toBeGreaterThan(1);
    await editor.screenshot('hover');
    await editor.clickInHover('Add unit cost');
    await expectCursorOnLine(placeIn(ORDERS, '<name>', 'Add unit cost'));
  });

  test('F12 goes from a filter target to its step', async () => {
    await editor.open(ORDERS);
    await editor.goTo(placeIn(ORDERS, '<send_false_to>', 'Incomplete lines'));
    await page.keyboard.press('F12');
    await expectCursorOnLine(placeIn(ORDERS, '<name>', 'Incomplete lines'));
    await page.locator('.breadcrumbs-control', { hasText: 'Incomplete lines' }).waitFor();
  });

  test('Problems lists the faults, a quick fix mends one, and a rule links to its page', async () => {
    await editor.open('faults.ktr');
    await page.keyboard.press('Control+Shift+M');
    const dangling = page.locator('.markers-panel .monaco-list-row', {
      hasText: 'Hop to "Sort order" leads to no step',
    });
    await dangling.click();
    await editor.goTo(placeIn('faults.ktr', '<to>', 'Sort order<'));
    await editor.text.locator('.squiggly-error').first().waitFor();
    // On a busy machine, the first request can come to nothing.
    const offered = async () => {
      await page.keyboard.press('Escape');
      await page.keyboard.press('Control+.');
      await page
        .locator('.action-widget', { hasText: 'Change to "Sort orders"' })
        .waitFor({ timeout: 4000 });
      return true;
    };
    await expect.poll(offered, { timeout: 40_000 }).toBe(true);
    await editor.screenshot('quick fix');
    await page.keyboard.press('Enter');
    await dangling.waitFor({ state: 'detached' });
    await editor.text.locator('.view-line', { hasText: /<to>Sort\sorders<\/to>/ }).waitFor();

    await page.locator('.markers-panel').getByText('missing-hop').click();
    await page.locator('.view-line', { hasText: /#\smissing-hop/ }).waitFor();
    await page.keyboard.press('Control+J');
  });
});

describe('the graph', () => {
  test('opens from the title bar; a click reveals the XML, and the cursor selects in the graph', async () => {
    await editor.open(ORDERS);
    await page.locator('.editor-actions').getByLabel('Show Job Graph').click();
    await editor.node('Add unit cost').click();
    await expect
      .poll(() => graph.locator('.details').innerText())
      .toContain('Products that are not found cost 0');
    expect(await namesOf('.node.upstream')).toEqual([
      'Is complete?',
      'Product costs',
      'Read order lines',
    ]);
    expect(await namesOf('.node.downstream')).toEqual([
      'By line type',
      'Compute margin',
      'Rejected lines',
      'Write refunds',
      'Write sales',
    ]);
    await graph.getByLabel('Error hops').uncheck();
    await expect.poll(() => namesOf('.node.downstream')).not.toContain('Rejected lines');

    await page.keyboard.press('Control+1');
    await expectCursorOnLine(placeIn(ORDERS, '<name>', 'Add unit cost'));
    await editor.goTo(placeIn(ORDERS, '<table>', 'fact_refunds'));
    await expect.poll(() => namesOf('.node.selected')).toEqual(['Write refunds']);
  });

  test('counts 2^40 paths and steps through them', async () => {
    await editor.open('diamonds.ktr');
    await editor.showGraph();
    await editor.node('n0').click();
    await graph.getByLabel('Fit', { exact: true }).click();
    await editor.node('n40').click({ modifiers: ['Shift'] });
    await expect.poll(trace).toContain('1,099,511,627,776 paths');
    expect(await graph.locator('.hop.path').count()).toBe(160);

    await graph.getByLabel('Next path').click();
    await expect.poll(trace).toContain('Path 1 of 1,099,511,627,776, 80 hops');
    const first = await namesOf('.node.path');
    expect(first).toHaveLength(79);
    await graph.getByLabel('Next path').click();
    await expect.poll(() => namesOf('.node.path')).not.toEqual(first);
  });

  test('follows edits without moving, and keeps the last good picture of a damaged file', async () => {
    await editor.open(ORDERS);
    await editor.showGraph();
    await editor.goTo(placeIn(ORDERS, '<to>', 'Compute margin'));
    await graph.locator('.hop.selected').waitFor({ state: 'attached' });
    await page.waitForTimeout(700);
    const place = async () => {
      const { x, y } = await editor.node('Add unit cost').locator('rect').first().boundingBox();
      return [x, y].map(Math.round);
    };
    const before = await place();
    await page.keyboard.type('x');
    await graph.locator('.node.ghost .badge.error').waitFor();
    await graph.locator('.hop.selected').waitFor({ state: 'attached' });
    expect(await place()).toEqual(before);

    await page.keyboard.type('<');
    await expect.poll(() => graph.locator('.notice').innerText()).toContain('last good picture');
    expect(await graph.locator('.picture .node').count()).toBe(11);
    expect(await graph.locator('.hop.selected').count()).toBe(1);
    await editor.screenshot('damaged');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Backspace');
    await graph.locator('.notice, .picture .ghost').first().waitFor({ state: 'detached' });
  });

  test('opens from the explorer, works by keyboard, and survives hiding and a reload', async () => {
    await page
      .locator('.explorer-folders-view')
      .getByText('load_warehouse.kjb')
      .click({ button: 'right' });
    const item = page.getByRole('menuitem', { name: 'Show Job Graph' });
    await item.hover();
    await page.waitForTimeout(300);
    await item.click();
    await editor.node('Start').waitFor();
    await graph.getByLabel('Reveal the selection in the XML').click();
    await graph.getByLabel('Layout').selectOption('SAVED');
    await graph.locator('.sticky-note', { hasText: 'Started by the scheduler' }).waitFor();

    await graph.getByLabel('Find a step').fill('customers');
    await expect.poll(() => namesOf('.node.match')).toEqual(['Load customers']);
    for (const key of ['Enter', 'Escape', 'ArrowRight', 'ArrowRight', 'Shift+Enter', '+'])
      await page.keyboard.press(key);
    await expect.poll(trace).toMatch(/1 path\s+Load customers → Load orders/);
    await graph.locator('.minimap').waitFor();
    await page.waitForTimeout(1000);
    const state = async () => [
      await viewport(),
      await trace(),
      await graph.getByLabel('Layout').inputValue(),
    ];
    const before = await state();

    await editor.open(ORDERS);
    await page.locator('.tab', { hasText: 'load_warehouse.kjb' }).click();
    await expect.poll(state).toEqual(before);
    await editor.command('Developer: Reload Window');
    await page.waitForEvent('load');
    await editor.node('Start').waitFor({ state: 'attached', timeout: 60_000 });
    await expect.poll(state).toEqual(before);
  });

  test('opens with "Reopen Editor With", shows markup as text, and exports it as text', async () => {
    await editor.open(ODD_NAME);
    await editor.goTo({ line: 3, column: 18 });
    const hover = await showHover();
    expect(await hover.locator('a').allInnerTexts()).toEqual([MARKUP]);
    await editor.clickInHover(MARKUP);
    await expectCursorOnLine({ line: 7 });

    await editor.command('View: Reopen Editor With...');
    await page.locator('.quick-input-list').getByText('Job Graph', { exact: true }).click();
    await graph.getByLabel('Reveal the selection in the XML').click();
    await editor.node(MARKUP).click();
    await expect.poll(() => graph.locator('.details pre').innerText()).toBe(MARKUP);
    expect(await graph.locator('img').count()).toBe(0);

    const exported = {};
    for (const format of ['svg', 'png']) {
      const path = join(editor.folder, ODD_NAME.replace('KTR', format));
      await graph.getByLabel(`Export as ${format.toUpperCase()}`).click();
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await expect.poll(() => existsSync(path) && readFileSync(path).length).toBeGreaterThan(1000);
      exported[format] = readFileSync(path);
    }
    expect(exported.svg.toString()).toMatch(/^<svg xmlns[^]*读取订单[^]*&lt;img/);
    expect(exported.svg.toString()).not.toMatch(/<img|var\(/);
    expect(exported.png.subarray(1, 4).toString()).toBe('PNG');
  });
});
