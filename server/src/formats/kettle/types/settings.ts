// A type's settings: those that it declares, completed by what Kettle 9.3 writes for it.
import type { SettingType } from '../../../model/settings';
import type { XmlElement } from '../../../xml/element';
import { settingKinds } from '../../setting-kinds';
import defaults from './defaults.json';
import type { CodeTag, NameTag, StepTag, Test, VariableTag } from './step-type';

interface KettleDetails {
  /** For an absence whose meaning depends on the other settings of its step or row. */
  readonly absentIn: (holder: XmlElement) => string;
  /** The switch without which it names nothing, tested on its step or row. */
  readonly when: Test;
  /** For one that is required: what happens without it, where the step does not fail. */
  readonly ifEmpty: string;
  /** For a step of this file: what it is needed for. */
  readonly link: Omit<StepTag, keyof NameTag>;
  /** For code that is offered to be edited and searched: how it is run. */
  readonly runs: Pick<CodeTag, 'label' | 'expands' | 'form'>;
  /** For a variable that is set, not read. */
  readonly sets: VariableTag['sets'];
  /** For a tag that repeats: the label of the list that it forms with all others of that label. */
  readonly repeats: string;
  /** For a list whose rows have one such tag for each row of another list. */
  readonly columns: { readonly list: string; readonly tag: string };
  /** For a list: the rows that it has in a new step. */
  readonly initialRows: readonly Record<string, string>[];
  /** Kettle takes more than its choices, such as the dialog's words in any language. */
  readonly takesOthers: boolean;
  /** Excel reads it, where `mm` can be the month. */
  readonly isExcelFormat: boolean;
  /** Kettle cannot load a file in which it is anything else, not even a variable. */
  readonly loadsAs: 'a whole number' | 'a number' | 'one of its choices';
  /** No two rows may have the same, with or without regard to case. */
  readonly unique: 'exactly' | 'in any case';
  /** Kettle only reads it if the setting at this path is filled in. */
  readonly follows: string;
  /** Another place that stores the same fact, and wins. */
  readonly overriddenBy: (holder: XmlElement) => XmlElement | undefined;
  /** For a constant: what it is converted to. Nothing where the value is no constant. */
  readonly convertedTo: (holder: XmlElement, step: XmlElement) => Conversion | undefined;
  /** For a new field: all rows with the same name make one field together. */
  readonly isShared: boolean;
  /** The tag only holds the rows of a list. */
  readonly isHolder: boolean;
}

/** To a type, or to that of a field that comes in. */
export interface Conversion {
  readonly type?: string;
  readonly field?: string;
  readonly format?: string;
}

export type KettleSetting = SettingType & Partial<KettleDetails>;
export type KettleSettings = Readonly<Record<string, KettleSetting>>;

/** By path: the value in a new step and that of an absent tag, or one value that is both. Neither for the holder of a list. */
type Defaults = Record<string, string | (string | null)[]>;

export const kind = settingKinds<KettleDetails>(['Y', 'N']);

export const REQUIRED = { isRequired: true } as const;
export const ONE_OF_ITS_CHOICES = { isNeeded: true, loadsAs: 'one of its choices' } as const;
export const WHOLE_NUMBER = { isNeeded: true, loadsAs: 'a whole number' } as const;

const SPELLINGS = [
  ['Y', 'N'],
  ['true', 'false'],
  ['yes', 'no'],
] as const;

export function hasDefaults(owner: 'step' | 'entry', id: string): boolean {
  return Object.hasOwn(defaults[owner], id);
}

/** In the order in which Kettle writes them. */
export function writtenPaths(owner: 'step' | 'entry', id: string): string[] {
  return Object.keys((defaults[owner] as Record<string, Defaults>)[id] ?? {});
}

export function withDefaults(
  owner: 'step' | 'entry',
  id: string,
  declared: KettleSettings = {},
): KettleSettings {
  const known = (defaults[owner] as Record<string, Defaults>)[id] ?? {};
  const settings: Record<string, KettleSetting> = {};
  for (const [path, values] of Object.entries(known)) {
    const [initial = '', absent = ''] = typeof values === 'string' ? [values, values] : values;
    const spelling = SPELLINGS.find((pair) => pair.some((each) => each === initial));
    settings[path] = {
      label: '',
      kind: spelling ? 'flag' : 'text',
      initial: initial ?? undefined,
      absent: absent ?? undefined,
      ...(declared[path] ?? { spelling, isHolder: Array.isArray(values) && values.length === 0 }),
    };
  }
  return { ...declared, ...settings };
}

/** The settings of one kind, each as the tag that holds it and the list whose rows have that tag. */
export function tagsOf(
  settings: KettleSettings | undefined,
  wanted: SettingType['kind'],
  each?: string,
): (NameTag & { readonly setting: KettleSetting })[] {
  return Object.entries(settings ?? {}).flatMap(([tag, setting]) =>
    setting.kind === wanted
      ? [{ each, tag, when: setting.when, setting }]
      : each
        ? []
        : tagsOf(setting.cells, wanted, tag),
  );
}
