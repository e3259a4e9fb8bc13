// What the library returns and the commands print as JSON. The keys are a contract with users' scripts.
// It imports nothing, because these types are published.

/** Lines and columns count from 1. */
export interface CheckResult {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly rule: string;
  readonly severity: 'error' | 'warning' | 'information' | 'hint';
  readonly message: string;
}

export interface Origin {
  readonly kind: 'table' | 'file' | 'queue' | 'endpoint';
  readonly dataset: string;
  readonly place: string;
  readonly column: string;
}

export interface LineageField {
  readonly file: string;
  readonly line: number;
  readonly step: string;
  readonly name: string;
  readonly type: string;
  readonly change: 'added' | 'renamed' | 'changed' | 'copied' | 'assumed';
  readonly expression?: string;
  /** Places in the list of fields. */
  readonly sources: readonly number[];
  /** Each with the fields that the project writes there. */
  readonly origins: readonly (Origin & { readonly writtenFrom: readonly number[] })[];
}

export interface Impact {
  readonly file: string;
  readonly line: number;
  /** In a file of SQL, the procedure or the kind of statement. */
  readonly step: string;
  readonly effect: 'reads' | 'makes' | 'uses' | 'writes' | 'defines' | 'calls';
  readonly field?: string;
  readonly dataset?: string;
  readonly column?: string;
  /** The name was only picked from a statement's words, or may mean another table. */
  readonly unsure?: true;
  /** It touches the very table that was asked about. */
  readonly direct?: true;
}

/** A step or statement that could not be analysed, and may concern what was asked about. */
export interface Unanalysed {
  readonly file: string;
  readonly line: number;
  readonly step: string;
  /** Completes "It …". */
  readonly reason: string;
  /** Its text has the name, where the others could only come by it at run time. */
  readonly named: boolean;
}

export interface Lineage {
  readonly fields: LineageField[];
  readonly unanalysed: Unanalysed[];
}

export interface ImpactResult {
  readonly impacts: Impact[];
  readonly unanalysed: Unanalysed[];
  /** The jobs of the project that are affected too, but lie outside the paths. */
  readonly outside: string[];
}

export type HopKind =
  | 'main'
  | 'lookup'
  | 'error'
  | 'true'
  | 'false'
  | 'case'
  | 'success'
  | 'failure'
  | 'always'
  | 'reject'
  | 'iterate'
  | 'trigger'
  | 'run-if';

/** What a change can be about. */
export type Subject = 'job' | 'step' | 'hop' | 'connection' | 'parameter' | 'context' | 'note';

export type Severity = 'error' | 'warning' | 'information' | 'hint';
