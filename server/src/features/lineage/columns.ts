// What lineage and impact both need to follow a column from one file into another.
import type { DatasetColumn } from '../../model/datasets';
import type { Step } from '../../model/job';
import type { Unanalysed } from '../../model/results';
import type { Summary } from '../../model/summary';
import { uniqueBy } from '../../text/collections';
import { rangeIn } from '../../text/lines';
import type { Span } from '../../text/span';
import { type Dataset, type Datasets, datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { homeOf } from '../../workspace/queries/rows';

export function datasetsAt(
  step: Step,
  { dataset }: Pick<DatasetColumn, 'dataset'>,
  project: Project,
): readonly Dataset[] {
  const job = homeOf(step);
  return job ? datasetsOf(project).of(job, dataset) : [];
}

export function isSameColumn(first: DatasetColumn, second: DatasetColumn | string): boolean {
  const isPlaced = ({ dataset, position }: DatasetColumn): boolean =>
    !!dataset.isPositional && position !== undefined;
  if (typeof second !== 'string' && isPlaced(first) && isPlaced(second))
    return first.position === second.position;
  const names = [first.column, typeof second === 'string' ? second : second.column];
  return names.includes('*') || names[0]?.toLowerCase() === names[1]?.toLowerCase();
}

export function placeIn(file: Summary | undefined, span: Span): { file: string; line: number } {
  return { file: file?.path ?? '', line: file ? rangeIn(file.lines, span).start.line + 1 : 1 };
}

export function unanalysedAround(
  tables: readonly Parameters<Datasets['blanksAround']>[0][],
  project: Project,
): Unanalysed[] {
  const all = tables
    .flatMap((table) => datasetsOf(project).blanksAround(table))
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed))
    .map(({ job, use, reason, isNamed }) => ({
      ...placeIn(job, use.span),
      step: use.owner.name,
      reason,
      named: isNamed,
    }));
  return uniqueBy(all, ({ file, line, reason }) => `${file} ${line} ${reason}`);
}
