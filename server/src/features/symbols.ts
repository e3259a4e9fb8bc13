import { definitionsOf } from '../analysis/definitions';
import type { Definition, Hop, Job, Reference, Step } from '../model/job';
import { type Span, touches } from '../text/span';

/** A name under the cursor: where it is written, and what it stands for. */
export interface NameAt {
  readonly span: Span;
  readonly symbol: Definition['symbol'];
  readonly key: string;
  /** Absent when this file does not define it. */
  readonly definition: Definition | undefined;
}

export function nameAt(job: Job, offset: number): NameAt | undefined {
  const reference = job.references.find(({ name, span }) => name && touches(span, offset));
  if (reference) return { ...pick(reference), span: reference.span, definition: reference.target };
  const definition = definitionsOf(job).find(
    ({ name, nameSpan }) => name && touches(nameSpan, offset),
  );
  return definition && { ...pick(definition), span: definition.nameSpan, definition };
}

/** The step or hop whose text the cursor is in, or the step that a name elsewhere refers to. */
export function itemAt(job: Job, offset: number): Step | Hop | undefined {
  const holder = [...job.steps, ...job.hops].find(({ span }) => touches(span, offset));
  const named = holder ? undefined : nameAt(job, offset)?.definition;
  return holder ?? (named?.symbol === 'step' ? named : undefined);
}

function pick({ symbol, key }: Definition | Reference): Pick<NameAt, 'symbol' | 'key'> {
  return { symbol, key };
}
