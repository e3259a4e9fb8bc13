import type { Span } from '../text/span';
import type { Owner } from './calls';

/** A step's use of a table, file, queue or endpoint. It is plain data, because the index keeps it. */
export interface DatasetUse {
  readonly kind: 'table' | 'file' | 'queue' | 'endpoint';
  /** With `${…}` for what is computed. */
  readonly name: string;
  readonly schema?: string;
  /** The database or broker, or else the key of the connection that tells it. */
  readonly database?: string;
  readonly connection?: string;
  readonly access: 'read' | 'write';
  /** Its name comes from the rows, so no other job can be known to mean the same. */
  readonly isLocal?: boolean;
  /** Its columns are told apart by their order, not by their names. */
  readonly isPositional?: boolean;
  readonly owner: Owner;
  readonly span: Span;
}

export interface DatasetColumn {
  readonly dataset: DatasetUse;
  readonly column: string;
  readonly position?: number;
}
