// Follows fields to what they are made from, and to what is made from them.
import type { Step } from '../model/job';
import type { Field, JobRows, Row } from '../model/rows';
import { append, perObject } from '../text/collections';
import { quoted } from '../text/wording';
import { hopsInto, hopsOutOf } from './hops';
import { unknown } from './near-misses';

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

/** The field and all that are it under the same name, before it, after it, and in branches that merge with it. */
export function namesakesOf(field: Field, rows: JobRows): Set<Field> {
  const found = new Set([field]);
  const isSame = (product: Field, source: Field): boolean =>
    keepsName(product) && product.name.toLowerCase() === source.name.toLowerCase();
  for (const each of found) {
    for (const source of each.sources()) if (isSame(each, source)) found.add(source);
    for (const product of productsIn(rows).get(each) ?? [])
      if (isSame(product, each)) found.add(product);
  }
  return found;
}

export function rowsInto(step: Step, rows: JobRows): Row[] {
  return hopsInto(rows.job, step).flatMap((hop) => rows.on(hop) ?? []);
}

/** The field of this name that the step gives out, or else gets. */
export function fieldAt(step: Step, name: string, rows: JobRows): Field {
  const fields = [...outputsOf(step, rows), ...rowsInto(step, rows)].flatMap((row) => row.fields);
  const found =
    fields.find((field) => field.name === name) ??
    fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
  if (!found) throw unknown(`${quoted(step.name)} has no known field`, name, fields);
  return found;
}
