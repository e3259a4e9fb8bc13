import { leadingText, type XmlElement } from '../../../xml/element';
import { withoutComments } from '../../sql-captions';
import { rows, section, value } from '../read/settings';
import { TAKES_TRUE } from './field-settings';
import {
  baseName,
  choose,
  connection,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showTable,
  textForm,
  typeOf,
  unlessZero,
} from './parts';
import { type KettleSetting, type KettleSettings, kind, REQUIRED } from './settings';
import type { CallTags, Part, StepType, Text } from './step-type';

/** Every streaming consumer runs a transformation, whatever its type is called. */
export function streamingCall(step: XmlElement): CallTags | undefined {
  const file = ['TRANSFORMATION_PATH', 'transformationPath'].find((tag) => section(step, tag));
  const result = { tag: 'SUB_STEP', purpose: 'source of results', ifUnknown: 'it returns no rows' };
  return file
    ? { extension: '.ktr', file, inherits: () => 'all', calleeSteps: [result] }
    : undefined;
}

export const table = joined('.', 'schema', 'table');

export const lookupTable = joined('.', 'lookup/schema', 'lookup/table');

export const sql = showCode('SQL', 'sql', 'sql');

const operands = choose(
  is('condition', 'BETWEEN'),
  joined(' AND ', 'name', 'name2'),
  choose(is('condition', 'IS NULL', 'IS NOT NULL'), literal(''), 'name'),
);

export const keyConditions = list(
  'lookup/key',
  joined(' ', 'field', 'condition', operands),
  ' AND ',
);

export function inTable(name: Text): Part {
  return (step) => [...connection(step), ...show('Table', name)(step)];
}

export const bareStatement = (step: XmlElement): string => withoutComments(value(step, 'sql'));

export function perField(label: string, nameTag: string, columns: Record<string, Text>): StepType {
  return { summary: shortList(FIELDS, nameTag), shows: [showTable(label, FIELDS, columns)] };
}

/** Inputs list their files as repeating `name` and `filemask` tags, with no element per file. */
function listedFiles(step: XmlElement): string[] {
  const masks = rows(step, 'file/filemask').map(leadingText);
  return rows(step, 'file/name')
    .map((name, index) => leadingText(name) + (masks[index] ? ` (${masks[index]})` : ''))
    .filter(Boolean);
}

const inputFiles = (step: XmlElement): string => listedFiles(step).join(', ');

const firstInput = firstOf('file/filemask', baseName('file/name'));

// Kettle has always misspelled this tag.
export const outputFile = joined('.', 'file/name', 'file/extention');

export const SEPARATORS = { '\t': 'tab', ' ': 'space' };

export const separator = show('Separator', decoded('separator', { ...SEPARATORS, '$[09]': 'tab' }));

export const encoding = show('Encoding', 'encoding');

export const rowLimit = show('Row limit', unlessZero('limit'));

/** An input that reads listed files, or else whatever a field holds when the switch is on. */
export function fileInput(fieldSwitch: string, field: string, ...parts: Part[]): StepType {
  return {
    category: 'file-input',
    summary: choose(on(fieldSwitch), fromField(field), firstInput),
    shows: [show('Reads', choose(on(fieldSwitch), fromField(field), inputFiles)), ...parts],
  };
}

export function singleFileInput(file: Text, ...parts: Part[]): StepType {
  return { category: 'file-input', summary: baseName(file), shows: [show('File', file), ...parts] };
}

export function fileOutput(file: Text, ...parts: Part[]): StepType {
  return { ...singleFileInput(file, ...parts), category: 'file-output' };
}

export function pathFields(heading: string, tag: string): Part {
  return showTable('Fields', FIELDS, { Name: 'name', [heading]: tag, Type: typeOf('type') });
}

export const writtenFields = show(
  'Fields',
  firstOf(list(FIELDS, joined(' ', 'name', phrased('($)', textForm))), literal('all')),
);

export const CONNECTION = kind.connection('Connection', REQUIRED);

export const TARGET_TABLE = {
  connection: CONNECTION,
  schema: kind.text('Schema'),
  table: kind.text('Table', REQUIRED),
};

export const unticked = (label: string): KettleSetting => kind.flag(label, { absent: 'N' });

/** An empty one can be saved as the bare prefix. */
export const password = (label: string): KettleSetting =>
  kind.secret(label, { synonyms: { 'Encrypted ': '' } });

export const sqlWithSwitch = (tag: string, isRequired = false): KettleSettings => ({
  connection: CONNECTION,
  sql: kind.code('SQL', 'sql', { isRequired, runs: { expands: on(tag) } }),
  [tag]: kind.flag('Replace variables'),
});

export const DATA_TYPE = kind.choice(
  'Type',
  [
    'None',
    'String',
    'Integer',
    'Number',
    'BigNumber',
    'Date',
    'Timestamp',
    'Boolean',
    'Binary',
    'Serializable',
    'Internet Address',
  ],
  { absent: 'None', synonyms: { '-': 'None' }, ignoresCase: true },
);

export const sizedType = (unset = '-1'): KettleSettings => ({
  type: DATA_TYPE,
  length: kind.number('Length', { absent: unset }),
  precision: kind.number('Precision', { absent: unset }),
});

export const FORMATTED_TYPE = {
  ...sizedType(),
  format: kind.text('Format'),
  currency: kind.text('Currency symbol'),
  decimal: kind.text('Decimal symbol'),
  group: kind.text('Grouping symbol'),
};

export const TRIM_TYPE = kind.choice('Trim', ['none', 'left', 'right', 'both'], {
  absent: 'none',
  ignoresCase: true,
});

export const PARSED_FIELD = {
  name: kind.newField('Name'),
  ...FORMATTED_TYPE,
  trim_type: TRIM_TYPE,
};

export const WRITTEN_FIELD = {
  name: kind.field('Field'),
  ...FORMATTED_TYPE,
  nullif: kind.text('Text for null'),
};

/** Where a field has a class of its own in Kettle, anything but "N" switches this on. */
export const REPEATS_UNLESS_OFF = kind.flag('Repeat the last value', {
  ...TAKES_TRUE,
  absent: 'Y',
  initial: 'N',
});

const PER_FILE = { repeats: 'File' };

export const LISTED_FILES = {
  'file/name': kind.file('File or folder', PER_FILE),
  'file/filemask': kind.text('Pattern', PER_FILE),
  'file/exclude_filemask': kind.text('Pattern to exclude', PER_FILE),
  'file/file_required': { ...unticked('Required'), ...PER_FILE },
  'file/include_subfolders': { ...unticked('Include subfolders'), ...PER_FILE },
};

export const ROW_NUMBER = {
  rownum: kind.flag('Add the row number'),
  rownum_field: kind.newField('Row number'),
  limit: kind.number('Row limit'),
};

export const SOURCE_FIELDS = {
  include: kind.flag('Add the file name'),
  include_field: kind.newField('File name'),
  ...ROW_NUMBER,
};

export const FILE_FACTS = {
  shortFileFieldName: kind.newField('Short file name'),
  extensionFieldName: kind.newField('File extension'),
  pathFieldName: kind.newField('File path'),
  sizeFieldName: kind.newField('File size'),
  hiddenFieldName: kind.newField('File is hidden'),
  lastModificationTimeFieldName: kind.newField('Time of last change'),
  uriNameFieldName: kind.newField('File URI'),
  rootUriNameFieldName: kind.newField('Root URI'),
};

export const ADD_TO_RESULT = kind.flag('Add the files to the result');

export const ENCODING = kind.text('Encoding');

export const OUTPUT_FILE = {
  'file/name': kind.file('File'),
  'file/extention': kind.text('Extension'),
  'file/split': kind.flag('Copy number in the name'),
  'file/add_date': kind.flag('Date in the name'),
  'file/add_time': kind.flag('Time in the name'),
  'file/SpecifyFormat': kind.flag('Own date format in the name'),
  'file/date_time_format': kind.datePattern('Date format in the name'),
  'file/splitevery': kind.number('Rows per file'),
};

export const CREATE_LATE = kind.flag('Create the file only at the first row');

const KEY_COMPARISONS = [
  '=',
  '<>',
  '<',
  '<=',
  '>',
  '>=',
  'LIKE',
  'BETWEEN',
  'IS NULL',
  'IS NOT NULL',
];

/** `more` are comparisons that only this type knows. */
export const keyedTable = (...more: string[]): KettleSettings => ({
  connection: TARGET_TABLE.connection,
  'lookup/schema': TARGET_TABLE.schema,
  'lookup/table': TARGET_TABLE.table,
  'lookup/key': kind.list('Key', {
    field: kind.text('Column'),
    // It goes into the SQL as it is.
    condition: kind.choice('Comparison', [...KEY_COMPARISONS, ...more], {
      absent: '=',
      takesOthers: true,
    }),
    name: kind.field('Field'),
    name2: kind.field('Second field', { when: (key) => value(key, 'condition') === 'BETWEEN' }),
  }),
});

export const SAME_AS_NAME = { absentIn: (row: XmlElement): string => value(row, 'name') };

export const LOCATED_BY = {
  filename: 'file name',
  rep_name: 'name in the repository',
  rep_ref: 'id in the repository',
};

/** For a setting that only counts with this way of finding the callee. */
export function foundBy(method: keyof typeof LOCATED_BY): Pick<KettleSetting, 'when'> {
  return { when: (step) => (value(step, 'specification_method') || method) === method };
}

/** Files from before the choice was saved use the first way that is filled in. */
export function locatedBy(nameTag: string, idTag: string): KettleSetting {
  return kind.choice('Found by', LOCATED_BY, {
    absentIn(step) {
      if (value(step, 'filename')) return 'filename';
      if (value(step, idTag)) return 'rep_ref';
      return value(step, nameTag) ? 'rep_name' : 'filename';
    },
  });
}
