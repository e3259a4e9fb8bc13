// The columns that a job's steps need their tables to have. It takes no SQL parser.
import type { ColumnDemand } from '../model/datasets';
import type { JobRows } from '../model/rows';
import { groupBy, uniqueBy } from '../text/collections';
import type { Span } from '../text/span';

export function columnDemandsOf(rows: JobRows, text: string): ColumnDemand[] {
  const candidates = rows.job.steps.filter(
    ({ idle, category }) => !idle && (category === 'database-output' || category === 'lookup'),
  );
  const withCode = new Set(candidates.length > 0 ? rows.job.code().map(({ step }) => step) : []);
  return candidates
    .filter((step) => !withCode.has(step) && step.datasets?.().some(({ isStrict }) => isStrict))
    .flatMap((step) => {
      const own = rows.of(step);
      const made = own
        .output()
        .fields.flatMap((field) => (field.step === step ? (field.origins ?? []) : []));
      const named = [...own.writes(), ...(own.consults?.() ?? []), ...made].filter(
        ({ dataset, column }) => dataset.isStrict && !/[$%]/.test(column),
      );
      const written = text.slice(step.span.start, step.span.end);
      // A step that writes its fields by name does not have the names in it.
      const spanOf = (name: string): Span => {
        const index = Math.max(written.indexOf(`>${name}<`), written.indexOf(`"${name}"`));
        const start = step.span.start + index + 1;
        return index < 0 ? step.nameSpan : { start, end: start + name.length };
      };
      return [...groupBy(named, ({ dataset }) => dataset)].map(([use, all]) => ({
        use,
        columns: uniqueBy(all, ({ column }) => column.toLowerCase()).map(({ column }) => ({
          name: column,
          span: spanOf(column),
        })),
      }));
    });
}
