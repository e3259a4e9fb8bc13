// All that touches a table or column, and all that is made from it.
import { reachableFrom, reversed } from '../../analysis/graph';
import { allFieldsIn, descendantsOf } from '../../analysis/lineage';
import type { DatasetColumn } from '../../model/datasets';
import type { Step } from '../../model/job';
import type { Impact, Unanalysed } from '../../model/results';
import type { JobRows } from '../../model/rows';
import type { Summary } from '../../model/summary';
import { cached, uniqueBy } from '../../text/collections';
import { type Dataset, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { homeOf, rowsOfFile } from '../../workspace/queries/rows';
import { datasetsAt, isSameColumn, placeIn, unanalysedAround } from './columns';

/** Without a column, the whole dataset. */
interface Spot {
  readonly dataset: Dataset;
  readonly column?: DatasetColumn | string;
}

export interface Impacts {
  /** Absent if nothing of this name is known. */
  readonly impacts: Impact[] | undefined;
  readonly unanalysed: Unanalysed[];
}

/** `wanted` is a dataset's or procedure's name, with or without its schema before it and a column after it. */
export function impactOf(wanted: string, project: Project): Impacts {
  const starts = spotsNamed(wanted, project);
  if (starts.length === 0) {
    const names = wanted.split('.').slice(-2);
    return {
      impacts: undefined,
      unanalysed: unanalysedAround(
        names.map((name) => ({ name, kind: 'table' })),
        project,
      ),
    };
  }
  const search = new Search(project);
  const [spots, seen] = [[...starts], new Set<string>()];
  const names = new Set(starts.map(({ dataset }) => dataset.name));
  for (const spot of spots) {
    for (const rows of search.rowsAround(spot.dataset)) {
      for (const next of search.follow(spot, starts.includes(spot), rows)) {
        const key = JSON.stringify([
          next.dataset.id,
          next.column.column.toLowerCase(),
          next.column.position,
        ]);
        if (!seen.has(key)) spots.push(next);
        seen.add(key);
      }
    }
  }
  search.addCallers();
  return {
    impacts: uniqueBy(search.impacts, (impact) => JSON.stringify(impact)).map((impact) =>
      names.has(impact.dataset ?? '') ? { ...impact, direct: true } : impact,
    ),
    unanalysed: [
      ...search.unanalysed,
      ...unanalysedAround(
        starts.map(({ dataset }) => dataset),
        project,
      ),
    ],
  };
}

function spotsNamed(wanted: string, project: Project): Spot[] {
  const { all, procedures } = datasetsOf(project);
  const named = (text: string, among: readonly Dataset[]): Dataset[] =>
    among.filter(
      ({ name, place }) =>
        `.${place}.${name}`.toLowerCase().endsWith(`.${text.toLowerCase()}`) &&
        text.length >= name.length,
    );
  const dot = wanted.lastIndexOf('.');
  const whole = named(wanted, [...all, ...procedures]).map((dataset) => ({ dataset }));
  const columns = named(wanted.slice(0, Math.max(0, dot)), all).map((dataset) => ({
    dataset,
    column: wanted.slice(dot + 1),
  }));
  // A schema that the files never tell may still be the table's.
  const bare = named(wanted.slice(dot + 1), all)
    .filter(({ place }) => !place.includes('.'))
    .map((dataset) => ({ dataset }));
  return [whole, columns, bare].find(({ length }) => length > 0) ?? [];
}

class Search {
  readonly impacts: Impact[] = [];
  readonly unanalysed: Unanalysed[] = [];
  /** The statements in files of SQL that are affected, by their place in the file. */
  private readonly statements = new Map<Summary, Set<string>>();
  private readonly around = new Map<Dataset, JobRows[]>();

  constructor(private readonly project: Project) {}

  /** The files that use the dataset, and the jobs that rows can reach from its readers through calls. */
  rowsAround(dataset: Dataset): JobRows[] {
    const { project } = this;
    return cached(this.around, dataset, () => {
      const users = new Set(dataset.uses.map(({ job }) => job));
      const { edges } = project.graph;
      const readers = dataset.uses
        .filter(({ access }) => access === 'read')
        .map(({ job }) => job.id);
      const others = [...reachableFrom(readers, [...edges, ...reversed(edges)])]
        .reverse()
        .flatMap((id) => project.byId(id) ?? [])
        .filter(({ flow }) => flow && flow !== 'control');
      return [...new Set([...users, ...others])].flatMap((file) => rowsOfFile(file, project) ?? []);
    });
  }

  /** Adds what the spot affects in one file, and returns the columns that this writes it to. */
  follow(
    spot: Spot,
    isStart: boolean,
    rows: JobRows,
  ): { dataset: Dataset; column: DatasetColumn }[] {
    const isOnSpot = (step: Step, column: Pick<DatasetColumn, 'dataset'>): boolean =>
      datasetsAt(step, column, this.project).includes(spot.dataset);
    const isHit = (step: Step, column: DatasetColumn): boolean =>
      (spot.column === undefined || isSameColumn(column, spot.column)) && isOnSpot(step, column);
    const dataset = spot.dataset.name;
    const column = typeof spot.column === 'string' ? spot.column : spot.column?.column;
    const named = (name: string): string => (name === '*' ? (column ?? name) : name);
    const steps = rows.job.steps.filter(({ idle }) => !idle);
    // A "select *" reads the column, although it lists none.
    const assumed = steps.flatMap((step) => {
      const { opening } = rows.of(step).output();
      return column && opening?.step === step ? opening.assume(column) : [];
    });
    const read = [...allFieldsIn(rows), ...assumed].filter(({ step, origins }) =>
      origins?.some((origin) => isHit(step, origin)),
    );
    const affected = descendantsOf(read, rows);
    for (const field of affected) {
      const origin = field.origins?.find((each) => isHit(field.step, each));
      if (origin)
        this.add(field.step, 'reads', {
          field: named(field.name),
          dataset,
          column: named(origin.column),
        });
      else if (field.change !== 'copied' && field.change !== 'assumed')
        this.add(field.step, 'makes', { field: field.name });
    }

    const readers = new Set(read.map(({ step }) => step));
    const makers = new Set(
      [...affected].filter(({ change }) => change !== 'copied').map(({ step }) => step),
    );
    return steps.flatMap((step) => {
      const own = rows.of(step);
      const uses = spot.dataset.uses.filter(
        ({ job, use }) => use.owner.id === step.id && job.id === homeOf(step)?.id,
      );
      const writes = own.writes();
      for (const { access, isUnsure, use } of uses) {
        const unsure = isUnsure || undefined;
        const isDefined = use.definition?.columns.some(
          ({ name }) => name.toLowerCase() === column?.toLowerCase(),
        );
        if (column === undefined) this.add(step, `${access}s`, { dataset, unsure });
        else if (isStart && isDefined) this.add(step, 'defines', { dataset, column });
        // Such a step deletes rows, or does not say which columns it fills.
        else if (
          isStart &&
          (use.plugin ?? (access === 'write' && !writes.some((write) => isOnSpot(step, write))))
        )
          this.add(step, `${access}s`, { dataset, unsure });
        else if (
          isStart &&
          access === 'write' &&
          own.input()?.opening &&
          writes.some(({ position }) => position !== undefined)
        )
          this.unanalysed.push({
            ...placeIn(homeOf(step), step.nameSpan),
            step: step.name,
            reason: 'writes whatever fields its rows have',
            named: true,
          });
      }
      if (
        column !== undefined &&
        uses.length > 0 &&
        !readers.has(step) &&
        own.consults?.().some((each) => isHit(step, each))
      )
        this.add(step, 'uses', { dataset, column });
      for (const { field } of makers.has(step) ? [] : own.reads())
        if (field && affected.has(field)) this.add(step, 'uses', { field: field.name });
      return writes.flatMap((write) => {
        const isFed = affected.has(write.field);
        // A change to a column breaks what writes it, too.
        if (!isFed && !(isStart && column !== undefined && isHit(step, write))) return [];
        const targets = datasetsAt(step, write, this.project);
        const target = isFed ? targets[0] : spot.dataset;
        this.add(step, 'writes', {
          field: named(write.field.name),
          dataset: target?.name,
          column: named(write.column),
        });
        return isFed
          ? targets.map((each) => ({
              dataset: each,
              column: { ...write, column: named(write.column) },
            }))
          : [];
      });
    });
  }

  /** What calls the affected procedures or runs the affected files, up to the jobs. */
  addCallers(): void {
    const datasets = datasetsOf(this.project);
    const waiting = [...this.statements].flatMap(([file, ids]) =>
      [...ids].map((id) => ({ file, id })),
    );
    const seen = new Set<Dataset | Summary>();
    for (const { file, id } of waiting) {
      const { routine } = file.statements?.[Number(id)] ?? {};
      const head =
        routine && file.datasets?.find(({ definition }) => definition?.table === routine);
      for (const callee of head ? datasets.of(file, head) : file.statements ? [file] : []) {
        if (seen.has(callee)) continue;
        seen.add(callee);
        const callers =
          'uses' in callee
            ? callee.uses.filter(({ access }) => access === 'call')
            : datasets.runners.get(callee);
        for (const { job, use } of callers ?? []) {
          this.impacts.push({
            ...placeIn(job, use.span),
            step: use.owner.name,
            effect: 'calls',
            dataset: callee.name,
          });
          waiting.push({ file: job, id: use.owner.id });
        }
      }
    }
  }

  private add(step: Step, effect: Impact['effect'], more: Partial<Impact>): void {
    const file = homeOf(step);
    if (step.idle) return;
    this.impacts.push({ ...placeIn(file, step.nameSpan), step: step.name, effect, ...more });
    if (file?.statements) cached(this.statements, file, () => new Set()).add(step.id);
  }
}
