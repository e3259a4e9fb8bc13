// The inventory's lists as rows and columns, for CSV, the terminal and the site alike.
import type { Inventory, JobName } from './inventory';

export const TABLES = {
  jobs: {
    title: 'Jobs',
    columns: {
      name: 'Name',
      file: 'File',
      format: 'Format',
      kind: 'Kind',
      steps: 'Steps',
      disabledSteps: 'Disabled',
      hops: 'Hops',
      complexity: 'Complexity',
      codeLines: 'Code lines',
      calls: 'Calls',
      callers: 'Callers',
      errors: 'Errors',
      warnings: 'Warnings',
      entryPoint: 'Entry point',
      damaged: 'Damaged',
    },
  },
  entryPoints: { title: 'Entry points', columns: { name: 'Name', file: 'File' } },
  uncalled: { title: 'Jobs that nothing calls', columns: { name: 'Name', file: 'File' } },
  stepTypes: {
    title: 'Step types',
    columns: {
      name: 'Name',
      type: 'Type',
      format: 'Format',
      count: 'Steps',
      jobs: 'Jobs',
      stock: 'Stock',
    },
  },
  connections: {
    title: 'Connections',
    columns: { name: 'Name', database: 'Database', usedBy: 'Used by' },
  },
  datasets: {
    title: 'Datasets',
    columns: {
      name: 'Name',
      kind: 'Kind',
      place: 'In',
      writtenBy: 'Written by',
      readBy: 'Read by',
    },
  },
} as const satisfies {
  [Name in keyof Inventory]: {
    title: string;
    columns: Record<keyof Inventory[Name][number], string>;
  };
};

export type TableName = keyof Inventory;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

export type Cell = string | number | boolean | readonly JobName[];

export function cellsOf(
  inventory: Inventory,
  name: TableName,
  keys = Object.keys(TABLES[name].columns),
): Cell[][] {
  return inventory[name].map((row) =>
    keys.map((key) => (row as unknown as Record<string, Cell>)[key] ?? ''),
  );
}

/** RFC 4180, with a byte order mark, without which Excel misreads all but ASCII. */
export function csvOf(inventory: Inventory, name: TableName): string {
  const rows = [Object.keys(TABLES[name].columns), ...cellsOf(inventory, name)];
  return `\ufeff${rows.map((row) => `${row.map(csvField).join(',')}\r\n`).join('')}`;
}

function csvField(cell: Cell): string {
  const text = (
    typeof cell === 'object' ? cell.map(({ file }) => file).join(' | ') : `${cell}`
  ).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
  // A spreadsheet would run these as formulas, and in some locales it starts a cell at each semicolon.
  const inert = text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
