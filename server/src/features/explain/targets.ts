// The rule of each column that a step writes.
import { ancestorsOf } from '../../analysis/lineage';
import { upstreamOf } from '../../analysis/streams';
import { type Detail, table } from '../../model/details';
import type { Step } from '../../model/job';
import type { Field, JobRows } from '../../model/rows';
import type { TargetColumn } from '../../protocol/explanation';
import type { Redactor } from '../../secrets/gate';
import { groupBy, lazy, uniqueBy } from '../../text/collections';
import { quoted } from '../../text/wording';
import { shownExpression } from '../cards/field-list';

const MAX_EXPRESSION_LENGTH = 400;

export function targetsOf(step: Step, rows: JobRows, redactor: Redactor): TargetColumn[] {
  const own = rows.of(step);
  const handedOn = step.exchanges === 'results-out' ? (own.input()?.fields ?? []) : [];
  const joins = lazy(() => [...upstreamOf(rows.job, step)].filter((each) => rows.of(each).mayLack));
  return [
    ...own.writes().map(({ dataset, column, field }) => ({ dataset: dataset.name, column, field })),
    ...handedOn.map((field) => ({ dataset: 'its caller', column: field.name, field })),
  ].map(({ dataset, column, field }) => {
    const all = [...ancestorsOf([field])];
    const secret = ancestorsOf(
      redactor.isSecret(column) ? [field] : all.filter(({ name }) => redactor.isSecret(name)),
    );
    const making = all
      .filter((each) => isComputed(each) || isLookedUp(each))
      .map((each) => ({
        step: each.step.name,
        field: each.name,
        expression:
          (isLookedUp(each)
            ? 'looked up'
            : redactor.short(
                shownExpression(each, redactor, secret.has(each)),
                MAX_EXPRESSION_LENGTH,
              )) || undefined,
        from: [...new Set(each.sources().map(({ name }) => name))],
      }));
    const sources = all.flatMap(({ origins = [], change, name, step: maker }) =>
      origins.length === 0 && change === 'assumed' && maker !== step
        ? `${name}, if ${quoted(maker.name)} gives it`
        : origins.map(
            (origin) =>
              `${origin.dataset.name}${origin.dataset.kind === 'table' ? '.' : ' › '}${origin.column}`,
          ),
    );
    return {
      dataset,
      column,
      type: field.type,
      making: uniqueBy(making, (each) => JSON.stringify(each)),
      unmatched: joins().flatMap((join) =>
        all
          .filter((each) => rows.of(join).mayLack?.(each))
          .map(({ name }) => ({ step: join.name, field: name })),
      ),
      sources: [...new Set(sources)],
    };
  });
}

/** A copy, a new name and a column that is read as it is say no more than the sources do. */
function isComputed({ change, expression = '', origins = [], sources }: Field): boolean {
  const isBare = /^[\w."`[\] ]*$/.test(expression) && !/^["\d]|\w \w/.test(expression);
  if (origins.length > 0)
    return (!isBare && origins[0]?.column !== expression) || sources().length > 0;
  return change === 'added' || change === 'changed'
    ? !(isBare && expression && sources().length === 1 && expression.includes('.'))
    : change === 'renamed' && !isBare;
}

function isLookedUp({ step, origins = [] }: Field): boolean {
  return origins.length > 0 && step.category === 'lookup';
}

export function ruleOf(
  { making, unmatched }: TargetColumn,
  code = (text: string): string => text,
  plain = code,
): string {
  const clauses = making.map(({ step, field, expression = '', from }) => {
    const where = plain(quoted(step));
    // Where no formula says it, a type describes its work in a few words.
    const isInWords =
      /^(?:[a-z]+ed|(?:[a-z]+ )+[A-Za-z]+)$/.test(expression) && !from.includes(expression);
    if (expression && !isInWords) return `${code(`${field} = ${expression}`)} in ${where}`;
    const others = from.some((name) => name !== field) ? ` from ${plain(from.join(', '))}` : '';
    const verb = from.length === 1 && !others && expression !== 'looked up' ? 'changed' : 'made';
    return `${code(field)} is ${verb} by ${where}${others}${expression && ` (${plain(expression)})`}`;
  });
  const nulls = [...groupBy(unmatched, ({ step }) => step)].map(
    ([step, own]) =>
      `${own.map(({ field }) => code(field)).join(', ')} ${own.length > 1 ? 'are' : 'is'} null where ${plain(quoted(step))} finds no match`,
  );
  return [clauses.join('; ') || 'copied', ...nulls].join('; ');
}

export function targetTables(columns: readonly TargetColumn[]): Detail[] {
  return [...groupBy(columns, ({ dataset }) => dataset)].flatMap(([dataset, own]) =>
    table(
      `Writes to ${dataset}`,
      ['Column', 'Type', 'Rule', 'Sources'],
      own.map((each) => [each.column, each.type, ruleOf(each), each.sources.join(', ')]),
    ),
  );
}
