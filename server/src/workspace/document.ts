import { FORMATS } from '../formats';
import type { Format, Sharing } from '../formats/format';
import type { Job } from '../model/job';
import { decodeXml } from '../xml/encoding';
import { parseXml, type XmlDocument } from '../xml/parse';
import { malformed } from '../xml/problem';

/** One version of a file. */
export interface JobDocument {
  /** Absent for a text that was never saved. */
  readonly path: string | undefined;
  readonly text: string;
  readonly xml: XmlDocument;
  /** Absent when the file is something else. In a damaged file, what is left of the job. */
  readonly job?: Job;
  readonly format?: Format;
  readonly sharing?: Sharing;
}

/** Never throws. `previous` is any earlier version, and only serves to save time. */
export function readDocument(text: string, path?: string, previous?: JobDocument): JobDocument {
  const xml = parseXml(text, previous?.xml);
  for (const format of FORMATS) {
    const read = xml.root && format.readJob(xml.root);
    if (read) return { path, text, xml, format, ...read };
  }
  return { path, text, xml };
}

export function readDocumentFromBytes(bytes: Uint8Array, path: string): JobDocument {
  let text: string;
  try {
    text = decodeXml(bytes);
  } catch {
    const message =
      'The file is not text in the encoding that it declares (UTF-8 if it declares none): it is binary, or was saved in another encoding.';
    return { path, text: '', xml: { problem: malformed(0, 0, message) } };
  }
  return readDocument(text, path);
}
