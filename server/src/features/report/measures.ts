// What the inventory needs of one job. It is plain data, so any thread can make it.
import { adjacencyOf, finishOrder, reversed } from '../../analysis/graph';
import type { Detail } from '../../model/details';
import { isDisabled, type Job, type Step } from '../../model/job';
import { groupBy, uniqueBy } from '../../text/collections';
import type { Span } from '../../text/span';

export interface Measures {
  readonly span: Span;
  readonly hops: number;
  readonly disabledSteps: number;
  readonly complexity: number;
  readonly codeLines: number;
  /** One for each step. */
  readonly types: readonly {
    readonly type: string;
    readonly typeName: string;
    readonly isStock: boolean;
  }[];
  /** Only those that a step names: design tools copy every connection into every job. */
  readonly connections: readonly {
    readonly name: string;
    readonly key: string;
    readonly database: string;
  }[];
}

export function measuresOf(job: Job): Measures {
  const named = job.references.filter((reference) => reference.symbol === 'connection');
  return {
    span: job.span,
    hops: job.hops.length,
    disabledSteps: job.steps.filter(isDisabled).length,
    complexity: complexityOf(job),
    codeLines: codeLinesOf(job),
    types: job.steps.map(({ type, typeName, isStock }) => ({ type, typeName, isStock })),
    connections: uniqueBy(named, ({ key }) => key)
      .filter(({ name }) => name)
      .map(({ name, key, target }) => ({
        name: target?.name ?? name,
        key,
        database: target?.describe().summary ?? '',
      })),
  };
}

/** Queries and scripts, and also formulas and those expressions of a map that do more than copy. */
function codeLinesOf(job: Job): number {
  const own = groupBy(job.code(), ({ step }) => step);
  const textsIn = (detail: Detail): readonly string[] =>
    detail.kind === 'code'
      ? [detail.text]
      : detail.kind === 'table'
        ? detail.rows
            .flatMap((row) => row[detail.columns.indexOf('Expression')] ?? [])
            .filter((text) => !/^[\w.]*$/.test(text))
        : [];
  const mayHoldCode = ({ hasMapping, category, isStock }: Step): boolean =>
    !!hasMapping || !isStock || /^(?:calculate|script|sql|transform)$/.test(category);
  return job.steps
    .flatMap(
      (step) =>
        own.get(step)?.map((code) => code.read()) ??
        (mayHoldCode(step) ? step.describe().details.flatMap(textsIn) : []),
    )
    .reduce((sum, text) => sum + (text.match(/^.*\S/gm)?.length ?? 0), 0);
}

/** One for each separate flow, and one more for each further way out of a step or into a flow. */
function complexityOf({ steps, hops }: Job): number {
  const running = steps.filter((step) => !isDisabled(step));
  const edges = hops.flatMap(({ enabled, from: { target: from }, to: { target: to } }) =>
    enabled && from && to && !isDisabled(from) && !isDisabled(to) ? { from, to } : [],
  );
  const successors = adjacencyOf(edges);
  const branches = [...successors.values()].reduce((sum, next) => sum + next.length - 1, 0);
  const entered = new Set(edges.map(({ to }) => to));
  const neighbours = adjacencyOf([...edges, ...reversed(edges)]);
  const sources = running.filter((step) => !entered.has(step));
  const visited = new Set(finishOrder(sources, neighbours));
  // A flow that is all loop has no source.
  const loops = running.filter((step) => finishOrder([step], neighbours, visited).length > 0);
  return sources.length + loops.length + branches;
}
