import type { XmlElement } from '../../../../xml/element';
import { isOn, value } from '../../read/settings';
import {
  choose,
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
import {
  encoding,
  fileInput,
  pathFields,
  rowLimit,
  separator,
  singleFileInput,
} from '../shared-parts';
import type { Catalogue, StepTag, StepType } from '../step-type';

const FILE_NAME_SOURCE: StepTag = {
  tag: 'accept_stepname',
  when: on('accept_filenames'),
  role: 'source',
  purpose: 'source of file names',
  label: 'file names',
  ifUnknown: 'it gets no file names',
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
    ...singleFileInput('filename', encoding, pathFields('Width', 'width')),
    data: named('file', 'read', at('filename'), undefined, true),
    rows(row, step) {
      row.reset();
      addColumns(row, step);
    },
  },
  ExcelInput: {
    ...fileInput(
      'accept_filenames',
      'accept_field',
      show('Sheets', list('sheets/sheet')),
      rowLimit,
      typedFields,
    ),
    steps: [FILE_NAME_SOURCE],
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
    ...singleFileInput(
      choose(on('accept_filenames'), fromField('accept_field'), 'file_dbf'),
      rowLimit,
    ),
    steps: [FILE_NAME_SOURCE],
  },
  LoadFileInput: {
    ...fileInput('IsInFields', 'DynamicFilenameField', encoding, typedFields),
    ...fileInputRows('IsInFields', 'DynamicFilenameField', (row, step, from) => {
      addColumns(row, step, 'element_type', from);
      addFileFields(row, step);
    }),
  },
  PropertyInput: {
    ...fileInput('filefield', 'filename_Field', pathFields('Column', 'column')),
    ...fileInputRows('filefield', 'filename_Field', (row, step, from) => {
      addColumns(row, step, 'column', from);
      addFileFields(row, step, isOn(step, 'ini_section'));
    }),
  },
  CubeInput: {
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
};
