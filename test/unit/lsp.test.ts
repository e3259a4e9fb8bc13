import fc from 'fast-check';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { folderWith } from '../support/cli';
import { connection, errorHandler, hop, step, transformation } from '../support/kettle';
import { startServer } from '../../scripts/lsp-client';
import { positionOf } from '../support/markers';

const uri = URI.file('/nowhere/订单 (#1) 100%.ktr').toString();
const TEXT = transformation(
  hop('Filter', 'a&amp;b'),
  connection('Db'),
  step('Filter', 'FilterRows', { send_true_to: 'A&#38;B' }),
  step('A&amp;B', 'TableOutput', { connection: 'db', table: 't' }),
  errorHandler('A&amp;B', '', 'N'),
  step('In', 'RowGenerator'),
  hop('In', 'Filter'),
);
const rangeOf = (before, name, text = TEXT) => ({
  start: positionOf(text, before + name, before.length),
  end: positionOf(text, before + name, before.length + name.length),
});
const USES = [
  rangeOf('<to>', 'a&amp;b'),
  rangeOf('<send_true_to>', 'A&#38;B'),
  rangeOf('<source_step>', 'A&amp;B'),
];
const DEFINITION = rangeOf('<name>', 'A&amp;B');

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(async () => expect(await server.stop()).toBe(0));

test('diagnostics follow typing, link to their page, and go when the file closes', async () => {
  expect(await server.open(uri, TEXT)).toEqual([]);
  const { start, end } = rangeOf('<from>', 'Filter');
  const diagnostics = await server.change(uri, { range: { start: end, end }, text: 's' });
  const range = { start, end: { ...end, character: end.character + 1 } };
  expect(diagnostics).toMatchObject([
    { code: 'dangling-hop', severity: 1, source: 'etl-lens', range },
  ]);
  expect(existsSync(fileURLToPath(diagnostics[0].codeDescription.href))).toBe(true);

  const [fix] = await server.request('codeAction', uri, { range, context: { diagnostics } });
  expect(fix).toMatchObject({
    kind: 'quickfix',
    isPreferred: true,
    edit: { changes: { [uri]: [{ range, newText: 'Filter' }] } },
  });
  expect(await server.notify(uri, 'textDocument/didClose', { textDocument: { uri } })).toEqual([]);
});

test('what is disabled is faded', async () => {
  const diagnostics = await server.open(
    uri,
    transformation(step('A'), step('B'), hop('A', 'B', 'N')),
  );
  expect(diagnostics).toMatchObject(Array(3).fill({ severity: 3, tags: [1] }));
});

test.each(USES)('definition, references and highlights work from %j', async ({ end: position }) => {
  await server.open(uri, TEXT);
  expect(await server.request('definition', uri, { position })).toEqual([
    { uri, range: DEFINITION },
  ]);
  const references = await server.request('references', uri, {
    position,
    context: { includeDeclaration: false },
  });
  expect(references.map(({ range }) => range)).toEqual(USES);
  expect(await server.request('documentHighlight', uri, { position })).toContainEqual({
    range: DEFINITION,
    kind: 3,
  });
});

test('a hover links to its neighbours', async () => {
  await server.open(uri, TEXT);
  const { contents, range } = await server.request('hover', uri, { position: USES[0].start });
  const { line, character } = rangeOf('<name>', 'Filter').start;
  expect(range).toEqual(USES[0]);
  expect(contents.value).toContain(`[Filter](${uri}#L${line + 1},${character + 1}) (true)`);
  expect(await server.request('hover', uri, { position: { line: 0, character: 2 } })).toBeNull();
});

test('navigation works in a damaged file', async () => {
  expect(
    await server.open(uri, TEXT.replace('<type>FilterRows', '<type>FilterRows<')),
  ).toMatchObject([{ code: 'malformed-xml' }]);
  expect(await server.request('definition', uri, { position: USES[0].start })).toEqual([
    { uri, range: DEFINITION },
  ]);
});

test('outline and folding', async () => {
  await server.open(uri, TEXT);
  expect(await server.request('documentSymbol', uri)).toMatchObject([
    { name: 'Hops', children: [{ name: 'Filter → a&b', detail: 'true' }, { name: 'In → Filter' }] },
    { name: 'Db' },
    { name: 'Filter', detail: 'Filter rows' },
    { name: 'A&B', selectionRange: DEFINITION },
    { name: 'In' },
  ]);
  expect(await server.request('foldingRange', uri)).toEqual([
    { startLine: 0, endLine: 10 },
    { startLine: 1, endLine: 3 },
  ]);
});

test('a shared file that appears clears the warning, and is where the definition is', async () => {
  const folder = folderWith({});
  const [own, shared] = ['a.ktr', 'Sales.kdb'].map((name) =>
    URI.file(join(folder, name)).toString(),
  );
  const text = transformation(step('S', 'TableInput', { connection: 'Sales', sql: 'select 1' }));
  expect(await server.open(own, text)).toMatchObject([{ code: 'unknown-connection' }]);
  writeFileSync(join(folder, 'Sales.kdb'), connection('Sales'));
  expect(
    await server.notify(own, 'workspace/didChangeWatchedFiles', {
      changes: [{ uri: shared, type: 1 }],
    }),
  ).toEqual([]);
  expect(await server.request('definition', own, { position: positionOf(text, 'Sales') })).toEqual([
    { uri: shared, range: rangeOf('<name>', 'Sales', connection('Sales')) },
  ]);
});

test.each(['faults.ktr', 'talend/process/find_changed_customers_0.1.item'])(
  'no splice of %s makes a request fail, or gives an outline that VS Code refuses',
  async (name) => {
    const original = readFileSync(`examples/${name}`, 'utf8');
    const offset = fc.nat(original.length);
    await server.open(uri, original);
    await fc.assert(
      fc.asyncProperty(
        offset,
        fc.nat(400),
        offset,
        fc.nat(400),
        async (at, removed, from, copied) => {
          const text =
            original.slice(0, at) +
            original.slice(from, from + copied) +
            original.slice(at + removed);
          const diagnostics = await server.change(uri, { text });
          const range = {
            start: { line: 0, character: 0 },
            end: positionOf(text, '', text.length),
          };
          const params = {
            position: positionOf(text, '', at),
            range,
            context: { includeDeclaration: true, diagnostics },
          };
          const methods = [
            'hover',
            'definition',
            'references',
            'codeAction',
            'foldingRange',
            'documentSymbol',
          ];
          const results = await Promise.all(
            methods.map((method) => server.request(method, uri, params)),
          );
          await server.connection.sendRequest('etlLens/graph', { uri });
          // VS Code drops the whole outline if one symbol has no name, or a selection outside its range.
          for (const symbol of results.at(-1)) {
            expect(symbol.name.trim()).not.toBe('');
            expect(symbol.selectionRange.start.line).toBeGreaterThanOrEqual(
              symbol.range.start.line,
            );
            expect(symbol.selectionRange.end.line).toBeLessThanOrEqual(symbol.range.end.line);
          }
        },
      ),
      { seed: 1, numRuns: 150 },
    );
  },
);

test('a request that waits for the index ends when it is cancelled', async () => {
  const own = await startServer({ workspace: { configuration: true } }, [folderWith({})]);
  // The index cannot begin before the client has given its settings.
  own.connection.onRequest('workspace/configuration', () => new Promise(() => {}));
  const source = new CancellationTokenSource();
  const answer = own.connection.sendRequest('workspace/symbol', { query: 'a' }, source.token);
  await own.request('documentSymbol', uri);
  source.cancel();
  await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  await own.stop();
});
