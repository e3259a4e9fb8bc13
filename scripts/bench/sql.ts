import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isScriptName } from '../../server/src/formats';
import { statementsIn } from '../../server/src/sql/statements';
import { jobsIn } from './measuring';

export function benchSql(folder: string): Promise<void> {
  const sources = {
    'in jobs': jobsIn(folder).flatMap(
      ({ job }) =>
        job?.code().flatMap(({ language, read }) => (language === 'sql' ? read() : [])) ?? [],
    ),
    'in files': readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter(isScriptName)
      .map((file) => readFileSync(join(folder, file), 'utf8')),
  };
  for (const [name, texts] of Object.entries(sources)) {
    const start = performance.now();
    const queries = [...new Set(texts)].flatMap(statementsIn).map(({ query }) => query);
    const isUnparsed = ({ gaps }: (typeof queries)[0]): boolean =>
      !!gaps?.some(({ reason }) => reason.includes('parsed'));
    const counting = queries.filter(
      (query) =>
        query.reads ?? query.writes ?? query.definitions ?? query.result ?? isUnparsed(query),
    );
    const parsed = counting.filter((query) => !isUnparsed(query));
    console.log(
      `Distinct SQL ${name}: ${parsed.length} of ${counting.length} statements parsed, in ${Math.round(performance.now() - start)} ms`,
    );
  }
  return Promise.resolve();
}
