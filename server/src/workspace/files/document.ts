import { formatByExtension, FORMATS } from '../../formats';
import type { Format, Place } from '../../formats/format';
import type { Job } from '../../model/job';
import { touches } from '../../text/span';
import { decodeXml } from '../../xml/encoding';
import { parseXml, type XmlDocument } from '../../xml/parse';
import { malformed } from '../../xml/problem';

/** One version of a file. */
export interface JobDocument {
  /** Absent for a text that was never saved. */
  readonly path: string | undefined;
  readonly text: string;
  readonly xml: XmlDocument;
  /** Absent when the file is something else. In a damaged file, what is left of the job. */
  readonly job?: Job;
  /** For an export: the jobs in it, of which `job` is at most one. */
  readonly parts?: readonly Job[];
  readonly format?: Format;
}

/**
 * Never throws. `previous` is any earlier version, and only serves to save time. A file that just
 * shares its extension with jobs is not read at all, and has neither a root nor a problem.
 */
export function readDocument(text: string, place: Place, previous?: JobDocument): JobDocument {
  const { path } = place;
  if (isForeign(text, place)) return { path, text, xml: {} };
  const xml = parseXml(text, previous?.xml);
  for (const format of FORMATS) {
    const jobs = xml.root && format.readJobs(xml.root, place);
    if (!jobs) continue;
    const isExport = jobs.every((job) => job.isExported);
    return { path, text, xml, format, ...(isExport ? { parts: jobs } : { job: jobs[0] }) };
  }
  return { path, text, xml };
}

export function readDocumentFromBytes(bytes: Uint8Array, place: Place): JobDocument {
  const archive = !isForeign('PK', place) && whyArchive(bytes);
  if (archive) {
    const problem = malformed(0, 0, `The file cannot be read, because ${archive}.`);
    return { path: place.path, text: '', xml: { problem } };
  }
  let text: string;
  try {
    text = decodeXml(bytes);
  } catch {
    const message =
      'The file is not text in the encoding that it declares (UTF-8 if it declares none): it is binary, or was saved in another encoding.';
    const problem = isForeign(new TextDecoder().decode(bytes), place)
      ? undefined
      : malformed(0, 0, message);
    return { path: place.path, text: '', xml: { problem } };
  }
  return readDocument(text, place);
}

/** Both design tools export jobs as zip archives. */
export function whyArchive([first, second, third]: Uint8Array): string | undefined {
  const isZip = first === 0x50 && second === 0x4b && third === 0x03;
  return isZip ? 'it is a zip archive: unpack it, and name the folder' : undefined;
}

/** The document once for each job in it, or else as it is. */
export function viewsOf(document: JobDocument): JobDocument[] {
  return document.parts?.length ? document.parts.map((job) => ({ ...document, job })) : [document];
}

/** The document with the job that the offset is in. */
export function viewAt(document: JobDocument, offset: number): JobDocument {
  const job = document.parts?.find(({ span }) => touches(span, offset));
  return job ? { ...document, job } : document;
}

function isForeign(text: string, place: Place): boolean {
  return formatByExtension(place.path ?? '')?.claims?.(text, place) === false;
}
