// What a line of a run's log tells, whatever engine wrote it.

export type LogEvent = {
  readonly time?: string;
  /** In a log that several processes share, what tells this one's lines from the others'. */
  readonly source?: string;
} &
  /** With `text`, it may also be the start of a step that has the name of its job. */
  (
    | { readonly kind: 'job'; readonly job: string; readonly text?: string }
    /** `text` holds the name of a job, " - ", and later that of its step in brackets. */
    | { readonly kind: 'start'; readonly text: string }
    | { readonly kind: 'finish'; readonly text: string; readonly succeeded: boolean }
    | { readonly kind: 'step'; readonly step: string; readonly counts?: RowCounts }
    /** Its `subject` is a step if `isStep` says so, and may else be a job too, or empty. */
    | {
        readonly kind: 'error';
        readonly subject: string;
        readonly isStep: boolean;
        readonly job?: string;
        readonly text: string;
      }
    /** The outermost job has ended. `text` is the last that it printed. */
    | {
        readonly kind: 'exit';
        readonly job: string;
        readonly code: number;
        readonly text?: string;
      }
    /** More of the last error's message, or the job that it was in. */
    | { readonly kind: 'more'; readonly text?: string; readonly job?: string }
    /** The program that runs a job speaks, so that no job is running. */
    | { readonly kind: 'launcher' }
    | { readonly kind: 'other' }
  );

export interface RowCounts {
  readonly read: number;
  readonly written: number;
  readonly errors: number;
}

/** Gives nothing for a line that is not of its engine. It may remember the lines before. */
export type LogReader = (line: string) => LogEvent | undefined;

export function isStackLine(text: string): boolean {
  return /(?:^|\s)(?:at [\w$./<>-]+ ?\(.*\)|\.\.\. \d+ (?:more|common frames omitted))\s*(?:~?\[.*\])?$/.test(
    text,
  );
}
