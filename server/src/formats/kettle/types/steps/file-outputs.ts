import { isOn } from '../../read/settings';
import { choose, fromField, on, show, showOptions } from '../parts';
import { at, listedOrAll, named, outputFileUse, readIf } from '../row-parts';
import { encoding, fileOutput, outputFile, separator, writtenFields } from '../shared-parts';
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

export const FILE_OUTPUT_STEPS: Catalogue = {
  CubeOutput: {
    ...fileOutput('file/name'),
    data: named('file', 'write', at('file/name')),
    rows: (row) => row.write(row.row.fields),
  },
  TextFileOutput: {
    ...TEXT_FILE_OUTPUT,
    ...fileOutputRows(true),
  },
  TextFileOutputLegacy: {
    ...TEXT_FILE_OUTPUT,
    ...fileOutputRows(true),
  },
  ExcelOutput: {
    ...EXCEL_OUTPUT,
    ...fileOutputRows(true),
  },
  TypeExitExcelWriterStep: {
    ...EXCEL_OUTPUT,
    ...fileOutputRows(true),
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
};
