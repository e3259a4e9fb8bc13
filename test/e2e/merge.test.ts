import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { compare } from '../support/diff';
import { after } from '../support/editing';
import { commitAll } from '../support/git';
import { editorForTests } from './fixture';

const BASE = readFileSync('examples/load_fact_orders.ktr', 'utf8');
const FILES = ['with_driver.ktr', 'without_driver.ktr'];
const table = (value) => ({ op: 'set', step: 'Write refunds', setting: 'table', value });
const OURS = { op: 'renameStep', step: 'Compute margin', name: 'Margin' };
const THEIRS = {
  op: 'insertStep',
  from: 'Read order lines',
  to: 'Is complete?',
  type: 'Dummy',
  name: 'Pause',
};

const editor = await editorForTests({
  settings: { 'git.enabled': true, 'git.openRepositoryInParentFolders': 'never' },
  files: {
    ...Object.fromEntries(FILES.map((name) => [name, BASE])),
    '.gitattributes': 'with_driver.ktr merge=etl-lens\n',
  },
  prepare(folder) {
    const git = (...command) =>
      spawnSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...command], {
        cwd: folder,
      });
    const save = (...operations) => {
      for (const name of FILES) writeFileSync(join(folder, name), after(BASE, ...operations));
      git('commit', '-am', 'Edit');
    };
    commitAll(folder, 'Add the jobs');
    git(
      'config',
      'merge.etl-lens.driver',
      `"${process.execPath}" "${CLI}" merge %O %A %B --path %P`,
    );
    git('checkout', '-b', 'other');
    save(THEIRS, table('fact_returns'));
    git('checkout', '-');
    save(OURS, table('fact_credits'));
    git('merge', 'other');
  },
});
const { graph } = editor;

test.each(FILES)('a conflict of git merge is resolved in the graph: %s', async (name) => {
  const read = () => readFileSync(join(editor.folder, name), 'utf8');
  expect(read()).toContain('<<<<<<<');
  await editor.open(name);
  await editor.command('ETL Lens: Resolve Job Conflicts');
  await graph.locator('.tag.bad').waitFor();
  expect(await graph.locator('.conflict pre').allInnerTexts()).toEqual([
    'fact_credits',
    'fact_returns',
  ]);
  expect(await editor.namesOf('.node:has(.tag:has-text("ours"))')).toEqual(['Margin']);
  expect(await editor.namesOf('.node:has(.tag:has-text("theirs"))')).toEqual(['Pause']);
  expect(await graph.getByRole('button', { name: 'Finish' }).isDisabled()).toBe(true);
  await editor.screenshot('a merge with a conflict');
  await graph.getByRole('button', { name: 'Take theirs' }).click();
  await graph.getByRole('button', { name: 'Finish' }).click();
  await expect.poll(read).toMatch(/^(?![^]*<<<<<<<)[^]*<\/transformation>/);
  expect(compare(after(BASE, OURS, THEIRS, table('fact_returns')), read()).changes).toEqual([]);
});
