import { appendFileSync, copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, jobFilesIn, node, percentile, report, scratchFolder } from './measuring';

export async function benchCommands(folder: string): Promise<void> {
  const files = jobFilesIn(folder);
  const baseline = await percentile(50, 3, () =>
    node(['scripts/bench/baseline.mjs'], files.join('\n')),
  );
  console.log(`Commands on ${files.length} files`);

  const first =
    (...args: string[]) =>
    (): void => {
      process.env.ETL_LENS_CACHE = scratchFolder();
      cli(...args);
    };
  report('first check', await percentile(50, 3, first('check', folder)), baseline);
  report(
    'check --no-cache',
    await percentile(50, 3, () => cli('check', folder, '--no-cache')),
    baseline,
  );
  report('inventory', await percentile(50, 1, first('inventory', folder)), baseline);
  report('docs', await percentile(50, 1, first('docs', folder, '-o', scratchFolder())), baseline);

  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  const copies = jobFilesIn(copy);
  cli('check', copy);
  const again = await percentile(50, 5, (round) => {
    appendFileSync(copies[(round * 97) % copies.length] ?? '', '\n');
    cli('check', copy);
  });
  report('check again, one file changed', again, baseline);

  const small = join(scratchFolder(), 'small.ktr');
  copyFileSync('examples/load_fact_orders.ktr', small);
  const operations = `${small}.json`;
  writeFileSync(operations, '[{"op": "renameStep", "step": "Write sales", "name": "Write"}]');
  const start = await percentile(50, 21, () => node(['-e', '0']));
  console.log('Commands on one small file, against node -e 0');
  for (const [name = '', ...rest] of [
    ['check'],
    ['lineage', 'Write sales', 'margin'],
    ['diff', 'examples/faults.ktr'],
    ['graph'],
    ['explain'],
    ['edit', operations],
  ])
    report(name, await percentile(50, 21, () => cli(name, small, ...rest)), start);
}
