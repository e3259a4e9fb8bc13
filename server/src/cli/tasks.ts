// What the commands do with one file. The results are plain data, so any thread can make them.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { inspect, type Inspection } from '../features/inspect';
import { formatByExtension } from '../formats';
import { checkDocument } from '../rules';
import type { Severity } from '../rules/rule';
import { rangeFinder } from '../text/lines';
import { type JobDocument, readDocumentFromBytes } from '../workspace/document';
import type { Versioned } from '../workspace/revisions';
import type { Workspace } from '../workspace/workspace';
import type { JobFile } from './job-files';
import { describeError, EXIT } from './output';

/** The keys are a contract with users' scripts. Lines and columns count from 1. */
export interface CheckResult {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export interface Results {
  check: Versioned & { readonly findings: readonly CheckResult[] };
  inspect: Inspection & { readonly file: string };
}

export interface Outcome<Result> {
  readonly result?: Result;
  /** For standard error. */
  readonly notice?: string;
  readonly exitCode?: number;
}

type Task<Result> = (file: JobFile, document: JobDocument, workspace: Workspace) => Outcome<Result>;

const TASKS: { [Name in keyof Results]: Task<Results[Name]> } = {
  check({ path, isRequested }, document, workspace) {
    const rangeOf = rangeFinder(document.text);
    const findings = checkDocument(document, workspace).map(({ span, rule, severity, message }) => {
      const { line, character } = rangeOf(span).start;
      return {
        file: path,
        line: line + 1,
        column: character + 1,
        rule: rule.id,
        severity,
        message,
      };
    });
    return { result: { findings, isRequested, revision: document.job?.revision } };
  },

  inspect({ path }, { job, text, xml: { problem } }) {
    if (!problem) return { result: job && { file: path, ...inspect(job) } };
    // Listing only the intact part would pass for the whole job.
    const { line, character } = rangeFinder(text)(problem.span).start;
    return {
      notice: `${path}:${line + 1}:${character + 1}: skipped: ${problem.message}`,
      exitCode: EXIT.errors,
    };
  },
};

export function runTask<Name extends keyof Results>(
  name: Name,
  file: JobFile,
  workspace: Workspace,
): Outcome<Results[Name]> {
  const { path, isRequested } = file;
  try {
    const document = readDocumentFromBytes(readFileSync(path), {
      path: resolve(path),
      files: workspace,
    });
    if (document.job || document.xml.problem) return TASKS[name](file, document, workspace);
    // Among a Talend project's items, most are not jobs, and none of those is worth a word.
    if (!isRequested && formatByExtension(path)?.claims) return {};
    const root = document.xml.root ? `its root <${document.xml.root.name}>` : 'it';
    return { notice: `${path}: skipped, because ${root} is not a job` };
  } catch (error) {
    return { notice: `${path}: ${describeError(error)}`, exitCode: EXIT.trouble };
  }
}
