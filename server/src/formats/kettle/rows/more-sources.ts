// Less common steps that use files, databases and services.
import type { Field } from '../../../model/rows';
import type { XmlElement } from '../../../xml/element';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { isOn, rows, value } from '../settings';
import type { RowBuilder } from './builder';
import {
  addColumns,
  addFileFields,
  adding,
  at,
  F,
  listedFiles,
  named,
  outputFile,
  table,
} from './common';
import { BULK_LOADER, COMBINATION, UPDATE } from './databases';
import { documentInput, fileOutput } from './files';

/** A tag keeps its last value when its switch is off, and then names no field. */
export function readIf(row: RowBuilder, applies: boolean, ...tags: string[]): Field[] {
  return applies ? tags.flatMap((tag) => row.read(row.at(tag))) : [];
}

/** Adds fields that no setting names. Each group has names with spaces between them, and their type. */
export function addFixed(
  row: RowBuilder,
  groups: readonly (readonly [names: string, type: string])[],
  from?: readonly Field[],
): void {
  for (const [names, type] of groups)
    for (const name of names.split(' ')) row.add(name, type, { from });
}

/** It reads the listed files, or else those that a field names. Only then does it keep its input. */
function fileInput(
  when: string,
  field: string,
  add: (row: RowBuilder, step: XmlElement, from: Field[]) => void,
): StepType {
  return {
    data: named('file', 'read', listedFiles, { when, field }),
    rows(row, step) {
      if (!isOn(step, when)) row.reset();
      add(row, step, readIf(row, isOn(step, when), field));
    },
  };
}

const XML_EVENT_TAGS = {
  filenameField: 'String',
  rowNumberField: 'Integer',
  dataTypeNumericField: 'Integer',
  dataTypeDescriptionField: 'String',
  xmlLocationLineField: 'Integer',
  xmlLocationColumnField: 'Integer',
};

/** Kettle saves a name for each of these too, but does not give it to the field. */
const XML_EVENT_NAMES = {
  ElementID: ['xml_element_id', 'Integer'],
  ParentElementID: ['xml_parent_element_id', 'Integer'],
  ElementLevel: ['xml_element_level', 'Integer'],
  Path: ['xml_path', 'String'],
  ParentPath: ['xml_parent_path', 'String'],
  DataName: ['xml_data_name', 'String'],
  DataValue: ['xml_data_value', 'String'],
} as const;

function xmlEvents(row: RowBuilder, step: XmlElement): void {
  // With an input, "filename" names a field, unless a system property says to ignore the input.
  // It may be a path, then, which an open row must not take for a field.
  const from = isOn(step, 'sourceFromInput')
    ? row.read(row.at('sourceFieldName'))
    : row.input &&
      row.read(row.at('filename'), { in: { fields: row.input.fields }, ifUnknown: '' });
  row.reset();
  for (const [tag, type] of Object.entries(XML_EVENT_TAGS))
    if (isOn(step, `include${tag}`)) row.add(row.at(tag), type, { from });
  for (const [part, [name, type]] of Object.entries(XML_EVENT_NAMES))
    if (isOn(step, `includeXml${part}Field`))
      row.add(name, type, { from, origins: row.column(name) });
}

function mail(row: RowBuilder, step: XmlElement): void {
  const addresses = ['destination', 'destinationCc', 'destinationBCc', 'replyToAddresses'];
  const sender = ['replyto', 'replytoname', 'contact_person', 'contact_phone'];
  for (const tag of ['server', 'port', ...addresses, ...sender, 'subject', 'comment'])
    row.read(row.at(tag));
  // The name of the password's field is saved encrypted, so it is not read here.
  readIf(row, isOn(step, 'use_auth'), 'auth_user');
  if (isOn(step, 'attachContentFromField')) {
    readIf(row, true, 'attachContentField', 'attachContentFileNameField');
  } else {
    readIf(row, isOn(step, 'zipFilenameDynamic'), 'dynamicZipFilename');
    const isDynamic = isOn(step, 'isFilenameDynamic');
    readIf(row, isDynamic, 'dynamicFieldname');
    // Kettle looks this field up only if the fixed wildcard is set too.
    readIf(row, isDynamic && value(step, 'sourcewildcard') !== '', 'dynamicWildcard');
  }
}

/** Kettle gives any other type, even "float" and "long", as text. */
const XSD_TYPES = new Map([
  ['date', 'Date'],
  ['time', 'Date'],
  ['datetime', 'Date'],
  ['int', 'Integer'],
  ['integer', 'Integer'],
  ['short', 'Integer'],
  ['boolean', 'Boolean'],
  ['double', 'Number'],
  ['decimal', 'BigNumber'],
  ['base64binary', 'Binary'],
]);

export const MORE_SOURCES: Catalogue = {
  YamlInput: documentInput('YamlField', 'path'),
  XMLInputStream: {
    data: (step) =>
      isOn(step, 'sourceFromInput') ? [] : named('file', 'read', at('filename'))(step),
    rows: xmlEvents,
  },
  FixedInput: {
    data: named('file', 'read', at('filename'), undefined, true),
    rows(row, step) {
      row.reset();
      addColumns(row, step);
    },
  },
  LoadFileInput: fileInput('IsInFields', 'DynamicFilenameField', (row, step, from) => {
    addColumns(row, step, 'element_type', from);
    addFileFields(row, step);
  }),
  PropertyInput: fileInput('filefield', 'filename_Field', (row, step, from) => {
    addColumns(row, step, 'column', from);
    addFileFields(row, step, isOn(step, 'ini_section'));
  }),
  GetFilesRowsCount: fileInput('filefield', 'filename_Field', (row, step, from) => {
    row.add(row.at('rows_count_fieldname'), 'Integer', { from });
    if (isOn(step, 'files_count')) row.add(row.at('files_count_fieldname'), 'Integer');
  }),
  GetSubFolders: {
    rows(row, step) {
      const from = readIf(row, isOn(step, 'foldername_dynamic'), 'foldername_field');
      if (!isOn(step, 'foldername_dynamic')) row.reset();
      addFixed(
        row,
        [
          ['folderName short_folderName path', 'String'],
          ['ishidden isreadable iswriteable', 'Boolean'],
          ['lastmodifiedtime', 'Date'],
          ['uri rooturi', 'String'],
          ['childrens', 'Integer'],
        ],
        from,
      );
      if (isOn(step, 'rownum')) row.add(row.at('rownum_field'), 'Integer');
    },
  },
  FilesFromResult: {
    rows(row) {
      row.reset();
      addFixed(row, [
        ['type filename path parentorigin origin comment', 'String'],
        ['timestamp', 'Date'],
      ]);
    },
  },
  FilesToResult: { rows: (row) => void row.read(row.at('filename_field')) },
  FileExists: {
    rows(row, step) {
      const from = row.read(row.at('filenamefield'));
      row.add(row.at('resultfieldname'), 'Boolean', { from });
      if (isOn(step, 'includefiletype')) row.add(row.at('filetypefieldname'), 'String', { from });
    },
  },
  ProcessFiles: {
    rows(row, step) {
      row.read(row.at('sourcefilenamefield'));
      readIf(row, !/^delete$/i.test(value(step, 'operation_type')), 'targetfilenamefield');
    },
  },
  ExcelOutput: fileOutput(true),
  XMLOutput: {
    data: (step) =>
      isOn(step, 'file/servlet_output') ? [] : named('file', 'write', outputFile)(step),
    rows(row, step) {
      const fields = rows(step, F);
      if (fields.length === 0) row.write(row.row.fields);
      for (const each of fields)
        row.write(row.read(row.at('name', each)), value(each, 'element') || value(each, 'name'));
    },
  },
  PropertyOutput: {
    data: named('file', 'write', outputFile, { when: 'fileNameInField', field: 'fileNameField' }),
    rows(row, step) {
      row.write(row.read(row.at('keyfield')), 'key');
      row.write(row.read(row.at('valuefield')), 'value');
      readIf(row, isOn(step, 'fileNameInField'), 'fileNameField');
    },
  },
  // It only writes statements about its table, and runs none.
  SQLFileOutput: {
    data: named('file', 'write', outputFile),
    rows: (row) => row.write(row.row.fields),
  },

  CombinationLookup: COMBINATION,
  PGBulkLoader: BULK_LOADER,
  MySQLBulkLoader: BULK_LOADER,
  SynchronizeAfterMerge: {
    data: (step) =>
      isOn(step, 'tablename_in_field')
        ? named('table', 'write', () => [], {
            when: 'tablename_in_field',
            field: 'tablename_field',
          })(step)
        : table('write', 'lookup/table', 'lookup/schema')(step),
    rows(row, step) {
      readIf(row, isOn(step, 'tablename_in_field'), 'tablename_field');
      row.read(row.at('operation_order_field'));
      UPDATE.rows?.(row, step);
    },
  },
  ExecSQLRow: {
    rows(row) {
      row.read(row.at('sql_field'));
      for (const count of ['update', 'insert', 'delete', 'read'])
        row.add(row.at(`${count}_field`), 'Integer');
    },
  },
  TableExists: adding({ resultfieldname: 'Boolean' }, 'tablenamefield'),
  ColumnExists: {
    rows(row, step) {
      const from = [
        ...readIf(row, isOn(step, 'istablenameInfield'), 'tablenamefield'),
        ...row.read(row.at('columnnamefield')),
      ];
      row.add(row.at('resultfieldname'), 'Boolean', { from });
    },
  },

  Mail: { rows: mail },
  ExecProcess: {
    rows(row, step) {
      const from = row.read(row.at('processfield'));
      if (isOn(step, 'argumentsInFields'))
        from.push(...row.readAll('argumentFields/argumentField', 'argumentFieldName'));
      row.addTags(
        { resultfieldname: 'String', errorfieldname: 'String', exitvaluefieldname: 'Integer' },
        { from },
      );
    },
  },
  HTTPPOST: {
    data: named('endpoint', 'write', at('url'), { when: 'urlInField', field: 'urlField' }),
    rows(row, step) {
      const url = readIf(row, isOn(step, 'urlInField'), 'urlField');
      const parameters = [...row.readAll('lookup/arg'), ...row.readAll('lookup/query')];
      const from = [...url, ...parameters, ...row.read(row.at('requestEntity'))];
      row.add(row.at('result/name'), 'String', { from });
      row.addTags({
        'result/code': 'Integer',
        'result/response_time': 'Integer',
        'result/response_header': 'String',
      });
    },
  },
  WebServiceLookup: {
    data: named('endpoint', 'read', at('wsURL')),
    rows(row, step) {
      const from = row.readAll('fieldsIn/field');
      if (!isOn(step, 'passingInputData')) row.reset();
      for (const each of rows(step, 'fieldsOut/field')) {
        const type = XSD_TYPES.get(value(each, 'xsdType').toLowerCase()) ?? 'String';
        row.add(row.at('name', each), type, { from, origins: row.column(value(each, 'wsName')) });
      }
    },
  },
};
