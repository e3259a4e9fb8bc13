// Renames or adds a column. Each component has its own copy of the schema, so the change travels along the links.
import { isIdentifier } from '../../../scripts/identifiers';
import type { Step } from '../../../model/job';
import { uniqueBy } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { listed, quoted } from '../../../text/wording';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { appendChild, insertAfter, setAttribute } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { decodedAttribute, escapedValue, writeValues } from '../../../xml/values';
import { fixedColumnsOf, traitsOf, typeOf } from '../types';
import { type Component, type Link, raw } from '../read/design';
import { allExpressions } from '../read/expressions';
import { tokenize } from '../read/java';
import { carriesRows } from '../read/links';
import { entriesOf, mapOf } from '../read/maps';
import { ownSchema, schemaOfLink } from '../read/schemas';
import { placesNaming, tracesOf } from './column-names';

const TYPES =
  'String Integer Long Short Byte Float Double BigDecimal Boolean Character Date Object List'.split(
    ' ',
  );
/** They say themselves what each of their columns is made from. */
const HAS_OWN_COLUMNS = /^t(?:Map|JavaRow|Aggregate(?:Sorted)?Row|FlowToIterate)$/;

/** All that has the column: schemas, the links that carry it, and the components that get or pass it. */
interface Reach {
  readonly schemas: Set<XmlElement>;
  readonly links: Set<Link>;
  readonly holders: Set<Component>;
}

export function renameColumn(
  root: XmlElement,
  process: XmlElement,
  stepOf: ReadonlyMap<Component, Step>,
  start: Component,
  name: string,
  newName: string,
): TextEdit[] {
  const { component, schemas: own } = originOf(start, name);
  const { schemas, links, holders } = reachOf(
    component,
    own,
    newName,
    name.toLowerCase() === newName.toLowerCase(),
  );
  const markup = escapedValue(root, newName, '"');
  const named = (elements: readonly XmlElement[]): XmlElement[] =>
    elements.filter((each) => attribute(each, 'name') === name);
  const columns = named([...schemas].flatMap((schema) => childrenNamed(schema, 'column')));
  const inSchemas = columns.flatMap((column) => {
    const owner = [...holders].find(
      ({ element }) => element.start < column.start && column.start < element.end,
    );
    // The table keeps its column.
    const needsOwnName =
      owner &&
      /^database-/.test(typeOf(owner).category) &&
      !attribute(column, 'originalDbColumnName');
    return [
      ...setAttribute(column, 'name', markup),
      ...(needsOwnName
        ? setAttribute(column, 'originalDbColumnName', escapedValue(root, name, '"'))
        : []),
    ];
  });
  const inMaps = named(mapTablesOf(component, own, links).flatMap(entriesOf)).flatMap((entry) =>
    setAttribute(entry, 'name', markup),
  );
  const readers = [...links].flatMap(({ target }) => component.design.byName.get(target) ?? []);
  const inSettings = [...new Set([...holders, ...readers])].flatMap((each) =>
    placesNaming(name, each, {
      isOwn: holders.has(each),
      inputs: each.inputs.filter((link) => links.has(link)),
    }),
  );
  const traces = [...links].flatMap((link) => tracesOf(name, link));
  const inCells = [...inSettings, ...traces].flatMap(({ element, attributeName, prefix = '' }) =>
    setAttribute(element, attributeName, escapedValue(root, prefix + newName, '"')),
  );
  const fixed = [...holders, ...readers].find(({ type }) => fixedColumnsOf(type).includes(name));
  if (fixed) refuseAt(fixed, `its code knows the column ${quoted(name)} by that name`);
  const labels = new Set([...links].map(({ label }) => label));
  const inJava = allExpressions(process, stepOf).flatMap(
    ({ element, attributeName, code, owner }) => {
      const user = owner && component.design.byName.get(owner.name);
      const isRow = (word = ''): boolean =>
        labels.has(word) ||
        (!!user &&
          (word === 'input_row'
            ? readers.includes(user)
            : word === 'output_row' && holders.has(user)));
      if ([...labels].some((label) => code.includes(`"${label}.${name}"`)))
        throw new Refusal(
          `${owner?.name ?? 'The job'} looks the column up in globalMap by its name, so it cannot be renamed safely.`,
        );
      if ([...labels].some((label) => code.includes(`${label}Struct`)) && code.includes(`.${name}`))
        throw new Refusal(
          `${owner?.name ?? 'The job'} holds the row in a variable of its own, so the column cannot be renamed safely.`,
        );
      return tokenize(code).flatMap((token, index, all) =>
        token.text === name &&
        all[index - 1]?.text === '.' &&
        isRow(all[index - 2]?.text) &&
        all[index - 3]?.text !== '.'
          ? writeValues(root, [
              {
                span: decodedAttribute(element, attributeName)?.sourceSpan(token) ?? token,
                text: newName,
              },
            ])
          : [],
      );
    },
  );
  return uniqueBy([...inSchemas, ...inMaps, ...inCells, ...inJava], ({ span }) => span.start);
}

export function addColumn(
  root: XmlElement,
  component: Component,
  { name, type = 'String', output }: { name: string; type?: string; output?: string },
): TextEdit[] {
  if (!TYPES.includes(type))
    throw new Refusal(`The type of a column is ${listed(TYPES, 20).replace(' and ', ' or ')}.`);
  const [source] = component.inputs.filter(carriesRows);
  if (source && passesOn(component))
    throw new Refusal(
      `${component.name} has the columns of its input. Add the column to ${source.source}.`,
    );
  const all = childrenNamed(component.element, 'metadata');
  const own = mapOf(component)
    ? all.filter((schema) => attribute(schema, 'name') === (output ?? attribute(schema, 'name')))
    : all.filter(
        (schema) => schema === ownSchema(component) || attribute(schema, 'connector') === 'REJECT',
      );
  if (own.length === 0 || (mapOf(component) && own.length > 1))
    throw new Refusal(
      all.length > 0
        ? `Say which output of ${component.name} gets the column: ${all.map((each) => attribute(each, 'name')).join(', ')}.`
        : `${component.name} has no schema.`,
    );
  const { schemas, links } = reachOf(component, own, name);
  const common = `name="${escapedValue(root, name, '"')}" type="id_${type}" nullable="true"`;
  const pattern = type === 'Date' ? '&quot;yyyy-MM-dd&quot;' : '';
  const last = (elements: XmlElement[]): XmlElement | undefined =>
    elements.findLast((each) => !/^error(?:Code|Message)$/.test(attribute(each, 'name')));
  const added = (parent: XmlElement, siblings: XmlElement[], line: string): TextEdit => {
    const before = last(siblings);
    return before ? insertAfter(before, line) : appendChild(parent, [line]);
  };
  return [
    ...[...schemas].map((schema) =>
      added(
        schema,
        childrenNamed(schema, 'column'),
        `<column comment="" key="false" length="-1" ${common} pattern="${pattern}" precision="-1" usefulColumn="true"/>`,
      ),
    ),
    ...mapTablesOf(component, own, links).map((table) =>
      added(table, entriesOf(table), `<mapperTableEntries ${common}/>`),
    ),
  ];
}

function passesOn(component: Component): boolean {
  const { mirror, category } = typeOf(component);
  return (
    !HAS_OWN_COLUMNS.test(component.type) &&
    (!!mirror ||
      !!traitsOf(component.type)?.mirrorsInput ||
      /^(?:filter|sort|log|(?:database|file)-output)$/.test(category)) &&
    !typeOf(component).writesTree
  );
}

function hasColumn(schema: XmlElement | undefined, name: string): boolean {
  return childrenNamed(schema, 'column').some(
    (column) => attribute(column, 'name').toLowerCase() === name.toLowerCase(),
  );
}

/** Goes back through the components that only pass the column on. */
function originOf(start: Component, name: string): { component: Component; schemas: XmlElement[] } {
  let [component, via] = [start, undefined as XmlElement | undefined];
  for (const seen = new Set<Component>(); !seen.has(component);) {
    seen.add(component);
    const own = childrenNamed(component.element, 'metadata').filter((schema) =>
      hasColumn(schema, name),
    );
    const link = component.inputs.find(
      (each) => carriesRows(each) && hasColumn(schemaOfLink(each, component.design), name),
    );
    const source = link && component.design.byName.get(link.source);
    if (!source || (own.length > 0 && !passesOn(component))) {
      if (own.length === 0) break;
      if (source && !HAS_OWN_COLUMNS.test(component.type))
        refuseAt(component, 'it is not known whether it copies columns by their names');
      return { component, schemas: via && mapOf(component) ? [via] : own };
    }
    [component, via] = [source, schemaOfLink(link, component.design)];
  }
  throw new Refusal(`${start.name} has no column ${quoted(name)}.`);
}

function reachOf(
  start: Component,
  own: readonly XmlElement[],
  newName: string,
  mayExist = false,
): Reach {
  if (!isIdentifier(newName))
    throw new Refusal(
      `${quoted(newName)} is not a Java identifier, as the name of a column must be.`,
    );
  const { design } = start;
  const reach: Reach = { schemas: new Set(own), links: new Set(), holders: new Set([start]) };
  for (const holder of reach.holders) {
    if (
      [...holder.settings].some(
        ([key, { value }]) => key.endsWith('SCHEMA_TYPE') && value === 'REPOSITORY',
      )
    )
      refuseAt(holder, 'its schema comes from the repository, and Studio would put that back');
    if (
      holder.type === 'tXMLMap' ||
      holder.isJobletCall ||
      /^t(?:Hash|Buffer|RunJob)/.test(holder.type) ||
      raw(holder, 'PROPERTIES').startsWith('{')
    )
      refuseAt(holder, 'it keeps the columns in another place too');
    for (const link of holder.outputs.filter(carriesRows)) {
      const [schema, target] = [schemaOfLink(link, design), design.byName.get(link.target)];
      if (!schema || !target || !reach.schemas.has(schema)) continue;
      reach.links.add(link);
      if (HAS_OWN_COLUMNS.test(target.type)) continue;
      if (!passesOn(target))
        refuseAt(target, 'it is not known whether it copies columns by their names');
      if (target.inputs.filter(carriesRows).length > 1)
        refuseAt(target, 'its other inputs must have the same columns');
      reach.holders.add(target);
      for (const each of childrenNamed(target.element, 'metadata'))
        if (childrenNamed(each, 'column').length > 0) reach.schemas.add(each);
    }
  }
  const taken = [...reach.holders].find(({ element }) =>
    childrenNamed(element, 'metadata').some(
      (schema) => reach.schemas.has(schema) && hasColumn(schema, newName),
    ),
  );
  if (taken && !mayExist)
    throw new Refusal(`${taken.name} has a column ${quoted(newName)} already.`);
  return reach;
}

/** The output tables that make the column, and the input tables that show it. */
function mapTablesOf(
  origin: Component,
  schemas: readonly XmlElement[],
  links: ReadonlySet<Link>,
): XmlElement[] {
  const names = schemas.map((schema) => attribute(schema, 'name'));
  return [
    ...(mapOf(origin)?.outputs ?? []).filter((table) =>
      names.includes(attribute(table, 'isJoinTableOf') || attribute(table, 'name')),
    ),
    ...[...links].flatMap(({ target, label }) =>
      (mapOf(origin.design.byName.get(target) as Component)?.inputs ?? []).filter(
        (table) => attribute(table, 'name') === label,
      ),
    ),
  ];
}

function refuseAt({ name }: Component, reason: string): never {
  throw new Refusal(`The columns of ${name} cannot be changed safely, because ${reason}.`);
}
