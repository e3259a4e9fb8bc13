import { getSystemErrorMap } from 'node:util';

export const EXIT = { clean: 0, errors: 1, trouble: 2 } as const;

export function print(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.map(inert).join('\n')}\n`);
}

export function printJson(data: unknown): void {
  print(JSON.stringify(data, undefined, 2).split('\n'));
}

export function printNotice(message: string): void {
  process.stderr.write(`etl-lens: ${inert(message)}\n`);
}

export function describeError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** A name in a file must not add a line to the output or send a command to the terminal. */
function inert(line: string): string {
  return line.replace(
    /\p{Cc}/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
