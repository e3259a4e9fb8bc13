import {
  code,
  type Description,
  type Detail,
  fact,
  dataTable,
  UNSAID,
} from '../../../model/details';
import { groupBy } from '../../../text/collections';
import { oneLine } from '../../../text/wording';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { ResolvedType } from '../types';
import { read, say } from '../types/parts';
import { value } from './settings';

/** Tags that every step or entry has, which say nothing about what this one does. */
export const COMMON_TAGS = new Set([
  ...['name', 'type', 'description', 'distribute', 'custom_distribution', 'copies', 'partitioning'],
  ...['attributes', 'attributes_kjc', 'cluster_schema', 'remotesteps', 'loadbalance', 'gui'],
  ...['parallel', 'draw', 'nr', 'xloc', 'yloc'],
]);

const MAX_LIST_COLUMNS = 5;

export function describeStep(element: XmlElement, type: ResolvedType): Description {
  const ownDetails = type.shows
    ? type.shows.flatMap((part) => part(element))
    : describeSettings(element.children.filter(({ name }) => !COMMON_TAGS.has(name.toLowerCase())));
  return {
    summary: oneLine(type.summary ? read(type.summary, element) : guessSummary(element)),
    details: [
      ...ownDetails,
      ...describeScaling(element),
      ...fact(UNSAID, say(type.unsaid, element) ?? ''),
    ],
  };
}

function guessSummary(element: XmlElement): string {
  const paths = ['table', 'tablename', 'filename', 'file/name', 'url', 'topic'];
  return paths.map((path) => value(element, path)).find(Boolean) ?? '';
}

/** For a type without a catalogue entry: its settings as they are saved, less those that are off. */
function describeSettings(settings: readonly XmlElement[], prefix = ''): Detail[] {
  return [...groupBy(settings, ({ name }) => name)].flatMap(([tag, elements]): Detail[] => {
    const [first] = elements;
    if (!first) return [];
    const label = prefix + tag;
    // As separate facts, a name and its value would no longer show that the value is a secret.
    const isRow = elements.length > 1 || first.children.some(({ name }) => /value/i.test(name));
    if (isRow && first.children.length > 0) return describeList(label, elements);
    if (first.children.length > 0) return describeSettings(first.children, `${label}/`);
    const text = elements.map(leadingText).join(', ').trim();
    if (!isWorthShowing(text)) return [];
    if (tag === 'sql') return code(label, 'sql', text);
    return text.includes('\n') ? code(label, 'text', text) : fact(label, text);
  });
}

function describeList(label: string, elements: readonly XmlElement[]): Detail[] {
  const filledTags = elements.flatMap(({ children }) =>
    children.filter((child) => isWorthShowing(leadingText(child).trim())).map(({ name }) => name),
  );
  const columns = [...new Set(filledTags)].slice(0, MAX_LIST_COLUMNS);
  const rows = elements.map((element) => columns.map((tag) => value(element, tag)));
  return dataTable(label, columns, rows);
}

function isWorthShowing(text: string): boolean {
  return !['', 'N', '-1', 'Encrypted'].includes(text);
}

function describeScaling(element: XmlElement): Detail[] {
  const method = value(element, 'partitioning/method');
  const field = value(element, 'partitioning/field_name');
  const schema = value(element, 'partitioning/schema_name') + (field && `, by ${field}`);
  return [
    ...fact('Partitioned', method && method !== 'none' ? schema || method : ''),
    ...fact('Cluster', value(element, 'cluster_schema')),
  ];
}
