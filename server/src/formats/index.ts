import { basename, extname } from 'node:path';
import type { Format } from './format';
import { kettle } from './kettle';
import { talend } from './talend';

export const FORMATS: readonly Format[] = [kettle, talend];

export const JOB_EXTENSIONS: readonly string[] = FORMATS.flatMap((format) => format.extensions);

export function formatByExtension(fileName: string): Format | undefined {
  const lowerCase = fileName.toLowerCase();
  return FORMATS.find(({ extensions }) =>
    extensions.some((extension) => lowerCase.endsWith(extension)),
  );
}

export function hasJobExtension(fileName: string): boolean {
  return !!formatByExtension(fileName);
}

export function formatNamed(name: string): Format {
  return FORMATS.find((format) => format.name === name) as Format;
}

/** On a disk that cannot store attributes, macOS puts them in such a file beside the real one. */
export function isResourceFork(path: string): boolean {
  return /(?:^|[/\\])\._[^/\\]*$/.test(path);
}

export function isScriptName(fileName: string): boolean {
  return /\.(?:sql|ddl|pk[bs]|pls|prc|fnc|trg)$/i.test(fileName);
}

/** Whether the index reads a file of this name. */
export function isIndexedName(fileName: string): boolean {
  return (
    !isResourceFork(fileName) &&
    (hasJobExtension(fileName) ||
      isScriptName(fileName) ||
      FORMATS.some(({ layout }) => layout.sharedFile?.test(fileName)))
  );
}

/** Whether a job's meaning can depend on a file of this name, which is no job itself. */
export function isSupportName(fileName: string): boolean {
  return FORMATS.some(
    ({ layout }) => layout.supportFile.test(fileName) || layout.sharedFile?.test(fileName),
  );
}

export function isRootMarker(fileName: string): boolean {
  return FORMATS.some(({ layout }) => layout.rootMarker.test(fileName));
}

/** The job whose name and version this file would hold. */
export function jobOfCompanion(path: string): string | undefined {
  const stem = path.slice(0, path.length - extname(path).length);
  return FORMATS.flatMap(({ extensions, layout }) =>
    extensions
      .map((extension) => stem + extension)
      .filter((job) => layout.companionOf?.(job) === path),
  )[0];
}

/** Globs for every file that a job's meaning can depend on. */
export const WATCHED_NAMES =
  '*.[kK][tT][rR],*.[kK][jJ][bB],*.[kK][dD][bB],*.item,*.xml,*.properties,*.project,*.[sS][qQ][lL],*.ddl,*.pk[bs],*.pls,*.prc,*.fnc,*.trg';

/** Properties and SQL are left to an ordinary diff, which reads well. */
export function isComparedName(path: string): boolean {
  return isIndexedName(basename(path)) && !isScriptName(path) && !/\.properties$/i.test(path);
}
