import { basename, dirname } from 'node:path';
import type { Summary } from '../../model/summary';
import type { Target } from '../../protocol/views';
import { verbatim } from '../../secrets/verbatim';
import { uniqueBy } from '../../text/collections';
import { rangeIn } from '../../text/lines';
import { routeFrom } from '../../text/paths';
import type { Span } from '../../text/span';
import { listed } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';

/** A span in any file. */
export interface Place {
  readonly file: Pick<Summary, 'path' | 'lines'>;
  readonly span: Span;
}

/** The name of a job or shared item; for a file that is not in the index, its start. */
export function placeOfFile(file: Summary | { readonly path: string }): Place {
  return 'lines' in file
    ? { file, span: file.nameSpan }
    : { file: { path: file.path, lines: Uint32Array.of(0) }, span: { start: 0, end: 0 } };
}

export function targetOf({ file, span }: Place): Target {
  return verbatim({ path: file.path, range: rangeIn(file.lines, span) });
}

export function targetOfJob(job: Summary): Target {
  return { ...targetOf(placeOfFile(job)), job: { name: job.name, part: partOf(job) } };
}

/** The place of a job among those of an export. */
export function partOf({ id, path }: Summary): number | undefined {
  return id === path ? undefined : Number(id.slice(path.length + 1));
}

/** From the root of its project. */
export function shownPath(path: string, project: Project): string {
  return routeFrom(project.rootOf(path) ?? dirname(path), path);
}

/** What the user should know about a change, and where to look. */
export interface Remark {
  readonly message: string;
  readonly places: readonly Place[];
}

/** The sentence with the names of the files in place of the "…", or nothing without files. */
export function sentence(
  subjects: readonly (Place | Summary | { readonly path: string })[],
  pattern: string,
): Remark[] {
  const places = subjects.map((each) => ('file' in each ? each : placeOfFile(each)));
  const names = [...new Set(places.map(({ file }) => basename(file.path)))];
  return names.length > 0
    ? [
        {
          message: pattern.replace('…', () => listed(names)),
          places: uniqueBy(places, ({ file, span }) => `${file.path} ${span.start}`),
        },
      ]
    : [];
}

/** For a sentence that names no file itself. */
export function remark(message: string, ...files: Parameters<typeof placeOfFile>[0][]): Remark {
  return { message, places: files.map(placeOfFile) };
}
