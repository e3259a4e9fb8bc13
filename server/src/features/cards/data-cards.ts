// The cards of tables, files and procedures, and the links that lead to them.
import { basename } from 'node:path';
import { describeServer } from '../../formats/servers';
import type { Access, DatasetUse } from '../../model/datasets';
import { fact, table } from '../../model/details';
import type { Summary } from '../../model/summary';
import type { Card, Link, LinkGroup } from '../../protocol/views';
import { uniqueBy } from '../../text/collections';
import { capitalized, counted } from '../../text/wording';
import type { User } from '../../workspace/queries/data-users';
import { type Dataset, settledDatasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { definitionsOfDataset, layoutOfDataset } from '../../workspace/queries/tables';
import { targetOf } from '../navigation/places';
import { linkGroup } from './cards';

const LABELS: Readonly<Record<Access, string>> = {
  define: 'Defined in',
  write: 'Written by',
  read: 'Read by',
  use: 'Used by',
  call: 'Called by',
};

export function datasetCard(dataset: Dataset, project: Project): Card {
  const { columns, isCertain } = layoutOfDataset(dataset);
  const blanks = settledDatasetsOf(project).blanksAround(dataset);
  const users = Object.entries(LABELS).flatMap(([access, label]) =>
    linkGroup(
      label,
      uniqueBy(
        dataset.uses.filter((each) => each.access === access),
        ({ job, use }) => `${job.id} ${use.owner.name}`,
      ).map((user) => linkTo(user, user.isUnsure ? ', probably' : '')),
    ),
  );
  return {
    title: dataset.name,
    subtitle: nounOf(dataset),
    status:
      blanks.length > 0
        ? `${counted(blanks.length, 'step')} that may concern it could not be analysed.`
        : undefined,
    links: [
      ...users,
      ...linkGroup(
        'Not analysed',
        blanks.map((blank) => linkTo(blank, ` ${blank.reason}`)),
      ),
    ],
    details: [
      ...fact('In', dataset.place),
      ...fact('Server', describeServer(dataset.server)),
      ...table(
        isCertain ? 'Columns' : 'Columns, perhaps not all',
        ['Column', 'Type'],
        columns.map(({ name, type }) => [name, type]),
      ),
    ],
  };
}

export function nounOf(dataset: Dataset): string {
  const noun = definitionsOfDataset(dataset)[0]?.definition.kind ?? dataset.kind;
  return capitalized(dataset.isComputed && noun === 'table' ? 'computed table' : noun);
}

function linkTo({ job, use }: User, remark: string): Link {
  const target = targetOf({ file: job, span: use.span });
  const text = job.isJob
    ? job.name || basename(job.path)
    : `${job.name}:${target.range.start.line + 1}`;
  return { text, note: use.owner.name + remark, target };
}

/** The data that a job or one of its steps touches. Each leads to its definition, if it has one. */
export function dataLinks(
  job: Summary,
  uses: readonly DatasetUse[],
  project: Project,
): LinkGroup[] {
  return (['read', 'write', 'use', 'call'] as const).flatMap((access) => {
    const datasets = new Set(
      uses
        .filter((use) => use.access === access)
        .flatMap((use) => settledDatasetsOf(project).of(job, use)),
    );
    const links = [...datasets].map((dataset): Link => {
      const { id, name, kind, place } = dataset;
      const [defined] = definitionsOfDataset(dataset);
      return {
        text: name,
        note: place ? `${kind} in ${place}` : kind,
        dataset: id,
        target: defined && targetOf({ file: defined.file, span: defined.definition.span }),
      };
    });
    return linkGroup(access === 'call' ? 'Procedures' : capitalized(`${access}s`), links);
  });
}
