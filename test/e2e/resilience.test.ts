import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { transformation } from '../../scripts/bench/generated';
import { editorForTests } from './fixture';

const editor = await editorForTests({
  files: {
    'conflicted.ktr': `<transformation>\n<<<<<<< ours\n<a/>\n=======\n<b/>\n>>>>>>> theirs\n</transformation>\n`,
    'large.ktr': transformation(600, 2).text,
    'huge.ktr': transformation(3001, 1).text,
  },
  settings: {
    'security.workspace.trust.enabled': true,
    'security.workspace.trust.startupPrompt': 'never',
  },
});
const { page, graph, namesOf } = editor;

test('in an untrusted workspace, a killed server comes back with the graph working', async () => {
  await page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  await editor.open('load_fact_orders.ktr');
  await editor.showGraph();
  const servers = () =>
    execFileSync('pgrep', ['-f', `${dirname(editor.folder)}/.*dist/server.js`], {
      encoding: 'utf8',
    }).trim();
  const first = servers();
  process.kill(Number(first), 'SIGKILL');
  await expect.poll(servers).not.toBe(first);

  await editor.goTo(editor.placeIn('load_fact_orders.ktr', '<name>', 'Compute margin'));
  await page.keyboard.type('Now ');
  await expect.poll(() => namesOf('.picture .node')).toContain('Now Compute margin');
  await graph.getByLabel('Find a step').fill('Product costs');
  await editor.node('Product costs').click();
  await graph.locator('.details pre').waitFor();
});

test.each(['Resolve Job Conflicts', 'Extract Secrets…'])(
  'in an untrusted workspace, %s runs no Git',
  async (command) => {
    await editor.open('conflicted.ktr');
    await editor.command(`ETL Lens: ${command}`);
    await page.locator('.notification-toast', { hasText: 'a workspace that you trust' }).waitFor();
    await editor.command('Notifications: Clear All Notifications');
  },
);

test('a large graph shows what a search finds, and a huge one says why it is not drawn', async () => {
  await editor.open('large.ktr');
  await editor.showGraph();
  expect(await editor.node('s590').isVisible()).toBe(false);
  await graph.getByLabel('Find a step').fill('s590');
  await editor.node('s590').click();
  await expect.poll(() => graph.locator('.details h2').innerText()).toContain('s590');
  await editor.screenshot('large graph');
  await editor.reset();

  await editor.open('huge.ktr');
  await editor.command('ETL Lens: Show Job Graph');
  await graph.getByText('draws at most 3000').waitFor();
});
