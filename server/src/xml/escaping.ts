import { decodeXML } from 'entities/decode';

/** Applies XML's line-end rule and resolves references. */
export function unescapeText(raw: string): string {
  const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  return text.includes('&') ? decodeXML(text) : text;
}

/** In an attribute, a literal line break or tab counts as a blank; only a reference stays one. */
export function unescapeAttribute(raw: string): string {
  return /[&\r\n\t]/.test(raw) ? decodeXML(raw.replace(/\r\n?|[\n\t]/g, ' ')) : raw;
}
