// The paths that start at the file's own folder, which a move can break.
import type { Call } from '../../../model/calls';
import type { OwnPath } from '../../../model/summary';
import { leadingText, valueSpan, type XmlElement } from '../../../xml/element';
import { OWN_FOLDER } from './names';
import { isOn } from './settings';
import { elementsWithVariables } from './variables';

export function ownPathsIn(root: XmlElement, calls: readonly Call[]): OwnPath[] {
  const ofCalls = new Set(calls.flatMap(({ spans }) => spans.map(({ start }) => start)));
  return [...elementsWithVariables(root)].flatMap((chain) => {
    const element = chain.at(-1) as XmlElement;
    const [text, span] = [leadingText(element), valueSpan(element)];
    if (!text.includes('${Internal.') || ofCalls.has(span.start)) return [];
    const isPath = OWN_FOLDER.test(text);
    const mayHoldPaths = /\$\{Internal\.[\w.]+\.Directory\}/.test(text);
    return isPath || mayHoldPaths ? { text, span, isHandedOn: isPath && isHandedOn(chain) } : [];
  });
}

function isHandedOn(chain: readonly XmlElement[]): boolean {
  const path = chain.map(({ name }) => name).join('/');
  if (/\/(?:parameter\/value|variablemapping\/input)$/.test(path)) return true;
  const entry = chain.find(({ name }) => name === 'entry');
  return !!entry && path.endsWith('/variable_value') && isOn(entry, 'replacevars');
}
