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

/** Whether the index reads a file of this name. */
export function isIndexedName(fileName: string): boolean {
  return (
    !isResourceFork(fileName) &&
    (hasJobExtension(fileName) || FORMATS.some(({ layout }) => layout.sharedFile?.test(fileName)))
  );
}
