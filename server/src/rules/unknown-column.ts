import { basename } from 'node:path';
import { closest } from '../analysis/near-misses';
import { formatNamed } from '../formats';
import { partsOf } from '../formats/queries';
import { didYouMean, quoted } from '../text/wording';
import { definitionsNamed, layoutOf } from '../workspace/queries/tables';
import type { Rule } from './rule';

/** With more, the definition is out of date, or that of another table with this name. */
const MAX_MISSING = 2;

export const unknownColumn: Rule = {
  id: 'unknown-column',
  severity: 'warning',
  needs: 'start',
  *checkLinks(job, project) {
    for (const { use, columns } of project.isIndexed(job.path) ? (job.columnDemands ?? []) : []) {
      const [name = '', schema = use.schema] = partsOf(
        formatNamed(job.format).expandName(use.name, job, project) ?? '',
      ).reverse();
      const definitions = definitionsNamed({ name, schema }, project.rootOf(job.path), project);
      const layout = layoutOf(definitions);
      if (!layout.isCertain) continue;
      const known = new Set(layout.columns.map((column) => column.name.toLowerCase()));
      const missing = columns.filter(
        (column) => !known.has(partsOf(column.name).join().toLowerCase()),
      );
      if (missing.length > MAX_MISSING || (missing.length > 1 && missing.length === columns.length))
        continue;
      const source = basename(
        definitions.find(({ definition }) => !definition.drops)?.file.path ?? '',
      );
      for (const { name: column, span } of missing)
        yield {
          span,
          subject: use.owner,
          message: `${quoted(use.owner.name)} ${use.access === 'write' ? 'writes' : 'looks up'} the column ${quoted(column)}, which the definition of ${quoted(name)} in ${source} does not have.${didYouMean(closest(column, layout.columns))}`,
        };
    }
  },
};
