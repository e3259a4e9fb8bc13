// shared.xml, the .kdb files of a file repository, and properties files such as kettle.properties.
import { basename } from 'node:path';
import { escapeKey } from 'properties-file/escape';
import { Properties } from 'properties-file/parser';
import { EMPTY_OUTLINE, type Mention, type Sharing } from '../../../model/summary';
import { ClueCollector } from '../../../secrets/clues';
import { linesOf } from '../../../text/lines';
import { hasVariable } from '../../../text/variables';
import type { XmlElement } from '../../../xml/element';
import { parseXml } from '../../../xml/parse';
import { writeValues } from '../../../xml/values';
import type { Place, SharedFile } from '../../format';
import { cluesIn } from '../read/clues';
import { readConnections } from '../read/connections';
import { OWN_FOLDER } from '../read/names';
import { findPasswords } from '../read/passwords';
import { isTag, rows } from '../read/settings';
import { elementsWithVariables, variablesInElement, variablesInText } from '../read/variables';

const IN_HOME = ['.kettle/shared.xml', '.kettle/kettle.properties'];

const USUAL_SHARING: Sharing = {
  nearby: ['*.kdb', 'shared.xml', 'kettle.properties', ...IN_HOME],
  personal: { paths: IN_HOME, homeVariable: 'KETTLE_HOME' },
};

export function sharingOf(namedFile: string): Sharing {
  if (!namedFile) return USUAL_SHARING;
  const path = namedFile.replaceAll('\\', '/').replace(OWN_FOLDER, '.');
  return { ...USUAL_SHARING, named: { path: hasVariable(path) ? undefined : path } };
}

export function readShared(text: string, { path = '' }: Place): SharedFile | undefined {
  if (!/^\s*</.test(text)) return /\.item$/i.test(path) ? undefined : readProperties(text, path);
  if (!/<(?:connection|sharedobjects)\b/i.test(text)) return undefined;
  const { root, problem } = parseXml(text);
  if (!root || !(isTag(root, 'connection') || isTag(root, 'sharedobjects'))) return undefined;
  const isSingle = isTag(root, 'connection');
  const connections = readConnections(isSingle ? [root] : rows(root, 'connection'));
  return {
    connections,
    passwords: () => findPasswords(root),
    isDamaged: !!problem,
    isNamedAfterContent: isSingle && /\.kdb$/i.test(path),
    outline: {
      ...EMPTY_OUTLINE,
      kind: 'shared file',
      name: basename(path),
      connections: connections.map(({ name, key, nameSpan: span }) => ({
        name,
        key,
        span,
        isDefinition: true,
      })),
      variables: [...elementsWithVariables(root)].flatMap((chain) =>
        variablesInElement(chain.at(-1) as XmlElement),
      ),
      clues: cluesIn(root),
    },
    write: (edits) => writeValues(root, edits),
  };
}

function readProperties(text: string, path: string): SharedFile {
  const lines = linesOf(text);
  const variables = new Properties(text).getProperties().flatMap((property): Mention[] => {
    const { key: name, value, escapedKey, leadingWhitespace } = property;
    const start = (lines[property.startingLineNumber - 1] ?? 0) + leadingWhitespace.length;
    const end = start + escapedKey.length;
    const rest = text.slice(end, lines[property.endingLineNumber] ?? text.length);
    return [{ name, span: { start, end }, sets: { value } }, ...variablesInText(rest, end)];
  });
  const collector = new ClueCollector();
  for (const { sets } of variables) collector.text(sets?.value ?? '');
  const clues = collector.clues();
  return {
    connections: [],
    outline: { ...EMPTY_OUTLINE, kind: 'properties file', name: basename(path), variables, clues },
    // Java reads such a file as Latin-1, so all else is written as \uXXXX.
    write: (edits) => edits.map(({ span, text: name }) => ({ span, text: escapeKey(name, true) })),
  };
}
