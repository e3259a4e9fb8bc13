// Components that read or write XML and JSON by paths.
import { code } from '../../../model/details';
import { raw, rowsOf } from '../read/design';
import { fileInput, fileOutput } from './files';
import {
  always,
  type Catalogue,
  choose,
  type ComponentType,
  joined,
  kind,
  list,
  literal,
  off,
  on,
  type Part,
  phrased,
  type Scope,
  show,
  showTable,
  when,
} from './parts';
import { FILE, FILE_WRITING, NUMBER_SEPARATORS, unticked } from './settings';
import { building, extracting, reading } from './sources';

const TREE_NODE = {
  PATH: kind.text('Path'),
  COLUMN: kind.field('Column'),
  VALUE: kind.text('Value'),
  ATTRIBUTE: kind.text('Kind of node'),
  ORDER: kind.number('Order'),
};

function paths(loop: string, mapping: string, language: string): Part[] {
  return [
    show(`Loop ${language}`, loop),
    showTable('Mapping', mapping, {
      Column: 'SCHEMA_COLUMN',
      [language]: 'QUERY',
      Note: choose(on('NODECHECK'), literal('the node, not its text')),
    }),
  ];
}

const TREE = ['ROOT', 'GROUP', 'LOOP'];
const XPATHS = paths('LOOP_QUERY', 'MAPPING', 'XPath');

function jsonPaths(xpathMapping: string, jsonPathMapping: string): Part[] {
  const byJsonPath = (scope: Scope): boolean => raw(scope, 'READ_BY') === 'JSONPATH';
  const withoutLoop = (scope: Scope): boolean =>
    raw(scope, 'READ_BY') === 'JSONPATH_WITHOUTPUT_LOOP';
  return [
    when(byJsonPath, ...paths('JSON_LOOP_QUERY', jsonPathMapping, 'JSONPath')),
    when(withoutLoop, ...paths('', 'MAPPING', 'JSONPath')),
    when(
      (scope) => !byJsonPath(scope) && !withoutLoop(scope),
      ...paths('LOOP_QUERY', xpathMapping, 'XPath'),
    ),
  ];
}

/** The tree is split over three tables. An attribute or namespace belongs to the element before it. */
const outputTree: Part = ({ settings }) => {
  const rows = TREE.flatMap((table) =>
    rowsOf(settings.get(table)).map((row, index) => ({ table, index, settings: row })),
  );
  const elements: { order: number; lines: string[] }[] = [];
  let depth = 0;
  for (const row of rows) {
    const [path, kind] = [raw(row, 'PATH'), raw(row, 'ATTRIBUTE')];
    const content = raw(row, 'COLUMN')
      ? ` ← ${raw(row, 'COLUMN')}`
      : raw(row, 'VALUE') && ` = ${raw(row, 'VALUE')}`;
    if (kind === 'attri' || kind === 'ns') {
      elements
        .at(-1)
        ?.lines.push(
          '  '.repeat(depth) +
            (kind === 'attri' ? `@${path}` : `xmlns${path && `:${path}`}`) +
            content,
        );
      continue;
    }
    depth = Math.max(1, path.split('/').length - 1);
    const flag =
      row.table === 'LOOP' && row.index === 0
        ? ' (loop)'
        : row.table === 'GROUP' && kind === 'main'
          ? ' (group)'
          : '';
    const line = '  '.repeat(depth - 1) + path.slice(path.lastIndexOf('/') + 1) + flag + content;
    elements.push({ order: Number(raw(row, 'ORDER')) || 0, lines: [line] });
  }
  return code(
    'Tree',
    'text',
    elements
      .sort((a, b) => a.order - b.order)
      .flatMap(({ lines }) => lines)
      .join('\n'),
  );
};

function writesField(column: string): ComponentType {
  return {
    category: 'transform',
    summary: phrased('into $', column),
    shows: [
      show('Writes to', column),
      show('Groups by', list('GROUPBYS', 'INPUT_COLUMN')),
      outputTree,
    ],
    sources: building(column, (work) =>
      TREE.flatMap((name) => work.table(name)).flatMap((row) => work.read(row.get('COLUMN'))),
    ),
    writesTree: true,
  };
}

export const XML: Catalogue = {
  tFileInputXML: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...FILE,
      LOOP_QUERY: kind.text('Loop XPath'),
      MAPPING: kind.list('Mapping', {
        SCHEMA_COLUMN: kind.newField('Column'),
        QUERY: kind.text('XPath'),
        NODECHECK: kind.flag('Get nodes'),
      }),
      LIMIT: kind.number('Row limit'),
      DIE_ON_ERROR: unticked('Die on error'),
      IGNORE_NS: unticked('Ignore namespaces'),
      IGNORE_DTD: unticked('Ignore the DTD'),
      TMP_FILENAME: kind.file('Temporary file'),
      USE_SEPARATOR: unticked('Join repeated values'),
      FIELD_SEPARATOR: kind.text('Separator of repeated values', { absent: '","' }),
      GENERATION_MODE: kind.choice('Parser', ['Dom4j', 'Xerces', 'SAX'], { absent: 'Dom4j' }),
      CHECK_DATE: unticked('Check dates'),
    },
    ...fileInput(...XPATHS),
    readsXml: true,
  },
  tExtractXMLField: {
    category: 'transform',
    summary: 'LOOP_QUERY',
    shows: [show('Reads', 'XMLFIELD'), ...XPATHS],
    sources: extracting('XMLFIELD', 'MAPPING'),
    readsXml: true,
  },
  tFileInputJSON: fileInput(
    show('URL', choose(on('USEURL'), 'URLPATH')),
    ...jsonPaths('MAPPINGXPATH', 'MAPPING_JSONPATH'),
  ),
  tExtractJSONFields: {
    settings: {
      READ_BY: kind.choice('Read by', { XPATH: 'XPath', JSONPATH: 'JSONPath' }),
      JSONFIELD: kind.field('JSON column', { widget: 'PREV_COLUMN_LIST' }),
      LOOP_QUERY: kind.text('Loop XPath'),
      JSON_LOOP_QUERY: kind.text('Loop JSONPath'),
      MAPPING: kind.list('Mapping', {
        SCHEMA_COLUMN: kind.newField('Column'),
        QUERY: kind.text('XPath'),
        NODECHECK: kind.flag('Get nodes'),
        ISARRAY: kind.flag('Is an array'),
      }),
      MAPPING_4_JSONPATH: kind.list('JSONPath mapping', {
        SCHEMA_COLUMN: kind.newField('Column'),
        QUERY: kind.text('JSONPath'),
      }),
      DIE_ON_ERROR: unticked('Die on error'),
      ENCODING: kind.text('Encoding', { absent: '"UTF-8"', widget: 'ENCODING_TYPE' }),
      SPLIT_LIST: kind.flag('Split lists'),
      JSON_PATH_VERSION: kind.text('JSONPath version', { widget: 'CLOSED_LIST' }),
      USE_LOOP_AS_ROOT: kind.flag('Use the loop node as the root'),
    },
    category: 'transform',
    summary: phrased('from $', 'JSONFIELD'),
    shows: [show('Reads', 'JSONFIELD'), ...jsonPaths('MAPPING', 'MAPPING_4_JSONPATH')],
    sources: extracting('JSONFIELD', 'MAPPING_4_JSONPATH', 'MAPPING'),
  },
  tFileOutputXML: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...FILE,
      ...FILE_WRITING,
      INPUT_IS_DOCUMENT: kind.flag('Input is a document'),
      DOCUMENT_COL: kind.field('Document column'),
      ROW_TAG: kind.text('Row tag'),
      SPLIT: unticked('Split into several files'),
      SPLIT_EVERY: kind.number('Rows per file', { absent: '1000' }),
      ROOT_TAGS: kind.list('Root tag', { TAG: kind.text('Tag') }),
      MAPPING: kind.list('Mapping', {
        SCHEMA_COLUMN: kind.field('Column'),
        AS_ATTRIBUTE: kind.flag('As attribute'),
        SCHEMA_COLUMN_NAME: kind.flag('Use the column name'),
        LABEL: kind.text('Label'),
      }),
      USE_DYNAMIC_GROUPING: unticked('Group rows'),
      GROUP_BY: kind.list('Group key', { COLUMN: kind.field('Column'), LABEL: kind.text('Label') }),
      FLUSHONROW_NUM: kind.number('Rows per flush', { absent: '1' }),
      TRIM: unticked('Trim values'),
    },
    ...fileOutput(
      when(on('INPUT_IS_DOCUMENT'), show('Writes the document in', 'DOCUMENT_COL')),
      when(
        off('INPUT_IS_DOCUMENT'),
        show('Element per row', joined('/', list('ROOT_TAGS', 'TAG', '/'), 'ROW_TAG')),
        show('As attributes', list('MAPPING', choose(on('AS_ATTRIBUTE'), 'SCHEMA_COLUMN'))),
      ),
    ),
    mirror: 'exact',
  },
  tAdvancedFileOutputXML: {
    ...fileOutput(outputTree),
    sources: reading('COLUMN', ...TREE),
    writesTree: true,
  },
  tWriteXMLField: writesField('XMLFIELD'),
  tWriteJSONField: {
    settings: {
      JSONFIELD: kind.newField('JSON column', { widget: 'COLUMN_LIST' }),
      GROUPBYS: kind.list('Group key', {
        OUTPUT_COLUMN: kind.newField('Output column'),
        INPUT_COLUMN: kind.field('Input column'),
      }),
      REMOVE_ROOT: kind.flag('Remove the root node'),
      ROOT: kind.list('Root node', TREE_NODE),
      GROUP: kind.list('Group node', TREE_NODE),
      LOOP: kind.list('Loop node', TREE_NODE),
    },
    ...writesField('JSONFIELD'),
  },
  tFileOutputJSON: { mirror: 'exact' },
  tXSLT: { switches: { XML_FILE: always, XSL_FILE: always, OUTPUT_FILE: always } },
};
