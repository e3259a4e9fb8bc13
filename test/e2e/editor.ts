// Drives the packaged extension in code-server, which is VS Code's own workbench, through Chromium.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { launchBrowser } from '../../scripts/editor/browser';
import { startCodeServer } from '../../scripts/editor/code-server';

export { launchBrowser };

/** Opens a copy of the examples, with `files` added and then `prepare` run on its folder. */
export async function openEditor({
  files = {},
  settings = {},
  prepare = undefined,
  viewport = { width: 1500, height: 900 },
} = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'etl-lens-'));
  const folder = join(scratch, 'warehouse');
  cpSync('examples', folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  prepare?.(folder);

  const server = await startCodeServer(
    join(scratch, 'profile'),
    folder,
    {
      'editor.minimap.enabled': false,
      ...settings,
    },
    scratch,
  );
  const browser = await launchBrowser();
  const context = await browser.newContext({ viewport, locale: 'en-US' });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  await page.goto(server.url);
  await page.locator('input[type=password]').fill(server.password);
  await page.keyboard.press('Enter');
  await page
    .locator('.explorer-folders-view .monaco-list-row')
    .first()
    .waitFor({ timeout: 60_000 });

  // Quick Open answers from a cached list, and the palette does not refresh when a command arrives late.
  async function pick(key, text, label) {
    for (let attempt = 1; ; attempt++) {
      try {
        await page.keyboard.press(key);
        await page.locator('.quick-input-widget input').first().fill(text, { timeout: 3000 });
        const rows = page.locator('.quick-input-list .monaco-list-row');
        return await rows
          .filter({ has: page.getByText(label, { exact: true }) })
          .first()
          .click({ timeout: 3000 });
      } catch (error) {
        if (attempt === 5) throw error;
        await page.keyboard.press('Escape');
      }
    }
  }

  const graph = page
    .frameLocator('iframe.webview.ready:visible')
    .frameLocator('iframe#active-frame');
  const text = page.locator('.editor-instance .monaco-editor').first();
  const editor = {
    page,
    folder,
    graph,
    text,
    command: (title) => pick('F1', `>${title}`, title),
    node: (name) => graph.locator(`.node[aria-label^=${JSON.stringify(`${name}. `)}]`),
    cursor: () => page.locator('[id="status.editor.selection"]').innerText(),

    async open(name) {
      await pick('Control+P', name, name);
      await page.locator('.tab.active', { hasText: name }).first().waitFor();
      const line = text.locator('.view-line').first();
      await line.or(page.locator('iframe.webview:visible')).first().waitFor();
      // Quick Open brings a file back in the editor that showed it last.
      if (!(await line.isVisible())) await editor.command('View: Reopen Editor with Text Editor');
      await line.waitFor();
    },

    async showGraph() {
      await editor.command('ETL Lens: Show Job Graph');
      await graph.locator('.picture .node').first().waitFor();
    },

    /** Tries again, because a webview that has just opened or moved can take the focus back. */
    async goTo({ line, column }, attempts = 4) {
      try {
        await page.keyboard.press('Control+1');
        await page.keyboard.press('Control+G');
        await page
          .locator('.quick-input-widget input')
          .first()
          .fill(`:${line}:${column}`, { timeout: 5000 });
        await page.keyboard.press('Enter');
        await page
          .locator('[id="status.editor.selection"]', { hasText: `Ln ${line},` })
          .waitFor({ timeout: 5000 });
      } catch (error) {
        if (attempts === 1) throw error;
        await page.keyboard.press('Escape');
        await editor.goTo({ line, column }, attempts - 1);
      }
    },

    /** Tries again, because F2 does nothing until the server has started. */
    async rename(place, newName) {
      const box = page.locator('.rename-box input:focus');
      for (let attempt = 0; attempt < 10 && !(await box.isVisible()); attempt++) {
        await editor.goTo(place);
        await page.keyboard.press('F2');
        await box.waitFor({ timeout: 2000 }).catch(() => undefined);
      }
      await box.fill(newName);
      await page.keyboard.press('Enter');
    },

    /** Renames or moves the file as a user does, in the explorer. */
    async move(name, to) {
      await editor.command('File: Focus on Files Explorer');
      await page
        .locator('.explorer-folders-view .monaco-list-row', {
          has: page.getByText(name, { exact: true }),
        })
        .first()
        .click({ button: 'right' });
      const entry = page.locator('.monaco-menu .action-label', { hasText: 'Rename' });
      await entry.hover();
      await page.waitForTimeout(200);
      await entry.click();
      await page.locator('.explorer-folders-view input').fill(to);
      await page.keyboard.press('Enter');
    },

    /** Closes every editor without saving. */
    async reset() {
      await page.keyboard.press('Escape');
      while ((await page.locator('.tabs-container .tab').count()) > 0) {
        await page.locator('.tabs-container .tab').last().click();
        await editor.command('View: Revert and Close Editor');
        await page.waitForTimeout(200);
      }
    },

    async reload() {
      // The workbench stores the state of a webview a moment after it changes.
      await page.waitForTimeout(1500);
      await editor.command('Developer: Reload Window');
      await page.waitForEvent('load');
    },

    async screenshot(name) {
      mkdirSync('test-results', { recursive: true });
      await page.screenshot({ path: `test-results/${name.replace(/\W+/g, '-')}.png` });
    },

    async close() {
      await browser.close();
      server.stop();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return editor;
}
