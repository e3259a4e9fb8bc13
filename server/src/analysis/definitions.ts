import type { Definition, Job, Name } from '../model/job';
import type { Span } from '../text/span';

export function definitionsOf(job: Job): Definition[] {
  return [...job.steps, ...job.connections, ...job.parameters, ...(job.values ?? [])];
}

/** What the job's format calls it. */
export function nounOf({ terms }: Job, definition: Definition): string {
  if ('noun' in definition) return definition.noun;
  return definition.symbol === 'connection' ? 'connection' : terms[definition.symbol];
}

/** Copies of a job entry have keys of their own, but share their name. */
export function isNamed({ editor }: Job, { symbol, name }: Name): (other: Name) => boolean {
  const key = editor.keyOf(symbol, name);
  return (other) => other.symbol === symbol && editor.keyOf(symbol, other.name) === key;
}

/** Where the job defines the name, and where it refers to it. */
export function ownSpans(job: Job, name: Name): Span[] {
  return [
    ...definitionsOf(job)
      .filter(isNamed(job, name))
      .map(({ nameSpan }) => nameSpan),
    ...job.references
      .filter(isNamed(job, name))
      .filter((reference) => !('isAlias' in reference && reference.isAlias))
      .map(({ span }) => span),
  ];
}
