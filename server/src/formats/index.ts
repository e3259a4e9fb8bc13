import type { Format } from './format';
import { kettle } from './kettle';

export const FORMATS: readonly Format[] = [kettle];

export const JOB_EXTENSIONS: readonly string[] = FORMATS.flatMap((format) => format.extensions);

export function hasJobExtension(fileName: string): boolean {
  const lowerCase = fileName.toLowerCase();
  return JOB_EXTENSIONS.some((extension) => lowerCase.endsWith(extension));
}
