import type { ComponentChild, VNode } from 'preact';
import type { JobName } from '../../../server/src/protocol/inventory';
import {
  type Cell,
  cellsOf,
  TABLE_NAMES,
  type TableName,
  TABLES,
} from '../../../server/src/protocol/inventory-tables';
import type { Site } from '../../../server/src/protocol/site';
import { groupBy } from '../../../server/src/text/collections';
import { capitalized, counted, listed } from '../../../server/src/text/wording';
import { Frame } from './frame';

const EXPLANATIONS: Readonly<Record<TableName, string>> = {
  jobs: 'Complexity is the number of places where a flow starts, plus the number of extra branches. Code lines are those of SQL and scripts.',
  entryPoints:
    'Where a run starts: the jobs and routes that nothing calls, and whatever else calls others without being called.',
  uncalled:
    'Each is started from outside, is called by a name that only a run can tell, or is no longer used.',
  stepTypes: 'What a migration must find a replacement for.',
  connections: 'Only those that a step uses. One without a name is set up in the component itself.',
  datasets: 'The tables, files, queues and endpoints that running steps read or write.',
};

/** The rest are in the CSV file. */
const JOB_COLUMNS = [
  'name',
  'kind',
  'steps',
  'disabledSteps',
  'hops',
  'complexity',
  'codeLines',
  'calls',
  'callers',
  'errors',
  'warnings',
  'file',
];
const COLUMN_CLASSES: Readonly<Record<string, string>> = {
  file: 'path',
  kind: 'word',
  format: 'word',
};
const JOBS_IN_CELL = 3;

export function InventoryPage({
  site: { title, inventory, pages, datasets },
}: {
  site: Site;
}): VNode {
  const keyOf = ({ name, file }: JobName): string => `${file}\0${name}`;
  const pageByKey = new Map(inventory.jobs.map((job, index) => [keyOf(job), pages[index]]));
  const link = (job: JobName, page = pageByKey.get(keyOf(job))): VNode => (
    <a href={page}>{job.name}</a>
  );
  const datasetKey = ({
    kind,
    place,
    name,
  }: {
    kind: string;
    place: string;
    name: string;
  }): string => [kind, place, name].join('\0');
  const datasetPages = new Map(datasets.map((each) => [datasetKey(each), each.page]));
  const links = (jobs: readonly JobName[]): VNode[] => jobs.map((job) => <div>{link(job)}</div>);
  const content = (cell: Cell): ComponentChild =>
    typeof cell !== 'object' ? (
      cell
    ) : cell.length > JOBS_IN_CELL ? (
      <details>
        <summary>{counted(cell.length, 'job')}</summary>
        {links(cell)}
      </details>
    ) : (
      links(cell)
    );

  const table = (name: TableName): VNode => {
    const columns: Readonly<Record<string, string>> = TABLES[name].columns;
    const keys = name === 'jobs' ? JOB_COLUMNS : Object.keys(columns);
    const rows = cellsOf(inventory, name, keys);
    const classOf = (column: number): string | undefined =>
      typeof rows[0]?.[column] === 'number' ? 'number' : COLUMN_CLASSES[keys[column] ?? ''];
    const cellOf = (cell: Cell, row: number, column: number): VNode => {
      const item = inventory[name][row];
      const alarm =
        cell && ['errors', 'warnings'].includes(keys[column] ?? '')
          ? keys[column]
          : cell === 0 && 'zero';
      return (
        <td
          class={[classOf(column), alarm].filter(Boolean).join(' ') || undefined}
          data-sort={typeof cell === 'object' ? cell.length : undefined}
        >
          {column === 0 && item && 'file' in item ? (
            link(item, name === 'jobs' ? pages[row] : undefined)
          ) : column === 0 && item && 'place' in item ? (
            <a href={datasetPages.get(datasetKey(item))}>{item.name}</a>
          ) : (
            content(cell)
          )}
        </td>
      );
    };
    return (
      <div class="scroller" tabindex={0}>
        <table class="sortable">
          <thead>
            <tr>
              {keys.map((key, column) => (
                <th class={classOf(column)}>
                  <button>{columns[key]}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr>{cells.map((cell, column) => cellOf(cell, row, column))}</tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  };

  const total = (key: 'steps' | 'codeLines' | 'errors' | 'warnings'): number =>
    inventory.jobs.reduce((sum, job) => sum + job[key], 0);
  const kinds = [
    ...groupBy(inventory.jobs, ({ format, kind }) => `${capitalized(format)} ${kind}`),
  ];
  return (
    <Frame siteTitle={title} title="Inventory" section="Inventory" root="">
      <main class="page">
        <h1>Inventory</h1>
        <p class="lead">
          {listed(
            kinds.map(([kind, jobs]) => counted(jobs.length, kind)),
            9,
          )}
          , with {counted(total('steps'), 'step')} and {counted(total('codeLines'), 'line')} of
          code. The checks found {counted(total('errors'), 'error')} and{' '}
          {counted(total('warnings'), 'warning')}. All of this page is also in{' '}
          <a href="inventory.json">inventory.json</a>.
        </p>
        <nav class="tiles">
          {TABLE_NAMES.map((name) => (
            <a href={`#${name}`}>
              <strong>{inventory[name].length}</strong> {TABLES[name].title}
            </a>
          ))}
        </nav>
        {TABLE_NAMES.map((name) => (
          <section id={name}>
            <h2>
              {TABLES[name].title} <a href={`${name}.csv`}>CSV</a>
            </h2>
            <p class="lead">{EXPLANATIONS[name]}</p>
            {inventory[name].length > 0 ? table(name) : <p>None.</p>}
          </section>
        ))}
      </main>
    </Frame>
  );
}
