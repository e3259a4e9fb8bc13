// What a value says about itself.

export const MASK = '••••';

/** Names a secret without being one: a variable, a placeholder or a switch. */
const HARMLESS =
  /^\s*(?:\$\{[^}]*\}|%%[^%]*%%|context\.\w+(?:\s*\+\s*context\.\w+)*|\?|Y|N|true|false|null|Encrypted|""|••••)?\s*$/i;

export function isHarmless(value: string): boolean {
  return HARMLESS.test(value) || isPlaceholder(value);
}

/** As Chef, Ansible, Maven, Azure and others write what they fill in at deployment. */
const PLACEHOLDER =
  /^\s*("?)(?:#\{.+\}#?|\{\{.+\}\}|<%=.+%>|\$\{[^}]+\}|\$\([\w.]+\)|@(?:[A-Z]+_[A-Z_]+|[a-z]+\.[a-z.]+)@)\1\s*$/;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Code that handles a password names a character set or an algorithm, and "pass" is also a result. */
const TERM =
  /^(?:UTF-?(?:8|16)|ISO-8859-\d+|US-ASCII|(?:Hmac)?(?:SHA-?\d{1,3}|MD5)|AES(?:\/.+)?|FAIL(?:ED)?|PASSED)$/;

/** A sign, a count or a code, which no name can make a secret. */
export function isTrivial(value: string): boolean {
  return /^[^\p{L}\d]{0,3}$|^\W?-?\d{1,2}\W?$/u.test(value) || TERM.test(value);
}

/** A URL or a path. */
export function isAddress(value: string): boolean {
  const start = /^"?(?:[\w:]+:\/\/|[a-z]:[/\\]|[.~]{0,2}\/[\w.-]+\/|\\\\\w|\$\{[^}]*\}[/\\])/i;
  return start.test(value) && !looksRandom(value);
}

export function maskValue(value: string): string {
  return isHarmless(value) ? value : MASK;
}

/** Whether the text that is shown lacks a part of the value. */
export function isMasked(shown: string): boolean {
  return shown.includes(MASK);
}

export function looksLikePassword(value: string): boolean {
  const kinds = [/\p{Ll}/u, /\p{Lu}/u, /\d/, /[!@#$%&*+?^~]/].filter((kind) => kind.test(value));
  return /^[^\s/\\{]{8,}$/.test(value) && kinds.length >= 3;
}

/** Ids are random too, but they are no secrets, and reviewers need them: UUIDs, Talend's and the product's own. */
const ID =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|^_[\w-]{22}(?:$|;|--)|^(?:job|data)-[\da-f]{16}\b|^(?:step|hop|ghost)(?:-[\da-z]{1,7}){2}\b/i;
/** Of code, a regular expression, a format or a path. */
const SYNTAX = /[\s[\]\\:,/{|\u0800-\uffff]|&&|\w==\w|\.\w+\+\w+\.|\.\w+\(|%[a-z]\W|\.[a-z]{2,4}$/;

/** Words and numbers are long runs of one kind of character, and a generated key has short ones. */
export function looksRandom(token: string): boolean {
  if (token.length < 12 || ID.test(token)) return false;
  if (/^[\da-f]+$/i.test(token))
    return token.length >= 24 && /\d/.test(token) && (token.match(/[a-f]+/gi)?.length ?? 0) > 3;
  const isBase64 = /^[\w+/=-]{20,}$/.test(token);
  if (!isBase64 && SYNTAX.test(token)) return false;
  // Names are short pieces between separators, however mixed those are.
  const pieces = token.split(isBase64 ? /[_/-]/ : /[_.-]/).filter(({ length }) => length >= 8);
  const runs = pieces.flatMap((piece) => piece.match(/[A-Z]?[a-z]+|[A-Z]+|\d+|./g) ?? []);
  const { length } = pieces.join('');
  const kinds = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(pieces.join(''))).length;
  const numbers = runs.filter((run) => /^\d/.test(run)).length;
  const isMixed = kinds === 3 ? length >= 12 : length >= 20 && numbers >= 3;
  const inWords = runs
    .filter((run) => /^(?=.*[aeiou])[A-Za-z][a-z]{3,}$/.test(run))
    .join('').length;
  return isMixed && inWords <= length / 2 && length / runs.length <= (length >= 24 ? 3 : 2.4);
}
