import { isOn } from '../../read/settings';
import { choose, FIELDS, fromField, on, show, showOptions } from '../parts';
import { at, listedOrAll, named, outputFileUse, readIf } from '../row-parts';
import { kind, ONE_OF_ITS_CHOICES } from '../settings';
import {
  ADD_TO_RESULT,
  CREATE_LATE,
  DATA_TYPE,
  encoding,
  ENCODING,
  fileOutput,
  OUTPUT_FILE,
  outputFile,
  password,
  separator,
  TRIM_TYPE,
  unticked,
  WRITTEN_FIELD,
  writtenFields,
  SEPARATORS,
} from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';

const datedName = {
  'adds the date to the name': 'file/add_date',
  'adds the time to the name': 'file/add_time',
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

function fileOutputRows(isPositional: boolean): StepType {
  return {
    data: named(
      'file',
      'write',
      outputFileUse,
      { when: 'fileNameInField', field: 'fileNameField' },
      isPositional,
    ),
    rows(row, step) {
      row.write(listedOrAll(row, step));
      if (isOn(step, 'fileNameInField')) row.read(row.at('fileNameField'));
    },
  };
}

const TEXT_FILE_SETTINGS = {
  ...OUTPUT_FILE,
  fileNameInField: kind.flag('File name from a field'),
  fileNameField: kind.field('Field with the file name'),
  'file/haspartno': kind.flag('Partition number in the name'),
  'file/is_command': unticked('Run the name as a command'),
  'file/servlet_output': kind.flag('Write to the servlet'),
  create_parent_folder: kind.flag('Create the folder'),
  'file/do_not_open_new_file_init': CREATE_LATE,
  'file/add_to_result_filenames': ADD_TO_RESULT,
  'file/append': kind.flag('Append'),
  separator: kind.text('Separator', { isMain: true, choices: SEPARATORS }),
  enclosure: kind.text('Enclosure'),
  enclosure_forced: kind.flag('Always enclose'),
  enclosure_fix_disabled: kind.flag('Do not enclose separators in values'),
  header: kind.flag('Write a header', { isMain: true }),
  footer: kind.flag('Write a footer'),
  format: kind.choice('Line ends', ['DOS', 'UNIX', 'CR', 'None'], { ignoresCase: true }),
  compression: kind.text('Compression'),
  encoding: ENCODING,
  'file/pad': kind.flag('Pad the fields'),
  'file/fast_dump': kind.flag('Write without formatting'),
  endedLine: kind.text('Last line'),
  [FIELDS]: kind.list('Field', { ...WRITTEN_FIELD, trim_type: TRIM_TYPE }),
};

const WORKBOOK = {
  ...OUTPUT_FILE,
  'file/do_not_open_newfile_init': CREATE_LATE,
  add_to_result_filenames: ADD_TO_RESULT,
  'file/sheetname': kind.text('Sheet'),
  'file/protect_sheet': kind.flag('Protect the sheet'),
  'file/password': password('Password'),
  'file/autosizecolums': kind.flag('Fit the column widths'),
  header: kind.flag('Write a header'),
  footer: kind.flag('Write a footer'),
  'template/enabled': kind.flag('Use a template'),
  'template/filename': kind.file('Template'),
};

const SHEET_FIELD = {
  name: kind.field('Field'),
  type: DATA_TYPE,
  format: kind.text('Format', { isExcelFormat: true }),
};

const IF_EXISTS = { new: 'replace it', reuse: 'write into it' };

export const FILE_OUTPUT_STEPS: Catalogue = {
  CubeOutput: {
    settings: {
      'file/name': kind.file('File'),
      'file/do_not_open_newfile_init': CREATE_LATE,
      'file/add_to_result_filenames': ADD_TO_RESULT,
    },
    ...fileOutput('file/name'),
    data: named('file', 'write', at('file/name')),
    rows: (row) => row.write(row.row.fields),
  },
  TextFileOutput: {
    insistsOnFields: true,
    settings: TEXT_FILE_SETTINGS,
    ...TEXT_FILE_OUTPUT,
    ...fileOutputRows(true),
  },
  TextFileOutputLegacy: {
    settings: TEXT_FILE_SETTINGS,
    ...TEXT_FILE_OUTPUT,
    ...fileOutputRows(true),
  },
  ExcelOutput: {
    settings: { ...WORKBOOK, [FIELDS]: kind.list('Field', SHEET_FIELD) },
    ...EXCEL_OUTPUT,
    ...fileOutputRows(true),
  },
  TypeExitExcelWriterStep: {
    settings: {
      ...WORKBOOK,
      'file/stream_data': kind.flag('Stream the rows'),
      'file/if_file_exists': kind.choice('If the file exists', IF_EXISTS),
      'file/if_sheet_exists': kind.choice('If the sheet exists', IF_EXISTS),
      'file/protected_by': kind.text('Protected by'),
      makeSheetActive: kind.flag('Make it the active sheet'),
      'template/sheet_enabled': kind.flag('Use a template sheet'),
      'template/sheetname': kind.text('Template sheet'),
      'template/hidden': kind.flag('Hide the template sheet'),
      startingCell: kind.text('First cell'),
      rowWritingMethod: kind.choice('Existing cells', {
        overwrite: 'are overwritten',
        push: 'move down',
      }),
      forceFormulaRecalculation: kind.flag('Recalculate formulas'),
      leaveExistingStylesUnchanged: kind.flag('Keep the styles of cells'),
      appendLines: kind.flag('Append to the sheet'),
      appendOffset: kind.number('Rows to skip before appending'),
      appendEmpty: kind.number('Empty rows before appending'),
      appendOmitHeader: kind.flag('No header when appending'),
      [FIELDS]: kind.list('Field', {
        ...SHEET_FIELD,
        styleCell: kind.text('Style from cell'),
        title: kind.text('Heading'),
        titleStyleCell: kind.text('Heading style from cell'),
        formula: unticked('Is a formula'),
        hyperlinkField: kind.field('Link'),
        commentField: kind.field('Comment'),
        commentAuthorField: kind.field('Author of the comment'),
      }),
    },
    ...EXCEL_OUTPUT,
    ...fileOutputRows(true),
  },
  StataOutput: {
    settings: {
      file_name: kind.file('File'),
      meta_origin: kind.step('Metadata from', {
        link: {
          role: 'name',
          purpose: 'source of metadata',
          ifUnknown: 'the plug-in cannot read from it',
        },
      }),
    },
    ...fileOutput('file_name'),
    name: 'Stata output',
  },
  PropertyOutput: {
    data: named('file', 'write', outputFileUse, {
      when: 'fileNameInField',
      field: 'fileNameField',
    }),
    rows(row, step) {
      row.write(row.read(row.at('keyfield')), 'key');
      row.write(row.read(row.at('valuefield')), 'value');
      readIf(row, isOn(step, 'fileNameInField'), 'fileNameField');
    },
  },
  PentahoReportingOutput: {
    settings: {
      processor_type: kind.choice(
        'Format',
        ['PDF', 'PagedHtml', 'StreamingHtml', 'CSV', 'Excel', 'Excel 2007', 'RTF'],
        { ignoresCase: true, ...ONE_OF_ITS_CHOICES },
      ),
      use_values_from_fields: kind.flag('File names from fields', { absent: 'Y' }),
      create_parent_folder: unticked('Create the folder'),
    },
  },
};
