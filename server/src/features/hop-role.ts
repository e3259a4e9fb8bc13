import type { Hop } from '../model/job';

/** A few words on what a hop is for; none for a plain one. */
export function hopRole({ kind, label }: Pick<Hop, 'kind' | 'label'>): string {
  const condition = { success: 'on success', failure: 'on failure', always: 'always' }[
    kind as string
  ];
  return [condition, label].filter(Boolean).join(', ');
}
