// What a type of step can be told. Both formats declare their types in these terms.
import type { CodeLanguage } from './details';

export type SettingKind =
  | 'text'
  | 'flag'
  | 'number'
  | 'choice'
  /** The name of a field that the step gets. */
  | 'field'
  /** The name of a field that the step makes. */
  | 'new-field'
  | 'step'
  | 'connection'
  | 'variable'
  | 'file'
  | 'date-pattern'
  | 'code'
  /** Tests of fields, as text. Its choices are the comparisons. */
  | 'condition'
  | 'secret'
  | 'list'
  /** Older versions saved it, and it has no effect. */
  | 'dropped';

/** Values are given as they are stored. */
export interface SettingType {
  readonly label: string;
  readonly kind: SettingKind;
  /** What it counts as where the file lacks it. Without this, that is not known. */
  readonly absent?: string;
  /** Its value in a new step. */
  readonly initial?: string;
  /** The words for each value of a choice, or for some values of a text. */
  readonly choices?: Readonly<Record<string, string>>;
  /** How a flag is written. */
  readonly spelling?: readonly [on: string, off: string];
  /** Other values that mean the same as one that is written today. */
  readonly synonyms?: Readonly<Record<string, string>>;
  readonly ignoresCase?: boolean;
  /** A form always shows it. */
  readonly isMain?: boolean;
  /** Every type has it. */
  readonly isCommon?: boolean;
  /** The design tool works it out, or it only says what its row is about. */
  readonly isReadOnly?: boolean;
  /** The tool cannot load a file in which it is empty. */
  readonly isNeeded?: boolean;
  /** While it is in effect, the step cannot do its work if it is empty. */
  readonly isRequired?: boolean;
  /** For a field of one input only: the setting that names that input. */
  readonly source?: string;
  readonly language?: CodeLanguage;
  /** The settings in each row of a list. */
  readonly cells?: SettingTypes;
  /** The cells that tell what a row is about. Without this, the first does. */
  readonly identifiedBy?: readonly string[];
}

/** By path: the names that lead to it from the step or the row, joined by "/". */
export type SettingTypes = Readonly<Record<string, SettingType>>;

/** A path, or one that goes on within a row of a list, counted from 0: `['fields/field', 2, 'name']`. */
export type SettingAddress = readonly (string | number)[];

/** The one way to write what the stored value means. */
export function meaningOf(stored: string, type: SettingType): string {
  if (!stored) return type.absent ? meaningOf(type.absent, type) : '';
  if (type.synonyms && Object.hasOwn(type.synonyms, stored)) return type.synonyms[stored] ?? '';
  if (!type.spelling && !type.ignoresCase) return stored;
  const folded = stored.toLowerCase();
  const known = type.spelling ?? Object.keys(type.choices ?? {});
  return known.find((each) => each.toLowerCase() === folded) ?? (type.spelling ? stored : folded);
}

/** Empty for a value that says no more than its absence would. */
export function essenceOf(stored: string, type: SettingType | undefined): string {
  if (!type) return stored;
  const meaning = meaningOf(stored, type);
  return type.kind === 'dropped' || meaning === meaningOf(type.absent ?? '', type) ? '' : meaning;
}

/** Its value in a new row. */
export function initialOf({ initial, absent, spelling, choices }: SettingType): string {
  return initial ?? absent ?? spelling?.[1] ?? Object.keys(choices ?? {})[0] ?? '';
}

/** Whether it is the value that the setting would have anyway. */
export function isPlain(stored: string, type: SettingType): boolean {
  return (
    !stored ||
    [initialOf(type), type.absent].some(
      (usual) => meaningOf(usual ?? '', type) === meaningOf(stored, type),
    )
  );
}

export function valueInWords(
  stored: string,
  { spelling, choices }: Partial<SettingType> = {},
): string {
  if (spelling?.includes(stored)) return stored === spelling[0] ? 'on' : 'off';
  return choices && Object.hasOwn(choices, stored) ? (choices[stored] ?? stored) : stored;
}

/** Stored values in place of those that the file has, by where the element of each starts. */
export type Supposition = ReadonlyMap<number, string>;
