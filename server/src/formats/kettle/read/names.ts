import type { Span } from '../../../text/span';
import {
  leadingText,
  spanOf,
  startTagSpan,
  valueSpan,
  type XmlElement,
} from '../../../xml/element';
import { section, setting } from './settings';

export const EXTENSIONS = { transformation: '.ktr', job: '.kjb' } as const;

export type Kind = keyof typeof EXTENSIONS;

export const START_KEY = 'start';

/** The variables that stand for the folder of a file. */
export const OWN_FOLDER =
  /^\$\{Internal\.(?:Entry\.Current|(?:Job|Transformation)\.(?:Filename|Repository))\.Directory\}/;

/** Equal for names that Java's equalsIgnoreCase takes to be equal. Blanks count. */
export function foldCase(name: string): string {
  if (/^[ -~]*$/.test(name)) return name.toLowerCase();
  return Array.from(name, (character) => {
    // Java maps one character to one, so "ß" does not become "SS", and "İ" becomes a plain "i".
    const upper = character.toUpperCase();
    const [lower] = (upper.length === character.length ? upper : character).toLowerCase();
    return lower;
  }).join('');
}

/** A job entry is known by its name together with its copy number. */
export function entryKey(name: string, copyNumber: number): string {
  return copyNumber === 0 ? foldCase(name) : `${foldCase(name)}\0${copyNumber}`;
}

export function copyNumberOf(key: string): string {
  return key.split('\0')[1] ?? '0';
}

/** The name in a tag. When it is missing, the span is the place where it should have been. */
export function nameAt(parent: XmlElement, path: string): { name: string; span: Span } {
  const filled = setting(parent, path);
  if (filled) return { name: leadingText(filled), span: valueSpan(filled) };
  const empty = section(parent, path);
  return { name: '', span: empty ? spanOf(empty) : startTagSpan(parent) };
}

/** Of two with one name, Kettle keeps the later. */
export function byKey<Item extends { name: string; key: string }>(
  items: readonly Item[],
): Map<string, Item> {
  return new Map(items.filter((item) => item.name).map((item) => [item.key, item]));
}

/** Kettle opens files through VFS, which reads a path as a URI. */
export function unescaped(path: string): string {
  return path.replace(/(?<!%)(?:%[2-9a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
