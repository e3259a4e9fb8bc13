import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { digestOf } from '../server/src/text/digest';
import { writeDeclarations } from './declarations';
import { thirdPartyNotices } from './notices';

const SQL_PARSER = 'node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm_bg.wasm';
const LAYOUT_WORKER = 'node_modules/elkjs/lib/elk-worker.min.js';

/** Libraries that few runs need get bundles of their own: even code that never runs takes time to load. */
const LATE_LIBRARIES = ['acorn', '@lezer/java', 'xpath', '@xmldom/xmldom'];
const bundleOf = (library: string): string => `lib-${basename(library)}`;

const trimming: Plugin = {
  name: 'trimming',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, kind }) =>
      kind === 'require-call' && LATE_LIBRARIES.includes(path)
        ? { path: `./${bundleOf(path)}.js`, external: true }
        : undefined,
    );
    // The syntax validator comes with one for business rules, which is never used.
    bundler.onResolve({ filter: /^detailed-xml-validator$/ }, ({ path }) => ({
      path,
      external: true,
      sideEffects: false,
    }));
  },
};

const FOR_NODE: BuildOptions = {
  plugins: [trimming],
  // Only the names of encodings are needed, and not their tables.
  alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' },
  define: { BUILD: JSON.stringify(digestOfSources()) },
  // Only the SQL parser's asynchronous start, which is not used, needs `import.meta`.
  logOverride: { 'empty-import-meta': 'silent' },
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
  { ...FOR_NODE, entryPoints: { mcp: 'server/src/mcp/main.ts' } },
  ...LATE_LIBRARIES.map((library) => ({
    ...FOR_NODE,
    entryPoints: { [bundleOf(library)]: library },
  })),
  // Its stack traces end up in users' scripts.
  { ...FOR_NODE, entryPoints: { index: 'server/src/index.ts' }, minify: false },
  { ...FOR_NODE, entryPoints: { render: 'site/src/render.ts' }, loader: { '.css': 'text' } },
  { entryPoints: { webview: 'webview/src/main.tsx' }, target: 'es2023' },
  { entryPoints: { site: 'site/src/browser/main.tsx' }, target: 'es2023' },
];

/** The cache's results hold for one build only. */
function digestOfSources(): string {
  const sources = readdirSync('server/src', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(?:ts|json)$/.test(name))
    .map((name) => `server/src/${name}`);
  return digestOf(
    Buffer.concat([...sources.sort(), 'package-lock.json'].map((path) => readFileSync(path))),
  );
}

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
  copyFileSync(SQL_PARSER, `dist/${basename(SQL_PARSER)}`);
  copyFileSync(LAYOUT_WORKER, 'dist/layout-worker.js');
  const bundledFiles = results.flatMap(({ metafile }) =>
    Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    thirdPartyNotices([...bundledFiles, LAYOUT_WORKER]),
  );
}

void buildAll();
