// Opens the examples with the extension loaded.
import { execSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';
import { startCodeServer } from './editor/code-server';

async function start(): Promise<void> {
  if (which.sync('code', { nothrow: true })) {
    // Through the shell, because on Windows `code` is a batch file.
    const project = process.platform === 'win32' ? '%CD%' : '$PWD';
    execSync(`code --new-window --extensionDevelopmentPath="${project}" examples`, {
      stdio: 'inherit',
    });
    return;
  }
  const { url, password } = await startCodeServer(resolve('.cache/profile'), resolve('examples'));
  console.log(
    `\nETL Lens is running. Press Ctrl+C to stop.\n\n  URL:      ${url}\n  Password: ${password}\n`,
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
}

start().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
