// All that the commands print. It takes only what has passed the gate, and a way to lay that out.
import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';
import { describeError, type Notice } from '../node/notices';
import { Redactor, type Shown } from '../secrets/gate';

export const EXIT = { clean: 0, errors: 1, trouble: 2 } as const;

/** For the command's own words, and for what is said before any project is known. */
export const BY_SHAPE = new Redactor();

export function print<Data>(
  data: Shown<Data>,
  asLines: (data: Data) => readonly (string | StyledLine)[],
  hasColour = wantsColour(),
): void {
  const paint = (piece: StyledLine[number]): string => {
    const [style, text] = typeof piece === 'string' ? [undefined, piece] : piece;
    return hasColour && style && text
      ? styleText(style, inert(text), { validateStream: false })
      : inert(text);
  };
  const lines = asLines(data).map((line) => (typeof line === 'string' ? [line] : line));
  write(lines.map((line) => `${withoutCommands(line.map(paint).join(''))}\n`).join(''));
}

export function printJson<Data>(
  data: Shown<Data>,
  shape: (data: Data) => unknown = (all) => all,
): void {
  print(data, (all) => JSON.stringify(shape(all), undefined, 2).split('\n'));
}

/** For formats with escapes of their own: CSV, and the lines that GitHub Actions is meant to obey. */
export function printRaw<Data>(data: Shown<Data>, asText: (data: Data) => string): void {
  write(asText(data));
}

/** For the help, and for a file that Git's own tools need as it is. */
export function passThrough(content: string | Uint8Array): void {
  write(content);
}

/** Resolves once the reader has taken all that was printed. */
export function drained(): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write('', resolve));
}

export function guardOutput(): void {
  process.stdout.on('error', stop);
  // There is nowhere left to say it.
  process.stderr.on('error', () => (process.exitCode = EXIT.trouble));
}

function write(content: string | Uint8Array): void {
  if (content.length === 0) return;
  try {
    // Node's stream for a file takes a short write for a whole one.
    if (fstatSync(1).isFile()) writeFileSync(1, content);
    else process.stdout.write(content);
  } catch (error) {
    stop(error as Error);
  }
}

/** A reader such as `head` may close the pipe early, which is not a failure. */
function stop(error: NodeJS.ErrnoException): never {
  if (error.code === 'EPIPE') process.exit();
  printNotice(`the output is incomplete: ${describeError(error)}`);
  process.exit(EXIT.trouble);
}

export type Style = 'red' | 'green' | 'yellow' | 'blue' | 'bold' | 'dim';
export type StyledLine = readonly (string | readonly [Style | undefined, string])[];

/** See no-color.org. */
export function wantsColour(isTerminal: boolean | undefined = process.stdout.isTTY): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : !!isTerminal && TERM !== 'dumb');
}

export function printNotice(message: string): void {
  process.stderr.write(`etl-lens: ${withoutCommands(inert(BY_SHAPE.text(message)))}\n`);
}

/** Prints the notices, and returns the exit code that they call for. */
export function reportNotices(notices: readonly Notice[]): number {
  for (const { message } of notices) printNotice(message);
  const has = (wanted: Notice['kind']): boolean => notices.some(({ kind }) => kind === wanted);
  return has('trouble') ? EXIT.trouble : has('damaged') ? EXIT.errors : EXIT.clean;
}

/** A name in a file must not add a line to the output, reverse one, or send a command to the terminal. */
export function inert(line: string): string {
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
