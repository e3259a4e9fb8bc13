// What holds for the source as a whole.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generated';

test('the generated files are current; if not, run `npm run generate`', async () => {
  for (const [path, text] of Object.entries(await generatedFiles()))
    expect(readFileSync(path, 'utf8'), path).toBe(text);
});

test('no module needs itself to be loaded', async () => {
  const { metafile } = await build({
    entryPoints: [
      'server/src/cli/main.ts',
      'server/src/lsp/main.ts',
      'server/src/index.ts',
      'client/src/extension.ts',
      'webview/src/main.tsx',
    ],
    bundle: true,
    packages: 'external',
    platform: 'node',
    metafile: true,
    write: false,
    outdir: 'unused',
  });
  const circles = [];
  const done = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (done.has(path)) return;
    done.add(path);
    for (const { path: next, kind } of metafile.inputs[path]?.imports ?? [])
      if (kind === 'import-statement') visit(next, [...trail, path]);
  };
  for (const path of Object.keys(metafile.inputs)) visit(path, []);
  expect(done.size).toBeGreaterThan(200);
  expect(circles).toEqual([]);
});
