// Puts together the clues of all files. What any one of them uses as a secret is hidden in all.
import type { Gift, Outline } from '../model/summary';
import { append } from '../text/collections';
import { isPublicName, sourceInCode, sourceInText, variable, variableOf } from './clues';
import { isEvidentSecret, isPasswordName, isSecretName, mayNameSecret } from './names';
import ownWords from './own-words.json';
import { LEAST_LENGTH } from './recurrences';
import { isAddress, isHarmless, looksLikePassword, looksRandom } from './values';

export interface Knowledge {
  /** Their values are masked, whatever those are. */
  readonly variables: ReadonlySet<string>;
  /** Masked wherever they recur. */
  readonly distinctive: readonly string[];
  /** They reach a secret by way of a plain name, but also mean other things. So they are only masked as a whole value. */
  readonly ordinary: ReadonlySet<string>;
}

export type Witness = Pick<Outline, 'variables' | 'calls' | 'clues'> & { readonly path?: string };

/** Popular as passwords, and in every project as words. */
const COMMON =
  /^(?:pass(?:word|wd)|secret|bearer|cluster|postgres(?:ql)?|oracle|pentaho|kettle|talend|system|manager|master|default|admin(?:istrator)?|anonymous|public|localhost|database|string|example|sample)$/i;
const OWN_WORDS = new Set(ownWords);

export function knowledgeOf(witnesses: readonly Witness[], isPartial: boolean): Knowledge {
  const gifts = new Map<string, Gift[]>();
  const [used, stored, publicNames] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [index, witness] of witnesses.entries()) {
    const own = (holder: string): string => (variableOf(holder) ? holder : `${index} ${holder}`);
    for (const { to, values, from } of giftsIn(witness))
      append(gifts, own(to), { to, values, from: from.map(own) });
    for (const holder of witness.clues.used) used.add(own(holder));
    for (const value of witness.clues.stored) stored.add(value);
    for (const name of witness.clues.publicNames) publicNames.add(name.toLowerCase());
  }

  const nameOf = (holder: string): string => holder.replace(/^\$|^\d+ /, '');
  const withSources = (test: (name: string) => boolean): Set<string> => {
    const found = new Set([...used, ...[...gifts.keys()].filter((each) => test(nameOf(each)))]);
    for (const holder of found)
      for (const { from } of gifts.get(holder) ?? []) for (const each of from) found.add(each);
    return found;
  };
  const sure = withSources(isPasswordName);
  const likely = withSources((name) => isSecretName(name) && mayNameSecret(name));

  const ordinary = new Set<string>();
  for (const [holder, own] of gifts) {
    const name = nameOf(holder);
    for (const value of own.flatMap(({ values }) => values)) {
      const isMixed =
        looksLikePassword(value) || looksRandom(value) || /^(?=.*\d)\w{8,}$/.test(value);
      if (sure.has(holder) || (likely.has(holder) && isMixed) || isEvidentSecret(name, value))
        stored.add(value.trim());
      else if (isPublicName(name)) publicNames.add(value.toLowerCase());
      // Any other holder gives its value away by its own name.
      const isUnsuspected = !variableOf(holder) && !isSecretName(name);
      const reachesOne = sure.has(holder) || (likely.has(holder) && !/\s/.test(value));
      if (reachesOne && isUnsuspected && mayBeOne(value)) ordinary.add(value.trim());
    }
  }

  const isDistinctive = (value: string): boolean =>
    value.length >= LEAST_LENGTH &&
    mayBeOne(value) &&
    !COMMON.test(value) &&
    !OWN_WORDS.has(value.toLowerCase()) &&
    !publicNames.has(value.toLowerCase());
  const holders = [
    ...sure,
    ...[...likely].filter((holder) => !isSecretName(nameOf(holder))),
    ...(isPartial ? gifts.keys() : []),
  ];
  return {
    variables: new Set(holders.flatMap((holder) => variableOf(holder) ?? [])),
    distinctive: [...stored].map((value) => value.trim()).filter(isDistinctive),
    ordinary,
  };
}

/** The password "password" must not hide every column of that name. */
function mayBeOne(value: string): boolean {
  const isItsName = /^(?:.{0,2}|pass(?:word|wd)?|pwd|secret|token)$/i.test(value);
  return !isItsName && !isHarmless(value) && !isAddress(value);
}

function giftsIn({ variables, calls, clues }: Witness): Gift[] {
  // Talend's users often put a context variable's value in quotes.
  const unquoted = (value: string): string => value.replace(/^"(.*)"$/, '$1');
  return [
    ...clues.gifts,
    ...variables.flatMap(({ name, sets }) =>
      sets?.value ? { to: variable(name), ...sourceInText(unquoted(sets.value)) } : [],
    ),
    ...calls.flatMap(({ passes }) =>
      passes.map(({ name, value, shown }) => ({
        to: variable(name),
        ...(value === undefined ? sourceInCode(shown) : sourceInText(value)),
      })),
    ),
  ];
}
