import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { hasJobExtension, JOB_EXTENSIONS } from '../formats';
import { faultsOf } from '../rules';
import { Refusal } from '../text/refusal';
import { type Config } from '../workspace/files/config';
import { scanFolder } from '../workspace/files/scan';
import { Workspace } from '../workspace/files/workspace';
import { nodeHost } from './host';
import { type Notice, trouble } from './notices';

export interface JobFile {
  /** As reached from the argument. */
  readonly path: string;
  /** The user named this very file. */
  readonly isRequested: boolean;
}

export interface Search {
  readonly files: JobFile[];
  /** The folders that were named, and those of the files that were. */
  readonly folders: string[];
  /** The files that each argument stands for. */
  readonly searched: ReadonlyMap<string, readonly string[]>;
  readonly notices: readonly Notice[];
}

/**
 * Lists each file once. What cannot be read is noted, and the rest goes on. Throws a Refusal for a
 * faulty config file, with which no result could be trusted.
 */
export function findJobFiles(
  paths: readonly string[],
  workspace = new Workspace(nodeHost),
): Search {
  const files = new Map<string, JobFile>();
  const folders = new Set<string>();
  const searched = new Map<string, string[]>();
  const configs = new Set<Config | undefined>();
  const notices: Notice[] = [];
  for (const argument of paths) {
    const { found, problems } = search(argument);
    notices.push(...problems);
    const kept = found.filter((path) => {
      configs.add(workspace.configOf(resolve(path)));
      return !workspace.isExcluded(resolve(path));
    });
    const isRequested = found[0] === argument;
    const excluder = kept.length === 0 && found[0] && workspace.configOf(resolve(found[0]));
    if (excluder) notices.push(excluded(argument, isRequested, excluder));
    else if (problems.length === 0) searched.set(argument, kept);
    for (const path of kept) {
      folders.add(isRequested ? resolve(path, '..') : resolve(argument));
      if (isRequested || !files.has(resolve(path))) files.set(resolve(path), { path, isRequested });
    }
  }
  const faults = [...configs].flatMap((config) => (config ? namedFaultsOf(config) : []));
  if (faults.length > 0) throw new Refusal(faults.join(' '));
  return { files: [...files.values()], folders: [...folders], searched, notices };
}

/** Only reading a file tells whether it is a job. A named file that is none only counts if all are. */
export function withoutJobs(
  { searched }: Search,
  jobs: readonly { readonly file: string }[],
  known: readonly Notice[],
): Notice[] {
  const read = new Set(jobs.map(({ file }) => resolve(file)));
  const hasFailed = (path: string): boolean =>
    known.some(({ kind, message }) => kind !== 'skipped' && message.startsWith(`${path}:`));
  return [...searched].flatMap(([argument, paths]) => {
    const isFine =
      paths.some((path) => read.has(resolve(path)) || hasFailed(path)) ||
      (paths[0] === argument && read.size > 0);
    return isFine ? [] : noJobFiles(argument);
  });
}

export function noJobFiles(path: string): Notice {
  return { kind: 'trouble', message: `${path}: no job files (${JOB_EXTENSIONS.join(', ')}) here` };
}

/** A hook may pass any file, but a folder in which nothing gets checked must not pass for clean. */
function excluded(argument: string, isFile: boolean, { path }: Config): Notice {
  const config = relative('', path);
  return isFile
    ? { kind: 'skipped', message: `${argument}: skipped, because ${config} excludes it` }
    : { kind: 'trouble', message: `${argument}: ${config} excludes all the job files here` };
}

/** The file is named once, however many faults it has. */
function namedFaultsOf(config: Config): string[] {
  return faultsOf(config).map((fault, index) =>
    index > 0 ? fault.replace(`${config.path}: `, '') : fault,
  );
}

function search(argument: string): { found: string[]; problems: Notice[] } {
  try {
    if (!statSync(argument).isDirectory()) return { found: [argument], problems: [] };
  } catch (error) {
    return { found: [], problems: [trouble(argument, error)] };
  }
  const root = resolve(argument);
  const prefix = argument.endsWith(sep) || argument.endsWith('/') ? argument : argument + sep;
  const reached = (path: string): string => prefix + relative(root, path);
  const { paths, problems } = scanFolder(nodeHost, root);
  return {
    found: paths.filter(hasJobExtension).map(reached),
    problems: problems.map(({ path, error }) => trouble(reached(path), error)),
  };
}
