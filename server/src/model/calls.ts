// How one file names another. All of it is plain data, because the index keeps it.
import type { Span } from '../text/span';

/** A setting's value, and where it is. An empty one spans its whole element. */
export interface Written {
  readonly text: string;
  readonly span: Span;
}

export interface Call {
  readonly owner: Owner;
  /** A job, or a script or list of values that the step loads. */
  readonly runs: 'job' | 'script' | 'variables';
  readonly target: CallTarget;
  /** The callee as the file names it, for people to read. */
  readonly shown: string;
  /** The settings that name the callee, the main one first. */
  readonly spans: readonly [Span, ...Span[]];
  readonly passes: readonly Pass[];
  /** Which of the caller's variables the callee gets: `undeclared` ones are those it has no parameter for. */
  readonly inherits: 'all' | 'undeclared' | 'none';
  /** Whether a passed value is lost unless the callee declares its name. */
  readonly dropsUndeclared: boolean;
  readonly calleeSteps: readonly CalleeStep[];
  /** It fills in settings of the callee before it runs it. */
  readonly injects?: boolean;
  /** For a list of values: how many callers up they are set too. */
  readonly reach?: number;
}

/** The step whose settings hold something. */
export interface Owner {
  readonly id: string;
  readonly name: string;
  readonly isActive: boolean;
}

export type CallTarget =
  | { readonly by: 'path'; readonly path: Written; readonly extension: string }
  | {
      readonly by: 'repository';
      readonly folder: Written;
      readonly name: Written;
      readonly extension: string;
      /** The file that is named as well, and that a run without a repository takes. */
      readonly path?: Written;
    }
  | {
      readonly by: 'id' | 'label';
      /** Several, when the choice is made at run time. */
      readonly items: readonly { readonly key: string; readonly project?: string }[];
      /** Absent for the latest. */
      readonly version?: string;
      readonly keySpan: Span;
      /** The callee's name at the time of saving. */
      readonly label?: Written;
    }
  | { readonly by: 'nothing'; readonly reason: 'unset' }
  | { readonly by: 'database-id'; readonly extension: string };

/** A value for one of the callee's variables. */
export interface Pass {
  readonly name: string;
  readonly span: Span;
  /** Absent when it is only known at run time. An empty one leaves an inherited value in force. */
  readonly value?: string;
  readonly shown: string;
}

/** A name that belongs to a step of the callee. */
export interface CalleeStep {
  readonly name: string;
  readonly key: string;
  readonly span: Span;
  readonly purpose: string;
  /** Completes "…, so …". Absent when an unknown name does no harm. */
  readonly ifUnknown?: string;
}

export interface Resolution {
  readonly callees: readonly Callee[];
  /** Set when there is no callee, or just a guess at what a broken call means. Only `missing` is a fault. */
  readonly failure?: Failure;
  /** Whether the outcome rests on the values of variables. */
  readonly usesVariables?: boolean;
  /** For a missing callee: the path where it should be, or else what is wrong, completing "…, but …". */
  readonly expected?: string;
  /** For a missing callee: whether the files at hand are all that the engine has. */
  readonly isCertain?: boolean;
}

export interface Callee {
  /** The id of its summary. */
  readonly id: string;
  readonly path: string;
  /** A `guess` fits the end of a path or the name, where the rest cannot be known. */
  readonly match: 'exact' | 'case' | 'guess';
  /** For a repository name: the folder that stands for the repository's root. */
  readonly root?: string;
}

export const FAILURES = {
  missing: 'it does not exist',
  variable: 'its name depends on a variable whose value is not known',
  elsewhere: 'it is outside the project',
  generated: 'a step writes it at run time',
  unset: 'none is chosen',
  'database-id': 'it is named by its id in a database repository',
  unindexed: 'the project is not indexed yet',
} as const;

export type Failure = keyof typeof FAILURES;
