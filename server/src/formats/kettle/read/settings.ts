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
  return childAt(element, path, false);
}

/** Every element at the path's last step. */
export function rows(element: XmlElement, path: string): XmlElement[] {
  const slash = path.lastIndexOf('/');
  const parent = slash < 0 ? element : section(element, path.slice(0, slash));
  const tag = path.slice(slash + 1);
  return parent?.children.filter((child) => isTag(child, tag)) ?? [];
}

/** The rows of a list, or without one the element itself. */
export function holders(element: XmlElement, list: string | undefined): XmlElement[] {
  return list ? rows(element, list) : [element];
}

/** The element that gives the value at the path: of several with one name, the first that is filled. */
export function setting(element: XmlElement, path: string): XmlElement | undefined {
  return childAt(element, path, true);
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

/** A plain loop, since a check comes here a million times. */
function childAt(element: XmlElement, path: string, mustBeFilled: boolean): XmlElement | undefined {
  const slash = path.lastIndexOf('/');
  const parent = slash < 0 ? element : childAt(element, path.slice(0, slash), false);
  const tag = slash < 0 ? path : path.slice(slash + 1);
  if (parent)
    for (const child of parent.children)
      if (isTag(child, tag) && (!mustBeFilled || hasContent(child))) return child;
  return undefined;
}
