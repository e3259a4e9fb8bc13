import { basename, dirname } from 'node:path';
import type { Summary } from '../model/summary';
import { rangeIn } from '../text/lines';
import { routeFrom } from '../text/paths';
import type { Span } from '../text/span';
import { listed } from '../text/wording';
import type { Project } from '../workspace/project';
import type { Target } from './views';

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
  return { path: file.path, range: rangeIn(file.lines, span) };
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

/** The sentence with the names of the files in place of the "…", or nothing without files. */
export function sentence(files: readonly { readonly path: string }[], pattern: string): string[] {
  const names = [...new Set(files.map(({ path }) => basename(path)))];
  return names.length > 0 ? [pattern.replace('…', () => listed(names))] : [];
}
