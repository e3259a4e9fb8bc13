// Reads settings the way Kettle's XMLHandler does: direct children only, tag names in any case,
// values never trimmed, and an empty tag the same as none. A path is tag names joined by "/".
import { hasContent, leadingText, type XmlElement } from '../../../xml/element';

export function isTag(element: XmlElement, tag: string): boolean {
  const { name } = element;
  const mayMatch =
    name.length === tag.length && (name.charCodeAt(1) | 32) === (tag.charCodeAt(1) | 32);
  return mayMatch && (name === tag || name.toLowerCase() === tag.toLowerCase());
}

/** The first element at the path, filled or not. */
export function section(element: XmlElement, path: string): XmlElement | undefined {
  return parentOf(element, path)?.children.find(hasLastTag(path));
}

/** Every element at the path's last step. */
export function rows(element: XmlElement, path: string): XmlElement[] {
  return parentOf(element, path)?.children.filter(hasLastTag(path)) ?? [];
}

/** The rows of a list, or without one the element itself. */
export function holders(element: XmlElement, list: string | undefined): XmlElement[] {
  return list ? rows(element, list) : [element];
}

/** The element that gives the value at the path: of several with one name, the first that is filled. */
export function setting(element: XmlElement, path: string): XmlElement | undefined {
  const matches = hasLastTag(path);
  return parentOf(element, path)?.children.find((child) => matches(child) && hasContent(child));
}

export function value(element: XmlElement, path: string): string {
  const found = setting(element, path);
  return found ? leadingText(found) : '';
}

export function isOn(element: XmlElement, path: string, whenEmpty = false): boolean {
  const text = value(element, path);
  return text ? text === 'Y' || text === 'y' : whenEmpty;
}

/** Like Kettle's own conversion, this takes anything but plain digits to be 0. */
export function integer(element: XmlElement, path: string): number {
  const text = value(element, path);
  return /^[+-]?\d{1,10}$/.test(text) ? Number(text) : 0;
}

function parentOf(element: XmlElement, path: string): XmlElement | undefined {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? element : section(element, path.slice(0, slash));
}

function hasLastTag(path: string): (element: XmlElement) => boolean {
  const tag = path.slice(path.lastIndexOf('/') + 1);
  return (element) => isTag(element, tag);
}
