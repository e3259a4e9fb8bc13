import type { Demands, Lookup, Mirror, XPathSetting } from '../../../model/demands';
import { quoted } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import { startTagSpan } from '../../../xml/element';
import type { Traits } from '../types';
import { type Component, raw, rowsOf, type Setting, spanAt, spanOfSetting } from './design';
import { constantOf } from './java';
import { allEntriesOf, entriesOf, isSet, keysOf, mapOf } from './maps';
import { columnsOf, ownSchema } from './schemas';

/** A descriptor can give a type columns of its own, which the item does not mark. These have none. */
const ONLY_COPIES =
  /^t(?:LogRow|FilterRow|SortRow|UniqRow|Replicate|Unite|Replace|SampleRow|FileOutput(?:Delimited|Excel|Positional|JSON|XML)|(?:Hash|Buffer|Mysql|Postgresql|Oracle|MSSql|JDBC|DB2|SQLite|Teradata|Sybase)Output)$/;

/** Nothing is known about a custom component, so nothing is demanded of it. */
export function demandsOf(component: Component, traits: Traits | undefined): Demands | undefined {
  if (!traits) return undefined;
  return {
    leastInputs: traits.leastInputs,
    mirror: traits.mirrorsInput ? mirrorOf(component) : undefined,
    lookups: lookupsOf(component),
    xpaths: xpathsOf(component),
    treesWithoutLoop: treesWithoutLoop(component),
  };
}

function mirrorOf(component: Component): Mirror | undefined {
  const schema = ownSchema(component);
  // These have a schema per input, or one that their own editor builds.
  if (!schema || /OutputMS|SCD/.test(component.type)) return undefined;
  const onlyCopies = ONLY_COPIES.test(component.type);
  // Others that just pass rows through, such as tJava, are saved without any columns.
  if (!onlyCopies && schema.children.length === 0) return undefined;
  return {
    columns: () => columnsOf(schema),
    span: startTagSpan(schema),
    matchesByName: raw(component, 'SCHEMA:SCHEMA_TYPE') === 'REPOSITORY',
    mayAddColumns: !onlyCopies,
    isStrict: component.type === 'tFilterRow',
  };
}

function lookupsOf(component: Component): Lookup[] {
  const linked = component.inputs
    .filter(({ isActive, style }) => isActive && style === 8)
    .map(({ label }) => label);
  if (component.type === 'tJoin') {
    const canMatch = rowsOf(component.settings.get('JOIN_KEY')).length > 0;
    return linked.map((name) => ({ name, span: spanOfSetting(component, 'JOIN_KEY'), canMatch }));
  }
  return (mapOf(component)?.inputs ?? [])
    .filter((input) => linked.includes(attribute(input, 'name')))
    .map((input) => ({
      name: attribute(input, 'name'),
      span: spanAt(input, 'name'),
      // "All rows" is how an author asks for a cross join.
      canMatch: attribute(input, 'matchingMode') === 'ALL_ROWS' || keysOf(input).length > 0,
    }));
}

function xpathsOf(component: Component): XPathSetting[] {
  if (!/^t(?:FileInputXML|ExtractXMLField)$/.test(component.type)) return [];
  const xpathIn = (subject: string, setting: Setting | undefined): XPathSetting[] => {
    // One that is computed at run time cannot be judged.
    const xpath = setting && (setting.value.trim() ? constantOf(setting.value) : '');
    return setting && xpath !== undefined
      ? [{ subject, xpath, span: spanAt(setting.element) }]
      : [];
  };
  return [
    ...xpathIn('The loop XPath', component.settings.get('LOOP_QUERY')),
    ...rowsOf(component.settings.get('MAPPING')).flatMap((row) =>
      xpathIn(
        `The XPath of column ${quoted(row.get('SCHEMA_COLUMN')?.value ?? '')}`,
        row.get('QUERY'),
      ),
    ),
  ];
}

function treesWithoutLoop(component: Component): Demands['treesWithoutLoop'] {
  if (/^t(?:AdvancedFileOutputXML|WriteXMLField|WriteJSONField)$/.test(component.type)) {
    const hasLoop = rowsOf(component.settings.get('LOOP')).length > 0;
    return hasLoop ? [] : [{ name: 'the output', span: spanOfSetting(component, 'LOOP') }];
  }
  const map = component.type === 'tXMLMap' ? mapOf(component) : undefined;
  return [...(map?.inputs ?? []), ...(map?.outputs ?? [])].flatMap((tree) =>
    entriesOf(tree)
      .filter(
        (column) =>
          entriesOf(column).length > 0 && !allEntriesOf(column).some((node) => isSet(node, 'loop')),
      )
      .map((column) => ({
        name: quoted(`${attribute(tree, 'name')}.${attribute(column, 'name')}`),
        span: spanAt(column, 'name'),
      })),
  );
}
