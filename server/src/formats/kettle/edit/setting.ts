import type { SettingAddress } from '../../../model/settings';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { appendChild } from '../../../xml/edits';
import { valueSpan, type XmlElement } from '../../../xml/element';
import { escapedValue, writeValues } from '../../../xml/values';
import { rows, section, setting } from '../read/settings';

export function writeSetting(
  root: XmlElement,
  holder: XmlElement,
  address: SettingAddress,
  stored: string,
): TextEdit[] {
  const [path, index, ...rest] = address;
  if (typeof path !== 'string' || !/^[a-z_][\w.-]*(?:\/[a-z_][\w.-]*)*$/i.test(path))
    throw new Refusal(`"${address.join('/')}" is not the address of a setting.`);
  if (index !== undefined) {
    const row = typeof index === 'number' ? rows(holder, path)[index] : undefined;
    if (!row) throw new Refusal(`There is no row ${index} in ${path}.`);
    // Some lists are plain tags that repeat, such as the names of files.
    return rest.length > 0
      ? writeSetting(root, row, rest, stored)
      : replaceValue(root, row, stored);
  }
  const element = setting(holder, path) ?? section(holder, path);
  return element
    ? replaceValue(root, element, stored)
    : [addTag(holder, path.split('/'), escapedValue(root, stored, '<'))];
}

function replaceValue(root: XmlElement, element: XmlElement, stored: string): TextEdit[] {
  if (element.children.length > 0)
    throw new Refusal(`<${element.name}> holds other settings, not a value.`);
  return writeValues(root, [{ span: valueSpan(element), text: stored }]);
}

/** Also adds the tags on the way to it that are missing. */
function addTag(parent: XmlElement, tags: readonly string[], markup: string): TextEdit {
  const inner = tags.length > 1 && section(parent, tags[0] ?? '');
  if (inner) return addTag(inner, tags.slice(1), markup);
  const nested = ([tag, ...within]: readonly string[]): string[] =>
    within.length === 0
      ? [`<${tag}>${markup}</${tag}>`]
      : [`<${tag}>`, ...nested(within).map((line) => `\t${line}`), `</${tag}>`];
  return appendChild(parent, nested(tags));
}
