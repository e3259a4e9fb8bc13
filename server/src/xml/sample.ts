// Makes rows from a data file, as a step would. Unlike a job file, that needs a DOM with namespaces.
import type * as Dom from '@xmldom/xmldom';
import type { XmlColumn, XmlReading } from '../model/xml-reading';
import { cached } from '../text/collections';
import { MAX_FILE_BYTES } from '../text/limits';
import { Refusal } from '../text/refusal';
import { decodeXml } from './encoding';
import { type Context, makeLinear, parseXPath, type XPath } from './xpath';

export interface Selection {
  readonly rows: string[][];
  /** How many rows the step gives in all. */
  readonly count: number;
}

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and loads when first needed.
const dom = (): typeof Dom => require('@xmldom/xmldom') as typeof Dom;

const MAX_ENTITY_DEPTH = 10;
const TRIMS = { none: /^$/, left: /^\s+/, right: /\s+$/, both: /^\s+|\s+$/g };

/** A row for each node that the loop selects, up to `most`. Throws a Refusal that says what is wrong. */
export function selectRows(bytes: Uint8Array, reading: XmlReading, most: number): Selection {
  const { loop = '', columns, limit = Infinity, ignoresNamespaces } = reading;
  const text = attempt('The file is not text in the encoding that it declares', () =>
    decodeXml(bytes),
  );
  const document = parse(withEntitiesExpanded(text));
  const all = nodesOf(document);
  if (ignoresNamespaces)
    for (const node of all)
      Object.assign(
        node,
        { prefix: null, namespaceURI: null },
        node.localName && { nodeName: node.localName },
      );
  makeLinear(all);
  // The design tools take prefixes from the file, and let a plain name match its default namespace.
  const declared = new Map(
    [...text.matchAll(/\sxmlns:([^\s=]+)\s*=\s*["']([^"']*)/g)]
      .reverse()
      .map(([, prefix, uri]) => [prefix, uri]),
  );
  const at = (node: Dom.Node): Context => ({
    node,
    namespaces: (prefix) => declared.get(prefix),
    allowAnyNamespaceForNoPrefix: true,
  });

  const nodes = attempt('The loop XPath fails', () => parseXPath(loop).select(at(document)));
  const compiled = new Map<string, XPath>();
  const rows: string[][] = [];
  for (const node of nodes.slice(0, Math.min(limit, most))) {
    const row: string[] = [];
    for (const column of columns) {
      const path = pathOf(column, reading, row);
      const value = attempt(`The XPath of "${column.name}" fails`, () => {
        const xpath = path.trim() ? cached(compiled, path, () => parseXPath(path)) : undefined;
        if (!column.isMarkup) return xpath?.evaluateString(at(node)) ?? '';
        const [found] = xpath?.select(at(node)) ?? [];
        return found ? new (dom().XMLSerializer)().serializeToString(found) : '';
      }).replace(TRIMS[column.trim ?? 'none'], '');
      row.push(value || (column.repeats && rows.at(-1)?.[row.length]) || '');
    }
    rows.push(row);
  }
  return { rows, count: Math.min(limit, nodes.length) };
}

/** A token, `@_name-`, stands for the value that this row has in that column, in quotes. */
function pathOf({ xpath = '' }: XmlColumn, reading: XmlReading, row: readonly string[]): string {
  if (!reading.usesTokens) return xpath;
  return xpath.replace(/@_([^-]*)-/g, (_, name: string) => {
    const index = reading.columns.findLastIndex(
      (column) => column.name.toLowerCase() === name.toLowerCase(),
    );
    return index < 0 ? name : `'${row[index] || 'null'}'`;
  });
}

function parse(text: string): Dom.Document {
  let fault: string | undefined;
  const onError: Dom.DOMParserOptions['onError'] = (level, message, context: unknown) => {
    if (level === 'warning') return;
    const { locator } = context as { locator?: { lineNumber?: number } };
    fault ??= ` in line ${locator?.lineNumber || 1}: ${message.split('\n')[0]}`;
    throw new Error(message);
  };
  try {
    return new (dom().DOMParser)({ onError }).parseFromString(text, 'text/xml');
  } catch (error) {
    throw new Refusal(`The file is not well-formed XML${fault ?? `: ${(error as Error).message}`}`);
  }
}

/** The parser knows only the five standard entities. One from another file is never loaded. */
function withEntitiesExpanded(text: string): string {
  const declarations = text.matchAll(/<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?/g);
  const entities = new Map(
    [...declarations].reverse().map(([, name, double, single]) => [name, double ?? single]),
  );
  if (entities.size === 0) return text;
  let { length } = text;
  const expanded = (part: string, depth: number): string =>
    part.replace(
      /<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->|<!ENTITY[^>]*>|&([^\s&;]+);/g,
      (all, name?: string) => {
        if (!name || !entities.has(name)) return all;
        const value = entities.get(name);
        if (value === undefined)
          throw new Refusal(`The entity ${all} is in another file, which a preview does not load.`);
        if (depth > MAX_ENTITY_DEPTH || (length += value.length + all.length) > MAX_FILE_BYTES)
          throw new Refusal('The entities of the file expand to more than a preview reads.');
        return expanded(value, depth + 1);
      },
    );
  return expanded(text, 0);
}

/** In document order, with attributes. */
function nodesOf(document: Dom.Document): Dom.Node[] {
  const [all, waiting]: [Dom.Node[], Dom.Node[]] = [[], [document]];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    all.push(node, ...((node as Partial<Dom.Element>).attributes ?? []));
    for (let child = node.lastChild; child; child = child.previousSibling) waiting.push(child);
  }
  return all;
}

function attempt<Result>(failure: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Refusal(`${failure}: ${(error as Error).message.split('\n')[0]}`);
  }
}
