// What the index keeps of a file of SQL.
import { basename } from 'node:path';
import { usesIn } from '../../formats/queries';
import type { DatasetUse } from '../../model/datasets';
import { EMPTY_OUTLINE, type Summary } from '../../model/summary';
import { ClueCollector } from '../../secrets/clues';
import { definitionsIn, statementsIn } from '../../sql/statements';
import { dialectOf } from '../../sql/tokens';
import { linesOf } from '../../text/lines';
import { decodeXml } from '../../xml/encoding';

/** Without `withData`, only the definitions of its tables. */
export function summaryOfScript(path: string, bytes: Uint8Array, withData: boolean): Summary {
  const text = decodeXml(bytes, true);
  const statements = withData ? statementsIn(text) : undefined;
  const server = { kind: dialectOf(text), host: '', database: '' };
  const datasets = statements?.flatMap(({ span, title, query }, index): DatasetUse[] => {
    const owner = { id: `${index}`, name: title || 'block', isActive: true };
    return usesIn(query).map((use) => ({
      ...use,
      server,
      owner,
      span: use.definition?.span ?? span,
    }));
  });
  const collector = new ClueCollector();
  for (const [line] of text.matchAll(/^.{0,300}(?:identified|password).{0,300}/gim))
    collector.text(line);
  // A copy, because each name would keep the whole text alive.
  return structuredClone({
    ...EMPTY_OUTLINE,
    id: path,
    path,
    format: 'sql',
    kind: 'SQL file',
    name: basename(path),
    lines: linesOf(text),
    isJob: false,
    isDamaged: false,
    clues: collector.clues(),
    definitions: definitionsIn(text),
    statements,
    datasets,
  });
}
