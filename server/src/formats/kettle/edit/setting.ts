// Writes one value, or changes the rows of a list.
import type { RowChange } from '../../../model/editor';
import { initialOf, type SettingAddress } from '../../../model/settings';
import { withMoved } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { appendChild, emptied, insertBefore, rearranged, removeElement } from '../../../xml/edits';
import { leadingText, valueSpan, type XmlElement } from '../../../xml/element';
import { decodedText, escapedValue, writeValues } from '../../../xml/values';
import { codeAccess } from '../../embedded-code';
import { rows, section, setting, value } from '../read/settings';
import type { KettleSetting, KettleSettings } from '../types/settings';
import { addTags, linesOf, rowLines, type Tag } from './markup';

/** Also writes the other place that stores the same fact. */
export function writeEverywhere(
  root: XmlElement,
  holder: XmlElement,
  types: KettleSettings,
  address: SettingAddress,
  stored: string | undefined,
): TextEdit[] {
  const [list = '', index, cell = ''] = address;
  const row = rows(holder, String(list))[Number(index)];
  const type: KettleSetting | undefined = types[list]?.cells?.[cell];
  const twin = row && type?.overriddenBy?.(row);
  return [
    ...writeSetting(root, holder, address, stored),
    ...(twin ? replaceValue(root, twin, stored ?? '') : []),
  ];
}

export function writeSetting(
  root: XmlElement,
  holder: XmlElement,
  address: SettingAddress,
  stored: string | undefined,
): TextEdit[] {
  const [path, index, ...rest] = address;
  if (typeof path !== 'string' || !/^[a-z_][\w.-]*(?:\/[a-z_][\w.-]*)*$/i.test(path))
    throw new Refusal(`"${address.join('/')}" is not the address of a setting.`);
  const markup = escapedValue(root, stored ?? '', '<');
  if (index === undefined) {
    const element = setting(holder, path) ?? section(holder, path);
    if (stored === undefined) return element ? [removeElement(leaf(element))] : [];
    return element ? replaceValue(root, element, stored) : [addTags(holder, path, markup)];
  }
  const all = rows(holder, path);
  const row = all[Number(index)];
  if (rest.length > 0) {
    if (!row) throw new Refusal(`There is no row ${index} in ${path}.`);
    return writeSetting(root, row, rest, stored);
  }
  // Tags that repeat belong together by their places, so a gap is filled.
  const gap = Array.from({ length: Number(index) - all.length }, () => '');
  return row ? replaceValue(root, row, stored ?? '') : [addTags(holder, path, ...gap, markup)];
}

export function replaceValue(root: XmlElement, element: XmlElement, stored: string): TextEdit[] {
  const old = leadingText(leaf(element));
  if (old === stored) return [];
  if (!stored) return [emptied(element)];
  // In a value that is only a line end, the kind of line end is the point.
  return old.trim() && stored.trim()
    ? codeAccess(root, () => decodedText(element)).write(stored)
    : writeValues(root, [{ span: valueSpan(element), text: stored }]);
}

function leaf(element: XmlElement): XmlElement {
  if (element.children.length > 0)
    throw new Refusal(`<${element.name}> holds other settings, not a value.`);
  return element;
}

/** Changes all that goes by the places of these rows in the same way. */
export function changeRows(
  root: XmlElement,
  holder: XmlElement,
  types: KettleSettings,
  path: string,
  change: RowChange,
): TextEdit[] {
  const { cells = {}, repeats, columns } = types[path] ?? {};
  const { values = {} } = change;
  const escaped = (text = ''): string => escapedValue(root, text, '<');
  const all = Object.entries(types);
  if (repeats) {
    const group = all.filter(([, type]) => type.repeats === repeats);
    const count = Math.max(...group.map(([each]) => rows(holder, each).length));
    const tags = group.map(([each, type]): Tag => [each, escaped(values[each] ?? initialOf(type))]);
    const [parent = ''] = path.split('/');
    // Added one by one, each would bring a parent of its own.
    if (
      change.from === undefined &&
      path.includes('/') &&
      !section(holder, parent)?.children.length
    ) {
      const own = tags.filter(([each]) => each.startsWith(`${parent}/`));
      const lines = linesOf(own.map(([each, content]) => [each.slice(parent.length + 1), content]));
      const empty = section(holder, parent);
      return [
        empty ? appendChild(empty, lines) : addTags(holder, parent, lines),
        ...tags
          .filter((tag) => !own.includes(tag))
          .map(([each, content]) => addTags(holder, each, content)),
      ];
    }
    return tags.flatMap((tag) => changeRow(holder, tag, change, count));
  }
  const content = columns
    ? linesOf(
        rows(holder, columns.list).map((field) => [
          columns.tag,
          escaped(values[value(field, 'name')]),
        ]),
      )
    : rowLines(root, cells, values);
  const count = rows(holder, path).length;
  return [
    ...changeRow(holder, [path, content], change, count),
    ...all.flatMap(([other, { columns: follows }]) =>
      follows?.list === path
        ? rows(holder, other).flatMap((row) => changeRow(row, [follows.tag, ''], change, count))
        : [],
    ),
  ];
}

/** `count` is the number of rows, of which this tag may lack the last. */
function changeRow(
  holder: XmlElement,
  [path, content]: Tag,
  { from, to }: RowChange,
  count: number,
): TextEdit[] {
  const all = rows(holder, path);
  if (from === undefined) {
    const [next, place] = [all[to ?? count], to ?? count];
    const gap = Array.from({ length: place - all.length }, () => '');
    return [
      next
        ? insertBefore(next, ...linesOf([[path.split('/').at(-1) ?? '', content]]))
        : addTags(holder, path, ...gap, content),
    ];
  }
  if (to === undefined) return all.slice(from, from + 1).map(removeElement);
  if (Math.min(from, to) >= all.length) return [];
  if (Math.max(from, to) >= all.length)
    throw new Refusal(`Not every row has its <${path}>, so the rows cannot be moved safely.`);
  return rearranged(holder.source, all, withMoved(all, from, to));
}
