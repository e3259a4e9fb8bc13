import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';

/** The newest that runs on Node 20. */
const VERSION = '4.100.3';
const FOLDER = resolve('.cache', `code-server-${VERSION}`);

/** The programs that the installation needs, with the Debian packages that hold them. */
const SYSTEM_PROGRAMS = {
  rg: 'ripgrep',
  'g++': 'g++',
  make: 'make',
  python3: 'python3',
  tar: 'tar',
};

/** Installs code-server from the npm registry on first use, and returns its entry script. */
export function installCodeServer(): string {
  const stamp = join(FOLDER, 'installed');
  if (!existsSync(stamp)) {
    if (process.platform === 'win32') {
      throw new Error(
        'code-server does not run on Windows. Install VS Code, with `code` on the PATH.',
      );
    }
    requirePrograms(SYSTEM_PROGRAMS);
    console.log(`Installing code-server ${VERSION} into ${FOLDER}. This takes a minute, once.`);
    install();
    writeFileSync(stamp, '');
  }
  return join(FOLDER, 'out/node/entry.js');
}

export function requirePrograms(packagesByProgram: Record<string, string>): void {
  const missing = Object.entries(packagesByProgram)
    .filter(([program]) => !which.sync(program, { nothrow: true }))
    .map(([, systemPackage]) => systemPackage);
  if (missing.length === 0) return;
  throw new Error(
    `Missing system packages: ${missing.join(', ')}.\nOn Debian or Ubuntu: sudo apt-get install ${missing.join(' ')}`,
  );
}

function install(): void {
  const workbench = join(FOLDER, 'lib/vscode');
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  run(FOLDER, 'npm', 'pack', `code-server@${VERSION}`);
  const tarball = `code-server-${VERSION}.tgz`;
  run(FOLDER, 'tar', 'xzf', tarball, '--strip-components=1', '--no-same-owner');
  rmSync(join(FOLDER, tarball));

  // The install scripts download binaries from elsewhere, so the native parts are built here instead.
  for (const folder of [FOLDER, workbench, join(workbench, 'extensions')]) {
    run(folder, 'npm', 'install', '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund');
  }
  run(FOLDER, 'npm', 'rebuild', 'argon2');
  run(workbench, 'npm', 'rebuild', '@vscode/spdlog', 'native-watchdog');
  run(workbench, 'npm', 'explore', 'node-pty', '--', 'node-gyp', 'rebuild');
  const ripgrepFolder = join(workbench, 'node_modules/@vscode/ripgrep/bin');
  mkdirSync(ripgrepFolder, { recursive: true });
  symlinkSync(which.sync('rg'), join(ripgrepFolder, 'rg'));
  rmSync(join(workbench, 'node_modules.asar'), { force: true });
  symlinkSync('node_modules', join(workbench, 'node_modules.asar'));
}

function run(cwd: string, program: string, ...args: string[]): void {
  // Under `npm run`, this variable would point the inner npm at our own project.
  const env = {
    ...process.env,
    npm_config_local_prefix: undefined,
    npm_config_build_from_source: 'true',
    JOBS: 'max',
  };
  execFileSync(program, args, { cwd, env, stdio: 'pipe', maxBuffer: 64_000_000 });
}
