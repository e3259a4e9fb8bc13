// Settings that several families share. Studio gives a parameter that the file lacks the default of
// its descriptor, so `absent` is only given where versions and database vendors agree on that.
import { kind, type TalendSetting } from './parts';

export function ticked(label: string): TalendSetting {
  return kind.flag(label, { absent: 'true' });
}

export function unticked(label: string): TalendSetting {
  return kind.flag(label, { absent: 'false' });
}

export function radio(label: string, absent?: 'true' | 'false', group = ''): TalendSetting {
  return kind.flag(label, { absent, widget: 'RADIO', group });
}

/** Every component has these. A user's preferences can change the default of the first three. */
export const COMMON = {
  LABEL: kind.text('Label', { absent: '__UNIQUE_NAME__' }),
  HINT: kind.text('Hint', { absent: '<b>__UNIQUE_NAME__</b><br>__COMMENT__' }),
  CONNECTION_FORMAT: kind.text('Name of new links', { absent: 'row' }),
  COMMENT: kind.text('Comment', { absent: '', widget: 'MEMO' }),
  INFORMATION: unticked('Show the information icon'),
  ACTIVATE: ticked('Active'),
  DUMMY: unticked('Pass rows through while deactivated'),
  TSTATCATCHER_STATS: unticked('Report to tStatCatcher'),
  VALIDATION_RULES: unticked('Use a validation rule'),
  PARALLELIZE: unticked('Run in parallel'),
  PARALLELIZE_NUMBER: kind.number('Parallel runs'),
  PARALLELIZE_KEEP_EMPTY: unticked('Keep empty partitions'),
};

export const NUMBER_SEPARATORS = {
  ADVANCED_SEPARATOR: unticked('Set number separators'),
  THOUSANDS_SEPARATOR: kind.text('Thousands separator', { absent: '","' }),
  DECIMAL_SEPARATOR: kind.text('Decimal separator', { absent: '"."' }),
};

export const FILE = {
  FILENAME: kind.file('File'),
  ENCODING: kind.text('Encoding', { absent: '"ISO-8859-15"', widget: 'ENCODING_TYPE' }),
};

export const FILE_WRITING = {
  CREATE: ticked('Create the folder if missing'),
  FLUSHONROW: unticked('Set the flush size'),
  DELETE_EMPTYFILE: unticked('Write no empty file'),
};

export const SCRIPT = {
  CODE: kind.code('Code', 'java'),
  IMPORT: kind.code('Imports', 'java', { widget: 'MEMO_IMPORT' }),
};

export const NAME_AND_VALUE = { NAME: kind.text('Name'), VALUE: kind.text('Value') };
