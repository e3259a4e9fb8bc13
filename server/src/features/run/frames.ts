// A run is a tree: each job that ran, under the step that called it.
import { basename, extname } from 'node:path';
import type { RowCounts } from '../../model/log';
import type { Summary } from '../../model/summary';
import { cached } from '../../text/collections';

export interface Frame {
  /** Several, where only a name tells which job it is. */
  readonly jobs: readonly Summary[];
  caller?: Place;
  /** By name, in the order in which they were first seen. */
  readonly steps: Map<string, StepRun>;
  /** The log has its start, so a step that it does not mention did not start. */
  readonly isWhole: boolean;
  /** The step that started last. */
  current?: string;
  succeeded?: boolean;
  /** The job around it went on. */
  hasEnded?: boolean;
  /** One of its steps could not get ready, so none started. */
  wasRefused?: boolean;
}

export interface Place {
  readonly frame: Frame;
  readonly step: string;
  /** The log does not name this call, but no other leads to its callee. */
  readonly isAssumed?: boolean;
}

export interface StepRun {
  startedAt?: string;
  seconds?: number;
  counts?: RowCounts;
  /** Where in the log it, or what it called, first has an error. */
  errorLine?: number;
  /** Where the log shows that it was over, or for a Talend component, that it was at work. */
  endLine?: number;
  /** The job went on after it, and later took a hop for success. */
  isRecovered?: boolean;
  /** The last job that it ran, or the one that failed. */
  callee?: Frame;
}

export interface LoggedError {
  readonly subject: string;
  readonly isStep: boolean;
  readonly logLine: number;
  readonly time?: string;
  readonly lines: string[];
  job?: string;
  /** Empty where the log does not tell which job was running. */
  places: Place[];
}

export interface Run {
  root?: Frame;
  readonly logLine: number;
  readonly time?: string;
  readonly errors: LoggedError[];
  /** An exit code, or an exception that was not logged as an error, after which nothing went on. */
  crash?: LoggedError;
  /** Absent if the log does not tell. */
  succeeded?: boolean;
}

export function runOf({ frame, step }: Place): StepRun {
  return cached(frame.steps, step, () => ({}));
}

/** The place, and the calls that led to it, from the inside out. */
export function chainOf(place: Place): Place[] {
  return [place, ...(place.frame.caller ? chainOf(place.frame.caller) : [])];
}

/** Some versions log the name of the file. */
export function namesOf({ name, path }: Summary): string[] {
  return [name, basename(path, extname(path))];
}

export function hasStep({ steps }: Summary, step: string): boolean {
  return steps.some(({ name }) => name === step);
}
