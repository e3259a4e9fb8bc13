// Reads the versions that a diff compares.
import { formatByExtension, FORMATS } from '../../formats';
import type { Files, Place } from '../../formats/format';
import { type Content, group, leaf } from '../../model/content';
import type { Job } from '../../model/job';
import type { Redactor } from '../../secrets/gate';
import { lazy } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { rangeIn } from '../../text/lines';
import type { Span } from '../../text/span';
import {
  type JobDocument,
  readDocument,
  readDocumentFromBytes,
  viewsOf,
} from '../../workspace/files/document';
import { readSharedFile } from '../../workspace/files/shared-file';
import { linesIn, summariesOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { redactorWith } from '../../workspace/queries/secrets';
import { decodeXml } from '../../xml/encoding';
import { parseXml } from '../../xml/parse';

/** One version of a file, wherever it is kept. */
export interface FileVersion {
  readonly content: string | Uint8Array;
  /** That version's file with the job's name and description, in a format that has one. */
  readonly companion?: Uint8Array;
}

/** One job in one version, or a whole file that is not a job. */
export interface Side {
  readonly document: JobDocument;
  readonly job: Job | undefined;
  readonly content: Content;
  /** The same job in an edited text. */
  readonly reread: (text: string) => Side | undefined;
}

export interface ReadVersion {
  readonly document: JobDocument;
  readonly sides: () => Side[];
  /** An export as one file, not job by job. */
  readonly whole: () => Side;
}

/** Every version is read as if it lay at `path`, so that only its own content can make a difference. */
export function readVersion(
  { content, companion }: FileVersion,
  path: string,
  around: Files,
): ReadVersion {
  const place = placeOf(path, companion, around);
  const read =
    typeof content === 'string'
      ? readDocument(content, place)
      : readDocumentFromBytes(content, place);
  const document = (read.xml.root ?? read.xml.problem) ? read : asOtherFile(read, content);
  return {
    document,
    sides: () => sidesOf(document, place),
    whole: () => sideAt(document, -1, place) as Side,
  };
}

export function placeOf(path: string, companion: FileVersion['companion'], around: Files): Place {
  const companionPath = formatByExtension(path)?.layout.companionOf?.(path);
  const ownRoot = companion && parseXml(decodeXml(companion, true)).root;
  const files: Files = {
    list: (folder) => around.list(folder),
    folderWith: (name, from) => around.folderWith(name, from),
    textOf: (other) => around.textOf(other),
    rootOf: (other) => (other === companionPath ? ownRoot : around.rootOf(other)),
  };
  return { path, files };
}

/** One that knows the project and these versions. */
export function redactorFor(
  versions: readonly (ReadVersion | undefined)[],
  project: Project,
): Redactor {
  const summaries = versions.flatMap((version) => {
    if (!version) return [];
    const { text, path = '' } = version.document;
    const jobs = summariesOf(version.document, project.files);
    return jobs.length > 0 ? jobs : (readSharedFile(text, path, project.files)?.summary ?? []);
  });
  return redactorWith(summaries, project);
}

export function lineOf({ document }: Pick<Side, 'document'>, span: Span): number {
  return rangeIn(linesIn(document), span).start.line + 1;
}

/** Talend keeps contexts, connections, Java routines and archives in .item files too. */
function asOtherFile(document: JobDocument, content: FileVersion['content']): JobDocument {
  const text = typeof content === 'string' ? content : decodeXml(content, true);
  if (text.includes('\0'))
    return {
      ...document,
      text: `binary, digest ${digestOf(content)}`,
    };
  return { ...document, text, xml: /^\s*<[?\w]/.test(text) ? parseXml(text) : {} };
}

function sidesOf(file: JobDocument, place: Place): Side[] {
  return viewsOf(file).map((_, index) => sideAt(file, index, place) as Side);
}

function sideAt(file: JobDocument, index: number, place: Place): Side | undefined {
  const job = file.parts?.[index] ?? file.job;
  const document = job === file.job ? file : { ...file, job };
  const reread = (text: string): Side | undefined => {
    const read = readDocument(text, place, file);
    const edited = (read.xml.root ?? read.xml.problem) ? read : asOtherFile(read, text);
    return edited.xml.problem ? undefined : sideAt(edited, index, place);
  };
  const content = lazy(() => contentOf(document, place));
  return {
    document,
    job,
    get content() {
      return content();
    },
    reread,
  };
}

function contentOf({ xml, text, job, format: own }: JobDocument, place: Place): Content {
  const format = own ?? formatByExtension(place.path ?? '') ?? FORMATS[0];
  if (xml.root && format) return format.contentOf(xml.root, job, place);
  const span = { start: 0, end: 0 };
  const body = group('', span, leaf('text', text, span));
  return { parts: [{ subject: 'job', noun: 'file', key: '', name: '', body }], sequences: [] };
}
