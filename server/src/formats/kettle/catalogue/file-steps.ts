import {
  baseName,
  choose,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  off,
  on,
  phrased,
  show,
  showOptions,
  showTable,
  typedFields,
  typeOf,
  unlessZero,
  when,
} from './parts';
import { leadingText, type XmlElement } from '../../../xml/element';
import { rows } from '../settings';
import type { Catalogue, Part, StepTag, StepType, Text } from './step-type';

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
const outputFile = joined('.', 'file/name', 'file/extention');
const separator = show(
  'Separator',
  decoded('separator', { '\t': 'tab', '$[09]': 'tab', ' ': 'space' }),
);
const encoding = show('Encoding', 'encoding');
const rowLimit = show('Row limit', unlessZero('limit'));

const FILE_NAME_SOURCE: StepTag = {
  tag: 'accept_stepname',
  when: on('accept_filenames'),
  role: 'source',
  purpose: 'source of file names',
  label: 'file names',
  ifUnknown: 'it gets no file names',
};

/** An input that reads listed files, or else whatever a field holds when the switch is on. */
function fileInput(fieldSwitch: string, field: string, ...parts: Part[]): StepType {
  return {
    category: 'file-input',
    summary: choose(on(fieldSwitch), fromField(field), firstInput),
    shows: [show('Reads', choose(on(fieldSwitch), fromField(field), inputFiles)), ...parts],
  };
}

function singleFileInput(file: Text, ...parts: Part[]): StepType {
  return { category: 'file-input', summary: baseName(file), shows: [show('File', file), ...parts] };
}

function fileOutput(file: Text, ...parts: Part[]): StepType {
  return { ...singleFileInput(file, ...parts), category: 'file-output' };
}

function pathFields(heading: string, tag: string): Part {
  return showTable('Fields', FIELDS, { Name: 'name', [heading]: tag, Type: typeOf('type') });
}

const writtenFields = show('Fields', firstOf(list(FIELDS), literal('all')));
const datedName = {
  'adds the date to the name': 'file/add_date',
  'adds the time to the name': 'file/add_time',
};

const TEXT_FILE_INPUT: StepType = {
  ...fileInput(
    'accept_filenames',
    'accept_field',
    when(is('file/type', 'CSV'), separator),
    encoding,
    rowLimit,
    showOptions({
      'has a header': 'header',
      'fixed width': is('file/type', 'Fixed'),
      'ignores errors': 'error_ignored',
    }),
    typedFields,
  ),
  steps: [FILE_NAME_SOURCE],
};

const TEXT_FILE_OUTPUT = fileOutput(
  choose(on('fileNameInField'), fromField('fileNameField'), outputFile),
  separator,
  encoding,
  showOptions({
    'writes a header': 'header',
    appends: 'file/append',
    ...datedName,
    'writes to the servlet instead': 'file/servlet_output',
  }),
  writtenFields,
);

const EXCEL_OUTPUT = fileOutput(
  outputFile,
  show('Sheet', 'file/sheetname'),
  showOptions(datedName),
  writtenFields,
);

export const FILE_STEPS: Catalogue = {
  TextFileInput: TEXT_FILE_INPUT,
  OldTextFileInput: TEXT_FILE_INPUT,
  HadoopFileInputPlugin: { ...TEXT_FILE_INPUT, name: 'Hadoop file input' },
  CsvInput: singleFileInput(
    firstOf('filename', fromField('filename_field')),
    show(
      'If it has an input hop',
      phrased(
        'reads the files in field $ instead',
        choose((step) => !is('filename', '')(step), 'filename_field'),
      ),
    ),
    separator,
    encoding,
    showOptions({ 'has a header': 'header' }),
    typedFields,
  ),
  FixedInput: singleFileInput('filename', encoding, pathFields('Width', 'width')),
  ExcelInput: {
    ...fileInput(
      'accept_filenames',
      'accept_field',
      show('Sheets', list('sheets/sheet')),
      rowLimit,
      typedFields,
    ),
    steps: [FILE_NAME_SOURCE],
  },
  XBaseInput: {
    ...singleFileInput(
      choose(on('accept_filenames'), fromField('accept_field'), 'file_dbf'),
      rowLimit,
    ),
    steps: [FILE_NAME_SOURCE],
  },
  getXMLData: fileInput(
    'IsInFields',
    'XmlField',
    show('Loop XPath', 'loopxpath'),
    rowLimit,
    pathFields('XPath', 'xpath'),
  ),
  JsonInput: fileInput('IsInFields', 'valueField', rowLimit, pathFields('Path', 'path')),
  YamlInput: fileInput('IsInFields', 'YamlField', pathFields('Path', 'path')),
  LoadFileInput: fileInput('IsInFields', 'DynamicFilenameField', encoding, typedFields),
  PropertyInput: fileInput('filefield', 'filename_Field', pathFields('Column', 'column')),
  GetFileNames: fileInput(
    'filefield',
    'filename_Field',
    when(on('filefield'), show('Pattern', fromField('wildcard_Field'))),
    show(
      'Lists',
      decoded('filter/filterfiletype', {
        all_files: 'files and folders',
        only_files: 'files',
        only_folders: 'folders',
      }),
    ),
  ),
  XMLInputStream: singleFileInput('filename', encoding),
  CubeInput: singleFileInput('file/name', rowLimit),
  CubeOutput: fileOutput('file/name'),
  TextFileOutput: TEXT_FILE_OUTPUT,
  TextFileOutputLegacy: TEXT_FILE_OUTPUT,
  ExcelOutput: EXCEL_OUTPUT,
  TypeExitExcelWriterStep: EXCEL_OUTPUT,
  XMLOutput: fileOutput(
    outputFile,
    show('Elements', joined('/', 'xml_main_element', 'xml_repeat_element')),
    writtenFields,
  ),
  JsonOutput: fileOutput(
    choose(
      is('operation_type', 'outputvalue'),
      literal(''),
      choose(off('file/servlet_output'), outputFile),
    ),
    show('Output field', choose(is('operation_type', 'writetofile'), literal(''), 'outputValue')),
    show('Block', 'jsonBloc'),
    showTable('Fields', FIELDS, { Field: 'name', Element: 'element' }),
  ),
  FileExists: {
    category: 'file',
    summary: fromField('filenamefield'),
    shows: [show('File', fromField('filenamefield')), show('Result field', 'resultfieldname')],
  },
  ProcessFiles: {
    category: 'file',
    summary: joined(' ', 'operation_type', phrased('file in $', 'sourcefilenamefield')),
    shows: [
      show('Operation', 'operation_type'),
      show('Source', fromField('sourcefilenamefield')),
      show('Target', fromField('targetfilenamefield')),
      showOptions({ 'overwrites the target': 'overwritetargetfile', 'only simulates': 'simulate' }),
    ],
  },
  StataInput: {
    name: 'Stata input',
    category: 'file-input',
    steps: [
      {
        tag: 'data_destination',
        role: 'name',
        purpose: 'data target',
        ifUnknown: 'the plug-in cannot send it rows',
      },
    ],
  },
  StataOutput: {
    ...fileOutput('file_name'),
    name: 'Stata output',
    steps: [
      {
        tag: 'meta_origin',
        role: 'name',
        purpose: 'source of metadata',
        ifUnknown: 'the plug-in cannot read from it',
      },
    ],
  },
};
