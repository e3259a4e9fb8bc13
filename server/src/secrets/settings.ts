// Whether a setting holds a secret, judged by its name and by the settings around it.
import type { Setting } from '../model/content';
import { perObject } from '../text/collections';
import type { Redactor } from './gate';
import { isDoubtfulName, isDoubtfulValue, isSecretKey, isSecretName } from './names';
import { maskValue } from './values';

/** `literals` is for an expression, of which only the constants give anything away. */
export type Secrecy = 'none' | 'literals' | 'whole';

/** A cell that says what its row is about. */
const NAMING_CELL =
  /name|^code$|^key$|^id$|field|variable|column|header|^param|^leftvalue$|tag$|^label$|^path$/i;
const VALUE_CELL = /value$|default|nullif|^attribute$|^input$|text$/i;
const DESCRIBING_CELL =
  /type$|^(?:length|precision|originalLength|format|pattern|function|operator|repositoryContextId|xpath)$/i;
const EXPRESSION_CELL = /formula|expression/i;

/** The trail leads from a step, or another part, down to the setting. */
export function secrecyOf(trail: readonly Setting[], redactor: Redactor): Secrecy {
  const { name, value } = trail.at(-1) as Setting;
  if (trail.some(({ secrecy }) => secrecy) || isSecretName(name)) return 'whole';
  if (/^(?:Encrypted |enc:|ENC:\[)/.test(value) && redactor.text(value) !== value) return 'whole';
  if (DESCRIBING_CELL.test(name) || isNaming(name)) return 'none';

  const isPlainlyValue = VALUE_CELL.test(trail[1]?.name ?? '') || /value$/i.test(name);
  const isValue = VALUE_CELL.test(name);
  const isAboutSecret = trail.slice(0, -1).some((row, depth) => {
    // Among all the settings of a step, a name only speaks for those that are plainly values.
    if (depth === 0 && !row.name && !isPlainlyValue) return false;
    const names = namesOf(row);
    return (
      names.some(isSecretName) ||
      (!!row.setsVariable && names.some((each) => redactor.isSecretVariable(each))) ||
      (isValue && names.some((each) => isDoubtfulValue(each, value)))
    );
  });
  if (isAboutSecret) return EXPRESSION_CELL.test(name) ? 'literals' : 'whole';
  return (isValue || trail.at(-1)?.column !== undefined) && redactor.isKnown(value)
    ? 'whole'
    : 'none';
}

export function shownValue(value: string, secrecy: Secrecy, redactor: Redactor): string {
  if (secrecy === 'whole') return maskValue(value);
  return secrecy === 'literals' ? redactor.expression(value) : redactor.text(value);
}

/** In a row of typed-in data, whatever follows a word such as "password" may be its value. */
export function withDataGuarded(cells: readonly Setting[]): Setting[] {
  const nameAt = cells.findIndex(({ value }) => isSecretKey(value));
  return cells.map((cell, index) =>
    nameAt >= 0 && index > nameAt ? { secrecy: 'secret', ...cell } : cell,
  );
}

/** The names that say what a row is about. A list of rows goes by its tag, unless that is a mere "key". */
const namesOf = perObject(({ name, children }: Setting) => {
  const cells = children.filter((cell) => /^.{1,100}$/.test(cell.value) && isNaming(cell.name));
  return [isDoubtfulName(name) ? '' : name, ...cells.map((cell) => cell.value)].filter(Boolean);
});

function isNaming(name: string): boolean {
  const holdsValue = name !== 'leftvalue' && /value|default|(?:content|string|text)$/i.test(name);
  return NAMING_CELL.test(name) && !holdsValue && !isSecretName(name);
}
