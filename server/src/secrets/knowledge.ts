// Puts together the clues of all files. Any file counts: a mask too many does little harm.
import type { Gift, Outline } from '../model/summary';
import { append } from '../text/collections';
import { isPublicName, sourceInCode, sourceInText, variable, variableOf } from './clues';
import {
  isDoubtfulName,
  isEvidentSecret,
  isPasswordName,
  isSecretName,
  mayNameSecret,
} from './names';
import { isHarmless, looksLikePassword, looksRandom } from './values';

export interface Knowledge {
  /** Their values are masked, whatever those are. */
  readonly variables: ReadonlySet<string>;
  /** Masked wherever they recur. */
  readonly distinctive: readonly string[];
  /** They also mean other things, so they are only masked as a whole value or literal. */
  readonly ordinary: ReadonlySet<string>;
}

export type Witness = Pick<Outline, 'variables' | 'calls' | 'clues'>;

const LEAST_LENGTH = 3;
const LEAST_DISTINCTIVE_LENGTH = 6;
/** Popular as passwords, and in every project as words. */
const COMMON =
  /^(?:pass(?:word|wd)|secret|bearer|cluster|postgres(?:ql)?|oracle|pentaho|kettle|talend|system|manager|master|default|admin(?:istrator)?|anonymous|public|localhost|database|string|example|sample)$/i;
const ADDRESS = /^(?:\w+:\/\/|[a-z]:[/\\]|\.{0,2}\/\w+\/)/i;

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
        stored.add(value);
      else if (likely.has(holder)) ordinary.add(value.trim());
      else if (isPublicName(name)) publicNames.add(value.toLowerCase());
    }
  }

  const distinctive: string[] = [];
  for (const value of [...stored].map((each) => each.trim())) {
    const isOrdinary =
      value.length < LEAST_DISTINCTIVE_LENGTH ||
      COMMON.test(value) ||
      ADDRESS.test(value) ||
      publicNames.has(value.toLowerCase());
    if (isOrdinary) ordinary.add(value);
    else if (!isHarmless(value)) distinctive.push(value);
  }
  const holders = [
    ...withSources(isSecretName),
    ...[...gifts.keys()].filter((each) => isPartial || isDoubtfulName(nameOf(each))),
  ];
  return {
    variables: new Set(holders.flatMap((holder) => variableOf(holder) ?? [])),
    distinctive,
    // The password "password" must not hide every column of that name.
    ordinary: new Set(
      [...ordinary].filter(
        (value) =>
          value.length >= LEAST_LENGTH && !/^(?:pass(?:word|wd)?|pwd|secret|token)$/i.test(value),
      ),
    ),
  };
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
