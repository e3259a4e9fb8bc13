// Whether a setting holds a secret, judged by its name and by the settings around it.
import type { Setting } from '../../model/content';
import { isSecretName, MASK, masked, maskLiterals, maskValue } from '../../model/secrets';
import { perObject } from '../../text/collections';
import type { Trail } from './settings';

/** What the rest of the job and of the project tell. */
export interface Evidence {
  readonly isVariable: (name: string) => boolean;
  /** Whether the text, or a literal in it, is used as a secret. */
  readonly isValueIn: (text: string) => boolean;
}

export const NO_EVIDENCE: Evidence = { isVariable: () => false, isValueIn: () => false };

/** `literals` is for an expression, of which only the constants give anything away. */
export type Secrecy = 'none' | 'literals' | 'whole';

/** A cell that says what its row is about. */
const NAMING_CELL =
  /name|^code$|^key$|^id$|field|variable|column|header|^param|^leftvalue$|tag$|^label$|^path$/i;
const VALUE_CELL = /value$|default|nullif|^attribute$|^input$|text$/i;
const DESCRIBING_CELL =
  /type$|^(?:length|precision|originalLength|format|pattern|function|operator|repositoryContextId|xpath)$/i;
const EXPRESSION_CELL = /formula|expression/i;

export function secrecyOf(trail: Trail, evidence: Evidence): Secrecy {
  const { name, value } = trail.at(-1) as Setting;
  if (trail.some(({ secrecy }) => secrecy) || isSecretName(name)) return 'whole';
  if (/^(?:Encrypted |enc:|ENC:\[)/.test(value) && masked(value) !== value) return 'whole';
  const isCode = /["']\s*[;)]|^\s*"/.test(value);
  const byUse = (): Secrecy =>
    value && evidence.isValueIn(value) ? (isCode ? 'literals' : 'whole') : 'none';
  if (DESCRIBING_CELL.test(name) || isNaming(name)) return isCode ? byUse() : 'none';

  const isPlainlyValue = VALUE_CELL.test(trail[1]?.name ?? '') || /value$/i.test(name);
  const isAboutSecret = trail.slice(0, -1).some((row, depth) => {
    // Among all the settings of a step, a name only speaks for those that are plainly values.
    if (depth === 0 && !row.name && !isPlainlyValue) return false;
    const { names, hasSecretName } = subjectOf(row);
    return hasSecretName || (!!row.setsVariable && names.some(evidence.isVariable));
  });
  if (!isAboutSecret) return byUse();
  return EXPRESSION_CELL.test(name) ? 'literals' : 'whole';
}

/** The names that say what a row, or a list of rows, is about. */
const subjectOf = perObject(({ name, children }: Setting) => {
  const cells = children.filter((cell) => /^.{1,100}$/.test(cell.value) && isNaming(cell.name));
  const names = [name, ...cells.map((cell) => cell.value)].filter(Boolean);
  return { names, hasSecretName: names.some(isSecretName) };
});

export function shownValue(value: string, secrecy: Secrecy): string {
  if (secrecy === 'whole') return maskValue(value);
  return masked(secrecy === 'literals' ? maskLiterals(value) : value);
}

/** Whether the text that is shown lacks a part of the value. */
export function isMasked(shown: string): boolean {
  return shown.includes(MASK);
}

function isNaming(name: string): boolean {
  const holdsValue = name !== 'leftvalue' && /value|default|(?:content|string|text)$/i.test(name);
  return NAMING_CELL.test(name) && !holdsValue && !isSecretName(name);
}
