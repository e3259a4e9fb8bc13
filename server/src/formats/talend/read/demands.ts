import type { Demands, Lookup, Mirror, XPathSetting } from '../../../model/demands';
import { quoted } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import { startTagSpan } from '../../../xml/element';
import { type Traits, typeOf } from '../types';
import { type Component, raw, rowsOf, type Setting, spanAt, spanOfSetting } from './design';
import { constantOf } from './java';
import { allEntriesOf, entriesOf, isSet, keysOf, mapOf } from './maps';
import { columnsOf, ownSchema } from './schemas';

/** A descriptor can give a type columns of its own, which the item does not mark. These databases' have none. */
const EXACT_OUTPUT = /^t(?:Mysql|Postgresql|Oracle|MSSql|JDBC|DB2|SQLite|Teradata|Sybase)Output$/;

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
  // These have a schema per input, one that their own editor builds, or a fixed one.
  if (!schema || /OutputMS|SCD|^tRESTClient$/.test(component.type)) return undefined;
  const { mirror } = typeOf(component);
  const onlyCopies = !!mirror || EXACT_OUTPUT.test(component.type);
  // Others that just pass rows through, such as tJava, are saved without any columns.
  if (!onlyCopies && schema.children.length === 0) return undefined;
  return {
    columns: () => columnsOf(schema),
    span: startTagSpan(schema),
    matchesByName: raw(component, 'SCHEMA:SCHEMA_TYPE') === 'REPOSITORY',
    mayAddColumns: !onlyCopies,
    isStrict: mirror === 'strict',
  };
}

function lookupsOf(component: Component): Lookup[] {
  const linked = component.inputs
    .filter(({ isActive, style }) => isActive && style === 8)
    .map(({ label }) => label);
  const { joinKeys } = typeOf(component);
  if (joinKeys) {
    const canMatch = rowsOf(component.settings.get(joinKeys)).length > 0;
    return linked.map((name) => ({ name, span: spanOfSetting(component, joinKeys), canMatch }));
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
  if (!typeOf(component).readsXml) return [];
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
  const { writesTree, mapsTrees } = typeOf(component);
  if (writesTree) {
    const hasLoop = rowsOf(component.settings.get('LOOP')).length > 0;
    return hasLoop ? [] : [{ name: 'the output', span: spanOfSetting(component, 'LOOP') }];
  }
  const map = mapsTrees ? mapOf(component) : undefined;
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
