import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, setUpDiffDriver } from '../support/git';
import { hop, step, transformation } from '../support/kettle';
import { item, node, saved } from '../support/talend';
import { editorForTests } from './fixture';

const ORDERS = 'load_fact_orders.ktr';
const TALEND = 'talend/process/find_changed_customers_0.1.item';

const version = (number, settings) =>
  saved('tidy', item(node('tJava_1', settings)), { version: number, folder: 'talend/process' });
const rows = (limit) => transformation(step('Make', 'RowGenerator', { limit }));

const editor = await editorForTests({
  files: { 'history.ktr': rows(1), 'twice.ktr': rows(1), ...version('0.1', { CODE: 'one();' }) },
  settings: { 'git.enabled': true, 'git.openRepositoryInParentFolders': 'never' },
  prepare(folder) {
    const edit = (file, change) =>
      writeFileSync(join(folder, file), change(readFileSync(join(folder, file), 'utf8')));
    commitAll(folder, 'Add the warehouse jobs');
    edit('twice.ktr', (text) => text.replace('<limit>1<', '<limit>2<'));
    commitAll(folder, 'Make two rows');
    edit('twice.ktr', (text) => text.replace('<limit>2<', '<limit>3<'));
    commitAll(folder, 'Make three rows');
    git(folder, 'branch', 'release');
    git(folder, 'mv', 'history.ktr', 'moved.ktr');
    edit('moved.ktr', (text) => text.replace('<limit>1<', '<limit>4<'));
    for (const [name, text] of Object.entries(version('0.2', { CODE: 'two();', NEW_IN_8: 'x' })))
      writeFileSync(join(folder, name), text);
    // With the driver set up, the editor must still get XML from Git.
    setUpDiffDriver(folder);
    edit(ORDERS, (text) =>
      text
        .replaceAll('Write sales', 'Store sales')
        .replace("&lt;&gt; 'draft'", "= 'live'")
        .replace(/<step>\s*<name>Incomplete lines[^]*?<\/step>/, step('Check stock'))
        .replace(
          /<hop>\s*<from>Is complete\?<\/from>\s*<to>Incomplete lines[^]*?<\/hop>/,
          hop('Compute margin', 'Check stock'),
        )
        .replace('fact_refunds', 'fact_returns')
        .replace(/<xloc>\d+/g, '<xloc>77'),
    );
    edit(TALEND, (text) =>
      text
        .replace(/<connection [^>]*lineStyle="8"[^]*?<\/connection>/, '')
        .replace(/(<mapperTableEntries [^>]*expression=")([^"]*)/, '$1String.valueOf($2)'),
    );
    rmSync(join(folder, 'faults.ktr'));
  },
});
const { page, graph, namesOf } = editor;
// The menus come with the project's index.
await page.getByText('ETL Project').first().waitFor({ timeout: 60_000 });
const list = graph.getByLabel('Changes');

async function fromSourceControl(name) {
  await page.keyboard.press('Control+Shift+G');
  await page
    .locator('.scm-view .monaco-list-row', { hasText: name })
    .last()
    .click({ button: 'right' });
  const item = page.getByRole('menuitem', { name: 'Show Job Changes', exact: true });
  await item.hover();
  await page.waitForTimeout(300);
  await item.click();
}

test('an edited job is reviewed in the graph, from Source Control', async () => {
  await fromSourceControl(ORDERS);
  await expect
    .poll(() => namesOf('.node.is-changed'))
    .toEqual(['Product costs', 'Store sales', 'Write refunds']);
  expect(await namesOf('.node.is-added')).toEqual(['Check stock']);
  expect(await namesOf('.node.is-removed')).toEqual(['Incomplete lines']);
  expect(await graph.locator('.picture .hop .change-badge').count()).toBe(2);
  expect(await list.innerText()).toMatch(
    /Consequences[^]*Incomplete lines[^]*Now writes table dw.fact_returns/,
  );

  await graph.getByLabel('Next change').click();
  await page.keyboard.press('n');
  await expect.poll(() => namesOf('.node.selected')).toEqual(['Check stock']);
  await editor.node('Product costs').click();
  await expect
    .poll(() => list.locator('[aria-current=true]').innerText())
    .toContain("+WHERE p.status = 'live'");
  await editor.screenshot('review');

  await list.getByRole('button', { name: 'SQL', exact: true }).click();
  await page
    .locator('.monaco-diff-editor .view-line', { hasText: /&lt;&gt;\s'draft'/ })
    .first()
    .waitFor();
  await editor.expectCursorOnLine(editor.placeIn(ORDERS, '<sql>', 'SELECT p.sku'));
});

test('a Talend job is reviewed from the diff editor', async () => {
  await page.locator('.scm-view .monaco-list-row', { hasText: 'find_changed_customers' }).click();
  await page.locator('.editor-actions').getByLabel('Show Job Changes').click();
  await graph.locator('.picture .hop.is-removed').waitFor({ state: 'attached' });
  expect(await list.innerText()).toMatch(/expression .* → String.valueOf/);
});

test('a deleted job shows as removed', async () => {
  await fromSourceControl('faults.ktr');
  await expect.poll(() => list.innerText()).toMatch(/Transformation "faults" removed/);
  await graph.locator('.node.is-removed').first().waitFor();
});

test('a review against a branch follows unsaved edits, and names damage', async () => {
  await editor.open('load_warehouse.kjb');
  await editor.command('ETL Lens: Show Job Changes Against…');
  await page.locator('.quick-input-list').getByText('release', { exact: true }).click();
  await expect.poll(() => list.innerText()).toContain('No changes');
  await editor.command('View: Move Editor into Next Group');
  await page.locator('.editor-group-container').nth(1).waitFor();
  await editor.text.click();
  await editor.goTo(editor.placeIn('load_warehouse.kjb', '<name>', 'load_warehouse'));
  await page.keyboard.type('x');
  await expect.poll(() => list.innerText()).toContain('load_warehouse → xload_warehouse');
  await page.keyboard.type('<');
  await expect
    .poll(() => graph.locator('.notice').innerText())
    .toContain('new version cannot be compared');
});

test('a renamed file is compared with what it was', async () => {
  await fromSourceControl('moved.ktr');
  await expect.poll(() => list.innerText()).toMatch(/Rows.*1 → 4/s);
  expect(await namesOf('.node.is-added')).toEqual([]);
});

test('a new version is compared with the one before, and what saving may explain is folded', async () => {
  await fromSourceControl('tidy_0.2.item');
  await expect.poll(() => list.innerText()).toMatch(/one.*two/s);
  expect(await list.innerText()).not.toContain('NEW_IN_8');
  await list.getByText('Perhaps only from saving').click();
  await expect.poll(() => list.innerText()).toContain('NEW_IN_8');
});

test('a commit that is picked shows what it changed', async () => {
  await editor.open('twice.ktr');
  await editor.command('ETL Lens: Show Job Changes Against…');
  await page.locator('.quick-input-list').getByText('Make two rows', { exact: true }).click();
  await expect.poll(() => list.innerText()).toMatch(/Rows.*1 → 2/s);
});
