import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { XMLParser } from 'fast-xml-parser';
import type { Position, TextEdit } from 'vscode-languageserver';
import { bestBy } from '../../server/src/text/collections';
import { rangeIn } from '../../server/src/text/lines';
import type { JobDocument } from '../../server/src/workspace/files/document';
import { linesIn } from '../../server/src/workspace/index/summary';
import { type Server, startServer } from '../lsp-client';
import { jobsIn, percentile, report } from './measuring';

export async function benchEditor(folder: string): Promise<void> {
  const jobs = jobsIn(folder);
  const chosen = new Set([
    bestBy(jobs, ({ text }) => text.length)[0],
    jobs[0],
    jobs[jobs.length >> 1],
  ]);
  for (const document of chosen) if (document) await benchDocument(document, folder);
}

/** A rename is only answered once the index is whole. */
export function indexed(server: Server, uri: string): Promise<unknown> {
  return server
    .request('rename', uri, { position: { line: 0, character: 0 }, newName: 'x' })
    .catch(() => undefined);
}

export function stepPlace(document: JobDocument, round: number): Position {
  const steps = document.job?.steps ?? [];
  return rangeIn(linesIn(document), steps[round % steps.length]?.nameSpan ?? { start: 0, end: 0 })
    .start;
}

/** Types a letter into a step's name, and in the next round takes it out again. */
export function type(server: Server, document: JobDocument, round: number): Promise<unknown> {
  const start = stepPlace(document, round >> 1);
  const end = { ...start, character: start.character + (round % 2) };
  return server.change(pathToFileURL(document.path ?? '').href, {
    range: { start, end },
    text: round % 2 ? '' : 'x',
  });
}

async function benchDocument(document: JobDocument, folder: string): Promise<void> {
  const { path = '', text, job } = document;
  const baseline = await percentile(50, 11, () =>
    new XMLParser({ ignoreAttributes: false }).parse(text),
  );
  const uri = pathToFileURL(path).href;
  const server = await startServer({}, [folder]);
  const ask =
    (method: string, params = {}) =>
    (round: number) =>
      server.request(method, uri, { position: stepPlace(document, round), ...params });
  const lookUp = async (when: string): Promise<void> => {
    for (const method of ['hover', 'definition', 'completion'])
      report(`${method}${when}, p95`, await percentile(95, 200, ask(method)), baseline);
    report(
      `empty round trip${when}, p95`,
      await percentile(95, 200, () => server.request('hover', 'none:', {})),
      baseline,
    );
  };
  console.log(
    `Editing ${basename(path)}: ${job?.steps.length} steps, ${Math.round(text.length / 1000)} kB`,
  );

  report('first diagnostics', await percentile(50, 1, () => server.open(uri, text)), baseline);
  let isIndexed = false;
  const whole = indexed(server, uri).then(() => (isIndexed = true));
  await lookUp(' while indexing');
  if (isIndexed) console.log('  (the index was whole before those ended)');
  await whole;
  await lookUp('');
  report(
    'keystroke to diagnostics, p95',
    await percentile(95, 400, (round) => type(server, document, round)),
    baseline,
  );
  for (const method of ['documentSymbol', 'foldingRange', 'references'])
    report(`${method}, p95`, await percentile(95, 40, ask(method, { context: {} })), baseline);
  report(
    'rename, p95',
    await percentile(95, 40, (round) =>
      ask('rename', { newName: 'renamed' })(round).catch(() => undefined),
    ),
    baseline,
  );
  report(
    'graph data, p95',
    await percentile(95, 40, () => server.connection.sendRequest('etlLens/graph', { uri })),
    baseline,
  );
  const name = job?.steps[0]?.name ?? '';
  const editing = await percentile(50, 40, async (round) => {
    const [step, renamed] = round % 2 ? [`${name}9`, name] : [name, `${name}9`];
    const { edits } = await server.connection.sendRequest<{ edits: TextEdit[] }>('etlLens/edit', {
      uri,
      operations: [{ op: 'renameStep', step, name: renamed }],
    });
    await server.change(
      uri,
      ...edits.reverse().map(({ range, newText }) => ({ range, text: newText })),
    );
    await server.connection.sendRequest('etlLens/graph', { uri });
  });
  report('operation to graph data, p50', editing, baseline);
  report(
    'keystroke to diagnostics, p50',
    await percentile(50, 40, (round) => type(server, document, round)),
    baseline,
  );
  await server.stop();
}
