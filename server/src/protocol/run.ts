// What a log says, with secrets masked. The keys are a contract with users' scripts.
import type { Detail } from '../model/details';

export interface LogReport {
  /** The first in the log. */
  readonly failure: Failure | null;
  /** Of very many, the first that failed and the latest. */
  readonly runs: readonly RunReport[];
  readonly runCount: number;
}

export interface RunReport {
  /** Absent if the log names no job of the project. */
  readonly job?: string;
  readonly time?: string;
  readonly logLine: number;
  /** Unknown where the log is cut off, or does not tell. */
  readonly outcome: 'succeeded' | 'failed' | 'unknown';
  /** All that it logged, also those that it got over. */
  readonly errors: number;
  readonly failure?: Failure;
  /** Those that came after it, or that the job had recovered from. */
  readonly others: readonly Failure[];
}

export interface Failure {
  /** The step or job as the log names it. */
  readonly step: string;
  readonly message: string;
  readonly time?: string;
  readonly logLine: number;
  /** Several if the log does not tell which, and none if no job has it. */
  readonly places: readonly FailurePlace[];
}

export interface Link {
  readonly job: string;
  readonly file: string;
  readonly line: number;
  readonly step: string;
  /** The log does not name this call, but no other leads to its callee. */
  readonly assumed?: true;
}

export interface FailurePlace extends Link {
  /** The calls that led here, the outermost first. */
  readonly chain: readonly Link[];
  readonly type: string;
  readonly settings: readonly Detail[];
}
