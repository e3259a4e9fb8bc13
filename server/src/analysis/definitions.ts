import type { Definition, Job } from '../model/job';

export function definitionsOf(job: Job): Definition[] {
  return [...job.steps, ...job.connections, ...job.parameters, ...(job.values ?? [])];
}

/** What the job's format calls it. */
export function nounOf({ terms }: Job, definition: Definition): string {
  if ('noun' in definition) return definition.noun;
  return definition.symbol === 'connection' ? 'connection' : terms[definition.symbol];
}
