import { code, type Detail, fact, table } from '../../../model/details';
import { counted, listed } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { raw } from '../read/design';
import { rejectsOf } from '../read/links';
import { allEntriesOf, entriesOf, filterOf, isSet, keysOf, mapOf } from '../read/maps';
import { typeName } from '../read/schemas';
import { type Catalogue, type ComponentType, kind, read, type Scope, scopeOf } from './parts';
import { ticked } from './settings';

const MATCHES: Readonly<Record<string, string>> = {
  UNIQUE_MATCH: 'the last match',
  FIRST_MATCH: 'the first match',
  ALL_MATCHES: 'all matches',
  ALL_ROWS: 'all rows',
};

const nameOf = (element: XmlElement): string => attribute(element, 'name');
const expressionOf = (entry: XmlElement): string => attribute(entry, 'expression').trim();

function summary({ component }: Scope): string {
  const { inputs = [], outputs = [] } = mapOf(component) ?? {};
  const joins = inputs.slice(1).map((input) => (isSet(input, 'innerJoin') ? 'inner' : 'left'));
  const columns = outputs.flatMap(allEntriesOf).filter(expressionOf).length;
  return [
    joins.length === 1
      ? `${joins.join('')} join`
      : joins.length > 1 && counted(joins.length, 'join'),
    outputs.some(rejectsOf) && 'rejects',
    [...inputs, ...outputs].some(filterOf) && 'filter',
    columns > 0 && counted(columns, 'column'),
  ]
    .filter(Boolean)
    .join(', ');
}

function describeMap(scope: Scope): Detail[] {
  const { inputs = [], variables = [], outputs = [] } = mapOf(scope.component) ?? {};
  const innerJoins = inputs.slice(1).filter((input) => isSet(input, 'innerJoin'));
  const lookups = listed(innerJoins.map((input) => withOrigin(nameOf(input), scope)));
  return [
    ...inputs.flatMap((input, index) => [
      ...fact(index === 0 ? 'Main input' : 'Lookup', withOrigin(nameOf(input), scope, index > 0)),
      ...(index === 0 ? [] : describeJoin(input)),
      ...code(`Filter on ${nameOf(input)}`, 'java', filterOf(input)),
      ...entriesOf(input).flatMap((column) => describeTree(input, column)),
    ]),
    ...describeColumns('Variables', variables),
    ...outputs.flatMap((output) => [
      ...fact(
        `Output ${nameOf(output)}`,
        rejectsOf(output)?.replace(
          'inner join',
          lookups ? `$& with ${lookups.replaceAll('$', '$$$$')}` : '$&',
        ) ?? '',
      ),
      ...fact(
        `Output ${nameOf(output)}`,
        isSet(output, 'allInOne') ? 'one document for all rows' : '',
      ),
      ...code(`Filter on ${nameOf(output)}`, 'java', filterOf(output)),
      ...describeColumns(
        `Columns of ${nameOf(output)}`,
        entriesOf(output).filter((column) => entriesOf(column).length === 0),
      ),
      ...entriesOf(output).flatMap((column) => describeTree(output, column)),
    ]),
  ];
}

/** A link's name says little, so the component that it comes from is added, and a lookup's file. */
function withOrigin(label: string, { component }: Scope, withFile = false): string {
  const source = component.design.byName.get(
    component.inputs.find((link) => link.label === label)?.source ?? '',
  );
  if (!source) return label;
  const file =
    withFile && source.type.startsWith('tFileInput') ? read('FILENAME', scopeOf(source)) : '';
  const caption = /__|</.test(raw(source, 'LABEL')) ? '' : raw(source, 'LABEL').trim();
  return `${label} (${[caption || source.name, file].filter(Boolean).join(': ')})`;
}

function describeJoin(lookup: XmlElement): Detail[] {
  const keys = keysOf(lookup).map(
    (key) =>
      `${attribute(key, 'xpath').includes(':') ? `[${attribute(key, 'xpath')}]` : `${nameOf(lookup)}.${nameOf(key)}`} = ${expressionOf(key)}`,
  );
  const kind = `${isSet(lookup, 'innerJoin') ? 'inner' : 'left outer'} join`;
  const takes = keys.length > 0 ? MATCHES[attribute(lookup, 'matchingMode')] : undefined;
  const reloads = attribute(lookup, 'lookupMode').includes('RELOAD') && 'reloaded for each row';
  return fact(
    'Join',
    [
      keys.length > 0 ? `${kind} on ${keys.join(' and ')}` : `${kind} without a key`,
      takes && `takes ${takes}`,
      `a row without a match ${isSet(lookup, 'innerJoin') ? 'reaches only an output for such rejects' : 'gets nulls'}`,
      reloads,
    ]
      .filter(Boolean)
      .join('; '),
  );
}

function describeColumns(label: string, entries: readonly XmlElement[]): Detail[] {
  return table(
    label,
    ['Name', 'Expression', 'Type'],
    entries.map((entry) => [
      nameOf(entry),
      expressionOf(entry),
      typeName(attribute(entry, 'type')),
    ]),
  );
}

function describeTree(tree: XmlElement, column: XmlElement): Detail[] {
  const linesOf = (node: XmlElement, depth: number): string[] => {
    const kind = attribute(node, 'nodeType');
    const name =
      kind === 'ATTRIBUT'
        ? `@${nameOf(node)}`
        : kind === 'NAME_SPACE'
          ? `xmlns:${nameOf(node)} = ${attribute(node, 'defaultValue')}`.replace(':(default)', '')
          : nameOf(node);
    const flags = ['loop', 'group', 'aggregate']
      .filter((flag) => isSet(node, flag))
      .map((flag) => ` (${flag})`);
    const line =
      '  '.repeat(depth) +
      name +
      flags.join('') +
      (expressionOf(node) && ` ← ${expressionOf(node)}`);
    return [line, ...entriesOf(node).flatMap((child) => linesOf(child, depth + 1))];
  };
  return code(
    `XML of ${nameOf(tree)}.${nameOf(column)}`,
    'text',
    entriesOf(column)
      .flatMap((node) => linesOf(node, 0))
      .join('\n'),
  );
}

const MAP: ComponentType = { category: 'transform', summary, shows: [describeMap] };

export const MAPS: Catalogue = {
  tMap: {
    settings: {
      LINK_STYLE: kind.choice('Line style in the editor', {
        AUTO: 'auto',
        BEZIER_CURVE: 'bezier curve',
        LINE: 'line',
      }),
      TEMPORARY_DATA_DIRECTORY: kind.file('Folder for temporary data', { widget: 'DIRECTORY' }),
      ROWS_BUFFER_SIZE: kind.number('Rows to buffer', { absent: '2000000' }),
      CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL: kind.flag('Ignore trailing zeros of BigDecimal'),
      DIE_ON_ERROR: ticked('Die on error'),
      LKUP_PARALLELIZE: kind.flag('Load lookups in parallel'),
      ENABLE_AUTO_CONVERT_TYPE: kind.flag('Convert types automatically'),
    },
    ...MAP,
  },
  tXMLMap: {
    settings: {
      DIE_ON_ERROR: kind.flag('Die on error'),
      KEEP_ORDER_FOR_DOCUMENT: kind.flag('Keep the order of the document'),
    },
    ...MAP,
    mapsTrees: true,
  },
};
