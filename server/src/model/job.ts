import type { Span, TextEdit } from '../text/span';
import type { Description } from './details';

/** One graph of steps, whatever format it was saved in. */
export interface Job {
  readonly format: string;
  /** What the format calls it, such as "transformation". */
  readonly kind: string;
  readonly name: string;
  readonly description: string;
  readonly span: Span;
  readonly nameSpan: Span;
  /** With `rows`, all steps run at once and hops carry rows. With `control`, hops say what runs next. */
  readonly flow: 'rows' | 'control';
  /** What the format calls a step, for messages. */
  readonly stepNoun: string;
  readonly steps: readonly Step[];
  readonly hops: readonly Hop[];
  readonly connections: readonly Connection[];
  readonly parameters: readonly Parameter[];
  readonly notes: readonly Note[];
  /** Every place that names a step or connection, the ends of hops included. */
  readonly references: readonly Reference[];
  readonly errorHandlers: readonly ErrorHandler[];
  readonly passwords: readonly StoredPassword[];
  /** Set when the engine needs a starting point and will not find one. */
  readonly missingStart?: { readonly reason: string; readonly span: Span };
  readonly editor: JobEditor;
}

interface Named {
  readonly name: string;
  /** Equal for names that the engine takes to be the same. */
  readonly key: string;
  readonly span: Span;
  readonly nameSpan: Span;
}

export type Definition = Step | Connection | Parameter;

export interface Step extends Named {
  readonly symbol: 'step';
  /** Unique in the job, and unchanged by edits to other steps. */
  readonly id: string;
  readonly type: string;
  readonly typeSpan: Span;
  readonly typeName: string;
  readonly category: Category;
  readonly description: string;
  /** Set when several copies of the step run side by side; may be a variable. */
  readonly copies?: string;
  readonly position?: Point;
  /** Set when the engine would not run the step. */
  idle?: Idle;
  /** How usual it is for this step to have no hop. */
  readonly alone: 'suspect' | 'useful' | 'normal';
  /** Computed on demand: a check of a whole project never needs it. */
  readonly describe: () => Description;
}

export interface Idle {
  readonly cause: 'disabled' | 'unreachable' | 'replaced' | 'no-start';
  /** Completes "It does not run: …". */
  readonly reason: string;
}

export type Category =
  | 'abort'
  | 'aggregate'
  | 'calculate'
  | 'call'
  | 'condition'
  | 'database-input'
  | 'database-output'
  | 'fields'
  | 'file'
  | 'file-input'
  | 'file-output'
  | 'filter'
  | 'flow'
  | 'input'
  | 'join'
  | 'log'
  | 'lookup'
  | 'mail'
  | 'network'
  | 'output'
  | 'script'
  | 'sort'
  | 'sql'
  | 'start'
  | 'success'
  | 'text'
  | 'transform'
  | 'unknown'
  | 'utility'
  | 'validation'
  | 'variable'
  | 'wait';

export type HopKind =
  'main' | 'lookup' | 'error' | 'true' | 'false' | 'case' | 'success' | 'failure' | 'always';

export interface Hop {
  readonly id: string;
  readonly from: StepReference;
  readonly to: StepReference;
  readonly enabled: boolean;
  readonly kind: HopKind;
  /** A word or two for the graph, such as a case value. */
  readonly label?: string;
  /** What travels along the hop, and when, as a sentence. */
  readonly meaning: string;
  readonly span: Span;
  /** The setting that switches the hop on or off, or else its start. */
  readonly switchSpan: Span;
}

export interface Connection extends Named {
  readonly symbol: 'connection';
  readonly describe: () => Description;
}

export interface Parameter extends Named {
  readonly symbol: 'parameter';
  readonly defaultValue: string;
  readonly description: string;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Note {
  readonly text: string;
  readonly position: Point;
  readonly span: Span;
}

export type Reference = StepReference | ConnectionReference;

interface NameUse<Target> {
  readonly name: string;
  readonly key: string;
  readonly span: Span;
  /** The definition in the same file, if there is one. */
  readonly target: Target | undefined;
  /** The step whose settings hold the name. */
  readonly owner?: Step;
  /** Absent when an unknown name does no harm, cannot be judged, or has a rule of its own. */
  readonly ifUnknown?: Consequence;
  /** What the name is for, such as "lookup step". */
  readonly purpose: string;
}

export interface StepReference extends NameUse<Step> {
  readonly symbol: 'step';
  /** Set when the owner must also be connected to the named step. */
  readonly needsHop?: { readonly direction: 'in' | 'out'; readonly ifMissing: Consequence };
}

export interface ConnectionReference extends NameUse<Connection> {
  readonly symbol: 'connection';
}

export interface Consequence {
  /** Whether the engine is certain to fail. */
  readonly fatal: boolean;
  /** Completes "…, so …". */
  readonly effect: string;
}

/** Sends the rows that a step rejects to another step. */
export interface ErrorHandler {
  readonly source: StepReference;
  readonly target: StepReference;
  readonly enabled: boolean;
}

/** Where a password is. The value itself never enters the model. */
export interface StoredPassword {
  readonly span: Span;
  readonly form: 'plain' | 'obfuscated';
  /** What it belongs to, such as `connection "Sales"`. */
  readonly holder: string;
}

/** Text edits in the format's own syntax. */
export interface JobEditor {
  retarget(reference: Reference, target: Step | Connection): TextEdit[];
  addHop(from: Step, to: Step): TextEdit[];
  removeHop(hop: Hop): TextEdit[];
  enableHop(hop: Hop): TextEdit[];
}
