import { definitionsOf } from '../../analysis/definitions';
import type { Call, CalleeStep, Pass } from '../../model/calls';
import type { Definition, Hop, Job, Name, Reference, Step } from '../../model/job';
import type { ItemLink } from '../../model/summary';
import { type Span, touches } from '../../text/span';

/** A name under the cursor: where it is written, and what it stands for. */
export interface NameAt extends Name {
  readonly span: Span;
  /** Absent on the definition itself. */
  readonly reference?: Reference;
  /** Absent when this file does not define it. */
  readonly definition: Definition | undefined;
}

export function nameAt(job: Job, offset: number): NameAt | undefined {
  const reference = job.references.find(({ name, span }) => name && touches(span, offset));
  if (reference)
    return { ...pick(reference), span: reference.span, reference, definition: reference.target };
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

function pick({ symbol, name, key }: Name): Name {
  return { symbol, name, key };
}

/** What is under the cursor that belongs to another file. */
export type LinkAt = { readonly span: Span } & (
  | { readonly call: Call; readonly pass?: Pass; readonly calleeStep?: CalleeStep }
  | { readonly call?: undefined; readonly item: ItemLink }
);

export function linkAt({ calls, outside }: Job, offset: number): LinkAt | undefined {
  const isHere = ({ span }: { span: Span }): boolean => touches(span, offset);
  for (const call of calls) {
    const [pass, calleeStep] = [call.passes.find(isHere), call.calleeSteps.find(isHere)];
    const span = (pass ?? calleeStep)?.span ?? call.spans.find((each) => touches(each, offset));
    if (span) return { span, call, pass, calleeStep };
  }
  const item = outside.itemLinks?.find(isHere);
  return item && { span: item.span, item };
}
