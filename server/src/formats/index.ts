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
