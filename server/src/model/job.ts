import type { Behaviour, Flaw, Remedy } from './behaviour';
import type { Call, Owner } from './calls';
import type { Column, Demands, Transaction } from './demands';
import type { Span, TextEdit } from '../text/span';
import type { CodeLanguage, Description, Detail } from './details';
import type { DatasetUse, Server } from './datasets';
import type { JobEditor } from './editor';
import type { HopKind } from './results';
import type { JobRows, StepRows } from './rows';
import type { Supposition } from './settings';
import type { XmlReading } from './xml-reading';
import type { Assignment, Outline, SecretClues } from './summary';

/** One graph of steps, whatever format it was saved in. */
export interface Job {
  readonly format: string;
  /** What the format calls it, such as "transformation". */
  readonly kind: string;
  readonly name: string;
  readonly description: string;
  readonly span: Span;
  readonly nameSpan: Span;
  /**
   * With `rows`, all steps run at once and hops carry rows. With `control`, hops say what runs next.
   * With `subjobs`, row hops join steps into groups, and triggers say which group runs next.
   */
  readonly flow: 'rows' | 'control' | 'subjobs';
  readonly terms: Terms;
  readonly steps: readonly Step[];
  readonly hops: readonly Hop[];
  readonly connections: readonly Connection[];
  readonly parameters: readonly Parameter[];
  readonly notes: readonly Note[];
  /** Every place that names a step or connection, the ends of hops included. */
  readonly references: readonly Reference[];
  readonly errorHandlers: readonly ErrorHandler[];
  readonly passwords: readonly StoredPassword[];
  readonly clues: () => SecretClues;
  /** Mistakes in the job's own settings. Each text is a whole sentence. */
  readonly flaws?: () => readonly Flaw[];
  /** Set when the engine needs a starting point and will not find one. */
  readonly missingStart?: { readonly reason: string; readonly span: Span };
  readonly editor: JobEditor;
  /** Names that expressions use. */
  readonly values?: readonly Value[];
  /** In the order in which they start. */
  readonly groups?: readonly Group[];
  readonly ties?: readonly Tie[];
  readonly transactions?: readonly Transaction[];
  /** More to say about the whole job. */
  readonly describe?: () => readonly Detail[];
  /** Set when any edit does harm that the user must agree to. */
  readonly editWarning?: string;
  readonly revision?: Revision;
  /** It is one of the jobs in a file that can hold several. */
  readonly isExported?: boolean;
  readonly calls: readonly Call[];
  /** What else ties it to the files around it. */
  readonly outside: Pick<Outline, 'address'> &
    Partial<
      Pick<
        Outline,
        'sharing' | 'itemLinks' | 'blindSpots' | 'ownPaths' | 'generates' | 'definitions'
      >
    >;
  readonly code: () => readonly EmbeddedCode[];
  /** More code that is compiled, such as the expressions in settings. */
  readonly snippets?: () => readonly Snippet[];
  /** How many rows a hop can hold before its source must wait. */
  readonly hopCapacity?: number;
}

export type Snippet = Pick<EmbeddedCode, 'step' | 'language' | 'form' | 'read' | 'locate'>;

/** An `assigned` value stands between "=" and ";", so more statements can follow it. */
export type CodeForm = 'statements' | 'expression' | 'assigned' | 'members';

/** A query or script in a step's settings. */
export interface EmbeddedCode {
  readonly step: Step;
  /** Unique in the step. */
  readonly key: string;
  /** Tells it from the step's other code; may be empty. */
  readonly label: string;
  readonly language: CodeLanguage;
  readonly span: Span;
  /** Decoded, with `\n` for every line end. */
  readonly read: () => string;
  /** Where a stretch of what `read` gives is written. */
  readonly locate: (span: Span) => Span;
  /** What it must be by itself. Absent where it need not be whole, or is not run. */
  readonly form?: CodeForm;
  /** Leaves what is unchanged at either end as it is written. */
  readonly write: (text: string) => TextEdit[];
  /** Why it must not be written, as a sentence. */
  readonly lock?: string;
}

/** The format's own words, and what its engine does about faults that all formats can have. */
export interface Terms {
  readonly step: string;
  readonly hop: string;
  readonly parameter: string;
  /** Each completes "…, so …". */
  readonly ifDangling: { readonly from: string; readonly to: string };
  readonly ifDuplicate: Partial<Record<Definition['symbol'], Consequence>>;
  readonly ifDuplicateHop: string;
  /** The setting that makes a step send every row to all its targets. */
  readonly copying?: Remedy;
  /** What to do about a stored password, as a sentence. */
  readonly passwordAdvice: string;
  /** What code writes before a variable's name. */
  readonly variableQualifier?: string;
  /** Whether a variable can be used without being declared. */
  readonly hasFreeVariables: boolean;
  readonly ifRecursive: string;
}

/** For formats that keep old and deleted versions on disk. */
export interface Revision {
  readonly isDeleted: boolean;
  readonly isSuperseded: boolean;
  /** How a call asks for exactly this version. */
  readonly key: string;
  /** The keys that this job's own calls ask for. */
  readonly pins: readonly string[];
}

/** Steps that run together. */
export interface Group {
  readonly title: string;
  readonly steps: readonly Step[];
}

/** A dependency between two steps that has no hop. */
export interface Tie {
  readonly from: Step;
  readonly to: Step;
  readonly label: string;
}

interface Named {
  readonly name: string;
  /** Equal for names that the engine takes to be the same. */
  readonly key: string;
  readonly span: Span;
  readonly nameSpan: Span;
}

export type Definition = Step | Connection | Parameter | Value;

export interface Step extends Named {
  readonly symbol: 'step';
  /** Unique in the job, and unchanged by edits to other steps. */
  readonly id: string;
  /** The caption that the author gave it, where the name is only an identifier. */
  readonly label?: string;
  readonly type: string;
  readonly typeSpan: Span;
  readonly typeName: string;
  /** Its type is known to come with the design tool. */
  readonly isStock: boolean;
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
  readonly describe: (supposing?: Supposition) => Description;
  readonly demands?: Demands;
  readonly behaviour?: () => Behaviour;
  readonly flaws?: (job: JobRows) => readonly Flaw[];
  readonly rows?: (job: JobRows) => StepRows;
  /** The same objects on every call. */
  readonly datasets?: () => readonly DatasetUse[];
  /** Set when it passes rows to or from the job's caller. */
  readonly exchanges?: 'results-out' | 'results-in';
  readonly hasMapping?: boolean;
  readonly readsXml?: () => XmlReading;
}

export interface Idle {
  readonly cause: 'disabled' | 'unreachable' | 'replaced' | 'no-start' | 'no-input';
  /** Completes "It does not run: …". */
  readonly reason: string;
}

export type Category =
  | 'abort'
  | 'aggregate'
  | 'calculate'
  | 'call'
  | 'condition'
  | 'connection'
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
  | 'loop'
  | 'mail'
  | 'network'
  | 'output'
  | 'queue'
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

export type { HopKind };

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
  /** Two hops between the same steps only repeat each other if this is equal too. */
  readonly variant?: string;
  /** For a trigger: what must end, and how, for it to fire. */
  readonly trigger?: { readonly scope: 'group' | 'step'; readonly onFailure: boolean };
  /** Its place, from 1, among the inputs of a step that reads them one after another. */
  readonly mergeOrder?: number;
  /** Its source deals rows out in turn, in the order of its hops. */
  readonly takesTurns?: boolean;
  /** Its source only sends rows to the steps that it names, and does not name this one. */
  readonly carriesNothing?: boolean;
  /** Set when the file says which columns the hop carries. */
  readonly columns?: () => readonly Column[] | undefined;
  readonly describe?: () => readonly Detail[];
}

export interface Connection extends Named {
  readonly symbol: 'connection';
  readonly server: () => Server;
  /** Equal for connections that lead to the same database. */
  readonly address: () => string;
  readonly describe: () => Description;
}

export interface Parameter extends Named {
  readonly symbol: 'parameter';
  readonly defaultValue: string;
  readonly description: string;
  /** Which of several sets of values the default belongs to. */
  readonly environment?: string;
  /** The id of the shared item that it is a copy of. */
  readonly groupId?: string;
  readonly describe?: () => readonly Detail[];
}

/** A named hop, a key in the job's shared map, or a variable that is local to one step. */
export interface Value extends Named {
  readonly symbol: 'link' | 'key' | 'local';
  /** What the format calls it. */
  readonly noun: string;
  /** The hop that it names, or the step that sets it. */
  readonly owner: Step | Hop;
  readonly describe?: () => readonly Detail[];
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

export type Reference = StepReference | ConnectionReference | ValueReference;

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
  /** Set when it does harm too that the step is switched off, or is of the wrong kind. */
  readonly ifUnusable?: Consequence;
  readonly isWrongKind?: boolean;
  /** The step that it names is a connection. */
  readonly namesConnection?: boolean;
  /** Narrows what it may name, for suggestions. */
  readonly accepts?: (step: Step) => boolean;
  /** Set when the owner must also be connected to the named step. */
  readonly needsHop?: { readonly direction: 'in' | 'out'; readonly ifMissing: Consequence };
}

export interface ConnectionReference extends NameUse<Connection> {
  readonly symbol: 'connection';
  /** How its owner reads the password, if it does not replace variables and then decode. */
  readonly takesPasswordAs?: 'stored' | 'plain variable';
}

export interface ValueReference extends NameUse<Parameter | Value> {
  readonly symbol: (Parameter | Value)['symbol'];
  /** It gives the name a value again, as each environment does. */
  readonly isDefinition?: boolean;
  /** It is a fixed word that stands for the name, such as `input_row`. */
  readonly isAlias?: boolean;
  /** Set when it gives a variable a value at run time. */
  readonly sets?: Assignment;
  readonly isBuiltIn?: boolean;
  /** It may not be meant as a variable at all. */
  readonly isDoubtful?: boolean;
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
  /** Whether the source's type can reject rows at all. */
  readonly isSupported: boolean;
}

/** Where a password is. */
export interface StoredPassword {
  readonly span: Span;
  readonly form: 'plain' | 'obfuscated';
  /** What it belongs to, such as `connection "Sales"`. */
  readonly holder: string;
  /** An edit with plain text that takes it out of the file. */
  readonly remedy?: { readonly title: string; readonly edit: TextEdit };
  /** The key of the connection that it belongs to. */
  readonly connection?: string;
  /** Gives the reason where the engine would not take the value from a variable as it takes it from the file. */
  readonly asVariable?: () => { name: string; span: Span; stored: string } | Staying;
}

/** Why a password stays in its file. */
export interface Staying {
  /** Completes "…, because …". */
  readonly reason: string;
  /** What to do about it, as a sentence. */
  readonly advice: string;
}

export const PLAIN_VARIABLE_ADVICE =
  'Set a variable to the password in plain text in kettle.properties, and use that here.';

export type Name = Pick<Definition, 'symbol' | 'name' | 'key'>;

export function ownerOf({ id, name, idle }: Step): Owner {
  return { id, name, isActive: !idle };
}

/** A Talend component that merely gets no rows has not been switched off. */
export function isDisabled({ idle }: Step): boolean {
  return !!idle && idle.cause !== 'no-input';
}
