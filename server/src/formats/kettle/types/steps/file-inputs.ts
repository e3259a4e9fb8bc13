import type { XmlElement } from '../../../../xml/element';
import { isOn, value } from '../../read/settings';
import { TAKES_TRUE } from '../field-settings';
import {
  choose,
  FIELDS,
  firstOf,
  fromField,
  is,
  list,
  on,
  phrased,
  show,
  showOptions,
  typedFields,
  when,
} from '../parts';
import { merged, type RowBuilder } from '../row-builder';
import { addColumns, addFileFields, at, fileInputRows, listedFileUses, named } from '../row-parts';
import { kind } from '../settings';
import {
  ADD_TO_RESULT,
  encoding,
  ENCODING,
  FILE_FACTS,
  fileInput,
  LISTED_FILES,
  PARSED_FIELD,
  password,
  pathFields,
  REPEATS_UNLESS_OFF,
  rowLimit,
  separator,
  singleFileInput,
  SOURCE_FIELDS,
  unticked,
  SEPARATORS,
} from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const FILES_FROM_STEP = {
  accept_filenames: kind.flag('File names from a step'),
  accept_stepname: kind.step('Step with the file names', {
    when: on('accept_filenames'),
    link: {
      role: 'source',
      purpose: 'source of file names',
      label: 'file names',
      ifUnknown: 'it gets no file names',
    },
  }),
  accept_field: kind.field('Field with the file name'),
};

const BAD_LINES = {
  error_ignored: kind.flag('Ignore errors'),
  error_line_skipped: kind.flag('Skip lines with errors'),
  bad_line_files_destination_directory: kind.file('Folder for warnings'),
  bad_line_files_extension: kind.text('Extension for warnings'),
  error_line_files_destination_directory: kind.file('Folder for errors'),
  error_line_files_extension: kind.text('Extension for errors'),
  line_number_files_destination_directory: kind.file('Folder for failed line numbers'),
  line_number_files_extension: kind.text('Extension for failed line numbers'),
};

const DELIMITED = {
  separator: kind.text('Separator', { isMain: true, choices: SEPARATORS }),
  enclosure: kind.text('Enclosure'),
  header: kind.flag('Has a header', { isMain: true }),
  encoding: ENCODING,
};

const LINE_ENDS = kind.choice('Line ends', ['DOS', 'Unix', 'mixed'], { ignoresCase: true });

const REPEATING_FIELD = { ...PARSED_FIELD, repeat: unticked('Repeat the last value') };

const CSV_SETTINGS = {
  filename: kind.file('File'),
  filename_field: kind.field('Field with the file name'),
  include_filename: kind.flag('Add the file name'),
  rownum_field: kind.newField('Row number'),
  ...DELIMITED,
  buffer_size: kind.number('Buffer size'),
  lazy_conversion: kind.flag('Lazy conversion'),
  parallel: kind.flag('Read in parallel'),
  add_filename_result: ADD_TO_RESULT,
  [FIELDS]: kind.list('Field', PARSED_FIELD),
};

const TEXT_FILE_INPUT: StepType = {
  settings: {
    ...LISTED_FILES,
    ...FILES_FROM_STEP,
    passing_through_fields: kind.flag('Pass the incoming fields on'),
    'file/type': kind.choice('File type', { CSV: 'separated', Fixed: 'fixed width' }),
    'file/compression': kind.text('Compression'),
    'file/zipped': unticked('Zipped'),
    ...DELIMITED,
    enclosure_breaks: kind.flag('Line breaks within enclosures'),
    escapechar: kind.text('Escape character'),
    nr_headerlines: kind.number('Header lines'),
    footer: kind.flag('Has a footer'),
    nr_footerlines: kind.number('Footer lines'),
    line_wrapped: kind.flag('Lines are wrapped'),
    nr_wraps: kind.number('Wraps per line'),
    layout_paged: kind.flag('Laid out in pages'),
    nr_lines_per_page: kind.number('Lines per page'),
    nr_lines_doc_header: kind.number('Lines before the first page'),
    noempty: kind.flag('Skip empty lines'),
    format: LINE_ENDS,
    length: kind.choice('Lengths count', ['Characters', 'Bytes']),
    ...SOURCE_FIELDS,
    rownumByFile: kind.flag('Number the rows of each file anew'),
    date_format_lenient: kind.flag('Lenient dates', TAKES_TRUE),
    // Without one, Kettle takes the locale of the machine.
    date_format_locale: kind.text('Locale of dates', { ignoresCase: true, absent: undefined }),
    add_to_result_filenames: ADD_TO_RESULT,
    ...BAD_LINES,
    skip_bad_files: kind.flag('Skip bad files'),
    file_error_field: kind.newField('Bad file'),
    file_error_message_field: kind.newField('Error of the bad file'),
    error_count_field: kind.newField('Number of errors'),
    error_fields_field: kind.newField('Fields in error'),
    error_text_field: kind.newField('Error text'),
    'filters/filter': kind.list('Filter', {
      filter_string: kind.text('Text'),
      filter_position: kind.number('Position', { absent: '-1' }),
      filter_is_last_line: unticked('Stop at a match'),
      filter_is_positive: unticked('Keep the matches'),
    }),
    [FIELDS]: kind.list('Field', {
      ...REPEATING_FIELD,
      position: kind.number('Position', { absent: '-1' }),
      nullif: kind.text('Null if'),
      ifnull: kind.text('Default'),
    }),
    ...FILE_FACTS,
  },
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
};

const ACCEPTED = { when: 'accept_filenames', field: 'accept_field' };

function readAccepted(row: RowBuilder, step: XmlElement): void {
  if (isOn(step, ACCEPTED.when)) row.read(row.at(ACCEPTED.field));
}

const TEXT_INPUT: StepType = {
  data: named('file', 'read', listedFileUses, ACCEPTED, true),
  rows(row, step) {
    readAccepted(row, step);
    if (!isOn(step, 'passing_through_fields')) row.reset();
    addColumns(row, step);
    if (isOn(step, 'error_ignored'))
      row.addTags({
        error_count_field: 'Integer',
        error_fields_field: 'String',
        error_text_field: 'String',
      });
    addFileFields(row, step);
  },
};

export const FILE_INPUT_STEPS: Catalogue = {
  TextFileInput: {
    ...TEXT_FILE_INPUT,
    ...TEXT_INPUT,
  },
  OldTextFileInput: {
    ...TEXT_FILE_INPUT,
    ...TEXT_INPUT,
  },
  HadoopFileInputPlugin: { ...TEXT_FILE_INPUT, name: 'Hadoop file input' },
  CsvInput: {
    settings: {
      ...CSV_SETTINGS,
      format: LINE_ENDS,
      newline_possible: kind.flag('Line breaks within fields', {
        absentIn: (step) => (isOn(step, 'parallel') ? 'N' : 'Y'),
      }),
    },
    ...singleFileInput(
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
    data: named('file', 'read', at('filename'), undefined, true),
    rows(row, step) {
      row.read(row.at('filename_field'), { ifUnknown: value(step, 'filename') ? '' : undefined });
      row.reset();
      addColumns(row, step);
      if (isOn(step, 'include_filename')) row.add(row.at('filename_field'), 'String');
      row.add(row.at('rownum_field'), 'Integer');
    },
  },
  FixedInput: {
    settings: {
      [FIELDS]: kind.list('Field', {
        ...PARSED_FIELD,
        width: kind.number('Width', { absent: '-1' }),
      }),
    },
    ...singleFileInput('filename', encoding, pathFields('Width', 'width')),
    data: named('file', 'read', at('filename'), undefined, true),
    rows(row, step) {
      row.reset();
      addColumns(row, step);
    },
  },
  ExcelInput: {
    settings: {
      spreadsheet_type: kind.choice('Engine', {
        JXL: 'XLS',
        POI: 'XLSX',
        SAX_POI: 'XLSX, streamed',
        ODS: 'ODS',
      }),
      ...LISTED_FILES,
      ...FILES_FROM_STEP,
      password: password('Password'),
      'sheets/sheet': kind.list('Sheet', {
        name: kind.text('Name'),
        startrow: kind.number('First row', { absent: '0' }),
        startcol: kind.number('First column', { absent: '0' }),
      }),
      header: kind.flag('Has a header'),
      noempty: kind.flag('Skip empty rows'),
      // ExcelInputMeta tests the wrong tag for being absent.
      stoponempty: kind.flag('Stop at an empty row', {
        absentIn: (step) => (value(step, 'noempty') ? 'N' : 'Y'),
      }),
      limit: kind.number('Row limit'),
      encoding: ENCODING,
      add_to_result_filenames: ADD_TO_RESULT,
      strict_types: kind.flag('Strict types'),
      ...BAD_LINES,
      [FIELDS]: kind.list('Field', REPEATING_FIELD),
      filefield: kind.newField('File name'),
      sheetfield: kind.newField('Sheet name'),
      sheetrownumfield: kind.newField('Row number in the sheet'),
      rownumfield: kind.newField('Row number'),
      ...FILE_FACTS,
    },
    ...fileInput(
      'accept_filenames',
      'accept_field',
      show('Sheets', list('sheets/sheet')),
      rowLimit,
      typedFields,
    ),
    data: named('file', 'read', listedFileUses, ACCEPTED, true),
    rows(row, step) {
      readAccepted(row, step);
      row.reset();
      addColumns(row, step);
      row.addTags({
        filefield: 'String',
        sheetfield: 'String',
        sheetrownumfield: 'Integer',
        rownumfield: 'Integer',
      });
      addFileFields(row, step);
    },
  },
  XBaseInput: {
    settings: { file_dbf: kind.file('File'), ...FILES_FROM_STEP },
    ...singleFileInput(
      choose(on('accept_filenames'), fromField('accept_field'), 'file_dbf'),
      rowLimit,
    ),
  },
  LoadFileInput: {
    settings: {
      ...LISTED_FILES,
      ...SOURCE_FIELDS,
      [FIELDS]: kind.list('Field', {
        ...PARSED_FIELD,
        element_type: kind.choice('Element', ['content', 'size'], { absent: 'content' }),
        repeat: REPEATS_UNLESS_OFF,
      }),
      ...FILE_FACTS,
    },
    ...fileInput('IsInFields', 'DynamicFilenameField', encoding, typedFields),
    ...fileInputRows('IsInFields', 'DynamicFilenameField', (row, step, from) => {
      addColumns(row, step, 'element_type', from);
      addFileFields(row, step);
    }),
  },
  PropertyInput: {
    settings: {
      ...LISTED_FILES,
      ...SOURCE_FIELDS,
      [FIELDS]: kind.list('Field', { ...REPEATING_FIELD, column: kind.text('Column') }),
      ...FILE_FACTS,
    },
    ...fileInput('filefield', 'filename_Field', pathFields('Column', 'column')),
    ...fileInputRows('filefield', 'filename_Field', (row, step, from) => {
      addColumns(row, step, 'column', from);
      addFileFields(row, step, isOn(step, 'ini_section'));
    }),
  },
  CubeInput: {
    settings: {
      'file/name': kind.file('File'),
      limit: kind.number('Row limit'),
      addfilenameresult: ADD_TO_RESULT,
    },
    ...singleFileInput('file/name', rowLimit),
    data: named('file', 'read', at('file/name')),
    rows(row) {
      const [file] = row.step.datasets?.() ?? [];
      row.reset(merged(row.step, (file && row.job.outside.stored(file)) ?? []));
      if (row.row.fields.length === 0)
        row.open('its fields are in a file that no step in sight writes', (name) => ({
          origins: row.column(name),
        }));
    },
  },
  StataInput: {
    settings: {
      data_destination: kind.step('Send data to', {
        link: {
          role: 'name',
          purpose: 'data target',
          ifUnknown: 'the plug-in cannot send it rows',
        },
      }),
    },
    name: 'Stata input',
    category: 'file-input',
  },
  ParallelGzipCsvInput: { settings: CSV_SETTINGS },
};
