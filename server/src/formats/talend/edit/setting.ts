import type { SettingAddress, SettingKind } from '../../../model/settings';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { attribute, attributeSpan, childrenNamed } from '../../../xml/attributes';
import { appendChild, insertAfter } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { escapedValue, writeValues } from '../../../xml/values';
import { type Component, rowsOf } from '../read/design';
import { typeOf } from '../types';

const WIDGETS: Partial<Record<SettingKind, string>> = {
  flag: 'CHECK',
  choice: 'CLOSED_LIST',
  secret: 'PASSWORD',
  file: 'FILE',
  field: 'COLUMN_LIST',
  step: 'COMPONENT_LIST',
  connection: 'COMPONENT_LIST',
};

export function writeSetting(
  root: XmlElement,
  component: Component,
  [path, index, cell]: SettingAddress,
  stored: string,
): TextEdit[] {
  const name = String(path);
  const parameter = component.settings.get(name);
  const quoted = (text: string): string => `"${escapedValue(root, text, '"')}"`;
  if (index !== undefined) {
    const row = typeof index === 'number' ? rowsOf(parameter)[index] : undefined;
    const last = row && [...row.values()].at(-1);
    if (!last || typeof cell !== 'string')
      throw new Refusal(`There is no such cell in row ${index} of ${name}.`);
    const element = row.get(cell)?.element;
    return element
      ? replaceValue(root, element, stored)
      : [
          insertAfter(
            last.element,
            `<elementValue elementRef=${quoted(cell)} value=${quoted(stored)}/>`,
          ),
        ];
  }
  const { kind = 'text', language, widget } = typeOf(component).settings?.[name] ?? {};
  if (kind === 'list' || parameter?.field === 'TABLE')
    throw new Refusal(`${name} is a table, not a value.`);
  if (parameter) return replaceValue(root, parameter.element, stored);
  const field =
    widget ??
    WIDGETS[kind] ??
    (language ? (language === 'sql' ? 'MEMO_SQL' : 'MEMO_JAVA') : 'TEXT');
  const markup = `<elementParameter field="${field}" name=${quoted(name)} value=${quoted(stored)}/>`;
  const last = childrenNamed(component.element, 'elementParameter').at(-1);
  return [last ? insertAfter(last, markup) : appendChild(component.element, [markup])];
}

function replaceValue(root: XmlElement, element: XmlElement, stored: string): TextEdit[] {
  const text =
    attribute(element, 'hexValue') === 'true' ? Buffer.from(stored).toString('hex') : stored;
  const span = attributeSpan(element, 'value');
  if (span) return writeValues(root, [{ span, text }]);
  const end = element.contentStart - (element.contentStart === element.end ? '/>' : '>').length;
  return [{ span: { start: end, end }, text: ` value="${escapedValue(root, text, '"')}"` }];
}
