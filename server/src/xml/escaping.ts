import { decodeXML } from 'entities/decode';

/** Applies XML's line-end rule and resolves references. */
export function unescapeText(raw: string): string {
  const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  return text.includes('&') ? decodeXML(text) : text;
}
