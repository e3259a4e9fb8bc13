import type { Span } from '../text/span';
import type { Owner } from './calls';
import type { Definition } from './sql';

export type DatasetKind = 'table' | 'file' | 'queue' | 'endpoint' | 'procedure';

/** With `use`, the direction is not known, or no rows move. */
export type Access = 'read' | 'write' | 'use' | 'define' | 'call';

/** Each part is empty where the files do not tell it. */
export interface Server {
  /** `mysql`, `postgresql`, `oracle`, `sqlserver`, or the tool's word for another. */
  readonly kind: string;
  readonly host: string;
  readonly database: string;
}

/** A step's use of a table, file, queue, endpoint or procedure. It is plain data, because the index keeps it. */
export interface DatasetUse {
  /** An `unknown` one stands for what could not be analysed, and its name completes "It …". */
  readonly kind: DatasetKind | 'unknown';
  /** With `${…}` for what is computed. */
  readonly name: string;
  /** As they are written before the name. */
  readonly schema?: string;
  readonly database?: string;
  readonly isQuoted?: boolean;
  /** The server, or else the key of the connection that tells it. */
  readonly server?: Server;
  readonly connection?: string;
  readonly access: Access;
  /** Its name comes from the rows, so no other job can be known to mean the same. */
  readonly isLocal?: boolean;
  /** Its columns are told apart by their order, not by their names. */
  readonly isPositional?: boolean;
  /** The name was only picked from the words of a statement. */
  readonly isUnsure?: boolean;
  /** It only counts if the project defines it. */
  readonly isTentative?: boolean;
  /** Every column that the step names must be in the table. */
  readonly isStrict?: boolean;
  readonly definition?: Definition;
  /** The type of a plug-in, whose direction the user can give. */
  readonly plugin?: string;
  /** For an unknown one: the words in it, in lower case and between blanks. Without them, it may concern any table. */
  readonly words?: string;
  /** For an unknown one: it is the file that the step runs, and is no gap once that is found. */
  readonly runsFile?: boolean;
  readonly owner: Owner;
  readonly span: Span;
}

/** The column `*` stands for each column, under its own name. */
export interface DatasetColumn {
  readonly dataset: DatasetUse;
  readonly column: string;
  readonly position?: number;
}

/** The columns that a step needs a table to have. */
export interface ColumnDemand {
  readonly use: DatasetUse;
  readonly columns: readonly { readonly name: string; readonly span: Span }[];
}
