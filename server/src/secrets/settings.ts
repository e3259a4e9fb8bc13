// Whether a setting holds a secret, judged by its name and by the settings around it.
import type { Setting } from '../model/content';
import { perObject } from '../text/collections';
import type { Redactor } from './gate';
import { ANY_PASSWORD, isDoubtfulName, isSecretKey, isSecretName, mayBeSecret } from './names';
import { looksLikePassword, maskValue } from './values';

/** `literals` is for an expression, of which only the constants give anything away. */
export type Secrecy = 'none' | 'literals' | 'whole';

/** A cell that says what its row is about. */
const NAMING_CELL =
  /name|^code$|^key$|^id$|field|variable|column|header|^param|^property$|^leftvalue$|tag$|^label$|^path$/i;
const VALUE_CELL =
  /val(?:ue)?(?:_?column)?$|default|nullif|^(?:attribute|input|item|data)$|(?:text|content|string)$/i;
const DESCRIBING_CELL =
  /type$|^(?:length|precision|originalLength|format|pattern|function|operator|repositoryContextId|REPOSITORY_VALUE|xpath|prompt)$/i;
const EXPRESSION_CELL = /formula|expression/i;

/** The trail leads from a step, or another part, down to the setting. */
export function secrecyOf(trail: readonly Setting[], redactor: Redactor): Secrecy {
  const { name, value, column, secrecy, children } = trail.at(-1) as Setting;
  const isItsContent = VALUE_CELL.test(name) && !DESCRIBING_CELL.test(name);
  if (secrecy || (isItsContent && trail.some((each) => each.secrecy))) return 'whole';
  if (isSecretName(name) && (children.length > 0 || mayBeSecret(name, value))) return 'whole';
  if (/^(?:Encrypted |enc:|ENC:\[)/.test(value) && redactor.text(value) !== value) return 'whole';
  if (DESCRIBING_CELL.test(name) || isNaming(name)) return 'none';

  const isValue = VALUE_CELL.test(name) || column !== undefined;
  const subjects = subjectsOf(trail);
  if (EXPRESSION_CELL.test(name))
    return subjects.some((each) => redactor.isSecret(each)) ? 'literals' : 'none';
  const isItsValue = isValue || looksLikePassword(value);
  const isSecret =
    (isItsValue && subjects.some((each) => redactor.hides(each, value))) ||
    (isValue && redactor.isKnown(value));
  return isSecret ? 'whole' : 'none';
}

export function shownValue(value: string, secrecy: Secrecy, redactor: Redactor): string {
  if (secrecy === 'whole') return maskValue(value);
  return secrecy === 'literals' ? redactor.expression(value, ANY_PASSWORD) : redactor.text(value);
}

/** In a row of typed-in data, what follows a word such as "password" may be its value. */
export function withDataGuarded(cells: readonly Setting[]): Setting[] {
  const nameAt = cells.findIndex(({ value }) => isSecretKey(value));
  return cells.map((cell, index) =>
    nameAt >= 0 && index === nameAt + 1 && mayBeSecret(cells[nameAt]?.value ?? '', cell.value)
      ? { secrecy: 'secret', ...cell }
      : cell,
  );
}

/** The names that say what a setting is about: those of the rows around it, up to one that has its own. */
function subjectsOf(trail: readonly Setting[]): string[] {
  const isPlainlyValue =
    VALUE_CELL.test(trail[1]?.name ?? '') || /value$/i.test(trail.at(-1)?.name ?? '');
  const subjects: string[] = [];
  for (const row of trail.slice(0, -1).reverse()) {
    // Among all the settings of a step, a name only speaks for those that are plainly values.
    if (row === trail[0] && !row.name && !isPlainlyValue) break;
    const names = namesIn(row);
    // A list of rows goes by its tag, unless that is a mere "key".
    const all = isDoubtfulName(row.name) ? names : [row.name, ...names];
    subjects.push(
      ...all.filter((each) => row.setsVariable || isSecretName(each) || isDoubtfulName(each)),
    );
    if (names.length > 0 && !VALUE_CELL.test(row.name)) break;
  }
  return subjects;
}

const namesIn = perObject(({ children }: Setting) =>
  children.flatMap(({ name, value }) => (/^.{1,100}$/.test(value) && isNaming(name) ? value : [])),
);

function isNaming(name: string): boolean {
  const holdsValue = name !== 'leftvalue' && /value|default|(?:content|string|text)$/i.test(name);
  return NAMING_CELL.test(name) && !holdsValue && !isSecretName(name);
}
