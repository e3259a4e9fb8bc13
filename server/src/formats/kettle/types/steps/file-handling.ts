import type { XmlElement } from '../../../../xml/element';
import { isOn, value } from '../../read/settings';
import { namesAt, rowLimitOf } from '../checks';
import { decoded, fromField, joined, on, phrased, show, showOptions, when } from '../parts';
import { addFixed, fileInputRows, readIf } from '../row-parts';
import { kind } from '../settings';
import { ADD_TO_RESULT, fileInput, LISTED_FILES, ROW_NUMBER } from '../shared-parts';
import type { Catalogue } from '../step-type';

const LISTED_KINDS = {
  all_files: 'files and folders',
  only_files: 'files',
  only_folders: 'folders',
};

/** A name without a pattern gives one row, unless it is a folder. Only its extension tells it from one. */
function mostFiles(step: XmlElement): number | undefined {
  if (isOn(step, 'filefield')) return undefined;
  const names = namesAt(step, 'file/name');
  const areFiles =
    names.every((name) => /\.[a-z]\w{0,4}$/i.test(name)) &&
    !namesAt(step, 'file/filemask').some(Boolean);
  return areFiles && names.length > 0 ? names.length : rowLimitOf(step);
}

export const FILE_HANDLING_STEPS: Catalogue = {
  GetFileNames: {
    behaves: (step) => ({ atMost: mostFiles(step) }),
    settings: {
      ...LISTED_FILES,
      filefield: kind.flag('File names from a field'),
      filename_Field: kind.field('Field with the file or folder'),
      wildcard_Field: kind.field('Field with the pattern'),
      exclude_wildcard_Field: kind.field('Field with the pattern to exclude'),
      dynamic_include_subfolders: kind.flag("Include subfolders of the field's folder"),
      'filter/filterfiletype': kind.choice('List', LISTED_KINDS),
      doNotFailIfNoFile: kind.flag('Go on if there is no file'),
      isaddresult: ADD_TO_RESULT,
      ...ROW_NUMBER,
    },
    ...fileInput(
      'filefield',
      'filename_Field',
      when(on('filefield'), show('Pattern', fromField('wildcard_Field'))),
      show('Lists', decoded('filter/filterfiletype', LISTED_KINDS)),
    ),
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
  FileExists: {
    settings: {
      filenamefield: kind.field('Field with the file name'),
      resultfieldname: kind.newField('Result'),
      includefiletype: kind.flag('Add the file type'),
      filetypefieldname: kind.newField('File type'),
      addresultfilenames: ADD_TO_RESULT,
    },
    category: 'file',
    summary: fromField('filenamefield'),
    shows: [show('File', fromField('filenamefield')), show('Result field', 'resultfieldname')],
    rows(row, step) {
      const from = row.read(row.at('filenamefield'));
      row.add(row.at('resultfieldname'), 'Boolean', { from });
      if (isOn(step, 'includefiletype')) row.add(row.at('filetypefieldname'), 'String', { from });
    },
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
    rows(row, step) {
      row.read(row.at('sourcefilenamefield'));
      readIf(row, !/^delete$/i.test(value(step, 'operation_type')), 'targetfilenamefield');
    },
  },
  GetFilesRowsCount: {
    settings: LISTED_FILES,
    ...fileInputRows('filefield', 'filename_Field', (row, step, from) => {
      row.add(row.at('rows_count_fieldname'), 'Integer', { from });
      if (isOn(step, 'files_count')) row.add(row.at('files_count_fieldname'), 'Integer');
    }),
  },
  GetSubFolders: {
    settings: { ...LISTED_FILES, ...ROW_NUMBER },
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
};
