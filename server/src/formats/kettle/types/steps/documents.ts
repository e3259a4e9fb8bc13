import type { XmlReading } from '../../../../model/xml-reading';
import { hasVariable } from '../../../../text/variables';
import type { XmlElement } from '../../../../xml/element';
import { nameAt } from '../../read/names';
import { integer, isOn, rows, value } from '../../read/settings';
import { choose, FIELDS, is, joined, literal, off, show, showTable } from '../parts';
import type { RowBuilder } from '../row-builder';
import {
  addColumns,
  addFileFields,
  at,
  listedFileUses,
  named,
  outputFileUse,
  readIf,
} from '../row-parts';
import { kind } from '../settings';
import {
  ADD_TO_RESULT,
  CREATE_LATE,
  encoding,
  ENCODING,
  FILE_FACTS,
  fileInput,
  fileOutput,
  LISTED_FILES,
  OUTPUT_FILE,
  outputFile,
  PARSED_FIELD,
  pathFields,
  REPEATS_UNLESS_OFF,
  rowLimit,
  singleFileInput,
  SOURCE_FIELDS,
  unticked,
  WRITTEN_FIELD,
  writtenFields,
} from '../shared-parts';
import type { Catalogue, StepType } from '../step-type';
import { type Field } from '../../../../model/rows';

/** It reads documents from files, or else from a field. */
function documentInput(fieldTag: string, pathTag: string): StepType {
  return {
    data: (step) =>
      isOn(step, 'IsInFields')
        ? named('file', 'read', () => [], { when: 'IsAFile', field: fieldTag })(step)
        : named('file', 'read', listedFileUses)(step),
    rows(row, step) {
      const from = isOn(step, 'IsInFields') ? row.read(row.at(fieldTag)) : [];
      if (!isOn(step, 'IsInFields')) row.reset();
      if (isOn(step, 'removeSourceField')) row.drop(from);
      addColumns(row, step, pathTag, from);
      addFileFields(row, step);
    },
  };
}

function xmlReading(step: XmlElement): XmlReading {
  const fixed = (xpath: string): string | undefined => (hasVariable(xpath) ? undefined : xpath);
  const { name: loop, span } = nameAt(step, 'loopxpath');
  return {
    span,
    file: isOn(step, 'IsInFields') ? '' : (listedFileUses(step)[0] ?? ''),
    loop: fixed(loop.replace(/^(?!\/|$)/, '/')),
    limit: Math.max(0, integer(step, 'limit')) || undefined,
    usesTokens: isOn(step, 'usetoken'),
    caveats:
      value(step, 'prunePath').trim() && !isOn(step, 'IsInFields')
        ? ['A run prunes the file as it reads, so XPaths that leave the loop can give less.']
        : [],
    columns: rows(step, FIELDS).map((field) => {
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

const DOCUMENT_SOURCE = {
  ...LISTED_FILES,
  IsInFields: kind.flag('Read from a field'),
  IsAFile: kind.flag('The field names a file'),
  IsIgnoreEmptyFile: kind.flag('Skip empty files'),
  doNotFailIfNoFile: kind.flag('Go on if there is no file'),
  addresultfile: ADD_TO_RESULT,
  ...SOURCE_FIELDS,
};

const XML_EVENT_LABELS = {
  filenameField: 'file name',
  rowNumberField: 'row number',
  dataTypeNumericField: 'event number',
  dataTypeDescriptionField: 'event name',
  xmlLocationLineField: 'line',
  xmlLocationColumnField: 'column',
  xmlElementIDField: 'element id',
  xmlParentElementIDField: 'parent id',
  xmlElementLevelField: 'level',
  xmlPathField: 'path',
  xmlParentPathField: 'parent path',
  xmlDataNameField: 'data name',
  xmlDataValueField: 'data value',
};

const XML_EVENT_SETTINGS = Object.fromEntries(
  Object.entries(XML_EVENT_LABELS).flatMap(([tag, label]) => [
    [`include${tag.charAt(0).toUpperCase()}${tag.slice(1)}`, kind.flag(`Add the ${label}`)],
    [tag, kind.newField(`Field for the ${label}`)],
  ]),
);

/** An element without a name of its own has that of its field. */
function readElements(row: RowBuilder, step: XmlElement): Field[] {
  return rows(step, FIELDS).flatMap((each) => {
    const fields = row.read(row.at('name', each));
    if (!value(each, 'element')) row.expose(fields, 'element');
    return fields;
  });
}

const JSON_FILE = { when: is('operation_type', 'writetofile', 'both') };

export const DOCUMENT_STEPS: Catalogue = {
  AddXML: {
    settings: {
      valueName: kind.newField('XML field'),
      xml_repeat_element: kind.text('Root element'),
      encoding: ENCODING,
      'file/omitXMLheader': kind.flag('Leave out the XML declaration'),
      'file/omitNullValues': kind.flag('Leave out null values'),
      [FIELDS]: kind.list('Field', {
        ...WRITTEN_FIELD,
        element: kind.text('Element'),
        attribute: unticked('As an attribute'),
        attributeParentName: kind.text('Element of the attribute'),
      }),
    },
    summary: 'valueName',
    shows: [
      show('Adds', 'valueName'),
      show('Root element', 'xml_repeat_element'),
      showTable('Fields', FIELDS, { Field: 'name', Element: 'element' }),
    ],
    rows(row, step) {
      row.add(row.at('valueName'), 'String', {
        from: readElements(row, step),
        expression: 'as XML',
      });
    },
  },
  getXMLData: {
    settings: {
      ...DOCUMENT_SOURCE,
      XmlField: kind.field('Source field'),
      readurl: kind.flag('The field holds a URL'),
      loopxpath: kind.text('Loop XPath'),
      prunePath: kind.text('Prune path'),
      encoding: ENCODING,
      namespaceaware: kind.flag('Heed namespaces'),
      ignorecomments: kind.flag('Skip comments'),
      validating: kind.flag('Validate'),
      usetoken: kind.flag('Replace tokens in XPaths'),
      [FIELDS]: kind.list('Field', {
        ...PARSED_FIELD,
        xpath: kind.text('XPath'),
        element_type: kind.choice('Element', ['node', 'attribute'], {
          absent: 'node',
          synonyms: { attribut: 'attribute' },
        }),
        result_type: kind.choice(
          'Result',
          { valueof: 'its value', singlenode: 'its XML' },
          { absent: 'valueof' },
        ),
        repeat: REPEATS_UNLESS_OFF,
      }),
      ...FILE_FACTS,
    },
    ...fileInput(
      'IsInFields',
      'XmlField',
      show('Loop XPath', 'loopxpath'),
      rowLimit,
      pathFields('XPath', 'xpath'),
    ),
    ...documentInput('XmlField', 'xpath'),
    readsXml: xmlReading,
  },
  JsonInput: {
    settings: {
      ...DOCUMENT_SOURCE,
      valueField: kind.field('Source field'),
      readurl: kind.flag('The field holds a URL'),
      removeSourceField: kind.flag('Remove the source field'),
      ignoreMissingPath: kind.flag('Go on if a path is missing'),
      defaultPathLeafToNull: kind.flag('Null for a missing leaf'),
      [FIELDS]: kind.list('Field', {
        ...PARSED_FIELD,
        path: kind.text('Path'),
        repeat: REPEATS_UNLESS_OFF,
      }),
      ...FILE_FACTS,
    },
    ...fileInput('IsInFields', 'valueField', rowLimit, pathFields('Path', 'path')),
    ...documentInput('valueField', 'path'),
  },
  YamlInput: {
    settings: {
      ...DOCUMENT_SOURCE,
      YamlField: kind.field('Source field'),
      encoding: ENCODING,
      validating: kind.flag('Validate'),
      [FIELDS]: kind.list('Field', { ...PARSED_FIELD, path: kind.text('Key') }),
    },
    ...fileInput('IsInFields', 'YamlField', pathFields('Path', 'path')),
    ...documentInput('YamlField', 'path'),
  },
  XMLInputStream: {
    settings: {
      filename: kind.file('File'),
      sourceFromInput: kind.flag('Read from a field'),
      sourceFieldName: kind.field('Source field'),
      addResultFile: ADD_TO_RESULT,
      nrRowsToSkip: kind.number('Events to skip'),
      rowLimit: kind.number('Row limit'),
      defaultStringLen: kind.number('Length of text fields'),
      encoding: ENCODING,
      enableNamespaces: kind.flag('Add namespace information'),
      enableTrim: kind.flag('Trim text'),
      ...XML_EVENT_SETTINGS,
    },
    ...singleFileInput('filename', encoding),
    data: (step) =>
      isOn(step, 'sourceFromInput') ? [] : named('file', 'read', at('filename'))(step),
    rows: xmlEvents,
  },
  XMLOutput: {
    settings: {
      ...OUTPUT_FILE,
      'file/do_not_open_newfile_init': CREATE_LATE,
      'file/add_to_result_filenames': ADD_TO_RESULT,
      'file/servlet_output': kind.flag('Write to the servlet'),
      'file/zipped': kind.flag('Zip the file'),
      'file/omit_null_values': kind.flag('Leave out null values'),
      encoding: ENCODING,
      name_space: kind.text('Namespace'),
      xml_main_element: kind.text('Root element'),
      xml_repeat_element: kind.text('Row element'),
      [FIELDS]: kind.list('Field', {
        ...WRITTEN_FIELD,
        element: kind.text('Element'),
        content_type: kind.choice('Written as', ['Element', 'Attribute'], { absent: 'Element' }),
      }),
    },
    ...fileOutput(
      outputFile,
      show('Elements', joined('/', 'xml_main_element', 'xml_repeat_element')),
      writtenFields,
    ),
    data: (step) =>
      isOn(step, 'file/servlet_output') ? [] : named('file', 'write', outputFileUse)(step),
    rows(row, step) {
      const fields = rows(step, FIELDS);
      if (fields.length === 0) row.write(row.row.fields);
      for (const each of fields)
        row.write(row.read(row.at('name', each)), value(each, 'element') || value(each, 'name'));
    },
  },
  JsonOutput: {
    settings: {
      operation_type: kind.choice(
        'Result',
        { outputvalue: 'a field', writetofile: 'a file', both: 'a field and a file' },
        { ignoresCase: true, takesOthers: true },
      ),
      outputValue: kind.newField('Output field', {
        when: is('operation_type', 'outputvalue', 'both', ''),
      }),
      'file/name': kind.file('File', JSON_FILE),
      'file/extention': kind.text('Extension', JSON_FILE),
      jsonBloc: kind.text('Block'),
      nrRowsInBloc: kind.number('Rows per block'),
      [FIELDS]: kind.list('Field', { name: kind.field('Field'), element: kind.text('Element') }),
      compatibility_mode: kind.flag('Write as older versions did'),
      encoding: kind.text('Encoding', JSON_FILE),
      'file/append': kind.flag('Append', JSON_FILE),
      'file/split': kind.flag('Copy number in the name', JSON_FILE),
      'file/haspartno': kind.flag('Partition in the name', JSON_FILE),
      'file/add_date': kind.flag('Date in the name', JSON_FILE),
      'file/add_time': kind.flag('Time in the name', JSON_FILE),
      'file/create_parent_folder': kind.flag('Create the folder', JSON_FILE),
      'file/DoNotOpenNewFileInit': CREATE_LATE,
      'file/servlet_output': kind.flag('Send to the servlet'),
      addtoresult: ADD_TO_RESULT,
    },
    ...fileOutput(
      choose(
        is('operation_type', 'outputvalue'),
        literal(''),
        choose(off('file/servlet_output'), outputFile),
      ),
      show('Output field', choose(is('operation_type', 'writetofile'), literal(''), 'outputValue')),
      show('Block', 'jsonBloc'),
      showTable('Fields', FIELDS, { Field: 'name', Element: 'element' }),
    ),
    data: (step) =>
      value(step, 'operation_type') === 'outputvalue'
        ? []
        : named('file', 'write', outputFileUse)(step),
    rows(row, step) {
      const from = readElements(row, step);
      row.write(from);
      if (value(step, 'operation_type') !== 'writetofile')
        row.add(row.at('outputValue'), 'String', { from });
    },
  },
  XSDValidator: {
    rows(row, step) {
      const from = [
        ...row.read(row.at('xmlstream')),
        ...readIf(row, value(step, 'xsdsource') === 'fieldname', 'xsddefinedfield'),
      ];
      const type = isOn(step, 'outputstringfield') ? 'String' : 'Boolean';
      row.add(row.at('resultfieldname'), type, { from });
      if (isOn(step, 'addvalidationmsg')) row.add(row.at('validationmsgfield'), 'String', { from });
    },
  },
  XSLT: {
    rows(row, step) {
      const from = [
        ...row.read(row.at('fieldname')),
        ...readIf(row, isOn(step, 'xslfilefielduse'), 'xslfilefield'),
        ...row.readAll('parameters/parameter', 'field'),
      ];
      row.add(row.at('resultfieldname'), 'String', { from, expression: 'XSLT' });
    },
  },
  XMLInput: {
    settings: {
      ...SOURCE_FIELDS,
      ignore_entities: unticked('Ignore external entities'),
      namespace_aware: unticked('Heed namespaces'),
      skip: kind.number('Rows to skip', { absent: '0' }),
      [FIELDS]: kind.list('Field', { ...PARSED_FIELD, repeat: REPEATS_UNLESS_OFF }),
    },
  },
  RssInput: {
    settings: { [FIELDS]: kind.list('Field', { ...PARSED_FIELD, repeat: REPEATS_UNLESS_OFF }) },
  },
};
