export function quoted(name: string): string {
  return `"${name}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/ry$/, 'rie')}s`}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c", or "a, b, c and 4 more" past the limit. */
export function listed(items: readonly string[], limit = 3): string {
  const shown =
    items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60]/g;

/** In the columns of a terminal, where East Asian characters take two. */
export function widthOf(text: string): number {
  return text.replace(WIDE, '..').length;
}

export function didYouMean(
  suggestion: { candidate: { name: string }; isNear: boolean } | undefined,
): string {
  return suggestion?.isNear ? ` Did you mean ${quoted(suggestion.candidate.name)}?` : '';
}

/** Joiners are left out, since Persian words and emoji are spelt with them. */
const INVISIBLE = /(?![\t\n\r\u200c\u200d])[\p{Cc}\p{Cf}\u00a0\u2007\u2028\u2029\u202f]/gu;

/** Two names can look the same, and differ in such a character. */
export function withInvisiblesNamed(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const number = character.codePointAt(0)?.toString(16).toUpperCase() ?? '';
    return `<U+${number.padStart(4, '0')}>`;
  });
}
