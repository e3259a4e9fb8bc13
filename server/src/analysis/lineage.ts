// Follows fields to what they are made from, and to what is made from them.
import type { Step } from '../model/job';
import type { Field, JobRows, Row } from '../model/rows';
import { append, perObject } from '../text/collections';
import { hopsOutOf } from './hops';

/** The fields and all that they are made from. */
export function ancestorsOf(
  fields: readonly Field[],
  follows: (field: Field) => boolean = () => true,
): Set<Field> {
  const found = new Set(fields);
  for (const field of found)
    if (follows(field)) for (const source of field.sources()) found.add(source);
  return found;
}

/** The fields and all in the job that is made from them. */
export function descendantsOf(
  fields: readonly Field[],
  rows: JobRows,
  follows: (field: Field) => boolean = () => true,
): Set<Field> {
  const made = productsIn(rows);
  const found = new Set(fields);
  for (const field of found)
    for (const product of made.get(field) ?? []) if (follows(product)) found.add(product);
  return found;
}

/** Every field that the job has in a row, reads or writes, and all that those are made from. */
export const allFieldsIn = perObject((rows: JobRows): Set<Field> => {
  const { steps } = rows.job;
  return ancestorsOf([
    ...[...new Set(steps.flatMap((step) => outputsOf(step, rows)))].flatMap(({ fields }) => fields),
    ...steps
      .flatMap((step) => [...rows.of(step).reads(), ...rows.of(step).writes()])
      .flatMap(({ field }) => field ?? []),
  ]);
});

export function outputsOf(step: Step, rows: JobRows): Row[] {
  const own = rows.of(step);
  return [...new Set([own.output(), ...hopsOutOf(rows.job, step).map((hop) => own.output(hop))])];
}

/** Whether the field keeps the name that it has in its sources. */
export function keepsName(field: Field): boolean {
  return field.change === 'copied' || field.change === 'changed';
}

const productsIn = perObject((rows: JobRows): Map<Field, Field[]> => {
  const products = new Map<Field, Field[]>();
  for (const field of allFieldsIn(rows))
    for (const source of field.sources()) append(products, source, field);
  return products;
});
