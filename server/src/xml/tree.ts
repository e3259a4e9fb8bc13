import { XMLParser } from 'fast-xml-parser';
import type { XmlElement } from './element';

/** Real job files nest about ten deep. The limit keeps recursion over the tree safe. */
export const MAX_DEPTH = 200;

type ParsedNode = Record<string | symbol, unknown>;

const METADATA = XMLParser.getMetaDataSymbol() as symbol;
const NO_CHILDREN: readonly XmlElement[] = [];
const REST_OF_TAG = /(?:[^>"']+|"[^"]*"|'[^']*')*>/y;

// Only structure and offsets are taken from the parser; values are read from the source on demand.
const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  jPath: false,
  parseTagValue: false,
  processEntities: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  onDangerousProperty: (name) => name,
  maxNestedTags: MAX_DEPTH,
});

/** Throws on text that is not well-formed. */
export function buildTree(source: string): readonly XmlElement[] {
  const convert = (nodes: readonly ParsedNode[]): readonly XmlElement[] => {
    let elements: XmlElement[] | undefined;
    for (const node of nodes) {
      const offsets = node[METADATA] as { startIndex: number; endIndex: number } | undefined;
      if (!offsets) continue;
      for (const name in node) {
        const children = convert(node[name] as ParsedNode[]);
        (elements ??= []).push(
          elementOf(source, name, offsets.startIndex, offsets.endIndex, children),
        );
      }
    }
    return elements ?? NO_CHILDREN;
  };
  // The parser refuses these names, which are legal in XML. In capitals they keep their length.
  const text = source.replace(/<\/?(?:constructor|prototype|__proto__)\b/g, (tag) =>
    tag.toUpperCase(),
  );
  return convert(parser.parse(text) as ParsedNode[]);
}

function elementOf(
  source: string,
  name: string,
  start: number,
  end: number,
  children: readonly XmlElement[],
): XmlElement {
  const contentStart = endOfStartTag(source, start + 1 + name.length);
  const contentEnd = contentStart === end ? end : source.lastIndexOf('<', end - 1);
  return { name, start, end, contentStart, contentEnd, children, source };
}

function endOfStartTag(source: string, afterName: number): number {
  if (source[afterName] === '>') return afterName + 1;
  REST_OF_TAG.lastIndex = afterName;
  REST_OF_TAG.test(source);
  return REST_OF_TAG.lastIndex;
}
