// Writes a changed text back in the form that its file had.
import { Refusal } from '../text/refusal';

/** Throws a Refusal unless all that did not change comes back byte for byte. */
export function bytesLike(
  original: Uint8Array,
  text: string,
  changed: string,
  file: string,
): Buffer {
  const forms = [
    (each: string): Buffer => Buffer.from(each),
    (each: string): Buffer => Buffer.from(each, 'utf16le'),
    (each: string): Buffer => Buffer.from(each, 'utf16le').swap16(),
    // In such a file, new characters beyond ASCII are written as references.
    (each: string): Buffer => Buffer.from(each, 'latin1'),
  ];
  for (const encode of forms)
    for (const mark of ['', '\ufeff'])
      if (encode(mark + text).equals(original)) return encode(mark + changed);
  throw new Refusal(`${file} cannot be written back in its encoding. Save it as UTF-8 first.`);
}
