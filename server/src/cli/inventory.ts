import { inventoryOf } from '../features/report/inventory';
import type { CheckOptions } from '../node/check';
import { gateOf } from '../node/gate';
import { surveyPaths } from '../node/survey';
import type { Inventory } from '../protocol/inventory';
import { cellsOf, csvOf, TABLE_NAMES, type TableName, TABLES } from '../protocol/inventory-tables';
import { shortened, widthOf } from '../text/wording';
import { print, printJson, printRaw, reportNotices, type StyledLine } from './output';

export interface InventoryOptions extends CheckOptions {
  readonly format: 'text' | 'csv' | 'json';
  readonly table?: TableName;
}

const OVERVIEW_ROWS = 10;
const MAX_CELL_LENGTH = 60;
const JOB_COLUMNS = [
  'name',
  'kind',
  'steps',
  'complexity',
  'codeLines',
  'callers',
  'errors',
  'warnings',
  'file',
];

export async function runInventory(
  paths: readonly string[],
  { format, table, config }: InventoryOptions,
): Promise<number> {
  const { jobs, project, notices } = await surveyPaths(paths, { config });
  if (jobs.length > 0) {
    const shown = (await gateOf(project)).show(inventoryOf(jobs, project));
    if (format === 'json') printJson(shown, (inventory) => (table ? inventory[table] : inventory));
    else if (format === 'csv') printRaw(shown, (inventory) => csvOf(inventory, table ?? 'jobs'));
    else if (table) print(shown, (inventory) => asText(inventory, table, Infinity));
    else
      print(shown, (inventory) =>
        TABLE_NAMES.flatMap((name) => [[], ...asText(inventory, name, OVERVIEW_ROWS)]).slice(1),
      );
  }
  return reportNotices(notices);
}

function asText(inventory: Inventory, name: TableName, limit: number): StyledLine[] {
  const columns: Readonly<Record<string, string>> = TABLES[name].columns;
  const keys = name === 'jobs' ? JOB_COLUMNS : Object.keys(columns);
  const jobs = inventory.jobs.toSorted((a, b) => b.complexity - a.complexity || b.steps - a.steps);
  const all = cellsOf({ ...inventory, jobs }, name, keys);
  const cells = all
    .slice(0, limit)
    .map((row) => row.map((cell) => (typeof cell === 'object' ? cell.length : cell)));
  const texts = [keys.map((key) => columns[key] ?? key), ...cells].map((row) =>
    row.map((cell, column) =>
      keys[column] === 'file' ? `${cell}` : shortened(`${cell}`, MAX_CELL_LENGTH),
    ),
  );
  const widths = keys.map((_, column) =>
    texts.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
  );
  const [head = '', ...rows] = texts.map((row) =>
    row
      .map((text, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
        return `  ${typeof cells[0]?.[column] === 'number' ? padding + text : text + padding}`;
      })
      .join('')
      .trimEnd(),
  );
  const rest = all.length > limit ? [`  and ${all.length - limit} more; see --table ${name}`] : [];
  return [
    [['bold', `${TABLES[name].title}: ${all.length}`]],
    ...(all.length > 0 ? [[['dim', head] as const]] : []),
    ...rows.map((row) => [row]),
    ...rest.map((line) => [['dim', line] as const]),
  ];
}
