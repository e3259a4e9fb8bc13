import { expect, test } from 'vitest';
import { context, element, item, node } from '../support/talend';
import { editorForTests } from './fixture';

const [SNAPSHOT, CHANGED, PUBLISH] = [
  'snapshot_customers',
  'find_changed_customers',
  'publish_orders',
].map((name) => `${name}_0.1.item`);
const SIGNED = item(
  context('Default', { name: 'inbox' }),
  node('tJava_1', { CODE: 'context.inbx' }),
  element('Signature'),
);

const editor = await editorForTests({
  files: { 'signed_0.1.item': SIGNED.replaceAll('><', '>\n<') },
});
const { page, graph, expectCursorOnLine, namesOf, showHover } = editor;
const placeIn = (name, ...place) => editor.placeIn(`talend/process/${name}`, ...place);

test('Talend: a hover decodes the query, and shows a variable in each environment', async () => {
  await editor.open(SNAPSHOT);
  await editor.goTo(placeIn(SNAPSHOT, 'source="', 'tDBInput_1'));
  expect(await (await showHover()).innerText()).toMatch(
    /tPostgresqlInput[^]*Database: shop[^]*FROM\sshop\.customers\s+WHERE\skind\s<>\s'test'/,
  );
  await editor.screenshot('Talend hover');
  await page.keyboard.press('Escape');
  await editor.goTo(placeIn(SNAPSHOT, 'context.', 'snapshots'));
  expect(await (await showHover()).innerText()).toMatch(/Production\s+\/data\/snapshots/);
});

test('Talend: F12 goes from a globalMap key to its component', async () => {
  await editor.open(PUBLISH);
  await editor.goTo(placeIn(PUBLISH, 'get(&quot;', 'tFileList_1'));
  await page.keyboard.press('F12');
  await expectCursorOnLine(placeIn(PUBLISH, 'value="', 'tFileList_1'));
});

test('Talend: the graph has titled subjobs, explains a reject and reveals the XML', async () => {
  await editor.open(CHANGED);
  await editor.showGraph();
  expect(await graph.locator('.frame text').allTextContents()).toEqual([
    'Subjob 1',
    'Subjob 2 · Compare with yesterday',
    'Subjob 3',
    'Subjob 4',
  ]);
  expect(await graph.locator('.legend li').allInnerTexts()).toEqual([
    'Rows',
    'Lookup',
    'Reject',
    'Trigger',
    'Run if',
  ]);
  await editor.node('Compare').click();
  await expect
    .poll(() => graph.locator('.details').innerText())
    .toContain('the rows that failed the inner join with yesterday');
  const paneHeight = async () => (await graph.locator('.details').boundingBox()).height;
  const before = await paneHeight();
  const edge = await graph.getByLabel('Resize the details').boundingBox();
  await page.mouse.move(edge.x + 100, edge.y + 3);
  await page.mouse.down();
  await page.mouse.move(edge.x + 100, edge.y - 100, { steps: 4 });
  await page.mouse.up();
  await expect.poll(paneHeight).toBeGreaterThan(before + 80);
  await page.keyboard.press('Control+1');
  await expectCursorOnLine(placeIn(CHANGED, 'value="', 'tMap_1'));
});

test('Talend: links without a wire appear on a toggle, and join the paths', async () => {
  await editor.open(PUBLISH);
  await editor.showGraph();
  await editor.node('tMomConnection_1').click();
  await expect.poll(() => namesOf('.node.upstream')).toEqual(['tPrejob_1']);
  expect(await namesOf('.node.downstream')).toEqual([]);
  await graph.getByLabel('Hidden links').check();
  await expect
    .poll(() => namesOf('.node.downstream'))
    .toEqual(['tMomCommit_1', 'tMomOutput_1', 'tMomRollback_1']);
});

test('Talend: a fix to a signed item asks first', async () => {
  await editor.open('signed_0.1.item');
  await editor.text.locator('.squiggly-error').first().waitFor();
  await editor.goTo(editor.placeIn('signed_0.1.item', 'context.', 'inbx'));
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget', { hasText: 'Change to "inbox"…' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.monaco-dialog-box', { hasText: 'signature' }).waitFor();
  expect(await editor.text.innerText()).toContain('context.inbx');
  await editor.screenshot('Talend signed');
  await page.keyboard.press('Enter');
  await expect.poll(() => editor.text.innerText()).toContain('context.inbox');
});
