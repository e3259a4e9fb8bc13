import type { Job, Step } from '../model/job';
import { type JobRows, openingAt, type Outside, type Row, type StepRows } from '../model/rows';
import { cached } from '../text/collections';
import { MAX_FIELDS_IN_ROWS } from '../text/limits';
import { adjacencyOf, finishOrder, reversed } from './graph';

/** Works out each step's rows when they are first asked for. */
export function rowsOfJob(job: Job, outside: Outside): JobRows {
  const known = new Map<Step, StepRows>();
  const visited = new Set<Step>();
  const edges = job.hops.flatMap(({ from, to, enabled }) =>
    enabled && from.target && to.target ? [{ from: from.target, to: to.target }] : [],
  );
  const predecessors = adjacencyOf(job.flow === 'rows' ? reversed(edges) : []);
  const rows: JobRows = {
    job,
    outside,
    of(step) {
      const done = known.get(step);
      if (done) return done;
      // From the sources down, so that a long chain needs no deep recursion.
      for (const each of finishOrder([step], predecessors, visited)) compute(each);
      return known.get(step) ?? compute(step);
    },
    on: (hop) => hop.from.target && rows.of(hop.from.target).output(hop),
  };
  const inProgress = new Set<Step>();
  const compute = (step: Step): StepRows => {
    if (inProgress.has(step) || inProgress.size > MAX_DEPTH)
      return unknownRows(step, 'it lies on a loop');
    inProgress.add(step);
    const result = cached(known, step, () => workOut(step));
    inProgress.delete(step);
    return result;
  };
  let fieldCount = 0;
  const workOut = (step: Step): StepRows => {
    if (fieldCount > MAX_FIELDS_IN_ROWS)
      return unknownRows(step, 'the job has more fields than can be followed');
    const result = step.rows?.(rows) ?? unknownRows(step, 'it handles no rows');
    // Where each step hands on all fields and adds one, memory grows with the square of the steps.
    if (job.flow === 'rows' && result.output() !== result.input())
      fieldCount += result.output().fields.length;
    return result;
  };
  return rows;
}

/** Only a loop leads this deep, since each step's inputs are done before it. */
const MAX_DEPTH = 100;

function unknownRows(step: Step, reason: string): StepRows {
  const row: Row = { fields: [], opening: openingAt(step, reason) };
  return { input: () => undefined, output: () => row, reads: () => [], writes: () => [] };
}
