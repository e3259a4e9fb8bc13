// Times the built product through the interfaces that people use. See docs/performance.md.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { XMLParser } from 'fast-xml-parser';
import type { Position } from 'vscode-languageserver';
import { hasJobExtension } from '../../server/src/formats';
import { linesOf, rangeIn } from '../../server/src/text/lines';
import { readDocument } from '../../server/src/workspace/document';
import { startServer } from '../lsp-client';

async function bench(folder: string): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(hasJobExtension)
    .map((file) => join(folder, file));
  const node = (args: string[], input?: string) => (): unknown =>
    spawnSync(process.execPath, args, { input, stdio: ['pipe', 'ignore', 'ignore'] });

  report(
    `check, ${files.length} files`,
    await percentile(50, 3, node(['dist/cli.js', 'check', folder])),
    await percentile(50, 3, node(['scripts/bench/baseline.mjs'], files.join('\n'))),
  );
  report(
    'check, one small file (against node -e 0)',
    await percentile(50, 11, node(['dist/cli.js', 'check', 'examples/faults.ktr'])),
    await percentile(50, 11, node(['-e', '0'])),
  );

  const stepCounts = new Map(
    files.map((file) => [
      file,
      readDocument(readFileSync(file, 'utf8'), { path: file }).job?.steps.length ?? 0,
    ]),
  );
  const bySteps = files
    .filter((file) => stepCounts.get(file))
    .sort((a, b) => (stepCounts.get(b) ?? 0) - (stepCounts.get(a) ?? 0));
  for (const file of [bySteps[0], bySteps[bySteps.length >> 1]]) if (file) await benchEditor(file);
}

async function benchEditor(file: string): Promise<void> {
  const text = readFileSync(file, 'utf8');
  const steps = readDocument(text, { path: file }).job?.steps ?? [];
  const lines = linesOf(text);
  const placeOf = (round: number): Position =>
    rangeIn(lines, steps[round % steps.length]?.nameSpan ?? { start: 0, end: 0 }).start;
  const baseline = await percentile(50, 11, () =>
    new XMLParser({ ignoreAttributes: false }).parse(text),
  );
  const uri = pathToFileURL(file).href;
  const server = await startServer();
  console.log(`\n${basename(file)}: ${steps.length} steps, ${Math.round(text.length / 1000)} kB`);

  report('first diagnostics', await percentile(50, 1, () => server.open(uri, text)), baseline);
  // Types a letter into a step's name and takes it out again.
  const type = (round: number): Promise<unknown> => {
    const start = placeOf(round >> 1);
    const end = { ...start, character: start.character + (round % 2) };
    return server.change(uri, { range: { start, end }, text: round % 2 ? '' : 'x' });
  };
  report('keystroke to diagnostics, p95', await percentile(95, 200, type), baseline);
  for (const method of ['hover', 'definition']) {
    report(
      `${method}, p95`,
      await percentile(95, 200, (round) =>
        server.request(method, uri, { position: placeOf(round) }),
      ),
      baseline,
    );
  }
  for (const method of ['documentSymbol', 'foldingRange']) {
    report(`${method}, p95`, await percentile(95, 40, () => server.request(method, uri)), baseline);
  }
  report(
    'graph data, p95',
    await percentile(95, 40, () => server.connection.sendRequest('etlLens/graph', { uri })),
    baseline,
  );
  await server.stop();
}

async function percentile(
  share: number,
  rounds: number,
  run: (round: number) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await run(round);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor((rounds * share) / 100)] ?? NaN;
}

function report(what: string, time: number, baseline: number): void {
  console.log(
    `${what.padEnd(44)} ${time.toFixed(1).padStart(8)} ms  ${(time / baseline).toFixed(2)} × ${baseline.toFixed(1)} ms`,
  );
}

const [folder] = process.argv.slice(2);
if (folder) {
  void bench(resolve(process.env.INIT_CWD ?? '.', folder));
} else {
  console.error('Usage: npm run bench -- DIR, where DIR is a folder of real job files.');
  process.exitCode = 2;
}
