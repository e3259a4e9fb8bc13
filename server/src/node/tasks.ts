// What the commands do with one file. The results are plain data, so any thread can make them.
import { resolve } from 'node:path';
import { inspect, type Inspection } from '../features/report/inspect';
import { type Measures, measuresOf } from '../features/report/measures';
import { formatByExtension, hasJobExtension, isResourceFork, isScriptName } from '../formats';
import type { Files } from '../formats/format';
import type { Summary } from '../model/summary';
import { checkFile } from '../rules';
import { rangeIn } from '../text/lines';
import {
  type JobDocument,
  readDocumentFromBytes,
  viewsOf,
  whyArchive,
} from '../workspace/files/document';
import { readSharedFile } from '../workspace/files/shared-file';
import type { Versioned } from '../workspace/index/revisions';
import { summaryOfScript } from '../workspace/index/scripts';
import { fullSummariesOf, linesIn, summariesOf } from '../workspace/index/summary';
import type { Project } from '../workspace/queries/project';
import type { ResultCache } from './cache';
import { placed, type PlacedFinding } from './findings';
import { readJobFile } from './host';
import type { JobFile } from './job-files';
import { type Notice, trouble } from './notices';

/** The findings that depend on other jobs are still to come. */
interface Checked extends Versioned {
  readonly file: string;
  readonly findings: readonly PlacedFinding[];
  readonly summaries: readonly Summary[];
}

export interface Results {
  check: Checked;
  /** The same, with the source lines. */
  checkAndQuote: Checked;
  /** The same, with the datasets and the measures of each job. */
  survey: Checked & { readonly measures: readonly Measures[] };
  index: readonly Summary[];
  /** The same, with the datasets. */
  data: readonly Summary[];
  inspect: {
    readonly file: string;
    readonly jobs: readonly Inspection[];
    readonly summaries: readonly Summary[];
  };
}

export interface Outcome<Result> {
  readonly result?: Result;
  readonly notice?: Notice;
}

type Task<Result> = (file: JobFile, document: JobDocument, project: Project) => Outcome<Result>;

function checked(
  { path: file, isRequested }: JobFile,
  document: JobDocument,
  project: Project,
  quotes = false,
): Checked {
  const findings = checkFile(document, project).map((finding) =>
    placed(file, linesIn(document), finding, quotes ? document : undefined),
  );
  const summaries = summariesOf(document, project.files);
  return { file, findings, summaries, isRequested, revision: document.job?.revision };
}

const TASKS: { [Name in keyof Results]: Task<Results[Name]> } = {
  check: (...input) => ({ result: checked(...input) }),

  checkAndQuote: (...input) => ({ result: checked(...input, true) }),

  survey: (file, document, project) => ({
    result: {
      ...checked(file, document, project),
      summaries: fullSummariesOf(document, project.files),
      measures: viewsOf(document).flatMap(({ job }) => (job ? measuresOf(job) : [])),
    },
  }),

  index: (_, document, { files }) => ({ result: orShared(summariesOf, document, files) }),

  data: (_, document, { files }) => ({ result: orShared(fullSummariesOf, document, files) }),

  inspect({ path: file }, document, { files }) {
    const { problem } = document.xml;
    if (!problem) {
      const jobs = viewsOf(document).flatMap(({ job }) => (job ? inspect(job) : []));
      return { result: { file, jobs, summaries: summariesOf(document, files) } };
    }
    // Listing only the intact part would pass for the whole job.
    const { line, character } = rangeIn(linesIn(document), problem.span).start;
    const message = `${file}:${line + 1}:${character + 1}: skipped: ${problem.message}`;
    return { notice: { kind: 'damaged', message } };
  },
};

/** A context group or a shared connection can tell of a secret too. */
function orShared(summarize: typeof summariesOf, document: JobDocument, files: Files): Summary[] {
  const { text, path = '', format } = document;
  const shared = format ? undefined : readSharedFile(text, path, files);
  return shared ? [shared.summary] : summarize(document, files);
}

export function runTask<Name extends keyof Results>(
  name: Name,
  file: JobFile,
  project: Project,
  cache: ResultCache,
): Outcome<Results[Name]> {
  try {
    const bytes = readJobFile(file.path);
    return cache.resultFor(resolve(file.path), JSON.stringify(file), bytes, () =>
      outcomeOf(name, file, bytes, project),
    );
  } catch (error) {
    // A file that the user did not ask about is no reason to fail.
    const notice = trouble(file.path, error);
    return { notice: isForIndex(name) ? { ...notice, kind: 'skipped' } : notice };
  }
}

export function isForIndex(name: keyof Results): boolean {
  return name === 'index' || name === 'data';
}

function outcomeOf<Name extends keyof Results>(
  name: Name,
  file: JobFile,
  bytes: Uint8Array,
  project: Project,
): Outcome<Results[Name]> {
  const { path, isRequested } = file;
  const skipped = (cause: string): Outcome<never> => ({
    notice: { kind: 'skipped', message: `${path}: skipped, because ${cause}` },
  });
  if (isScriptName(path) && isForIndex(name))
    return {
      result: [summaryOfScript(resolve(path), bytes, name === 'data')],
    } as unknown as Outcome<Results[Name]>;
  const foreign = isResourceFork(path)
    ? 'it only holds macOS’s attributes of another file'
    : !hasJobExtension(path) && whyArchive(bytes);
  if (foreign) return skipped(foreign);
  const document = readDocumentFromBytes(bytes, { path: resolve(path), files: project.files });
  if (document.job || document.parts || document.xml.problem || isForIndex(name))
    return TASKS[name](file, document, project);
  const format = formatByExtension(path);
  const unread = format?.whyUnread?.(document.text);
  if (unread) return skipped(unread);
  // Among a Talend project's items, most are not jobs, and none of those is worth a word.
  if (!isRequested && format?.claims) return {};
  const root = document.xml.root ? `its root <${document.xml.root.name}>` : 'it';
  return skipped(document.text.trim() ? `${root} is not a job` : 'it is empty');
}
