import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, jobFilesIn, node, percentile, report, scratchFolder } from './measuring';

export async function benchCommands(folder: string): Promise<void> {
  const files = jobFilesIn(folder);
  const baseline = await percentile(50, 3, () =>
    node(['scripts/bench/baseline.mjs'], files.join('\n')),
  );
  console.log(`Commands on ${files.length} files`);
  report('check', await percentile(50, 3, () => cli('check', folder)), baseline);
  report('inventory', await percentile(50, 1, () => cli('inventory', folder)), baseline);
  report(
    'docs',
    await percentile(50, 1, () => cli('docs', folder, '-o', scratchFolder())),
    baseline,
  );

  const small = join(scratchFolder(), 'small.ktr');
  copyFileSync('examples/load_fact_orders.ktr', small);
  const start = await percentile(50, 21, () => node(['-e', '0']));
  console.log('Commands on one small file, against node -e 0');
  for (const [name = '', ...rest] of [
    ['check'],
    ['lineage', 'Write sales', 'margin'],
    ['diff', 'examples/faults.ktr'],
    ['graph'],
  ])
    report(name, await percentile(50, 21, () => cli(name, small, ...rest)), start);
}
