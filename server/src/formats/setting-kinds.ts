// The words in which a format declares the settings of a type.
import type { CodeLanguage } from '../model/details';
import type { SettingKind, SettingType } from '../model/settings';

type Details = Partial<
  Pick<
    SettingType,
    | 'absent'
    | 'initial'
    | 'spelling'
    | 'synonyms'
    | 'ignoresCase'
    | 'isMain'
    | 'isNeeded'
    | 'isRequired'
    | 'source'
    | 'identifiedBy'
    | 'choices'
  >
>;

/** `Extra` is what only this format says of a setting. `spelling` is how it writes most flags. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it would repeat every signature below
export function settingKinds<Extra extends object>(spelling: SettingType['spelling']) {
  type More = Details & Partial<Extra>;
  type Declared = SettingType & Partial<Extra>;
  const declare = (own: SettingType, more?: More): Declared => ({ ...own, ...more }) as Declared;
  const plain =
    (kind: SettingKind) =>
    (label: string, more?: More): Declared =>
      declare({ label, kind }, more);

  return {
    text: plain('text'),
    number: plain('number'),
    field: plain('field'),
    newField: plain('new-field'),
    step: plain('step'),
    connection: plain('connection'),
    variable: plain('variable'),
    file: plain('file'),
    datePattern: plain('date-pattern'),
    secret: plain('secret'),
    dropped: declare({ label: '', kind: 'dropped' }),
    flag: (label: string, more?: More): Declared =>
      declare({ label, kind: 'flag', spelling }, more),
    /** Values that speak for themselves can be given as a list. */
    choice(label: string, values: string[] | Record<string, string>, more?: More): Declared {
      const choices = Array.isArray(values)
        ? Object.fromEntries(values.map((value) => [value, value]))
        : values;
      return declare({ label, kind: 'choice', choices }, more);
    },
    code: (label: string, language: CodeLanguage, more?: More): Declared =>
      declare({ label, kind: 'code', language }, more),
    /** The label names one row. */
    list: (label: string, cells: Record<string, Declared>, more?: More): Declared =>
      declare({ label, kind: 'list', cells }, more),
  };
}
