// Follows rows from one file into another.
import { adjacencyOf, reversed } from '../../analysis/graph';
import { rowsOfJob } from '../../analysis/rows';
import { columnsAt, writesIn } from '../../formats/queries';
import type { Call } from '../../model/calls';
import type { DatasetUse } from '../../model/datasets';
import type { Job, Step } from '../../model/job';
import type { JobRows, Outside, Row, StepRows } from '../../model/rows';
import type { Summary } from '../../model/summary';
import { cached, groupBy, lazy } from '../../text/collections';
import { type JobDocument, viewsOf } from '../files/document';
import { summaryOf } from '../index/summary';
import { datasetsOf, settledDatasetsOf } from './datasets';
import type { Project } from './project';
import { type Layout, layoutOfDataset } from './tables';

/** Far above real use. They end the search in jobs that call each other. */
const MAX_NESTING = 8;
const MAX_CALLS = 500;

const homes = new WeakMap<Step, Summary>();

/** The file that a field's step is in. */
export function homeOf(step: Step): Summary | undefined {
  return homes.get(step);
}

/** With all that the project tells: what callers hand in, and what other jobs have stored. */
export function rowsOf(document: JobDocument, project: Project): JobRows | undefined {
  const known = project.whileUnchanged(rowsOf, () => new WeakMap<Job, JobRows | undefined>());
  if (document.job && !known.has(document.job))
    known.set(document.job, follow(document, project, { seesProject: true, calls: 0 }));
  return document.job && known.get(document.job);
}

/** With only what the file and its callees prove. Findings rest on this, so they need no index. */
export function provenRowsOf(document: JobDocument, project: Project): JobRows | undefined {
  return follow(document, project, { seesProject: false, calls: 0 });
}

export function documentOf(
  { id, path }: Pick<Summary, 'id' | 'path'>,
  project: Project,
): JobDocument | undefined {
  const documents = project.whileUnchanged(
    documentOf,
    () => new Map<string, JobDocument | undefined>(),
  );
  const file = cached(documents, path, () => project.files.document(path));
  return file && !file.xml.problem
    ? viewsOf(file).find((view) => summaryOf(view)?.id === id)
    : undefined;
}

interface Search {
  readonly seesProject: boolean;
  calls: number;
}

function follow(
  document: JobDocument,
  project: Project,
  search: Search,
  hands?: StepRows['hands'],
  depth = 0,
): JobRows | undefined {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return undefined;
  for (const step of job.steps) homes.set(step, summary);
  const outside: Outside = {
    seesProject: search.seesProject,
    columns: (use) => (search.seesProject ? columnsOf(summary, use, project) : undefined),
    callee(step, handed) {
      const call = summary.calls.find(({ owner }) => owner.id === step.id);
      const mayFollow =
        call &&
        (search.seesProject || isFixed(call)) &&
        depth < MAX_NESTING &&
        ++search.calls < MAX_CALLS;
      const [callee, second] = mayFollow ? project.resolve(call, summary).callees : [];
      const called =
        callee &&
        !second &&
        (search.seesProject || callee.match !== 'guess') &&
        documentOf(callee, project);
      return called ? follow(called, project, search, handed, depth + 1) : undefined;
    },
    given(step) {
      if (hands) return allOf([hands(step)]);
      if (!search.seesProject) return undefined;
      return guarded(project, step, () =>
        allOf(
          project
            .callersOf(summary)
            .filter(({ call }) => call.owner.isActive)
            .flatMap(({ caller, call }) => handedBy(caller, call, step, project)),
        ),
      );
    },
    stored(use) {
      const writers = search.seesProject
        ? datasetsOf(project)
            .of(summary, use)
            .flatMap(({ uses }) => uses.filter(({ access }) => access === 'write'))
        : [];
      return guarded(project, use, () =>
        allOf(writers.map((writer) => stepRows(writer.job, writer.use.owner.id, project)?.input())),
      );
    },
  };
  return rowsOfJob(job, outside);
}

function columnsOf(job: Summary, use: DatasetUse, project: Project): Layout['columns'] | undefined {
  const layouts = settledDatasetsOf(project).of(job, use).map(layoutOfDataset);
  const [first] = layouts;
  return layouts.every(
    ({ isCertain, columns }) => isCertain && columns.length === first?.columns.length,
  )
    ? first?.columns
    : undefined;
}

/** In a file of SQL, each statement is a step that has no rows, and only moves columns. */
export function rowsOfFile(file: Summary, project: Project): JobRows | undefined {
  const { statements, datasets = [] } = file;
  if (!statements) {
    const document = documentOf(file, project);
    return document && rowsOf(document, project);
  }
  return project.whileUnchanged(file, () => {
    const uses = groupBy(datasets, ({ owner }) => owner.id);
    const columns: Outside['columns'] = (use) => columnsOf(file, use, project);
    const nothing = (): undefined => undefined;
    const outside = {
      seesProject: true,
      columns,
      callee: nothing,
      given: nothing,
      stored: nothing,
    };
    const steps = statements.map(({ span, title, query }, index) => {
      const own = uses.get(`${index}`) ?? [];
      const rows: StepRows = {
        input: nothing,
        output: () => NO_ROW,
        reads: () => [],
        writes: lazy(() => writesIn(step, query, outside)),
        consults: () => columnsAt(step, query.mentions ?? []),
      };
      const step = {
        id: `${index}`,
        name: title || 'block',
        nameSpan: span,
        datasets: () => own,
        rows: () => rows,
      } as Partial<Step> as Step;
      homes.set(step, file);
      return step;
    });
    return rowsOfJob({ steps, hops: [], flow: 'control' } as Partial<Job> as Job, outside);
  });
}

const NO_ROW: Row = { fields: [] };

/** A Talend call needs the index, and a variable can change the callee. */
function isFixed({ target, shown }: Call): boolean {
  return !('items' in target) && !/\$\{(?!Internal\.)|%%/.test(shown);
}

function handedBy(caller: Summary, call: Call, inner: Step, project: Project): (Row | undefined)[] {
  if (caller.flow !== 'control') return [stepRows(caller, call.owner.id, project)?.hands?.(inner)];
  return inner.exchanges === 'results-in'
    ? resultsBefore(caller, call.owner.id, project, 0)
    : [undefined];
}

/** The result rows that reach an entry: on each way back, those of the first job that gives any. */
function resultsBefore(
  caller: Summary,
  entryId: string,
  project: Project,
  depth: number,
): (Row | undefined)[] {
  const job = depth < MAX_NESTING ? documentOf(caller, project)?.job : undefined;
  if (!job) return [undefined];
  const edges = job.hops.flatMap(({ from, to, enabled }) =>
    enabled && from.target && to.target ? [{ from: from.target.id, to: to.target.id }] : [],
  );
  const before = adjacencyOf(reversed(edges));
  const found: (Row | undefined)[] = [];
  const entries = new Set(before.get(entryId));
  for (const id of entries) {
    const given = resultsOf(caller, id, project, depth);
    found.push(...given);
    if (given.length > 0) continue;
    for (const earlier of before.get(id) ?? []) entries.add(earlier);
    if (!before.has(id))
      found.push(
        ...project
          .callersOf(caller)
          .flatMap((outer) =>
            outer.caller.flow === 'control'
              ? resultsBefore(outer.caller, outer.call.owner.id, project, depth + 1)
              : [undefined],
          ),
      );
  }
  return found;
}

function resultsOf(
  caller: Summary,
  entryId: string,
  project: Project,
  depth: number,
): (Row | undefined)[] {
  const call = caller.calls.find(({ owner, runs }) => owner.id === entryId && runs === 'job');
  if (!call) return [];
  const { callees } = project.resolve(call, caller);
  if (callees.length === 0 || depth >= MAX_NESTING) return [undefined];
  return callees.flatMap((callee) => {
    const document = documentOf(callee, project);
    const [rows, summary] = document ? [rowsOf(document, project), summaryOf(document)] : [];
    if (!rows || !summary) return [undefined];
    if (rows.job.flow === 'control')
      return summary.calls.flatMap(({ owner }) =>
        owner.isActive ? resultsOf(summary, owner.id, project, depth + 1) : [],
      );
    return rows.job.steps
      .filter(({ exchanges, idle }) => exchanges === 'results-out' && !idle)
      .map((step) => rows.of(step).input());
  });
}

function stepRows(job: Summary, stepId: string, project: Project): StepRows | undefined {
  const rows = rowsOfFile(job, project);
  const step = rows?.job.steps.find(({ id }) => id === stepId);
  return step && rows?.of(step);
}

/** Several rows are only of use if all are known, and have the same names. */
function allOf(rows: readonly (Row | undefined)[]): Row[] | undefined {
  const known = rows.filter((row) => row !== undefined);
  const layouts = new Set(
    known.map(({ fields }) =>
      fields
        .map(({ name }) => name.toLowerCase())
        .sort()
        .join('\0'),
    ),
  );
  return known.length === rows.length && layouts.size === 1 ? known : undefined;
}

/** A job can read what it stores itself, and so ask for the very row that it is working out. */
function guarded(project: Project, key: object, find: () => Row[] | undefined): Row[] | undefined {
  const active = project.whileUnchanged(guarded, () => new Set<object>());
  if (active.has(key) || active.size > MAX_NESTING * 4) return undefined;
  active.add(key);
  try {
    return find();
  } finally {
    active.delete(key);
  }
}
