// An item repeats its names in many places that are no references for a reader: caches, the names of
// schemas, and settings that are switched off. A rename must keep them all in step.
import type { Name } from '../../../model/job';
import type { Span } from '../../../text/span';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import { walk, type XmlElement } from '../../../xml/element';
import { decodedAttribute } from '../../../xml/values';
import { nameIn } from '../read/component-references';
import { type Design, rowsOf } from '../read/design';
import { carriesRows } from '../read/links';

export function copiesOf({ symbol, name }: Name, design: Design, process: XmlElement): Span[] {
  if (symbol === 'step') return copiesOfComponentName(name, design, process);
  return symbol === 'link' ? copiesOfLinkName(name, design) : namesInJson(name, design);
}

/** The part of an attribute's value that `pattern` matches, wherever it does. */
function matches(element: XmlElement, attributeName: string, pattern: RegExp): Span[] {
  const decoded = decodedAttribute(element, attributeName);
  return [...(decoded?.text.matchAll(pattern) ?? [])].flatMap(
    ({ 0: text, index: start }) => decoded?.sourceSpan({ start, end: start + text.length }) ?? [],
  );
}

function patternOf(before: string, name: string, after: string): RegExp {
  return new RegExp(
    `(?<=${before})${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?=${after})`,
    'g',
  );
}

function copiesOfComponentName(name: string, design: Design, process: XmlElement): Span[] {
  const whole = patternOf('^', name, '$');
  const component = design.byName.get(name);
  // A map names its schemas after its outputs, which may happen to be named like it.
  const hasOwnSchema = !!component && !component.outputs.some(({ label }) => label === name);
  const settings = design.components.flatMap((each) => [...each.settings.values()]);
  return [
    ...(hasOwnSchema ? childrenNamed(component.element, 'metadata') : []).flatMap((schema) =>
      matches(schema, 'name', whole),
    ),
    ...(hasOwnSchema ? component.outputs : []).flatMap(({ element }) =>
      matches(element, 'metaname', whole),
    ),
    ...childrenNamed(process, 'subjob')
      .flatMap((subjob) => subjob.children)
      .filter((setting) => attribute(setting, 'name') === 'UNIQUE_NAME')
      .flatMap((setting) => matches(setting, 'value', whole)),
    ...settings.flatMap((setting) => {
      const named = nameIn(setting);
      if (named) return named.name === name ? [named.span] : [];
      // The components that make one of these up know each other by it.
      return setting.name === 'DESTINATION' && setting.value === name
        ? matches(setting.element, 'value', whole)
        : [];
    }),
  ];
}

function copiesOfLinkName(name: string, design: Design): Span[] {
  const whole = patternOf('^', name, '$');
  const spans: Span[] = [];
  for (const link of design.links.filter((each) => each.label === name && carriesRows(each))) {
    const ownName = link.settings.get('UNIQUE_NAME');
    if (ownName) spans.push(...matches(ownName.element, 'value', whole));
    const [source, target] = [design.byName.get(link.source), design.byName.get(link.target)];
    if (source && source.name !== name) {
      spans.push(...matches(link.element, 'metaname', whole));
      for (const schema of childrenNamed(source.element, 'metadata'))
        spans.push(...matches(schema, 'name', whole), ...matches(schema, 'label', whole));
    }
    if (target && target.name !== name) {
      // A component that writes several schemas names each after the link that brings it.
      for (const schema of childrenNamed(target.element, 'metadata'))
        if (attribute(schema, 'name') === name)
          spans.push(...matches(schema, 'name', whole), ...matches(schema, 'label', whole));
    }
    for (const end of new Set([source, target])) {
      if (!end) continue;
      for (const data of childrenNamed(end.element, 'nodeData')) {
        walk(data, (element) =>
          spans.push(
            ...matches(element, 'xpath', patternOf('^', name, '[./]')),
            ...matches(element, 'isJoinTableOf', whole),
            ...(/^(?:in|out)putT/.test(localName(element)) ? matches(element, 'name', whole) : []),
          ),
        );
      }
      for (const row of [...end.settings.values()].flatMap(rowsOf))
        for (const cell of row.values())
          if (/^(?:SCHEMA|PARENT_ROW|ROW|CONNECTION)$/.test(cell.name))
            spans.push(...matches(cell.element, 'value', whole));
          // Elsewhere such a cell names a column, which may happen to be named like the link.
          else if (cell.name === 'COLUMN' && end === target && end.type.endsWith('MSXML'))
            spans.push(...matches(cell.element, 'value', patternOf('^', name, ':|$')));
    }
  }
  for (const { settings } of [...design.components, ...design.links]) {
    for (const { field, element } of settings.values())
      if (field === 'CONNECTION_LIST') spans.push(...matches(element, 'value', whole));
    for (const row of rowsOf(settings.get('CONNECTIONS')))
      for (const cell of row.values()) spans.push(...matches(cell.element, 'value', whole));
  }
  return spans;
}

/** Components of the newer framework keep their expressions in JSON. */
function namesInJson(name: string, design: Design): Span[] {
  return design.components.flatMap(({ settings }) => {
    const json = settings.get('PROPERTIES');
    return json?.value.startsWith('{')
      ? matches(
          json.element,
          'value',
          patternOf('(?:[^\\w.]|\\\\[nrt])context\\.', name, '[^\\w$]'),
        )
      : [];
  });
}
