// Text edits in a format's own syntax. Each method throws a Refusal where the result could not be right.
import type { Span, TextEdit } from '../text/span';
import type { Category, Definition, ErrorHandler, Hop, Name, Point, Reference, Step } from './job';
import type { HopRole, OperationOf } from './operations';
import type { JobRows } from './rows';
import type { SettingAddress, SettingType } from './settings';
import type { Summary } from './summary';

export interface JobEditor extends NameEditor, SettingsEditor {
  /** Absent where steps and hops cannot be added safely. */
  readonly builder?: Builder;
  /** With its hops, and what names it. With `bridges`, its input goes on to its output. */
  removeStep(step: Step, bridges?: boolean): TextEdit[];
  moveStep(step: Step, position: Point): TextEdit[];
  switchStep(step: Step, isOn: boolean, note?: EditContext['note']): TextEdit[];
  /** For a name that only the step's caption can take. Nothing where its own name can change. */
  relabel?(step: Step, name: string): TextEdit[] | undefined;
  removeHop(hop: Hop): TextEdit[];
  switchHop(hop: Hop, isOn: boolean): TextEdit[];
  /** Leaves a setting that names a step empty. */
  clear?(reference: Reference): TextEdit[];
  disableErrorHandling?(handler: ErrorHandler): TextEdit[];
  /** From where the field is made through all its uses. */
  renameField(rows: JobRows, step: Step, name: string, newName: string): TextEdit[];
  /** Makes a step pass on a field that it drops, or that comes in over the hop. */
  passField?(step: Step, name: string, hop: Hop): TextEdit[];
  addColumn?(step: Step, column: { name: string; type?: string; output?: string }): TextEdit[];
}

export interface NameEditor {
  retarget(reference: Reference, target: Definition): TextEdit[];
  /** Escapes the plain text of edits that each lie within one value. */
  write(edits: readonly TextEdit[]): TextEdit[];
  /** Why the name cannot be changed, or not to `newName`. A clash of definitions is not its concern. */
  refuseRename(name: Name, newName?: string): string | undefined;
  /** What a rename must know besides the job's definitions and references. */
  tracesOf(name: Name): Traces;
  /** Equal for names that clash. */
  keyOf(symbol: Name['symbol'], name: string): string;
  /** What to type at the offset so that a name that is only begun can be read. */
  closerAt?(offset: number): string;
}

export interface Traces {
  /** More places that hold the name, such as copies of it and settings that are switched off. */
  readonly spans: readonly Span[];
  /** Where it may be used out of sight, as sentences in which "…" stands for the file. */
  readonly doubts: readonly string[];
}

/** Without a step, the settings are the job's own. */
export interface SettingsEditor {
  settingsOf(step: Step | undefined): (SettingValue | SettingList)[];
  /** Also where the file lacks the setting. Without a value, it is taken out. */
  set(
    step: Step | undefined,
    address: SettingAddress,
    stored: string | undefined,
    context?: EditContext,
  ): TextEdit[];
  changeRows(step: Step | undefined, list: string, change: RowChange): TextEdit[];
  /** The values that the engine could stumble over. An edit must not bring a new fault. */
  verdictsOn(step: Step | undefined, context: EditContext): Verdict[];
}

/** What an edit may need to know besides its own file's text. */
export interface EditContext {
  /** Empty if its type is not known. Nothing if no such field is known to come in. */
  typeOfField(name: string): string | undefined;
  jobsNamed(name: string): readonly Summary[];
  /** The job that is edited. */
  own(): Summary | undefined;
  /** Tells the user what else the edit means. */
  note(sentence: string): void;
}

export interface Verdict {
  /** Equal for the same value before and after an edit. */
  readonly about: string;
  /** A sentence. */
  readonly fault: string | undefined;
}

export interface SettingValue {
  readonly address: SettingAddress;
  readonly type: SettingType;
  /** Empty where the file lacks it. */
  readonly stored: string;
  /** Of its element, if it has one. */
  readonly span?: Span;
  /** It has no effect while the other settings are as they are. */
  readonly isIdle?: boolean;
  /** It is only read once the one before it is filled in, which it is not. */
  readonly isPremature?: boolean;
  /** Why it cannot be changed as things are, as a sentence. */
  readonly lock?: string;
}

export interface SettingList {
  readonly path: string;
  readonly label: string;
  readonly columns: readonly (readonly [key: string, type: SettingType])[];
  readonly rows: readonly (readonly SettingValue[])[];
  /** Its rows follow from something else, such as a schema. */
  readonly isFixed?: boolean;
  readonly lock?: string;
}

/** Without `from`, a row is added with these stored values. Without `to`, one is removed. */
export interface RowChange {
  readonly from?: number;
  readonly to?: number;
  readonly values?: Readonly<Record<string, string>>;
}

export interface Builder {
  types(): readonly StepTypeOffer[];
  /** A new step that sorts by these fields. */
  readonly sorter: (keys: readonly string[]) => Pick<OperationOf<'addStep'>, 'type' | 'settings'>;
  addStep(type: StepTypeOffer, name: string, position: Point): TextEdit[];
  /** The copy has no hops, and names no neighbour. */
  copyStep(step: Step, name: string, position: Point): TextEdit[];
  addHop(from: Step, to: Step): TextEdit[];
  /** Leads the hop through a step that has none yet. */
  splitHop(hop: Hop, step: Step): TextEdit[];
  /** What a hop between the two can be for, the likeliest first. */
  rolesBetween(from: Step, to: Step): HopRole[];
  /** Takes the hop's ends out of each other's settings. With `keepsInput`, a join still names it. */
  release(hop: Hop, keepsInput?: boolean): TextEdit[];
  /** For a hop that is new or released. */
  assign(hop: Hop, role: HopRole, value?: string): TextEdit[];
}

export interface StepTypeOffer {
  readonly id: string;
  readonly name: string;
  readonly category: Category;
  /** Other words that people search it by. */
  readonly keywords: string;
}

export function isList(entry: SettingValue | SettingList): entry is SettingList {
  return 'rows' in entry;
}

export function valueWithAddress(
  entries: readonly (SettingValue | SettingList)[],
  address: SettingAddress,
): SettingValue | undefined {
  return valuesIn(entries).find((each) => String(each.address) === String(address));
}

export function valuesIn(entries: readonly (SettingValue | SettingList)[]): SettingValue[] {
  return entries.flatMap((entry) => (isList(entry) ? entry.rows.flat() : entry));
}
