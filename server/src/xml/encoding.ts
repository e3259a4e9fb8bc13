import { getEncoding } from 'encoding-sniffer/sniffer';
import { malformed, type SyntaxProblem } from './problem';

/** Decodes by the byte order mark or the XML declaration. Unless lenient, throws if the bytes do not fit. */
export function decodeXml(bytes: Uint8Array, isLenient = false): string {
  return new TextDecoder(getEncoding(bytes, { defaultEncoding: 'UTF-8' }), {
    fatal: !isLenient,
  }).decode(bytes);
}

/** Editors ignore the declaration and read UTF-8. Saving such a text would destroy characters. */
export function findWrongEncoding(text: string): SyntaxProblem | undefined {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(text)?.[1];
  const lost = declared ? text.indexOf('\ufffd') : -1;
  if (lost < 0) return undefined;
  const message = `The file declares ${declared} but was opened in another encoding. Reopen it as ${declared} before you edit it.`;
  return malformed(lost, lost + 1, message);
}
