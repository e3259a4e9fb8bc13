import { getSystemErrorMap } from 'node:util';

/** Why a file has no result. The work on the other files goes on. */
export interface Notice {
  /** `trouble` means that the file could not be read at all. */
  readonly kind: 'skipped' | 'damaged' | 'trouble';
  readonly message: string;
}

export function trouble(path: string, error: unknown): Notice {
  return { kind: 'trouble', message: `${path}: ${describeError(error)}` };
}

export function describeError(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'it is a folder, where a file is needed';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
