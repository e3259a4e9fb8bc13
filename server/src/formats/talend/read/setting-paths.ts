import { childrenNamed, localName } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { valuesAt as valuesInXml } from '../../../xml/paths';
import { readSettings, rowsOf } from './design';

/** So that a script can ask a component or a link what it asks a Kettle step or hop. */
const ALIASES: Readonly<Record<string, ReadonlyMap<string, string>>> = {
  node: new Map([
    ['name', 'UNIQUE_NAME'],
    ['type', 'componentName'],
  ]),
  connection: new Map([
    ['from', 'source'],
    ['to', 'target'],
  ]),
};

/** A path starts at a parameter, as in `FILENAME` or `CRITERIA/COLNAME`, or else goes through the XML. */
export function valuesAt(element: XmlElement, written: string): string[] {
  const path = ALIASES[localName(element).replace('jobletNodes', 'node')]?.get(written) ?? written;
  const [name = '', column] = path.split('/');
  const [holder = element] = childrenNamed(element, 'parameters');
  const setting = readSettings(holder).settings.get(name);
  if (!setting) return valuesInXml(element, path);
  return column ? rowsOf(setting).map((row) => row.get(column)?.value ?? '') : [setting.value];
}
