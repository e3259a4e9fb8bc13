import { hopsInto, hopsOutOf } from '../../analysis/hops';
import { ancestorsOf, descendantsOf, outputsOf } from '../../analysis/lineage';
import type { Hop, Step } from '../../model/job';
import type { Field, JobRows, Row } from '../../model/rows';
import type { FieldRoute } from '../../protocol/views';
import { cached, perObject } from '../../text/collections';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { findItem } from '../graph/graph';
import { columnName } from './fields';

/** The field that a step gives out under this name, or else takes in. Exact letter case comes first. */
export function fieldOfStep(step: Step, name: string, rows: JobRows): Field | undefined {
  const all = [...outputsOf(step, rows), rows.of(step).input()].filter((row) => row !== undefined);
  const inner =
    rows
      .of(step)
      .mapping?.()
      .tables.flatMap(({ entries }) => entries.flatMap(({ field }) => field ?? [])) ?? [];
  const fields = [...all.flatMap((row) => row.fields), ...inner];
  return (
    fields.find((field) => field.name === name) ??
    fields.find((field) => field.name.toLowerCase() === name.toLowerCase()) ??
    all.find(({ opening }) => opening)?.opening?.assume(name)
  );
}

/** From where the field's value starts to wherever it, or anything made from it, goes. */
export function routeOf(
  document: JobDocument,
  id: string,
  name: string,
  project: Project,
): FieldRoute | undefined {
  const rows = rowsOf(document, project);
  const item = rows && findItem(rows.job, id);
  const picked =
    item &&
    ('symbol' in item
      ? fieldOfStep(item, name, rows)
      : rows.on(item)?.fields.find((field) => field.name === name));
  if (!rows || !picked) return undefined;
  const { job } = rows;
  const names = new Map<Step, Set<string>>();
  const hops = new Set<Hop>();
  const originsOf = ({ step, origins = [] }: Field): string[] =>
    origins.map((origin) => columnName(origin, step, project));
  const mark = (step: Step | undefined, field: Field): void => {
    if (!step) return;
    const origins = field.step === step ? originsOf(field) : [];
    const isNamedAlike = field.origins?.every(({ column }) => column === field.name);
    const source = origins.join(', ') + (isNamedAlike ? '' : ` as ${field.name}`);
    cached(names, step, () => new Set()).add(origins.length > 0 ? source : field.name);
  };

  // What the field is made from only counts on its way to the step that uses it.
  for (const product of ancestorsOf([picked])) {
    if (product.sources().length === 0) mark(product.step, product);
    for (const source of product.sources()) {
      const steps = new Set([product.step]);
      for (const step of steps) {
        for (const hop of hopsInto(job, step).filter(
          (each) => each.enabled && carries(rows.on(each), source),
        )) {
          hops.add(hop);
          mark(hop.from.target, source);
          if (hop.from.target && hop.from.target !== source.step) steps.add(hop.from.target);
        }
      }
    }
  }

  const onward = descendantsOf(
    [...ancestorsOf([picked], ({ change }) => change === 'copied')],
    rows,
  );
  const assumed = [...onward].filter(({ change }) => change === 'assumed');
  const carried = perObject((row: Row) => [
    ...row.fields.filter((field) => onward.has(field)),
    ...assumed.filter((field) => carries(row, field)),
  ]);
  for (const step of job.steps) {
    for (const field of outputsOf(step, rows).flatMap(carried)) mark(step, field);
    for (const hop of hopsOutOf(job, step)) {
      const row =
        (hop.enabled || step.idle) && (job.flow === 'rows' || hop.columns) && rows.on(hop);
      if (row && carried(row).length > 0) hops.add(hop);
    }
  }
  // A step that ends the route has the field only in its input.
  for (const hop of hops) {
    const [row, end] = [rows.on(hop), hop.to.target];
    if (row && end && !names.has(end)) for (const field of carried(row)) mark(end, field);
  }
  const own = new Set(job.steps);
  return {
    steps: [...names]
      .filter(([step]) => own.has(step))
      .map(([step, all]) => [step.id, [...all]] as const),
    sources: [...new Set([...ancestorsOf([picked])].flatMap(originsOf))],
    hops: [...hops].map((hop) => hop.id),
  };
}

const fieldsOf = perObject((row: Row) => new Set(row.fields));

function carries(row: Row | undefined, field: Field): boolean {
  return (
    !!row &&
    (fieldsOf(row).has(field) ||
      (field.change === 'assumed' && row.opening?.assume(field.name) === field))
  );
}
