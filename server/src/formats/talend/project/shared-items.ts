// The repository's context groups and its connections to databases and files.
import { type Detail, fact } from '../../../model/details';
import { EMPTY_OUTLINE, type Mention } from '../../../model/summary';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import { walk, type XmlElement } from '../../../xml/element';
import { parseXml } from '../../../xml/parse';
import { decodedAttribute, writeValues } from '../../../xml/values';
import type { Place, SharedFile } from '../../format';
import { cluesInItem } from '../read/clues';
import { valueOf, variablesOf } from '../read/context';
import { addressOf, readItem, signatureWarning } from '../read/item';

const SHARED_ELEMENT = /<(?:\w+:)?(?:ContextType|\w+Connection)\b/;
const SHOWN = {
  'Database type': 'DatabaseType',
  Server: 'ServerName',
  Port: 'Port',
  Database: 'SID',
  Schema: 'UiSchema',
  User: 'Username',
  URL: 'URL',
  File: 'FilePath',
  'XML file': 'XmlFilePath',
};

export function readShared(text: string, place: Place): SharedFile | undefined {
  if (!place.path?.endsWith('.item') || !/^\s*</.test(text) || !SHARED_ELEMENT.test(text))
    return undefined;
  const { root, problem } = parseXml(text);
  if (!root) return undefined;
  const parts = [root, ...root.children];
  const environments = parts.filter((part) => localName(part) === 'ContextType');
  const connection = parts.find((part) => localName(part).endsWith('Connection'));
  const main = environments[0] ?? connection;
  if (!main) return undefined;
  const item = readItem(place);
  return {
    connections: [],
    isDamaged: !!problem,
    editWarning: signatureWarning([root]),
    write: (edits) => writeValues(root, edits),
    outline: {
      ...EMPTY_OUTLINE,
      kind: connection ? 'repository connection' : 'context group',
      name: item.label,
      nameSpan: { start: main.start + 1, end: main.start + 1 + main.name.length },
      description: item.description,
      address: addressOf(item, place, false),
      variables: connection ? variablesUsedBy(connection) : declarationsIn(environments),
      clues: cluesInItem(connection, variablesOf(environments)),
      details: connection ? describeConnection(root, connection) : [],
      itemLinks:
        connection && attribute(connection, 'ContextId')
          ? [
              {
                id: attribute(connection, 'ContextId'),
                span: EMPTY_OUTLINE.nameSpan,
                noun: 'context group',
              },
            ]
          : [],
    },
  };
}

function declarationsIn(environments: readonly XmlElement[]): Mention[] {
  return variablesOf(environments).map(({ element, name, span, environment }) => ({
    name,
    span,
    sets: { isDeclaration: true, value: valueOf(element), note: environment },
  }));
}

/** In context mode, each setting is the name of a variable of one group. */
function variablesUsedBy(connection: XmlElement): Mention[] {
  const tag = connection.source.slice(connection.start, connection.contentStart);
  return [...tag.matchAll(/([\w:]+)\s*=\s*(?:"[^"]*"|'[^']*')/g)].flatMap(([, name = '']) => {
    const decoded = decodedAttribute(connection, name);
    return [...(decoded?.text.matchAll(/(?<=\bcontext\.)[\p{L}\p{N}_$]+/gu) ?? [])].flatMap(
      ({ 0: variable, index: start }) =>
        decoded
          ? { name: variable, span: decoded.sourceSpan({ start, end: start + variable.length }) }
          : [],
    );
  });
}

function describeConnection(root: XmlElement, connection: XmlElement): Detail[] {
  const tables: string[] = [];
  walk(root, (element) => {
    if (childrenNamed(element, 'feature').length > 0) tables.push(attribute(element, 'label'));
  });
  return [
    ...Object.entries(SHOWN).flatMap(([label, name]) => fact(label, attribute(connection, name))),
    ...fact('Schemas', tables.filter(Boolean).slice(0, 50).join(', ')),
  ];
}
