import type { GraphEdge } from './views';

/** A few words on what a hop is for; none for a plain one. */
export function hopRole({ kind, label }: Pick<GraphEdge, 'kind' | 'label'>): string {
  const condition = {
    success: 'on success',
    failure: 'on failure',
    always: 'always',
    reject: 'reject',
    lookup: label === 'lookup' ? '' : 'lookup',
  }[kind as string];
  return [condition, label].filter(Boolean).join(', ');
}

export function isErrorHop({ kind, trigger }: GraphEdge): boolean {
  return kind === 'error' || kind === 'failure' || kind === 'reject' || !!trigger?.onFailure;
}
