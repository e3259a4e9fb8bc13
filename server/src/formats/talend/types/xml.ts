// Components that read or write XML and JSON by paths.
import { code } from '../../../model/details';
import { raw, rowsOf } from '../read/design';
import { fileInput, fileOutput } from './files';
import {
  type Catalogue,
  choose,
  type ComponentType,
  joined,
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
  const rows = ['ROOT', 'GROUP', 'LOOP'].flatMap((table) =>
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
  };
}

export const XML: Catalogue = {
  tFileInputXML: fileInput(...XPATHS),
  tExtractXMLField: {
    category: 'transform',
    summary: 'LOOP_QUERY',
    shows: [show('Reads', 'XMLFIELD'), ...XPATHS],
  },
  tFileInputJSON: fileInput(
    show('URL', choose(on('USEURL'), 'URLPATH')),
    ...jsonPaths('MAPPINGXPATH', 'MAPPING_JSONPATH'),
  ),
  tExtractJSONFields: {
    category: 'transform',
    summary: phrased('from $', 'JSONFIELD'),
    shows: [show('Reads', 'JSONFIELD'), ...jsonPaths('MAPPING', 'MAPPING_4_JSONPATH')],
  },
  tFileOutputXML: fileOutput(
    when(on('INPUT_IS_DOCUMENT'), show('Writes the document in', 'DOCUMENT_COL')),
    when(
      off('INPUT_IS_DOCUMENT'),
      show('Element per row', joined('/', list('ROOT_TAGS', 'TAG', '/'), 'ROW_TAG')),
      show('As attributes', list('MAPPING', choose(on('AS_ATTRIBUTE'), 'SCHEMA_COLUMN'))),
    ),
  ),
  tAdvancedFileOutputXML: fileOutput(outputTree),
  tWriteXMLField: writesField('XMLFIELD'),
  tWriteJSONField: writesField('JSONFIELD'),
};
