// The settings that describe a field, which many steps repeat under tags of their own.
import { value } from '../read/settings';
import { FIELDS } from './parts';
import { kind, type KettleSetting, type KettleSettings } from './settings';

const VALUE_TYPES = [
  'None',
  'String',
  'Integer',
  'Number',
  'BigNumber',
  'Boolean',
  'Date',
  'Timestamp',
  'Binary',
  'Serializable',
  'Internet Address',
];

export const offIfAbsent = (label: string): KettleSetting => kind.flag(label, { absent: 'N' });

/** Older versions wrote "-" for no type. Some steps take a type of their own then. */
export const dataType = (label = 'Type', absent = 'None'): KettleSetting =>
  kind.choice(label, VALUE_TYPES, {
    absent,
    synonyms: { '-': absent, None: absent },
    ignoresCase: true,
  });

export const size = (prefix = '', absent = '-1'): KettleSettings => ({
  [`${prefix}length`]: kind.number('Length', { absent }),
  [`${prefix}precision`]: kind.number('Precision', { absent }),
});

export const symbols = (prefix = ''): KettleSettings => ({
  [`${prefix}decimal_symbol`]: kind.text('Decimal symbol'),
  [`${prefix}grouping_symbol`]: kind.text('Grouping symbol'),
  [`${prefix}currency_symbol`]: kind.text('Currency symbol'),
});

/** Kettle fills it in from another cell when it loads the row. */
export const sameAs = (tag: string): Pick<KettleSetting, 'absentIn'> => ({
  absentIn: (row) => value(row, tag),
});

/** A value that is converted to the type in the same row. */
export const constant = (label: string, formatTag?: string): KettleSetting =>
  kind.text(label, {
    convertedTo: (row) => ({
      type: value(row, 'type'),
      format: formatTag && value(row, formatTag),
    }),
  });

export const FORMAT = kind.text('Format');

export const TRIM = kind.choice('Trim', ['none', 'left', 'right', 'both'], {
  absent: 'none',
  ignoresCase: true,
});

/** Most flags are off unless they hold Y. */
export const TAKES_TRUE = { synonyms: { true: 'Y' } };

export const EMPTY_STRING = offIfAbsent('Set to an empty string');

export const TYPED_FIELD: KettleSettings = {
  name: kind.newField('Name'),
  type: dataType(),
  format: FORMAT,
  ...size(),
  currency: kind.text('Currency symbol'),
  decimal: kind.text('Decimal symbol'),
  group: kind.text('Grouping symbol'),
};

export const CONSTANT_FIELDS: KettleSettings = {
  [FIELDS]: kind.list('Field', {
    ...TYPED_FIELD,
    nullif: constant('Value', 'format'),
    set_empty_string: EMPTY_STRING,
  }),
};

export const fieldNames = (label = 'Field'): KettleSetting =>
  kind.list(label, { name: kind.field('Field') });

export const TEMPORARY_FILES: KettleSettings = {
  directory: kind.text('Folder for temporary files'),
  prefix: kind.text('Prefix of temporary files'),
};
