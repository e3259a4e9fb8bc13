import {
  baseName,
  type Catalogue,
  choose,
  type ComponentType,
  decoded,
  diesOnError,
  firstOf,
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

const file = choose(on('USESTREAM'), 'STREAMNAME', 'FILENAME');
const separator = show('Separator', (scope) =>
  read('FIELDSEPARATOR', scope).replaceAll('\t', 'tab').replace(/^ $/, 'space'),
);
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
  tFileInputDelimited: fileInput(
    separator,
    ...reading,
    showOptions({ 'fields may be quoted': 'CSV_OPTION', ...diesOnError }),
  ),
  tFileInputFullRow: fileInput(...reading),
  tFileInputPositional: fileInput(show('Widths', 'PATTERN'), ...reading),
  tFileInputRegex: fileInput(show('Pattern', 'REGEX'), ...reading),
  tFileInputExcel: fileInput(
    show('Sheets', choose(on('ALL_SHEETS'), literal('all'), list('SHEETLIST', 'SHEETNAME'))),
    ...reading,
  ),
  tFileOutputDelimited: fileOutput(
    separator,
    show('Encoding', 'ENCODING'),
    showOptions({ appends: 'APPEND', 'writes a header': 'INCLUDEHEADER', zipped: 'COMPRESS' }),
  ),
  tFileOutputExcel: fileOutput(
    show('Sheet', 'SHEETNAME'),
    showOptions({ 'writes a header': 'INCLUDEHEADER', appends: 'APPEND_FILE' }),
  ),
  tFileList: {
    category: 'loop',
    summary: firstOf(list('FILES', 'FILEMASK'), baseName('DIRECTORY')),
    shows: [
      show('Folder', 'DIRECTORY'),
      show('Lists', spoken('LIST_MODE')),
      show('Masks', list('FILES', 'FILEMASK')),
      showOptions({ 'includes subfolders': 'INCLUDSUBDIR' }),
    ],
  },
  tFileExist: onFile('File', firstOf('FILE_NAME', 'FILENAME')),
  tFileDelete: onFile(
    'Deletes',
    choose(on('FOLDER_FILE'), 'PATH', choose(on('FOLDER'), 'DIRECTORY', 'FILENAME')),
  ),
  tFileCopy: onFile(
    'From',
    choose(off('ENABLE_COPY_DIRECTORY'), 'FILENAME', 'SOURCE_DERECTORY'),
    show('To', 'DESTINATION'),
    show('New name', choose(on('RENAME'), 'DESTINATION_RENAME')),
    showOptions({ 'removes the source': 'REMOVE_FILE', overwrites: 'REPLACE_FILE' }),
  ),
};
