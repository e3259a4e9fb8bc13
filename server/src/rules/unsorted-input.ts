import { ancestorsOf } from '../analysis/lineage';
import { describeOrder, fieldNamed, isConversion, orderInto, orderOn } from '../analysis/order';
import {
  behaviourOf,
  countOf,
  countOn,
  downstreamOf,
  inputsOf,
  mainInputsOf,
  upstreamOf,
} from '../analysis/streams';
import type { Order, OrderNeed } from '../model/behaviour';
import type { Hop, Job, Step } from '../model/job';
import type { Operation } from '../model/operations';
import type { Field, JobRows } from '../model/rows';
import { listed, quoted } from '../text/wording';
import type { Fix, Rule } from './rule';

interface Input {
  readonly hop: Hop;
  readonly isAlone: boolean;
  readonly keys: readonly Field[];
  readonly order: Order | undefined;
}

interface Fault {
  /** Completes "…, but …". */
  readonly text: string;
  readonly by: Step;
  readonly isDoubtful?: boolean;
}

export const unsortedInput: Rule = {
  id: 'unsorted-input',
  severity: 'warning',
  needs: 'rows',
  sparesTemplates: true,
  *check({ job, rows }) {
    for (const step of job.flow === 'control' ? [] : job.steps) {
      const need = !step.idle && !step.copies && behaviourOf(step).needsOrder;
      if (!need) continue;
      const inputs = inputsFor(step, need, rows);
      const faults = inputs.flatMap((input) => {
        const fault =
          faultOf(input, step, need.kind, rows) ??
          (need.kind === 'ordered' ? differenceOf(input, inputs[0] ?? input) : undefined);
        return fault ? { ...fault, input } : [];
      });
      const fault = faults.find(({ isDoubtful }) => !isDoubtful) ?? faults[0];
      if (!fault) continue;
      const {
        input: { hop, keys },
        text,
        by,
        isDoubtful,
      } = fault;
      const rowsOf = need.inputs.length > 1 ? `the rows of ${quoted(hop.from.name)}` : 'its input';
      yield {
        span: step.nameSpan,
        message: `${quoted(step.name)} needs ${rowsOf} sorted by ${listed(
          keys.map(({ name }) => name),
          5,
        )}, but ${text}${isDoubtful ? '. If they are not, ' : ', so '}${need.harm}.`,
        severity: isDoubtful ? 'hint' : 'warning',
        subject: step,
        about: [step.name],
        involves: [by],
        fixes: sortFixes(
          job,
          step,
          faults.map(({ input }) => input),
        ),
        related: { span: by.nameSpan, message: 'The step that decides the order' },
      };
    }
  },
};

function sortFixes(job: Job, step: Step, inputs: readonly Input[]): Fix[] {
  // After a merge of several inputs, sorting each of them would not do.
  const isMerged = inputs.some(({ isAlone }) => !isAlone);
  const sorter = job.editor.builder?.sorter;
  if (!sorter || isMerged) return [];
  const edits = inputs.map(({ hop, keys }): Operation => ({
    op: 'insertStep',
    from: hop.id,
    to: step.id,
    ...sorter(keys.map(({ name }) => name)),
  }));
  return [{ title: `Sort the rows before ${quoted(step.name)}`, edits }];
}

function inputsFor(step: Step, need: OrderNeed, rows: JobRows): Input[] {
  return need.inputs.flatMap(({ from, keys: names }) => {
    const hops =
      from === undefined
        ? mainInputsOf(rows.job, step)
        : inputsOf(rows.job, step).filter((hop) => hop.from.key === from);
    const [hop] = hops;
    const row = hop && (from === undefined ? rows.of(step).input() : rows.on(hop));
    const fields = names.map((name) => fieldNamed(name, row));
    // A key that is missing has a finding of its own, and one that never varies needs no order.
    const keys = fields.every((field) => !!field)
      ? fields.filter((field) => !isConstant(field))
      : [];
    if (!hop || keys.length === 0 || countOn(rows.job, hops).most <= 1) return [];
    return {
      hop,
      isAlone: hops.length === 1,
      keys,
      order: from === undefined ? orderInto(step, rows) : orderOn(hop, rows),
    };
  });
}

function isConstant(field: Field): boolean {
  const origins = [...ancestorsOf([field])].filter((each) => each.sources().length === 0);
  const values = new Set(origins.map(({ expression }) => expression?.toLowerCase()));
  return (
    values.size === 1 &&
    origins.every(
      ({ step, expression, origins: stored }) =>
        !stored?.length && (step.category === 'variable' || /^'[^]*'$/.test(expression ?? '')),
    )
  );
}

function faultOf(
  { hop, order, keys }: Input,
  step: Step,
  kind: OrderNeed['kind'],
  rows: JobRows,
): Fault | undefined {
  const { job } = rows;
  if (!order || order.kind === 'unknown' || countOf(job, order.by).most <= 1) return undefined;
  const { by } = order;
  if (order.kind === 'lost')
    return { by, text: `${by === step ? 'it' : quoted(by.name)} ${order.how}` };
  if (order.kind === 'listed')
    return isInOrder(keys, order.columns, kind)
      ? undefined
      : { by, text: `those of ${quoted(by.name)} are not` };
  if (order.kind !== 'sorted')
    return { by, text: `nothing sorts those of ${quoted(by.name)}`, isDoubtful: true };

  const given = order.keys.filter(({ fields }) => !fields.some(isConstant));
  const isJoin = behaviourOf(by).order === 'joined';
  const text = `${quoted(by.name)} ${isJoin ? 'gives them in the order of' : 'sorts them by'} ${describeOrder(order)}`;
  const isSame = (key: (typeof given)[0] | undefined, field: Field): boolean =>
    !!key?.fields.some(
      (each) => each === field || isCopyOf(field, each) || isCopyOf(each, field),
    ) ||
    (!!key && isAssumedAs(field, key.name));
  for (const [index, wanted] of keys.entries()) {
    const key = given[index];
    const fits = kind === 'ordered' ? isSame(key, wanted) : keys.some((each) => isSame(key, each));
    // The keys that are left may follow from those before them, as a name does from its id.
    const isSortedLater = keys.some((each) =>
      given.slice(index + 1).some((later) => isSame(later, each)),
    );
    if (!fits)
      return given.length === 0
        ? undefined
        : {
            by,
            text,
            isDoubtful:
              (index > 0 && !isSortedLater && (kind === 'adjacent' || !key)) ||
              keys.some((each) => isMadeAfter(each, by, job)) ||
              (kind === 'adjacent' && staysTogether(keys, by, step, rows)) ||
              isFilteredOn(key?.name ?? '', by, hop, rows),
          };
    if (key?.rewrittenBy)
      return {
        by: key.rewrittenBy,
        text: `${quoted(key.rewrittenBy.name)} changes ${key.fields[0]?.name} after the sort`,
        // A formula may well keep the order, as when it caps or shifts the value.
        isDoubtful:
          key.rewrittenBy.category === 'calculate' ||
          (kind === 'adjacent' &&
            key.fields.every((field) => !field.expression || isConversion(field))),
      };
  }
  return undefined;
}

/** A join gives the matches of one row together, so a key that was unique before it needs no sort. */
function staysTogether(keys: readonly Field[], sorter: Step, step: Step, rows: JobRows): boolean {
  const { job } = rows;
  const later = downstreamOf(job, sorter);
  return [...upstreamOf(job, step)].some((join) => {
    const side = later.has(join) && behaviourOf(join).keepsOrderOf?.[0];
    const hop = inputsOf(job, join).find(({ from }) => from.key === side);
    const row = hop && rows.on(hop);
    return (
      !!row &&
      keys.every((key) =>
        [...ancestorsOf([key])].some((each) => fieldNamed(each.name, row) === each),
      )
    );
  });
}

/** A filter or switch on the way may leave one value of a key, which then decides nothing. */
function isFilteredOn(name: string, sorter: Step, { from }: Hop, rows: JobRows): boolean {
  return [...(from.target ? upstreamOf(rows.job, from.target) : [])].some(
    (step) =>
      step !== sorter &&
      step.category === 'filter' &&
      rows
        .of(step)
        .reads()
        .some((read) => read.name.toLowerCase() === name.toLowerCase()),
  );
}

function isCopyOf(field: Field, other: Field): boolean {
  return field.change === 'copied' && field.sources().includes(other);
}

/** In an open row, only its name tells which field it is. */
function isAssumedAs(field: Field, name: string): boolean {
  return [...ancestorsOf([field], ({ change }) => change !== 'added')].some(
    (each) => each.change === 'assumed' && each.name.toLowerCase() === name.toLowerCase(),
  );
}

/** A key that is computed from sorted fields, as a year is from a date, may be sorted too. */
function isMadeAfter(field: Field, sorter: Step, job: Job): boolean {
  const later = downstreamOf(job, sorter);
  return [...ancestorsOf([field])].some(
    ({ change, step, origins }) =>
      change === 'added' &&
      step !== sorter &&
      later.has(step) &&
      !origins?.length &&
      step.category !== 'lookup',
  );
}

/** Rows are compared as those of the first input were sorted. */
function differenceOf({ order, keys }: Input, first: Input): Fault | undefined {
  if (order?.kind !== 'sorted') return undefined;
  for (const [index, { isDescending, ignoresCase }] of order.keys.slice(0, keys.length).entries()) {
    const { by } = order;
    if (isDescending && ignoresCase === undefined)
      return {
        by,
        text: `${quoted(by.name)} gives them in descending order, which the step cannot know`,
      };
    const other = first.order?.kind === 'sorted' && first.order.keys[index];
    if (!other) continue;
    const both = `${quoted(first.order?.by.name ?? '')} and ${quoted(by.name)} sort`;
    if (!other.isDescending !== !isDescending)
      return { by, text: `${both} in opposite directions` };
    if (
      keys[index]?.type === 'String' &&
      ignoresCase !== undefined &&
      other.ignoresCase === !ignoresCase
    )
      return { by, text: `${both} with different rules for letter case` };
  }
  return undefined;
}

function isInOrder(
  keys: readonly Field[],
  columns: ReadonlyMap<Field, () => readonly string[]>,
  kind: OrderNeed['kind'],
): boolean {
  const cells = keys.map((field) =>
    /^(?:String|Integer|Number)$/.test(field.type) ? columns.get(field)?.() : undefined,
  );
  if (!cells.every((column) => !!column)) return true;
  const rows = (cells[0] ?? []).map((_, row) =>
    cells.map((column, index) =>
      keys[index]?.type === 'String' ? (column[row] ?? '') : Number(column[row]),
    ),
  );
  const runs = rows.filter((row, index) => String(row) !== String(rows[index - 1]));
  if (kind === 'adjacent') return new Set(runs.map(String)).size === runs.length;
  return runs.slice(1).every((row, index) => {
    const at = row.findIndex((cell, column) => cell !== runs[index]?.[column]);
    return !((row[at] ?? 0) < (runs[index]?.[at] ?? 0));
  });
}
