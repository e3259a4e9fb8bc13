// Builders for small Talend items. Values are given as Java and get escaped as Studio does it.
const escaped = (value) =>
  String(value)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('"', '&quot;')
    .replaceAll('\n', '&#xA;');

export const element = (name, attributes = {}, ...children) => {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escaped(value)}"`,
  );
  return children.length > 0
    ? `<${name}${written.join('')}>${children.join('')}</${name}>`
    : `<${name}${written.join('')}/>`;
};

const FIELDS = {
  QUERY: 'MEMO_SQL',
  CODE: 'MEMO_JAVA',
  CONNECTION: 'COMPONENT_LIST',
  LIST: 'COMPONENT_LIST',
  JSON_DOCUMENT: 'COMPONENT_LIST',
};

/** A value is a string, a switch, the rows of a table, or the attributes of the parameter. */
function parameter([name, value]) {
  if (Array.isArray(value)) {
    const cells = value.flatMap((row) =>
      Object.entries(row).map(([elementRef, cell]) =>
        element('elementValue', { elementRef, value: cell }),
      ),
    );
    return element('elementParameter', { field: 'TABLE', name }, ...cells);
  }
  const field = typeof value === 'boolean' ? 'CHECK' : (FIELDS[name] ?? 'TEXT');
  return element('elementParameter', {
    field,
    name,
    ...(typeof value === 'object' ? value : { value }),
  });
}

/** The type is the name without its number, unless `type` says otherwise. */
export const node = (
  name,
  { type = name.replace(/[«»▮]|_\d+/g, ''), ...settings } = {},
  ...children
) =>
  element(
    'node',
    { componentName: type, posX: 0, posY: 0 },
    ...Object.entries({ UNIQUE_NAME: name, ...settings }).map(parameter),
    ...children,
  );

/** A column is "name", "name:Type" or its attributes. */
export function schema(columns, attributes = {}) {
  const attributesOf = (column) =>
    typeof column === 'string'
      ? { name: column.split(':')[0], type: `id_${column.split(':')[1] ?? 'String'}` }
      : { type: 'id_String', ...column };
  return element(
    'metadata',
    { connector: 'FLOW', ...attributes },
    ...columns.map((column) => element('column', attributesOf(column))),
  );
}

const STYLES = {
  main: 0,
  subjobOk: 1,
  componentOk: 3,
  subjobError: 4,
  runIf: 6,
  iterate: 7,
  lookup: 8,
  merge: 10,
};

export const link = (
  source,
  target,
  label,
  style = 'main',
  { settings = {}, ...attributes } = {},
) =>
  element(
    'connection',
    { connectorName: 'FLOW', label, lineStyle: STYLES[style], source, target, ...attributes },
    ...Object.entries(settings).map(parameter),
  );

export const context = (name, ...variables) =>
  element(
    'context',
    { name },
    ...variables.map((variable) => element('contextParameter', { type: 'id_String', ...variable })),
  );

export const mapTable = (side, attributes, expressions = {}) =>
  element(
    `${side}Tables`,
    attributes,
    ...Object.entries(expressions).map(([name, expression]) =>
      element('mapperTableEntries', { name, expression }),
    ),
  );

export const mapData = (...tables) => element('nodeData', {}, ...tables);

export const item = (...parts) =>
  `<talendfile:ProcessType defaultContext="Default">\n  ${parts.join('\n  ')}\n</talendfile:ProcessType>\n`;

export const properties = ({ deleted, ...property }) =>
  element(
    'xmi:XMI',
    {},
    element('TalendProperties:Property', property),
    element('TalendProperties:ItemState', { deleted }),
    element('TalendProperties:ProcessItem'),
  );

export const runJob = (name, id, { version = 'Latest', label = 'child', ...settings } = {}) =>
  node(name, {
    PROCESS: { field: 'PROCESS_TYPE', value: label },
    'PROCESS:PROCESS_TYPE_PROCESS': { field: 'TECHNICAL', value: id },
    'PROCESS:PROCESS_TYPE_VERSION': { field: 'TECHNICAL', value: version },
    ...settings,
  });

export const PROJECT = { 'talend.project': element('Project', { technicalLabel: 'SHOP' }) };

/** The two files of an item, whose id is its label with an underscore in front. */
export const saved = (
  label,
  content,
  { version = '0.1', folder = 'process', ...property } = {},
) => ({
  [`${folder}/${label}_${version}.item`]: content,
  [`${folder}/${label}_${version}.properties`]: properties({
    id: `_${label}`,
    label,
    version,
    ...property,
  }),
});
