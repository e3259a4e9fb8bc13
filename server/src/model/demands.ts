// What steps ask of their inputs and settings, in formats that state it.
import type { Span } from '../text/span';
import type { Step } from './job';

export interface Demands {
  /** How many hops must bring it rows, lookups included. */
  readonly leastInputs: number;
  /** Set when it keeps its own copy of its input's columns, which must agree with them. */
  readonly mirror?: Mirror;
  readonly lookups: readonly Lookup[];
  readonly xpaths: readonly XPathSetting[];
  /** The XML trees that do not say which element repeats. */
  readonly treesWithoutLoop: readonly { readonly name: string; readonly span: Span }[];
}

export interface Column {
  readonly name: string;
  readonly type: string;
  readonly length?: number;
  readonly precision?: number;
  readonly isKey: boolean;
  readonly isNullable: boolean;
  readonly isUsed: boolean;
  readonly pattern: string;
  readonly span: Span;
}

export interface Mirror {
  readonly columns: () => readonly Column[];
  readonly span: Span;
  readonly matchesByName: boolean;
  /** Whether a column that the input lacks may be one that the step adds by itself. */
  readonly mayAddColumns: boolean;
  /** Whether the design tool refuses a difference. */
  readonly isStrict: boolean;
}

export interface Lookup {
  readonly name: string;
  readonly span: Span;
  /** False when it has no key, although its settings ask for a match by key. */
  readonly canMatch: boolean;
}

export interface XPathSetting {
  /** Such as "The loop XPath". */
  readonly subject: string;
  readonly xpath: string;
  readonly span: Span;
}

/** A session whose writes only last once they are committed. */
export interface Transaction {
  readonly opener: Step;
  /** Why it is a transaction, completing "The step …". */
  readonly reason: string;
  readonly span: Span;
  readonly writers: readonly Step[];
  /** True as well when it may be committed out of sight, as when it is shared. */
  readonly mayBeCommitted: boolean;
}
