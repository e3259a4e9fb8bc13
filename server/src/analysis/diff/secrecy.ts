// Whether a setting holds a secret, judged by its name and by the settings around it.
import type { Setting } from '../../model/content';
import { isSecretName, MASK, masked, maskLiterals, maskValue } from '../../model/secrets';
import type { Trail } from './settings';

export type IsSecretVariable = (name: string) => boolean;

/** `literals` is for an expression, of which only the constants give anything away. */
export type Secrecy = 'none' | 'literals' | 'whole';

/** A cell that says what its row is about. */
const NAMING_CELL =
  /name|^code$|^key$|^id$|field|variable|column|header|^param|^leftvalue$|tag$|^label$|^path$/i;
const VALUE_CELL = /value$|default|nullif|^attribute$|^input$|text$/i;
const DESCRIBING_CELL =
  /type$|^(?:length|precision|originalLength|format|pattern|function|operator|repositoryContextId|xpath)$/i;
const EXPRESSION_CELL = /formula|expression/i;

export function secrecyOf(trail: Trail, isSecretVariable: IsSecretVariable): Secrecy {
  const { name, value } = trail.at(-1) as Setting;
  if (trail.some(({ secrecy }) => secrecy) || isSecretName(name)) return 'whole';
  if (/^(?:Encrypted |enc:|ENC:\[)/.test(value) && masked(value) !== value) return 'whole';
  if (DESCRIBING_CELL.test(name) || isNaming(name)) return 'none';

  const isAboutSecret = trail.slice(0, -1).some((row, depth) => {
    // Among all the settings of a step, a name only speaks for those that are plainly values.
    if (depth === 0 && !row.name && !VALUE_CELL.test(trail[1]?.name ?? '')) return false;
    const cells = row.children.filter(
      (cell) => isNaming(cell.name) && /^.{1,100}$/.test(cell.value),
    );
    const names = [row.name, ...cells.map((cell) => cell.value)].filter(Boolean);
    return names.some(isSecretName) || (!!row.setsVariable && names.some(isSecretVariable));
  });
  if (!isAboutSecret) return 'none';
  return EXPRESSION_CELL.test(name) ? 'literals' : 'whole';
}

export function shownValue(value: string, secrecy: Secrecy): string {
  if (secrecy === 'whole') return maskValue(value);
  return masked(secrecy === 'literals' ? maskLiterals(value) : value);
}

/** Whether the text that is shown lacks a part of the value. */
export function isMasked(shown: string): boolean {
  return shown.includes(MASK);
}

function isNaming(name: string): boolean {
  return (
    NAMING_CELL.test(name) && !isSecretName(name) && (name === 'leftvalue' || !/value/i.test(name))
  );
}
