// Steps that make rows, or that read or write files, queues and web services.
import type { Field } from '../../../model/rows';
import type { XmlReading } from '../../../model/xml-reading';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { hasVariable, nameAt } from '../names';
import { integer, isOn, rows, value } from '../settings';
import { merged, type RowBuilder } from './builder';
import {
  addColumns,
  addFileFields,
  at,
  F,
  listedFiles,
  listedOrAll,
  literal,
  named,
  outputFile,
} from './common';

const ACCEPTED = { when: 'accept_filenames', field: 'accept_field' };

function readAccepted(row: RowBuilder, step: XmlElement): void {
  if (isOn(step, ACCEPTED.when)) row.read(row.at(ACCEPTED.field));
}

const TEXT_INPUT: StepType = {
  data: named('file', 'read', listedFiles, ACCEPTED, true),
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

/** It reads documents from files, or else from a field. */
export function documentInput(fieldTag: string, pathTag: string): StepType {
  return {
    data: (step) =>
      isOn(step, 'IsInFields')
        ? named('file', 'read', () => [], { when: 'IsAFile', field: fieldTag })(step)
        : named('file', 'read', listedFiles)(step),
    rows(row, step) {
      const from = isOn(step, 'IsInFields') ? row.read(row.at(fieldTag)) : [];
      if (!isOn(step, 'IsInFields')) row.reset();
      if (isOn(step, 'removeSourceField')) row.drop(from);
      addColumns(row, step, pathTag, from);
      addFileFields(row, step);
    },
  };
}

export function fileOutput(isPositional: boolean): StepType {
  return {
    data: named(
      'file',
      'write',
      outputFile,
      { when: 'fileNameInField', field: 'fileNameField' },
      isPositional,
    ),
    rows(row, step) {
      row.write(listedOrAll(row, step));
      if (isOn(step, 'fileNameInField')) row.read(row.at('fileNameField'));
    },
  };
}

function webService(readLists: (row: RowBuilder, step: XmlElement) => Field[]): StepType {
  return {
    data: (step) =>
      named(
        'endpoint',
        /^(?:PUT|POST|DELETE|PATCH)$/.test(value(step, 'method')) ? 'write' : 'read',
        at('url'),
        { when: 'urlInField', field: 'urlField' },
      )(step),
    rows(row, step) {
      const from = [
        ...(isOn(step, 'urlInField') ? row.read(row.at('urlField')) : []),
        ...row.read(row.at('bodyField'), { ifUnknown: '' }),
        ...readLists(row, step),
      ];
      row.add(row.at('result/name'), 'String', { from, origins: row.column('response') });
      row.addTags({
        'result/code': 'Integer',
        'result/response_time': 'Integer',
        'result/response_header': 'String',
      });
    },
  };
}

function xmlReading(step: XmlElement): XmlReading {
  const fixed = (xpath: string): string | undefined => (hasVariable(xpath) ? undefined : xpath);
  const { name: loop, span } = nameAt(step, 'loopxpath');
  return {
    span,
    file: isOn(step, 'IsInFields') ? '' : (listedFiles(step)[0] ?? ''),
    loop: fixed(loop.replace(/^(?!\/|$)/, '/')),
    limit: Math.max(0, integer(step, 'limit')) || undefined,
    usesTokens: isOn(step, 'usetoken'),
    caveats:
      value(step, 'prunePath').trim() && !isOn(step, 'IsInFields')
        ? ['A run prunes the file as it reads, so XPaths that leave the loop can give less.']
        : [],
    columns: rows(step, F).map((field) => {
      const xpath = value(field, 'xpath');
      // For an attribute, Kettle puts the "@" before the last part unless that has one.
      const isBare =
        value(field, 'element_type').startsWith('attribut') && !/(?:^|\/)@[^/]*$/.test(xpath);
      return {
        name: value(field, 'name'),
        xpath: fixed(isBare ? xpath.replace(/[^/]*$/, '@$&') : xpath),
        isMarkup: value(field, 'result_type') === 'singlenode',
        trim: (['left', 'right', 'both'] as const).find(
          (each) => each === value(field, 'trim_type'),
        ),
        repeats: isOn(field, 'repeat'),
      };
    }),
  };
}

export const FILES: Catalogue = {
  RowGenerator: {
    rows(row, step) {
      row.reset();
      if (isOn(step, 'never_ending'))
        row.addTags({ row_time_field: 'Date', last_time_field: 'Date' });
      for (const each of rows(step, F))
        row.add(row.at('name', each), value(each, 'type'), {
          expression: literal(value(each, 'nullif')),
        });
      row.mayBeEmpty = true;
    },
  },
  DataGrid: {
    rows(row) {
      row.reset();
      row.addAll(F);
    },
  },
  TextFileInput: TEXT_INPUT,
  OldTextFileInput: TEXT_INPUT,
  CsvInput: {
    data: named('file', 'read', at('filename'), undefined, true),
    rows(row, step) {
      row.read(row.at('filename_field'), { ifUnknown: value(step, 'filename') ? '' : undefined });
      row.reset();
      addColumns(row, step);
      if (isOn(step, 'include_filename')) row.add(row.at('filename_field'), 'String');
      row.add(row.at('rownum_field'), 'Integer');
    },
  },
  ExcelInput: {
    data: named('file', 'read', listedFiles, ACCEPTED, true),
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
  getXMLData: { ...documentInput('XmlField', 'xpath'), readsXml: xmlReading },
  JsonInput: documentInput('valueField', 'path'),
  GetFileNames: {
    rows(row, step) {
      const tags = isOn(step, 'filefield')
        ? ['filename_Field', 'wildcard_Field', 'exclude_wildcard_Field']
        : [];
      const from = tags.flatMap((tag) => row.read(row.at(tag)));
      if (tags.length === 0) row.reset();
      const fixed = {
        String: 'filename short_filename path type',
        Boolean: 'exists ishidden isreadable iswriteable',
        Date: 'lastmodifiedtime',
        Integer: 'size',
      };
      for (const [type, names] of [
        ...Object.entries(fixed),
        ['String', 'extension uri rooturi'] as const,
      ])
        for (const name of names.split(' ')) row.add(name, type, { from });
      if (isOn(step, 'rownum')) row.add(row.at('rownum_field'), 'Integer');
    },
  },
  CubeInput: {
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
  CubeOutput: {
    data: named('file', 'write', at('file/name')),
    rows: (row) => row.write(row.row.fields),
  },
  TextFileOutput: fileOutput(true),
  TextFileOutputLegacy: fileOutput(true),
  TypeExitExcelWriterStep: fileOutput(true),
  JsonOutput: {
    data: (step) =>
      value(step, 'operation_type') === 'outputvalue'
        ? []
        : named('file', 'write', outputFile)(step),
    rows(row, step) {
      const from = row.readAll(F);
      row.write(from);
      if (value(step, 'operation_type') !== 'writetofile')
        row.add(row.at('outputValue'), 'String', { from });
    },
  },
  Rest: webService((row, step) => [
    ...row.readAll('headers/header', 'field'),
    // With other methods, it depends on the version whether the parameters are looked up.
    ...row.readAll('parameters/parameter', 'field', {
      ifUnknown: /^(?:POST|PUT)$/.test(value(step, 'method')) ? undefined : '',
    }),
  ]),
  HTTP: webService((row) => [...row.readAll('lookup/arg'), ...row.readAll('lookup/header')]),
  KafkaProducerOutput: {
    data: named('queue', 'write', at('topic')),
    rows(row) {
      row.write(row.read(row.at('keyField')), 'key');
      row.write(row.read(row.at('messageField')), 'message');
    },
  },
  KafkaConsumerInput: {
    data: named('queue', 'read', (step) => rows(step, 'topic').map(leadingText)),
  },
};
