// Installs the dependencies when they are missing or stale. Plain JavaScript, because it runs first.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.installed-lockfile';
const lockfileHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

// As part of `npm install`, which is also how a Git URL is installed, npm has just done the work.
const isInstalling =
  ['install', 'ci'].includes(process.env.npm_command) && existsSync('node_modules/tsx');
const isStale = !existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lockfileHash;

if (isStale && !isInstalling) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(STAMP, lockfileHash);
}
