import type { StoredPassword } from '../../model/job';
import {
  isPasswordName,
  isSecretName,
  mayHoldSecret,
  secretVariablesIn,
} from '../../model/secrets';
import { quoted } from '../../text/wording';
import {
  elementsAround,
  hasContent,
  leadingText,
  valueSpan,
  walk,
  type XmlElement,
} from '../../xml/element';
import { hasVariable } from './names';
import { value } from './settings';

const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s/]+)@|[?&;](?:password|pwd)=([^&;]+)/i;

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
    if (form) passwords.push({ span: valueSpan(element), form, holder: holderOf(root, element) });
  });
  return passwords;
}

export function passwordForm(text: string): StoredPassword['form'] | undefined {
  // "Encrypted" with nothing after it is how Spoon saves an empty password.
  if (/^\s*(?:Encrypted\s*)?$/.test(text) || hasVariable(text)) return undefined;
  return text.startsWith('Encrypted ') ? 'obfuscated' : 'plain';
}

/** Whether the variable gives a secret: as the value of such a setting, or in a URL or a command. */
export function secretTest(element: XmlElement, parent: XmlElement): (name: string) => boolean {
  // "Get variables" puts the value into the field that `name` names.
  const name = element.name === 'variable' ? value(parent, 'name') : settingName(element, parent);
  if (mayHoldSecret(name) && isSecretName(name)) return () => true;
  const secrets = secretVariablesIn(leadingText(element));
  return (variable) => secrets.includes(variable);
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
    const match = PASSWORD_IN_URL.exec(leadingText(element));
    return passwordForm(match?.[1] ?? match?.[2] ?? '');
  }
  if (!isPasswordName(name)) return undefined;
  const text = leadingText(element);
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
