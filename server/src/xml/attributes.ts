import type { Span } from '../text/span';
import type { XmlElement } from './element';
import { unescapeAttribute } from './escaping';

/** Between the quotes. The parser gives no offsets for attributes, so the start tag is scanned. */
export function attributeSpan(element: XmlElement, name: string): Span | undefined {
  const { source, contentStart } = element;
  let position = element.start + 1 + element.name.length;
  while (position < contentStart - 2) {
    const equals = source.indexOf('=', position);
    if (equals < 0 || equals >= contentStart) break;
    let nameEnd = equals;
    while (source.charCodeAt(nameEnd - 1) <= 32) nameEnd--;
    let quote = equals + 1;
    while (source.charCodeAt(quote) <= 32) quote++;
    const end = source.indexOf(source.charAt(quote), quote + 1);
    const nameStart = nameEnd - name.length;
    if (source.charCodeAt(nameStart - 1) <= 32 && source.startsWith(name, nameStart)) {
      return { start: quote + 1, end };
    }
    if (end < 0) break;
    position = end + 1;
  }
  return undefined;
}

/** Empty when the attribute is absent. */
export function attribute(element: XmlElement, name: string): string {
  const span = attributeSpan(element, name);
  return span ? unescapeAttribute(element.source.slice(span.start, span.end)) : '';
}

export function attributesOf(element: XmlElement): [name: string, value: string][] {
  const tag = element.source.slice(element.start + 1 + element.name.length, element.contentStart);
  if (tag.length < 5) return [];
  return Array.from(
    tag.matchAll(/([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g),
    ([, name = '', value = '']) => [name, unescapeAttribute(value.slice(1, -1))],
  );
}

/** Without the namespace prefix. */
export function localName({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1);
}

export function childrenNamed(element: XmlElement | undefined, name: string): XmlElement[] {
  const prefixed = `:${name}`;
  return (
    element?.children.filter((child) => child.name === name || child.name.endsWith(prefixed)) ?? []
  );
}
