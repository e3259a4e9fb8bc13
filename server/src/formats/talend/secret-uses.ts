// The context variables that a job uses as secrets, whatever their name and type.
import { isSecretKey, isSecretName, mayHoldSecret, secretVariablesIn } from '../../model/secrets';
import { type Component, rowsOf, type Setting } from './design';
import { constantOf, readable } from './java';

const VARIABLE = /(?<=\bcontext\.)[\p{L}\p{N}_$]+/gu;

export function variablesUsedAsSecrets(components: readonly Component[]): string[] {
  const names: string[] = [];
  for (const { settings } of components)
    for (const setting of settings.values())
      if (setting.field === 'TABLE') names.push(...inTable(setting));
      else if (setting.value.includes('context.')) names.push(...inSetting(setting));
  return names;
}

function inSetting({ name, field, value }: Setting): string[] {
  if (field === 'PASSWORD' || (mayHoldSecret(name) && isSecretName(name)))
    return variablesIn(value);
  return mayHoldSecret(value) ? secretVariablesIn(readable(value)).flatMap(variablesIn) : [];
}

/** As in a header "Authorization". */
function inTable(table: Setting): string[] {
  const { source, start, end } = table.element;
  if (!source.slice(start, end).includes('context.')) return [];
  return rowsOf(table).flatMap((row) => {
    const cells = [...row.values()];
    return cells.some(({ value }) => isSecretKey(constantOf(value) ?? value))
      ? cells.flatMap(({ value }) => variablesIn(value))
      : cells.flatMap(inSetting);
  });
}

function variablesIn(code: string): string[] {
  return code.match(VARIABLE) ?? [];
}
