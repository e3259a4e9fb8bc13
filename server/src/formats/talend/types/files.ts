import {
  always,
  baseName,
  type Catalogue,
  choose,
  type ComponentType,
  decoded,
  diesOnError,
  firstOf,
  kind,
  list,
  literal,
  off,
  on,
  type Part,
  read,
  show,
  showOptions,
  spoken,
  type Text,
} from './parts';
import { FILE, FILE_WRITING, NUMBER_SEPARATORS, radio, ticked, unticked } from './settings';

const CSV = {
  CSV_OPTION: unticked('CSV options'),
  ROWSEPARATOR: kind.text('Row separator', { absent: '"\\n"' }),
  CSVROWSEPARATOR: kind.text('CSV row separator', { absent: '"\\n"', widget: 'OPENED_LIST' }),
  FIELDSEPARATOR: kind.text('Field separator', { absent: '";"' }),
  ESCAPE_CHAR: kind.text('Escape character', { absent: '"""' }),
  TEXT_ENCLOSURE: kind.text('Text enclosure', { absent: '"""' }),
};

const LINES = {
  HEADER: kind.number('Header rows'),
  FOOTER: kind.number('Footer rows'),
  LIMIT: kind.number('Row limit'),
  REMOVE_EMPTY_ROW: ticked('Skip empty rows'),
  RANDOM: unticked('Read random rows'),
  NB_RANDOM: kind.number('Number of random rows', { absent: '10' }),
};

const file = choose(on('USESTREAM'), 'STREAMNAME', 'FILENAME');
const separator = show('Separator', (scope) =>
  read('FIELDSEPARATOR', scope).replaceAll('\t', 'tab').replace(/^ $/, 'space'),
);
const usesFolder = { DIRECTORY: off('USE_DEFAULT_DIR') };
const reading = [
  show('Header rows', decoded('HEADER', { '0': '' })),
  show('Row limit', decoded('LIMIT', { '-1': '' })),
  show('Encoding', 'ENCODING'),
];

export function fileInput(...parts: Part[]): ComponentType {
  return { category: 'file-input', summary: baseName(file), shows: [show('File', file), ...parts] };
}

export function fileOutput(...parts: Part[]): ComponentType {
  return { ...fileInput(...parts), category: 'file-output' };
}

function onFile(label: string, path: Text, ...parts: Part[]): ComponentType {
  return { category: 'file', summary: baseName(path), shows: [show(label, path), ...parts] };
}

export const FILES: Catalogue = {
  tFileInputDelimited: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...CSV,
      ...FILE,
      ...LINES,
      UNCOMPRESS: unticked('Read from a zip file'),
      DIE_ON_ERROR: unticked('Die on error'),
      TRIMALL: unticked('Trim all columns'),
      TRIMSELECT: kind.list('Column to trim', {
        SCHEMA_COLUMN: kind.newField('Column'),
        TRIM: kind.flag('Trim'),
      }),
      CHECK_FIELDS_NUM: unticked('Check the number of fields'),
      CHECK_DATE: unticked('Check dates'),
      SPLITRECORD: unticked('Split rows before fields'),
      SKIP_BOM: kind.flag('Skip the byte order mark'),
      ENABLE_DECODE: unticked('Decode hex and octal numbers'),
      DECODE_COLS: kind.list('Column to decode', {
        SCHEMA_COLUMN: kind.newField('Column'),
        DECODE: kind.flag('Decode'),
      }),
    },
    ...fileInput(
      separator,
      ...reading,
      showOptions({ 'fields may be quoted': 'CSV_OPTION', ...diesOnError }),
    ),
  },
  tFileInputFullRow: {
    settings: {
      ...FILE,
      ...LINES,
      ROWSEPARATOR: kind.text('Row separator', { absent: '"\\n"' }),
      DIE_ON_ERROR: unticked('Die on error'),
    },
    ...fileInput(...reading),
  },
  tFileInputPositional: fileInput(show('Widths', 'PATTERN'), ...reading),
  tFileInputRegex: fileInput(show('Pattern', 'REGEX'), ...reading),
  tFileInputExcel: fileInput(
    show('Sheets', choose(on('ALL_SHEETS'), literal('all'), list('SHEETLIST', 'SHEETNAME'))),
    ...reading,
  ),
  tFileOutputDelimited: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...CSV,
      ...FILE,
      ...FILE_WRITING,
      USESTREAM: unticked('Use an output stream'),
      STREAMNAME: kind.text('Output stream'),
      OS_LINE_SEPARATOR_AS_ROW_SEPARATOR: ticked("Use the system's line separator"),
      APPEND: unticked('Append'),
      INCLUDEHEADER: kind.flag('Include a header'),
      COMPRESS: unticked('Compress as zip'),
      SPLIT: unticked('Split into several files'),
      SPLIT_EVERY: kind.number('Rows per file', { absent: '1000' }),
      FLUSHONROW_NUM: kind.number('Rows per flush', { absent: '1' }),
      ROW_MODE: unticked('Write row by row'),
      FILE_EXIST_EXCEPTION: kind.flag('Fail if the file exists'),
    },
    ...fileOutput(
      separator,
      show('Encoding', 'ENCODING'),
      showOptions({ appends: 'APPEND', 'writes a header': 'INCLUDEHEADER', zipped: 'COMPRESS' }),
    ),
    mirror: 'exact',
  },
  tFileOutputExcel: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...FILE,
      ...FILE_WRITING,
      VERSION_2007: kind.flag('Write xlsx'),
      USESTREAM: unticked('Use an output stream'),
      STREAMNAME: kind.text('Output stream'),
      SHEETNAME: kind.text('Sheet'),
      INCLUDEHEADER: kind.flag('Include a header'),
      APPEND_FILE: unticked('Append to the file'),
      APPEND_SHEET: unticked('Append to the sheet'),
      FIRST_CELL_Y_ABSOLUTE: unticked('Set the first cell'),
      FIRST_CELL_X: kind.number('First cell X', { absent: '0' }),
      FIRST_CELL_Y: kind.number('First cell Y', { absent: '0' }),
      KEEP_CELL_FORMATING: unticked('Keep cell formats'),
      FONT: kind.choice('Font', {
        '': 'none',
        ARIAL: 'arial',
        TIMES: 'times',
        COURIER: 'courier',
        TAHOMA: 'tahoma',
      }),
      IS_ALL_AUTO_SZIE: unticked('Auto-size all columns'),
      AUTO_SZIE_SETTING: kind.list('Column to auto-size', {
        SCHEMA_COLUMN: kind.field('Column'),
        IS_AUTO_SIZE: kind.flag('Auto-size'),
      }),
      FLUSHONROW_NUM: kind.number('Rows per flush', { absent: '100' }),
      RECALCULATE_FORMULA: unticked('Recalculate formulas'),
      PROTECT_FILE: kind.flag('Protect the file'),
    },
    ...fileOutput(
      show('Sheet', 'SHEETNAME'),
      showOptions({ 'writes a header': 'INCLUDEHEADER', appends: 'APPEND_FILE' }),
    ),
    mirror: 'exact',
  },
  tFileList: {
    settings: {
      DIRECTORY: kind.file('Folder', { widget: 'DIRECTORY' }),
      LIST_MODE: kind.choice(
        'What to list',
        { FILES: 'files', DIRECTORIES: 'folders', BOTH: 'both' },
        { absent: 'FILES' },
      ),
      INCLUDSUBDIR: unticked('Include subfolders'),
      CASE_SENSITIVE: kind.choice('Case-sensitive', ['YES', 'NO'], { absent: 'YES' }),
      ERROR: unticked('Fail if nothing is found'),
      GLOBEXPRESSIONS: ticked('Masks are globs'),
      FILES: kind.list('File mask', { FILEMASK: kind.text('Mask') }),
      ORDER_BY_NOTHING: radio('Default order', 'true'),
      ORDER_BY_FILENAME: radio('Order by name', 'false'),
      ORDER_BY_FILESIZE: radio('Order by size', 'false'),
      ORDER_BY_MODIFIEDDATE: radio('Order by date modified', 'false'),
      ORDER_ACTION_ASC: radio('Ascending', 'true', 'direction'),
      ORDER_ACTION_DESC: radio('Descending', 'false', 'direction'),
      IFEXCLUDE: unticked('Exclude files'),
      EXCLUDEFILEMASK: kind.text('Mask to exclude'),
      FORMAT_FILEPATH_TO_SLASH: unticked('Use slashes in paths'),
    },
    category: 'loop',
    summary: firstOf(list('FILES', 'FILEMASK'), baseName('DIRECTORY')),
    shows: [
      show('Folder', 'DIRECTORY'),
      show('Lists', spoken('LIST_MODE')),
      show('Masks', list('FILES', 'FILEMASK')),
      showOptions({ 'includes subfolders': 'INCLUDSUBDIR' }),
    ],
    switches: { FILES: always, ...usesFolder },
  },
  tFileExist: {
    ...onFile('File', firstOf('FILE_NAME', 'FILENAME')),
    switches: { FILE_NAME: always },
  },
  tFileDelete: {
    settings: {
      FILENAME: kind.file('File'),
      DIRECTORY: kind.file('Folder', { widget: 'DIRECTORY' }),
      PATH: kind.file('Path', { widget: 'TEXT' }),
      FAILON: kind.flag('Fail on error'),
      FOLDER: unticked('Delete a folder'),
      FOLDER_FILE: unticked('Delete a file or folder'),
    },
    ...onFile(
      'Deletes',
      choose(on('FOLDER_FILE'), 'PATH', choose(on('FOLDER'), 'DIRECTORY', 'FILENAME')),
    ),
  },
  tFileCopy: {
    ...onFile(
      'From',
      choose(off('ENABLE_COPY_DIRECTORY'), 'FILENAME', 'SOURCE_DERECTORY'),
      show('To', 'DESTINATION'),
      show('New name', choose(on('RENAME'), 'DESTINATION_RENAME')),
      showOptions({ 'removes the source': 'REMOVE_FILE', overwrites: 'REPLACE_FILE' }),
    ),
    switches: { DESTINATION: always },
  },
  tFileOutputPositional: { mirror: 'exact' },
  tFileArchive: { switches: { TARGET: always } },
  tFileUnarchive: { switches: { ZIPFILE: always, ...usesFolder } },
  tFileCompare: { switches: { FILE_TO_COMPARE: always, REFERENCE_FILE: always } },
  tNamedPipeClose: { switches: { PIPE: always } },
  tWaitForFile: { switches: usesFolder },
};
