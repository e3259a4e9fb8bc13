import { decodeXML } from 'entities/decode';
import { Refusal } from '../text/refusal';

/** Applies XML's line-end rule and resolves references. */
export function unescapeText(raw: string): string {
  const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  return text.includes('&') ? decodeXML(text) : text;
}

/** In an attribute, a literal line break or tab counts as a blank; only a reference stays one. */
export function unescapeAttribute(raw: string): string {
  return /[&\r\n\t]/.test(raw) ? decodeXML(raw.replace(/\r\n?|[\n\t]/g, ' ')) : raw;
}

/** What ends a value: the quote around an attribute, or the `<` after text. */
export type Delimiter = '"' | "'" | '<';

const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

export function refuseUnwritable(text: string): void {
  const code = UNWRITABLE.exec(text)?.[0].charCodeAt(0).toString(16).padStart(4, '0');
  if (code) throw new Refusal(`XML cannot hold the character U+${code.toUpperCase()}.`);
}

/** Escapes text as the tool that saved `source` does, which is learnt from the escapes in it. */
export function escaperOf(source: string): (text: string, delimiter: Delimiter) => string {
  const spellings = new Map<string, string>();
  for (const escape of new Set(source.match(/&#?\w+;/g))) {
    if (!spellings.has(decodeXML(escape))) spellings.set(decodeXML(escape), escape);
  }
  // One generation of writers spells all punctuation in hex.
  const isAllHex = spellings.get('/') === '&#x2f;' || spellings.get('$') === '&#x24;';
  const isAscii =
    /^<\?xml[^>]*encoding=["'](?!utf)/i.test(source) ||
    (isAllHex && !/[^\0-\x7f]/.test(source)) ||
    [...spellings.keys()].some((character) => character > '\x7f' && !source.includes(character));
  const usual: Record<string, string> = isAllHex
    ? {}
    : { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

  return (text, delimiter) =>
    text.replace(/[^\w ,.-]/gu, (character) => {
      const isNeeded =
        '&<\r'.includes(character) ||
        (delimiter === '<' ? character === '>' : `${delimiter}\n\t`.includes(character)) ||
        (character > '\x7f' ? isAscii : isAllHex || spellings.has(character));
      if (!isNeeded) return character;
      const hex = `&#x${character.codePointAt(0)?.toString(16)};`;
      return spellings.get(character) ?? usual[character] ?? hex;
    });
}
