import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installCodeServer } from './install';

export const VSIX = resolve('etl-lens.vsix');

/** Keeps the editor off the network and free of welcome pages. */
const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'json.schemaDownload.enable': false,
  'git.openRepositoryInParentFolders': 'never',
  'remote.autoForwardPorts': false,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
};

export interface CodeServer {
  readonly url: string;
  readonly password: string;
  stop(): void;
}

/** Starts the editor with the packaged extension, on a free loopback port, behind a new password. */
export async function startCodeServer(
  profile: string,
  folder: string,
  settings: Record<string, unknown> = {},
  home: string | undefined = process.env.HOME,
): Promise<CodeServer> {
  const entry = installCodeServer();
  const password = randomBytes(12).toString('base64url');
  const settingsFile = join(profile, 'user/User/settings.json');
  mkdirSync(join(profile, 'user/User'), { recursive: true });
  if (!existsSync(settingsFile))
    writeFileSync(settingsFile, JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  writeFileSync(join(profile, 'config.yaml'), 'auth: password\n');

  // A clean environment: PORT, or the variables of a VS Code terminal, would redirect code-server.
  const { PATH, SHELL, LANG } = process.env;
  const env = {
    PATH,
    HOME: home,
    SHELL,
    LANG,
    XDG_DATA_HOME: profile,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
  };
  const common = [
    entry,
    `--config=${join(profile, 'config.yaml')}`,
    `--user-data-dir=${join(profile, 'user')}`,
    `--extensions-dir=${join(profile, 'extensions')}`,
    '--disable-telemetry',
  ];
  execFileSync(process.execPath, [...common, '--install-extension', VSIX, '--force'], { env });

  const switches = ['update-check', 'getting-started-override', 'proxy'];
  if (!settings['security.workspace.trust.enabled']) switches.push('workspace-trust');
  const args = [
    ...common,
    '--bind-addr=127.0.0.1:0',
    ...switches.map((name) => `--disable-${name}`),
    '--ignore-last-opened',
    folder,
  ];
  // In a process group of its own, so that stopping it also ends the extension host.
  const child = spawn(process.execPath, args, { env, detached: true });
  const stop = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has already gone.
    }
  };
  process.once('exit', stop);

  const url = await new Promise<string>((found, failed) => {
    let output = '';
    const scan = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-4000);
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (address) found(address);
    };
    child.stdout.on('data', scan);
    child.stderr.on('data', scan);
    child.once('exit', () => failed(new Error(`code-server stopped:\n${output}`)));
  });
  return { url, password, stop };
}
