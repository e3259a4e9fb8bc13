import type { StoredPassword } from '../../../model/job';
import { isEvidentSecret, isPasswordName } from '../../../secrets/names';
import { isPlaceholder } from '../../../secrets/values';
import { quoted } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import { type ContextVariable, isPasswordType } from './context';
import { type Design, type Setting, spanAt } from './design';
import { constantOf } from './java';
import { useOf } from './switches';

/** How Studio 5 and 6 store `""`. */
const ENCRYPTED_EMPTY = '0RMsyjmybrE=';

/** Studio encrypts the whole expression, so nothing in it can be seen. */
export function isEncrypted({ field, value }: Setting): boolean {
  return (
    field === 'PASSWORD' &&
    value !== ENCRYPTED_EMPTY &&
    /^(?:enc:|ENC:\[|[\w+/]{8,}={0,2}$)/.test(value)
  );
}

export function findPasswords(
  design: Design,
  variables: readonly ContextVariable[],
): StoredPassword[] {
  const passwords: StoredPassword[] = [];
  for (const { element, name, environment } of variables) {
    const value = attribute(element, 'value');
    if (
      !isPasswordType(element) &&
      !(isEvidentSecret(name, value) && attribute(element, 'type') === 'id_String')
    )
      continue;
    if (/^(?:\s*|""|null)$/.test(value) || value === ENCRYPTED_EMPTY || isPlaceholder(value))
      continue;
    const form = isPasswordType(element) || value.startsWith('enc:') ? 'obfuscated' : 'plain';
    passwords.push({
      span: spanAt(element),
      form,
      holder: `context variable ${quoted(name)} in ${quoted(environment)}`,
      remedy: {
        title: `Remove the value; pass ${name} at run time`,
        edit: { span: spanAt(element), text: '' },
      },
    });
  }
  for (const component of design.components) {
    for (const setting of component.settings.values()) {
      // Studio encrypts the whole expression, even `context.pw`, so only a readable literal is proof.
      if (
        !setting.value.includes('"') ||
        (setting.field !== 'PASSWORD' && !isPasswordName(setting.name))
      )
        continue;
      // One that is switched off holds Studio's sample.
      if (
        !constantOf(setting.value) ||
        isPlaceholder(setting.value) ||
        useOf(component, setting) === 'unused'
      )
        continue;
      passwords.push({
        span: spanAt(setting.element),
        form: 'plain',
        holder: `component ${quoted(component.name)}`,
      });
    }
  }
  return passwords;
}
