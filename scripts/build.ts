import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { writeDeclarations } from './declarations';
import { thirdPartyNotices } from './notices';

const LAYOUT_WORKER = 'node_modules/elkjs/lib/elk-worker.min.js';

const FOR_NODE: BuildOptions = {
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
};

const BUNDLES: readonly BuildOptions[] = [
  { ...FOR_NODE, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] },
  { ...FOR_NODE, entryPoints: { server: 'server/src/lsp/main.ts' } },
  {
    ...FOR_NODE,
    entryPoints: { cli: 'server/src/cli/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
  },
  // Its stack traces end up in users' scripts.
  { ...FOR_NODE, entryPoints: { index: 'server/src/index.ts' }, minify: false },
  { ...FOR_NODE, entryPoints: { render: 'site/src/render.ts' }, loader: { '.css': 'text' } },
  { entryPoints: { webview: 'webview/src/main.tsx' }, target: 'es2023' },
  { entryPoints: { site: 'site/src/browser/main.tsx' }, target: 'es2023' },
];

async function buildAll(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const results = await Promise.all(
    BUNDLES.map((options) =>
      build({
        bundle: true,
        minify: true,
        outdir: 'dist',
        metafile: true,
        legalComments: 'none',
        ...options,
      }),
    ),
  );
  writeDeclarations('server/src/index.ts', 'dist/types');
  copyFileSync(LAYOUT_WORKER, 'dist/layout-worker.js');
  const bundledFiles = results.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    thirdPartyNotices([...bundledFiles, LAYOUT_WORKER]),
  );
}

void buildAll();
