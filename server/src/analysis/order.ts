// Follows the order of rows along hops.
import type { Order, SortKey } from '../model/behaviour';
import type { Hop, Step } from '../model/job';
import type { Field, JobRows, Row } from '../model/rows';
import { perObject } from '../text/collections';
import { alongHops, behaviourOf, inputsOf, mainInputsOf } from './streams';

type Sorted = Extract<Order, { kind: 'sorted' }>;
type Orders = (step: Step) => Order | undefined;

export function orderOn(hop: Hop, rows: JobRows): Order | undefined {
  return hop.from.target && ordersIn(rows)(hop.from.target);
}

/** Of the rows that the step takes as one stream. */
export function orderInto(
  step: Step,
  rows: JobRows,
  of: Orders = ordersIn(rows),
): Order | undefined {
  const inputs = mainInputsOf(rows.job, step);
  const [only, second] = inputs.length > 1 ? inputs.filter((hop) => !isStandIn(hop, rows)) : inputs;
  if (second) return { kind: 'lost', by: step, how: 'takes rows from several steps as they come' };
  return only?.from.target && of(only.from.target);
}

/** Its one row only comes in place of the others, so it never mixes with them. */
function isStandIn({ from }: Hop, { job }: JobRows): boolean {
  const chain = new Set([from.target as Step]);
  for (const step of chain) {
    if (behaviourOf(step).standsIn) return true;
    const [only, second] = mainInputsOf(job, step);
    if (only && !second) chain.add(only.from.target as Step);
  }
  return false;
}

/** Such as "id, date descending". Empty if the rows are not known to be sorted. */
export function describeOrder(order: Order | undefined): string {
  return order?.kind === 'sorted'
    ? order.keys
        .map(
          ({ name, fields, isDescending }) =>
            (fields[0]?.name ?? name) + (isDescending ? ' descending' : ''),
        )
        .join(', ')
    : '';
}

export function fieldNamed(name: string, row: Row | undefined): Field | undefined {
  return (
    row?.fields.find((field) => field.name.toLowerCase() === name.toLowerCase()) ??
    row?.opening?.assume(name)
  );
}

const ordersIn = perObject((rows: JobRows): Orders =>
  alongHops<Order>(rows.job, (step, of) => orderAfter(step, rows, of)),
);

function orderAfter(step: Step, rows: JobRows, of: Orders): Order {
  const { order, cells, keepsOrderOf, needsOrder, ifCopied } = behaviourOf(step);
  const output = rows.of(step).output();
  const unknown: Order = { kind: 'unknown', by: step };
  // What several copies do to a step that needs all rows is a finding of its own.
  if (step.copies)
    return ifCopied || !(Number(step.copies) > 1)
      ? unknown
      : { kind: 'lost', by: step, how: 'runs in several copies' };
  if (cells)
    return {
      kind: 'listed',
      by: step,
      columns: new Map(
        output.fields.map((field, index) => [field, () => cells().map((row) => row[index] ?? '')]),
      ),
    };
  if (typeof order === 'object') return sortedBy(order, output, step);
  if (order === 'lost')
    return { kind: 'lost', by: step, how: 'gives its rows in an order of its own' };
  if (order === 'unsorted') return { kind: 'unsorted', by: step };
  if (order === 'kept') return carried(orderInto(step, rows, of), step, output) ?? unknown;
  if (order !== 'joined') return unknown;

  // A join is taken to get the order that it needs, so that one mistake is told once.
  const sides = (keepsOrderOf ?? []).flatMap((key) => {
    const hop = inputsOf(rows.job, step).find(({ from }) => from.key === key);
    const names = needsOrder?.inputs.find(({ from }) => from === key)?.keys ?? [];
    const [needed, given] = [
      sortedBy(
        names.map((name) => ({ name })),
        hop && rows.on(hop),
        step,
      ),
      hop?.from.target && of(hop.from.target),
    ];
    const isMet =
      given?.kind === 'sorted' &&
      needed.keys.every(
        ({ fields: [field] }, index) => field && given.keys[index]?.fields.includes(field),
      );
    return carried(isMet ? given : needed, step, output) as Sorted;
  });
  const [first, ...others] = sides;
  const count = needsOrder?.inputs[0]?.keys.length ?? 0;
  return first
    ? {
        ...first,
        keys: first.keys.map((key, index) => ({
          ...key,
          fields: [
            key,
            ...others.map(({ keys }) => (index < count ? keys[index] : undefined)),
          ].flatMap((each) => each?.fields ?? []),
        })),
      }
    : unknown;
}

function sortedBy(keys: readonly SortKey[], row: Row | undefined, by: Step): Sorted {
  return {
    kind: 'sorted',
    by,
    keys: keys.map((key) => ({ ...key, fields: [fieldNamed(key.name, row) ?? []].flat() })),
  };
}

/** The same order, in terms of the step's output. */
function carried(order: Order | undefined, step: Step, output: Row): Order | undefined {
  if (order?.kind !== 'sorted' && order?.kind !== 'listed') return order;
  const own = output.fields.filter((field) => field.step === step && field.change !== 'added');
  const successorsOf = (field: Field): Field[] => [
    ...(output.fields.includes(field) || (field.change === 'assumed' && output.opening)
      ? [field]
      : []),
    ...own.filter((each) => each.sources().includes(field)),
  ];
  if (order.kind === 'listed')
    return {
      ...order,
      columns: new Map(
        [...order.columns].flatMap(([field, cells]) =>
          successorsOf(field)
            .filter((next) => next.type === field.type && !next.expression)
            .map((next) => [next, cells] as const),
        ),
      ),
    };
  return {
    ...order,
    keys: order.keys.map((key) => {
      const isRewritten = key.fields.some((field) =>
        successorsOf(field).some((next) => next !== field && changesOrder(field, next)),
      );
      return {
        ...key,
        fields: key.fields.flatMap(successorsOf),
        rewrittenBy: key.rewrittenBy ?? (isRewritten ? step : undefined),
      };
    }),
  };
}

function changesOrder(before: Field, after: Field): boolean {
  const types = [before.type, after.type];
  return (
    (after.change === 'changed' && !!after.expression && !isConversion(after)) ||
    (types.every(Boolean) && types.filter((type) => type === 'String').length === 1)
  );
}

/** A value of another type still equals the same others. */
export function isConversion({ expression = '', sources }: Field): boolean {
  return expression.startsWith(`${sources()[0]?.name} as `);
}
