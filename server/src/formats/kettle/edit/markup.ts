// New elements, as lines that are indented with tabs.
import { initialOf } from '../../../model/settings';
import { groupBy } from '../../../text/collections';
import type { TextEdit } from '../../../text/span';
import { appendChild, insertAfter } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { escapedValue } from '../../../xml/values';
import { rows, section } from '../read/settings';
import type { KettleSetting, KettleSettings } from '../types/settings';

/** A path, with its escaped value or the lines within it. */
export type Tag = readonly [path: string, content: string | readonly string[]];

export function linesOf(tags: readonly Tag[]): string[] {
  return [...groupBy(tags, ([path]) => path.split('/')[0] ?? '')].flatMap(([name, own]) => {
    const inner = own.flatMap(([path, content]): Tag[] =>
      path === name ? [] : [[path.slice(name.length + 1), content]],
    );
    return inner.length > 0
      ? element(name, linesOf(inner))
      : own.flatMap(([, content]) => element(name, content));
  });
}

function element(name: string, content: Tag[1]): string[] {
  if (typeof content === 'string')
    return [content ? `<${name}>${content}</${name}>` : `<${name}/>`];
  return [`<${name}>`, ...content.map((line) => `\t${line}`), `</${name}>`];
}

/** Adds tags at a path after the last that is there, with those on the way to it that are missing. */
export function addTags(parent: XmlElement, path: string, ...contents: Tag[1][]): TextEdit {
  const [first = '', ...rest] = path.split('/');
  const inner = rest.length > 0 && section(parent, first);
  if (inner) return addTags(inner, rest.join('/'), ...contents);
  const lines = linesOf(contents.map((content) => [path, content]));
  const last = rows(parent, path).at(-1);
  return last ? insertAfter(last, ...lines) : appendChild(parent, lines);
}

export function rowLines(
  root: XmlElement,
  cells: KettleSettings,
  values: Readonly<Record<string, string>> = {},
): string[] {
  // A step fails on a field without a type, unless that follows from another field.
  const kinds = Object.values(cells).map(({ kind }) => kind);
  const needsType = kinds.includes('new-field') && !kinds.includes('field');
  const usualOf = (type: KettleSetting): string =>
    needsType && type.choices?.String && initialOf(type) === 'None' ? 'String' : initialOf(type);
  return linesOf(
    Object.entries(cells)
      .filter(([, { kind, repeats }]) => kind !== 'list' && kind !== 'dropped' && !repeats)
      .map(([path, type]) => [
        path,
        escapedValue(root, values[path] ?? (type.absentIn ? '' : usualOf(type)), '<'),
      ]),
  );
}
