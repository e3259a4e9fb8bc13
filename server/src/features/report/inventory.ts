import { basename } from 'node:path';
import { describeServer } from '../../formats/servers';
import type { Summary } from '../../model/summary';
import type { Inventory, JobName, JobRow, SurveyFinding } from '../../protocol/inventory';
import type { Severity } from '../../rules/rule';
import { groupBy, uniqueBy } from '../../text/collections';
import { datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { sharedConnectionsOf } from '../../workspace/queries/sharing';
import { itemWithId } from '../../workspace/queries/variables';
import { incomingCalls, outgoingCalls } from '../navigation/calls';
import { entryPoints } from '../project/project-tree';
import type { Measures } from './measures';

export interface SurveyedJob {
  /** As it is to be shown. */
  readonly file: string;
  readonly summary: Summary;
  /** Absent for a file that is past reading. */
  readonly measures: Measures | undefined;
  readonly findings: readonly SurveyFinding[];
}

export function inventoryOf(jobs: readonly SurveyedJob[], project: Project): Inventory {
  const starts = new Set(entryPoints(project).map(({ id }) => id));
  const rows = jobs.map((job) => rowOf(job, starts.has(job.summary.id), project));
  const names = new Map(jobs.map((job) => [job.summary.id, nameOf(job)]));
  const named = (users: readonly Summary[]): JobName[] =>
    [...new Set(users.map(({ id }) => id))].flatMap((id) => names.get(id) ?? []);
  const namesWhere = (test: (row: JobRow) => boolean): JobName[] =>
    rows.filter(test).map(({ name, file }) => ({ name, file }));

  const steps = jobs.flatMap(({ summary: job, measures }) =>
    (measures?.types ?? []).map((step) => ({ ...step, job })),
  );
  const stepTypes = firstOfEach(
    steps,
    ({ job, type }) => `${job.format} ${type}`,
    ({ job, type, typeName, isStock }, all) => ({
      format: job.format,
      type,
      name: typeName,
      stock: isStock,
      count: all.length,
      jobs: uniqueBy(all, (each) => each.job).length,
    }),
  );
  const connections = firstOfEach(
    jobs.flatMap((job) =>
      connectionsOf(job, project).map((connection) => ({
        ...connection,
        job: job.summary,
      })),
    ),
    ({ name, database }) => `${name}\0${database}`,
    ({ name, database }, all) => ({ name, database, usedBy: named(all.map(({ job }) => job)) }),
  );
  const datasets = datasetsOf(project).all.map(({ kind, name, place, uses }) => {
    const users = (access: string): JobName[] =>
      named(uses.filter((user) => user.access === access).map(({ job }) => job));
    return { kind, ...{ name, place }, readBy: users('read'), writtenBy: users('write') };
  });
  const usage = ({ readBy, writtenBy }: (typeof datasets)[number]): number =>
    readBy.length + writtenBy.length;
  return {
    jobs: rows,
    entryPoints: namesWhere(({ entryPoint }) => entryPoint),
    uncalled: namesWhere(({ callers }) => callers === 0),
    stepTypes: stepTypes.sort((a, b) => b.count - a.count || a.type.localeCompare(b.type)),
    connections: connections.sort(
      (a, b) => b.usedBy.length - a.usedBy.length || a.name.localeCompare(b.name),
    ),
    datasets: datasets
      .filter(usage)
      .sort((a, b) => usage(b) - usage(a) || a.name.localeCompare(b.name)),
  };
}

export function nameOf({ file, summary }: SurveyedJob): JobName {
  return { name: summary.name || basename(file), file };
}

function rowOf(job: SurveyedJob, isStart: boolean, project: Project): JobRow {
  const { summary, measures, findings } = job;
  const count = (wanted: Severity): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  // A transformation or joblet that neither calls nor is called is more likely a leftover.
  const isRunnable =
    ['job', 'route'].includes(summary.kind) || summary.calls.some(({ runs }) => runs === 'job');
  return {
    ...nameOf(job),
    format: summary.format,
    kind: summary.kind,
    steps: summary.steps.length,
    disabledSteps: measures?.disabledSteps ?? 0,
    hops: measures?.hops ?? 0,
    complexity: measures?.complexity ?? 0,
    codeLines: measures?.codeLines ?? 0,
    calls: outgoingCalls(summary, project).length,
    callers: incomingCalls(summary, project).filter((caller) => caller.job.id !== summary.id)
      .length,
    errors: count('error'),
    warnings: count('warning'),
    entryPoint: isStart && isRunnable,
    damaged: summary.isDamaged,
  };
}

/** A connection has a name if the job or its repository gives it one. Otherwise its tables tell the database. */
function connectionsOf(
  { summary: job, measures }: SurveyedJob,
  project: Project,
): { name: string; database: string }[] {
  const named = (measures?.connections ?? []).map(({ name, key, database }) => {
    const shared = sharedConnectionsOf(job, key, project).find(({ isPrivate }) => !isPrivate);
    return { name, database: shared?.connection.describe().summary ?? database };
  });
  const linked = job.itemLinks.flatMap(({ id, noun }) => {
    const item = noun === 'connection' ? itemWithId(id, job, project) : undefined;
    const [type, server, database] = ['Database type', 'Server', 'Database'].map(
      (wanted) =>
        item?.details
          .filter((detail) => detail.kind === 'fact')
          .find(({ label }) => label === wanted)?.value,
    );
    return item && type
      ? {
          name: item.name,
          database: [type, [server, database].filter(Boolean).join('/')]
            .filter(Boolean)
            .join(' · '),
        }
      : [];
  });
  const builtIn = (job.datasets ?? []).flatMap((use) => {
    const [dataset] = use.server && linked.length === 0 ? datasetsOf(project).of(job, use) : [];
    const database = dataset && describeServer({ ...dataset.server, database: dataset.place });
    return database ? { name: '', database } : [];
  });
  return [...named, ...linked, ...builtIn];
}

function firstOfEach<Item, Row>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  rowOf: (first: Item, all: Item[]) => Row,
): Row[] {
  return [...groupBy(items, keyOf).values()].map((all) => rowOf(all[0] as Item, all));
}
