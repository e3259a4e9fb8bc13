// What SQL says about tables. It is plain data, because the index keeps it.
import type { Span } from '../text/span';

/** Also of a view or a procedure. */
export interface Table {
  readonly name: string;
  readonly schema?: string;
  readonly database?: string;
  readonly isQuoted?: boolean;
}

/** The column `*` stands for each column, under its own name. */
export interface TableColumn {
  readonly table: Table;
  readonly column: string;
}

export interface ResultColumn {
  /** Absent when the database makes one up. */
  readonly name?: string;
  /** Absent for a plain column. */
  readonly expression?: string;
  readonly sources: readonly TableColumn[];
}

export interface Result {
  readonly columns: readonly ResultColumn[];
  /** The tables of which a `*` selects all columns, and how many columns come before the first `*`. */
  readonly star?: { readonly tables: readonly Table[]; readonly position: number };
}

export interface Assignment extends ResultColumn, TableColumn {
  /** Set where the statement lists no columns. `column` is then only the name of the source. */
  readonly position?: number;
}

export interface ColumnDefinition {
  readonly name: string;
  readonly type: string;
  readonly span: Span;
}

export interface Definition {
  readonly kind: 'table' | 'view' | 'procedure' | 'function' | 'trigger';
  readonly table: Table;
  readonly span: Span;
  readonly columns: readonly ColumnDefinition[];
  /** It changes a table that is defined elsewhere, and these columns go. */
  readonly drops?: readonly string[];
  /** It gives columns that cannot be told. */
  readonly isOpen?: boolean;
}

/** A file that is loaded into a table, or that a result is written to. */
export interface Transfer {
  readonly path: string;
  /** Absent where the file is written. */
  readonly into?: Table;
  readonly columns: readonly string[];
}

/** What could not be analysed. */
export interface Gap {
  /** Completes "It …". */
  readonly reason: string;
  /** In lower case, each between blanks. Without them, it may concern any table. */
  readonly words?: string;
}

/** What one or more statements do. */
export interface Query {
  /** Absent unless the last statement is a SELECT that could be read. */
  readonly result?: Result;
  readonly reads: readonly Table[];
  readonly writes: readonly Table[];
  /** Those that it only depends on, as an index or a foreign key does. */
  readonly uses: readonly Table[];
  /** Those of the tables above that were only picked from its words. */
  readonly unsure: readonly Table[];
  /** Every column that it names, wherever. */
  readonly mentions: readonly TableColumn[];
  readonly assignments: readonly Assignment[];
  readonly calls: readonly Table[];
  /** Names before a bracket. Most are the database's own functions. */
  readonly mayCall: readonly Table[];
  readonly definitions: readonly Definition[];
  readonly transfers: readonly Transfer[];
  readonly gaps: readonly Gap[];
}

export interface Statement {
  /** Of its first word. */
  readonly span: Span;
  /** Such as "INSERT", or "procedure load_sales" for all within that. */
  readonly title: string;
  /** The procedure, function or trigger that it is part of. */
  readonly routine?: Table;
  readonly query: Partial<Query>;
}
