import { styleText } from 'node:util';
import type { Notice } from '../node/notices';

export const EXIT = { clean: 0, errors: 1, trouble: 2 } as const;

export function print(lines: readonly string[]): void {
  if (lines.length > 0)
    process.stdout.write(`${lines.map((line) => withoutCommands(inert(line))).join('\n')}\n`);
}

/** For lines that GitHub Actions is meant to obey. */
export function printCommands(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${inert(line)}\n`).join(''));
}

export type Style = 'red' | 'green' | 'yellow' | 'blue' | 'bold' | 'dim';
export type StyledLine = readonly (string | readonly [Style | undefined, string])[];

/** See no-color.org. */
export function wantsColour(isTerminal: boolean | undefined = process.stdout.isTTY): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : !!isTerminal && TERM !== 'dumb');
}

export function printStyled(lines: readonly StyledLine[], hasColour = wantsColour()): void {
  const paint = (piece: StyledLine[number]): string => {
    const [style, text] = typeof piece === 'string' ? [undefined, piece] : piece;
    return hasColour && style && text
      ? styleText(style, inert(text), { validateStream: false })
      : inert(text);
  };
  process.stdout.write(
    lines.map((line) => `${withoutCommands(line.map(paint).join(''))}\n`).join(''),
  );
}

export function printJson(data: unknown): void {
  print(JSON.stringify(data, undefined, 2).split('\n'));
}

export function printNotice(message: string): void {
  process.stderr.write(`etl-lens: ${withoutCommands(inert(message))}\n`);
}

/** Prints the notices, and returns the exit code that they call for. */
export function reportNotices(notices: readonly Notice[]): number {
  for (const { message } of notices) printNotice(message);
  const has = (wanted: Notice['kind']): boolean => notices.some(({ kind }) => kind === wanted);
  return has('trouble') ? EXIT.trouble : has('damaged') ? EXIT.errors : EXIT.clean;
}

/** A name in a file must not add a line to the output, reverse one, or send a command to the terminal. */
function inert(line: string): string {
  return line.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The runner of GitHub Actions takes these as its commands, in any program's output. */
function withoutCommands(line: string): string {
  return line.replace(/^(\s*:):/, '$1\\u003a').replaceAll('##[', '#\\u0023[');
}

const PROGRESS_DELAY_MS = 500;
const PROGRESS_INTERVAL_MS = 100;
let progressShownAt = PROGRESS_DELAY_MS;

/** Rewrites one line of a terminal, and clears it at the end. A quick run shows nothing. */
export function printProgress(activity: string, done: number, total: number): void {
  const now = performance.now();
  if (
    done >= total
      ? progressShownAt === PROGRESS_DELAY_MS
      : now < progressShownAt + PROGRESS_INTERVAL_MS
  )
    return;
  progressShownAt = now;
  process.stderr.write(`\r\x1b[K${done < total ? `${activity} ${done} of ${total} files…` : ''}`);
}
