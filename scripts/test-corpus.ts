// Vitest takes a plain argument for a file filter, so the folder is passed on in the environment.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const [folder, ...rest] = process.argv.slice(2);
const corpus = folder && resolve(process.env.INIT_CWD ?? '.', folder);
if (!corpus || !existsSync(corpus)) {
  console.error('Usage: npm run test:corpus -- DIR, where DIR is a folder of real job files.');
  process.exit(2);
}
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--project', 'corpus', ...rest],
  {
    stdio: 'inherit',
    env: { ...process.env, CORPUS: corpus },
  },
);
process.exit(status ?? 1);
