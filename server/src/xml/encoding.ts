import { getEncoding } from 'encoding-sniffer/sniffer';
import { malformed, type SyntaxProblem } from './problem';

/** Room for the XML declaration. */
const HEAD_LENGTH = 200;

/** Decodes by the byte order mark or the XML declaration. Unless lenient, throws if the bytes do not fit. */
export function decodeXml(bytes: Uint8Array, isLenient = false): string {
  return new TextDecoder(
    getEncoding(withStandardLabel(bytes), { defaultEncoding: 'UTF-8', maxBytes: HEAD_LENGTH }),
    {
      fatal: !isLenient,
    },
  ).decode(bytes);
}

/** Editors ignore the declaration and read UTF-8. Saving such a text would destroy characters. */
export function findWrongEncoding(text: string): SyntaxProblem | undefined {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(text)?.[1];
  const lost = declared ? text.indexOf('\ufffd') : -1;
  if (lost < 0) return undefined;
  const message = `The file declares ${declared} but was opened in another encoding. Reopen it as ${declared} before you edit it.`;
  return malformed(lost, lost + 1, message);
}

/** Kettle takes Java's own names of encodings too, such as ISO8859_1 and MS1252. */
function withStandardLabel(bytes: Uint8Array): Uint8Array {
  const head = Buffer.from(bytes.subarray(0, HEAD_LENGTH)).toString('latin1');
  const standard = head.replace(/(?<=^<\?xml[^>]*encoding=["'])[\w-]+/, (label) =>
    label
      .replace(/^(?:ISO_?)?8859_(\d+)(?:_FDIS)?$/i, 'ISO-8859-$1')
      .replace(/^(EUC|KOI8)_/i, '$1-')
      .replace(/^MS(?=125\d|874|949)/i, 'windows-'),
  );
  return standard === head ? bytes : Buffer.from(standard, 'latin1');
}
