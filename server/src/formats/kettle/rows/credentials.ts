import type { Field, Row } from '../../../model/rows';
import { isSecretKey, isSecretName } from '../../../model/secrets';
import { leadingText, walk, type XmlElement } from '../../../xml/element';
import { foldCase } from '../names';

/** The fields that a tag such as `passwordField` names, or a list's row beside a word such as "Authorization". */
export function credentialsOf(step: XmlElement, input: Row | undefined): Field[] {
  const names = new Set<string>();
  walk(step, (element, parent) => {
    const tag = element.name.replace(/_?field(?:_?name)?$/i, '');
    if (tag !== element.name && isSecretName(tag)) names.add(foldCase(leadingText(element)));
    if (parent !== step && element.children.length === 0 && isSecretKey(leadingText(element)))
      for (const cell of parent.children) names.add(foldCase(leadingText(cell)));
  });
  return input?.fields.filter(({ name }) => names.has(foldCase(name))) ?? [];
}
