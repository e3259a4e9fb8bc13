import { PLAIN_VARIABLE_ADVICE, type Staying, type StoredPassword } from '../../../model/job';
import { isEvidentSecret, mayNameSecret } from '../../../secrets/names';
import { secretsIn } from '../../../secrets/shapes';
import { isPlaceholder } from '../../../secrets/values';
import type { Span } from '../../../text/span';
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
import { perSection } from '../../../xml/sections';
import { decodedText } from '../../../xml/values';
import { foldCase } from './names';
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

/** By type and tag, as in the source of Kettle 9.3. */
const DECODED_LATE = new Set(
  `FTP/password FTP/proxy_password FTP/socksproxy_password FTP_DELETE/password FTP_DELETE/proxy_password
  FTP_PUT/password FTPS_GET/password FTPS_GET/proxy_password FTPS_PUT/password SFTP/password SFTPPUT/password
  GET_POP/password HTTP/password MAIL/auth_password EXPORT_REPOSITORY/password SSH2_GET/password SSH2_PUT/password
  HTTP/httpPassword HTTPPOST/httpPassword Rest/httpPassword WebServiceLookup/httpPassword LDAPInput/password
  LDAPOutput/password MailInput/password SFTPPut/password SSH/password ExcelOutput/password`
    .toLowerCase()
    .split(/\s+/),
);

export function findPasswords(root: XmlElement): StoredPassword[] {
  const children = root.children.filter((each) => each.name !== 'step' || hasPassword(each));
  return storedIn({ ...root, children }).map(({ element, parent, form }) => {
    const holder = holderOf(root, element);
    return {
      span: valueSpan(element),
      form,
      holder,
      remedy: remedyFor(element, parent, holder),
      connection: parent.name === 'connection' ? foldCase(value(parent, 'name').trim()) : undefined,
      asVariable: () =>
        whyStaying({ element, parent, form }) ?? variableFor(element, parent, holder),
    };
  });
}

const hasPassword = perSection((step) => storedIn(step).length > 0);

interface Stored extends Pick<StoredPassword, 'form'> {
  readonly element: XmlElement;
  readonly parent: XmlElement;
}

function storedIn(section: XmlElement): Stored[] {
  const stored: Stored[] = [];
  walk(section, (element, parent) => {
    const form =
      element.children.length === 0 && hasContent(element) && storedForm(element, parent);
    if (form) stored.push({ element, parent, form });
  });
  return stored;
}

export function passwordForm(text: string): StoredPassword['form'] | undefined {
  // "Encrypted" with nothing after it is how Spoon saves an empty password.
  if (/^\s*(?:Encrypted\s*)?$/.test(text) || hasVariable(text) || isPlaceholder(text))
    return undefined;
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
  const variable = variableFor(element, parent, holder);
  return {
    title: `Replace it with \${${variable.name}}; set that in kettle.properties`,
    edit: { span: variable.span, text: asVariable(variable.name) },
  };
}

function variableFor(
  element: XmlElement,
  parent: XmlElement,
  holder: string,
): { name: string; span: Span; stored: string } {
  const setting = settingName(element, parent);
  const words = `${/"(.*)"/.exec(holder)?.[1] ?? ''} ${setting === 'CUSTOM_URL' ? 'password' : setting}`;
  const name = (words.toUpperCase().match(/[\p{L}\d]+/gu) ?? []).join('_');
  const { text, sourceSpan } = decodedText(element);
  const inUrl = setting === 'CUSTOM_URL' ? secretInUrl(text) : undefined;
  return inUrl
    ? { name, span: sourceSpan(inUrl), stored: text.slice(inUrl.start, inUrl.end) }
    : { name, span: valueSpan(element), stored: text };
}

/** The first that is no variable. Where ";" parts the settings, a value can hold "&". */
function secretInUrl(url: string): Span | undefined {
  return secretsIn(url)
    .map(({ start, end }) => ({
      start,
      end:
        /;[\w.]+=$/.test(url.slice(0, start)) && url[end] === '&'
          ? `${url};`.indexOf(';', end)
          : end,
    }))
    .find(({ start, end }) => passwordForm(url.slice(start, end)));
}

function whyStaying({ element, parent, form }: Stored): Staying | undefined {
  if (element.name === 'default_value')
    return {
      reason: 'Kettle replaces no variable in the default of a parameter',
      advice: `Empty the default and pass ${settingName(element, parent)} to each run, or delete the parameter and set it in kettle.properties.`,
    };
  const type = value(parent, 'type');
  if (parent.name === 'connection' && form === 'obfuscated' && /^(?:SAPR3|OPENERP\w*)$/i.test(type))
    return {
      reason: `a connection of the type ${type} does not decode the value of a variable`,
      advice: PLAIN_VARIABLE_ADVICE,
    };
  if (takesVariable(element, parent)) return undefined;
  return {
    reason: 'Kettle is not known to take it from a variable there',
    advice: `${PLAIN_VARIABLE_ADVICE} Then try a run.`,
  };
}

/** Whether Kettle replaces variables in this setting first, and only then decodes it. */
function takesVariable(element: XmlElement, parent: XmlElement): boolean {
  if (/^(?:connection|slaveserver)$/.test(parent.name)) return element.name === 'password';
  if (element.name === 'attribute')
    return (
      settingName(element, parent) === 'CUSTOM_URL' && !leadingText(element).includes('Encrypted')
    );
  const path = `${value(parent, 'type')}/${element.name}`.toLowerCase();
  // The step of that name takes its password from a field.
  return DECODED_LATE.has(path) && (parent.name === 'entry' || !path.startsWith('mail/'));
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
    const secret = secretInUrl(url);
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
