import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../scripts/lsp-client';
import { hasJobExtension } from '../../server/src/formats';
import { linesAfterEdit, linesOf } from '../../server/src/text/lines';
import fc from 'fast-check';
import { fuzz } from '../support/fuzzing';

const start = () =>
  startServer({ workspace: { workspaceEdit: { changeAnnotationSupport: {} } } }, [
    resolve('examples'),
  ]);
const servers = { server: await start(), fresh: await start() };
afterAll(() => Promise.all(Object.values(servers).map((each) => each.stop())));

test.each(readdirSync('examples', { recursive: true }).filter(hasJobExtension))(
  'random edits of %s break no request, and give what a fresh read gives',
  (file) =>
    fuzz(
      servers,
      resolve('examples', file),
      readFileSync(resolve('examples', file), 'utf8'),
      1,
      30,
    ),
);

test('lines that follow an edit are those of the new text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r', '\n') });
  fc.assert(
    fc.property(text, text, text, text, (head, old, typed, tail) => {
      const [before, after] = [head + old + tail, head + typed + tail];
      expect(linesAfterEdit(linesOf(before), before, after)).toEqual(linesOf(after));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
