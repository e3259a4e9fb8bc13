import type { StoredPassword } from '../../../model/job';
import { isEvidentSecret, mayNameSecret } from '../../../secrets/names';
import { secretsIn } from '../../../secrets/shapes';
import { asVariable, hasVariable } from '../../../text/variables';
import { quoted } from '../../../text/wording';
import {
  elementsAround,
  hasContent,
  leadingText,
  valueSpan,
  walk,
  type XmlElement,
} from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { value } from './settings';

/** Tags whose meaning is in a sibling tag, with that sibling. */
const NAMED_VALUES = new Map([
  ['attribute', 'code'],
  ['default_value', 'name'],
  ['variable_value', 'variable_name'],
]);

const HOLDERS = new Map([
  ['connection', 'connection'],
  ['slaveserver', 'slave server'],
  ['step', 'step'],
  ['entry', 'entry'],
  ['parameter', 'parameter'],
]);

export function findPasswords(root: XmlElement): StoredPassword[] {
  const passwords: StoredPassword[] = [];
  walk(root, (element, parent) => {
    if (element.children.length > 0 || !hasContent(element)) return;
    const form = storedForm(element, parent);
    if (!form) return;
    const holder = holderOf(root, element);
    passwords.push({
      span: valueSpan(element),
      form,
      holder,
      remedy: remedyFor(element, parent, holder),
    });
  });
  return passwords;
}

export function passwordForm(text: string): StoredPassword['form'] | undefined {
  // "Encrypted" with nothing after it is how Spoon saves an empty password.
  if (/^\s*(?:Encrypted\s*)?$/.test(text) || hasVariable(text)) return undefined;
  return text.startsWith('Encrypted ') ? 'obfuscated' : 'plain';
}

function remedyFor(
  element: XmlElement,
  parent: XmlElement,
  holder: string,
): StoredPassword['remedy'] {
  const [name, span] = [settingName(element, parent), valueSpan(element)];
  if (element.name === 'default_value')
    return { title: `Remove the default; pass ${name} at run time`, edit: { span, text: '' } };
  const words = `${/"(.*)"/.exec(holder)?.[1] ?? ''} ${name === 'CUSTOM_URL' ? 'password' : name}`;
  const variable = (words.toUpperCase().match(/[\p{L}\d]+/gu) ?? []).join('_');
  const { text, sourceSpan } = decodedText(element);
  const [inUrl] = name === 'CUSTOM_URL' ? secretsIn(text) : [];
  return {
    title: `Replace it with \${${variable}}; set that in kettle.properties`,
    edit: { span: inUrl ? sourceSpan(inUrl) : span, text: asVariable(variable) },
  };
}

function settingName(element: XmlElement, parent: XmlElement): string {
  const nameTag = NAMED_VALUES.get(
    parent.name === 'parameter' && element.name === 'value' ? 'default_value' : element.name,
  );
  return nameTag ? value(parent, nameTag) : element.name;
}

function storedForm(element: XmlElement, parent: XmlElement): StoredPassword['form'] | undefined {
  if (element.source.startsWith('Encrypted', element.contentStart)) {
    if (/^Encrypted [\da-f]{16,}$/.test(leadingText(element))) return 'obfuscated';
  }
  const name = settingName(element, parent);
  if (name === 'CUSTOM_URL') {
    const url = leadingText(element);
    const [secret] = secretsIn(url);
    return secret && passwordForm(url.slice(secret.start, secret.end));
  }
  if (!mayNameSecret(name)) return undefined;
  const text = leadingText(element);
  if (!isEvidentSecret(name, text)) return undefined;
  // A switch, or the working directory.
  return /^(?:Y|N|true|false|yes|no)$/.test(text) || (name === 'PWD' && /[/\\]/.test(text))
    ? undefined
    : passwordForm(text);
}

function holderOf(root: XmlElement, element: XmlElement): string {
  for (const ancestor of elementsAround(root, valueSpan(element))) {
    const noun = HOLDERS.get(ancestor.name);
    if (noun) return `${noun} ${quoted(value(ancestor, 'name'))}`;
  }
  return `<${element.name}>`;
}
