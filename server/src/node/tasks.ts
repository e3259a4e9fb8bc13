// What the commands do with one file. The results are plain data, so any thread can make them.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { inspect, type Inspection } from '../features/inspect';
import { formatByExtension } from '../formats';
import type { Summary } from '../model/summary';
import { checkFile } from '../rules';
import type { Finding, Severity } from '../rules/rule';
import { type Lines, rangeIn } from '../text/lines';
import { type JobDocument, readDocumentFromBytes, viewsOf } from '../workspace/document';
import type { Project } from '../workspace/project';
import type { Versioned } from '../workspace/revisions';
import { fullSummariesOf, linesIn, summariesOf } from '../workspace/summary';
import type { JobFile } from './job-files';
import { type Notice, trouble } from './notices';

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
  /** The findings that depend on other jobs are still to come. */
  check: Versioned & {
    readonly file: string;
    readonly findings: readonly CheckResult[];
    readonly summaries: readonly Summary[];
  };
  index: readonly Summary[];
  /** The same, with the datasets. */
  data: readonly Summary[];
  inspect: readonly (Inspection & { readonly file: string })[];
}

export interface Outcome<Result> {
  readonly result?: Result;
  readonly notice?: Notice;
}

type Task<Result> = (file: JobFile, document: JobDocument, project: Project) => Outcome<Result>;

export function toResult(file: string, lines: Lines, finding: Finding): CheckResult {
  const { span, rule, severity, message } = finding;
  const { line, character } = rangeIn(lines, span).start;
  return { file, line: line + 1, column: character + 1, rule: rule.id, severity, message };
}

const TASKS: { [Name in keyof Results]: Task<Results[Name]> } = {
  check({ path: file, isRequested }, document, project) {
    const findings = checkFile(document, project).map((finding) =>
      toResult(file, linesIn(document), finding),
    );
    const summaries = summariesOf(document, project.files);
    return { result: { file, findings, summaries, isRequested, revision: document.job?.revision } };
  },

  index: (_, document, { files }) => ({ result: summariesOf(document, files) }),

  data: (_, document, { files }) => ({ result: fullSummariesOf(document, files) }),

  inspect({ path }, document) {
    const { problem } = document.xml;
    if (!problem)
      return {
        result: viewsOf(document).flatMap(({ job }) =>
          job ? { file: path, ...inspect(job) } : [],
        ),
      };
    // Listing only the intact part would pass for the whole job.
    const { line, character } = rangeIn(linesIn(document), problem.span).start;
    const message = `${path}:${line + 1}:${character + 1}: skipped: ${problem.message}`;
    return { notice: { kind: 'damaged', message } };
  },
};

export function runTask<Name extends keyof Results>(
  name: Name,
  file: JobFile,
  project: Project,
): Outcome<Results[Name]> {
  const { path, isRequested } = file;
  const isForIndex = name === 'index' || name === 'data';
  try {
    const document = readDocumentFromBytes(readFileSync(path), {
      path: resolve(path),
      files: project.files,
    });
    if (document.job || document.parts || document.xml.problem || isForIndex)
      return TASKS[name](file, document, project);
    // Among a Talend project's items, most are not jobs, and none of those is worth a word.
    if (!isRequested && formatByExtension(path)?.claims) return {};
    const root = document.xml.root ? `its root <${document.xml.root.name}>` : 'it';
    return {
      notice: { kind: 'skipped', message: `${path}: skipped, because ${root} is not a job` },
    };
  } catch (error) {
    // A file that the user did not ask about is no reason to fail.
    if (isForIndex) return {};
    return { notice: trouble(path, error) };
  }
}
