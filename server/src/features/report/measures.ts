// What the inventory needs of one job. It is plain data, so any thread can make it.
import { adjacencyOf, finishOrder, reversed } from '../../analysis/graph';
import { isDisabled, type Job } from '../../model/job';
import { uniqueBy } from '../../text/collections';
import type { Span } from '../../text/span';

export interface Measures {
  readonly span: Span;
  readonly hops: number;
  readonly disabledSteps: number;
  readonly complexity: number;
  readonly codeLines: number;
  /** One for each step. */
  readonly types: readonly { readonly type: string; readonly typeName: string }[];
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
    codeLines: job
      .code()
      .reduce((sum, code) => sum + (code.read().match(/^.*\S/gm)?.length ?? 0), 0),
    types: job.steps.map(({ type, typeName }) => ({ type, typeName })),
    connections: uniqueBy(named, ({ key }) => key)
      .filter(({ name }) => name)
      .map(({ name, key, target }) => ({
        name: target?.name ?? name,
        key,
        database: target?.describe().summary ?? '',
      })),
  };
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
