// What a step does to the order and number of its rows, and what it needs of them.
import type { Span } from '../text/span';
import type { Step } from './job';
import type { Field } from './rows';
import type { SettingAddress } from './settings';

/** Steps are named by their keys. All is optional: what a type does not say is not known. */
export interface Behaviour {
  /** Without this, it follows from the step's category. */
  readonly order?: 'kept' | 'lost' | 'unknown' | 'unsorted' | 'joined' | readonly SortKey[];
  /** For a step with named inputs: those whose order it keeps. */
  readonly keepsOrderOf?: readonly string[];
  readonly needsOrder?: OrderNeed;
  /** The rows that it makes, as text, where the file lists them. */
  readonly cells?: () => readonly (readonly string[])[];
  /** How many rows it gives, where that does not depend on its input. */
  readonly count?: number;
  /** The most rows that it gives, where it may give fewer. */
  readonly atMost?: number;
  /** Its rows have no fields. It is only there to start the flow. */
  readonly isAnchor?: boolean;
  /** It closes its output after `count` rows, while its input goes on. */
  readonly endsEarly?: boolean;
  /** Its work is done before any other step gets or makes a row. */
  readonly runsFirst?: boolean;
  /** It gives one row if it gets none, and otherwise none. */
  readonly standsIn?: boolean;
  /** Whether it can give more rows than it gets. Without this, one that keeps their order cannot. */
  readonly multiplies?: boolean;
  /** It takes in all its input before it gives out a row. */
  readonly buffers?: boolean;
  /** The inputs that it reads to their end while the others wait. */
  readonly readsFirst?: readonly string[];
  /** The same, for all inputs but this one, or without it the first. */
  readonly readsFirstAllBut?: string;
  /** It reads no row until these steps have ended. */
  readonly waitsFor?: readonly string[];
  /** Why it reads none of its input. Completes "…, because …". */
  readonly ignoresInput?: { readonly reason: string; readonly remedy?: Remedy };
  readonly startsAlone?: boolean;
  /** What a further field in its input would change. Completes "…, so …". */
  readonly usesAllFields?: string;
  /** It fails on a second row. */
  readonly takesOneRow?: boolean;
  /** What goes wrong if it runs in several copies. Completes "…, so …". */
  readonly ifCopied?: string;
  readonly mergesSorted?: boolean;
  readonly isPartitioned?: boolean;
  /** It sends each row to all its targets, and to each copy of them. */
  readonly copiesRows?: boolean;
  /** Equal for steps that do the same. */
  readonly fingerprint?: () => string;
}

export interface SortKey {
  readonly name: string;
  readonly isDescending?: boolean;
  /** Absent where it is not known, as in a database. */
  readonly ignoresCase?: boolean;
}

export interface OrderNeed {
  /** With `adjacent`, equal keys need only stand together. */
  readonly kind: 'adjacent' | 'ordered';
  /** Without `from`, the main input. */
  readonly inputs: readonly { readonly from?: string; readonly keys: readonly string[] }[];
  /** Completes "…, so …". */
  readonly harm: string;
}

/** The order of the rows on a hop, and the step that decided it. */
export type Order = { readonly by: Step } & (
  | {
      readonly kind: 'sorted';
      /** A key has no field once that is dropped, and several after a join. */
      readonly keys: readonly (SortKey & {
        readonly fields: readonly Field[];
        readonly rewrittenBy?: Step;
      })[];
    }
  | { readonly kind: 'listed'; readonly columns: ReadonlyMap<Field, () => readonly string[]> }
  /** `how` completes the step's name. */
  | { readonly kind: 'lost'; readonly how: string }
  | { readonly kind: 'unsorted' | 'unknown' }
);

export interface Remedy {
  readonly title: string;
  readonly address: SettingAddress;
  readonly stored: string;
}

/** A mistake in a step's own settings, which only its format can see. */
export interface Flaw {
  readonly rule: string;
  readonly span: Span;
  /** Completes the step's name. */
  readonly text: string;
  readonly isFatal?: boolean;
  /** The step works as it is. */
  readonly isHarmless?: boolean;
  /** It shows when the step starts, with or without rows. */
  readonly atStart?: boolean;
  readonly remedy?: Remedy;
  /** Plain text to put in place of the span. */
  readonly correction?: string;
}
