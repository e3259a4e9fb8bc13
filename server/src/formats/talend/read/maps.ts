// tMap calls them tables and tXMLMap trees; apart from that, both have inputs, variables and outputs.
import { perObject } from '../../../text/collections';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import type { Component } from './design';

export interface MapData {
  /** The first is the main input, and the rest are lookups. */
  readonly inputs: readonly XmlElement[];
  readonly variables: readonly XmlElement[];
  readonly outputs: readonly XmlElement[];
}

export const mapOf = perObject((component: Component): MapData | undefined => {
  const [data] = childrenNamed(component.element, 'nodeData');
  if (!data || !/^t(?:XML)?Map$/.test(component.type)) return undefined;
  const both = (side: string): XmlElement[] => [
    ...childrenNamed(data, `${side}Tables`),
    ...childrenNamed(data, `${side}Trees`),
  ];
  const isLookup = (input: XmlElement): number => Number(attribute(input, 'lookup') === 'true');
  return {
    inputs: both('input').sort((a, b) => isLookup(a) - isLookup(b)),
    variables: childrenNamed(data, 'varTables').flatMap(entriesOf),
    outputs: both('output'),
  };
});

/** The columns of a table, or the children of a node in an XML tree. */
export function entriesOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) =>
    /^(?:mapperTableEntries|nodes|children)$/.test(localName(child)),
  );
}

export function allEntriesOf(parent: XmlElement): XmlElement[] {
  return entriesOf(parent).flatMap((entry) =>
    entry.children.length > 0 ? [entry, ...allEntriesOf(entry)] : entry,
  );
}

/** A filter that is switched off keeps its text. */
export function filterOf(table: XmlElement): string {
  return isSet(table, 'activateExpressionFilter')
    ? attribute(table, 'expressionFilter').trim()
    : '';
}

/** A join key is an expression on the lookup's own column. */
export function keysOf(lookup: XmlElement): XmlElement[] {
  return allEntriesOf(lookup).filter((entry) => attribute(entry, 'expression').trim());
}

export function isSet(element: XmlElement, name: string): boolean {
  return attribute(element, name) === 'true';
}
