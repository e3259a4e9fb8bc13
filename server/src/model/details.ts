/** What a step or connection does, in its user's terms. */
export interface Description {
  /** One line, such as a table name. May be empty. */
  readonly summary: string;
  readonly details: readonly Detail[];
}

export type Detail = Fact | Table | Code;

export interface Fact {
  readonly kind: 'fact';
  readonly label: string;
  readonly value: string;
}

export interface Table {
  readonly kind: 'table';
  readonly label: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The columns are the file's own, so their names do not tell which holds a value. */
  readonly isData?: boolean;
}

export type CodeLanguage = 'sql' | 'javascript' | 'java' | 'shell' | 'text';

export interface Code {
  readonly kind: 'code';
  readonly label: string;
  readonly language: CodeLanguage;
  readonly text: string;
}

/** The label of what a step does although no setting says so. */
export const UNSAID = 'How it works';

/** Empty for an empty value, so that results can be spread into a list of details. */
export function fact(label: string, value: string): Fact[] {
  return value.trim() ? [{ kind: 'fact', label, value }] : [];
}

/** Leaves out the columns that no row fills. */
export function table(
  label: string,
  columns: readonly string[],
  allRows: readonly (readonly string[])[],
): Table[] {
  const rows = allRows.filter((row) => row.some(Boolean));
  if (rows.length === 0) return [];
  const filled = columns.map((_, column) => rows.some((row) => row[column]));
  const kept = (cells: readonly string[]): string[] =>
    columns.map((_, column) => cells[column] ?? '').filter((_, column) => filled[column]);
  return [{ kind: 'table', label, columns: kept(columns), rows: rows.map(kept) }];
}

export function dataTable(...content: Parameters<typeof table>): Table[] {
  return table(...content).map((made) => ({ ...made, isData: true }));
}

export function code(label: string, language: CodeLanguage, text: string): Code[] {
  const trimmed = text
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  return trimmed ? [{ kind: 'code', label, language, text: trimmed }] : [];
}
