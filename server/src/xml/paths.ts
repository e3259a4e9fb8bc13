import { attributesOf, localName } from './attributes';
import { leadingText, type XmlElement } from './element';

/**
 * The texts at a path such as `fields/field[2]/name`, in any letter case. Its last step may be an
 * attribute, with or without an "@".
 */
export function valuesAt(element: XmlElement, path: string): string[] {
  const [first = '', ...rest] = path.split('/');
  const [, name = '', position] = /^(.*?)(?:\[(\d+)\])?$/s.exec(first.toLowerCase()) ?? [];
  const named = element.children.filter((child) => localName(child).toLowerCase() === name);
  const chosen = position ? named.slice(Number(position) - 1, Number(position)) : named;
  if (rest.length > 0) return chosen.flatMap((child) => valuesAt(child, rest.join('/')));
  if (named.length > 0)
    return chosen.map((child) => (child.children.length > 0 ? '' : leadingText(child)));
  return attributesOf(element).flatMap(([key, value]) =>
    key.toLowerCase() === name.replace(/^@/, '') ? value : [],
  );
}
