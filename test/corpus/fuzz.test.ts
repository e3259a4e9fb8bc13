// FUZZ_FILES and FUZZ_SEED make a longer or another round.
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { jobFilesIn } from '../../scripts/bench/measuring';
import { startServer } from '../../scripts/lsp-client';
import { fuzz } from '../support/fuzzing';
import { randomFrom } from '../support/resaving';

const { CORPUS, FUZZ_FILES = 60, FUZZ_SEED = 1 } = process.env;

test('random edits of real jobs break no request', { timeout: FUZZ_FILES * 10_000 }, async () => {
  const random = randomFrom(`${FUZZ_SEED}`);
  const files = jobFilesIn(CORPUS)
    .map((path) => ({ path, text: readFileSync(path, 'utf8') }))
    .filter(({ text }) => text.length < 500_000 && /^\s*</.test(text));
  const start = () =>
    startServer({ workspace: { workspaceEdit: { changeAnnotationSupport: {} } } }, [CORPUS]);
  const servers = { server: await start(), fresh: await start() };
  const failures = [];
  for (const { path, text } of files.filter(() => random() < FUZZ_FILES / files.length))
    await fuzz(servers, path, text, Math.floor(random() * 1e6), 5).catch((error) =>
      failures.push(error),
    );
  await Promise.all(Object.values(servers).map((each) => each.stop()));
  if (failures.length > 0) throw new AggregateError(failures);
});
