import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect } from 'vitest';
import { positionOf } from '../support/markers';
import { openEditor } from './editor';

/** One editor for a file of tests. After each test it takes a screenshot and closes all tabs. */
export async function editorForTests(options) {
  const editor = await openEditor(options);
  const { page, graph } = editor;
  afterEach(async ({ task }) => {
    await editor.screenshot(task.name);
    await editor.reset();
  });
  afterAll(() => editor.close());

  /** Tries again, because the server may still be starting. */
  async function showHover() {
    const hover = page.locator('.monaco-hover:visible');
    const titles = async () => {
      await editor.command('Show or Focus Hover');
      await page.waitForTimeout(500);
      return hover.locator('strong').count();
    };
    await expect.poll(titles).toBeGreaterThan(0);
    return hover;
  }

  return {
    ...editor,
    showHover,
    viewport: () => graph.locator('.viewport').getAttribute('transform'),
    trace: () => graph.locator('.trace').innerText(),
    expectCursorOnLine: ({ line }) => expect.poll(editor.cursor).toMatch(`Ln ${line},`),

    /** One-based, as the editor shows it; `before` is the text that leads up to the place. */
    placeIn(file, before, name) {
      const { line, character } = positionOf(
        readFileSync(join(editor.folder, file), 'utf8'),
        before + name,
        before.length,
      );
      return { line: line + 1, column: character + 1 };
    },

    async namesOf(selector) {
      const labels = await graph
        .locator(selector)
        .evaluateAll((nodes) => nodes.map((node) => node.getAttribute('aria-label')));
      return labels.map((label) => label.split('. ')[0]).sort();
    },

    /** The editor hides a hover when the text moves under it, as it does when lenses arrive. */
    async clickInHover(text) {
      const click = async () =>
        (await showHover()).getByText(text, { exact: true }).click({ timeout: 2000 });
      await expect.poll(() => click().then(() => true), { timeout: 40_000 }).toBe(true);
    },
  };
}
