import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { hasJobExtension, JOB_EXTENSIONS } from '../formats';
import { scanFolder } from '../workspace/scan';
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
  readonly notices: readonly Notice[];
}

/** Lists each file once. What cannot be read is reported, and the rest goes on. */
export function findJobFiles(paths: readonly string[]): Search {
  const files = new Map<string, JobFile>();
  const folders = new Set<string>();
  const notices: Notice[] = [];
  for (const argument of paths) {
    const { found, problems } = search(argument);
    if (found.length === 0 && problems.length === 0) problems.push(noJobFiles(argument));
    notices.push(...problems);
    for (const path of found) {
      const isRequested = path === argument;
      folders.add(isRequested ? resolve(path, '..') : resolve(argument));
      if (isRequested || !files.has(resolve(path))) files.set(resolve(path), { path, isRequested });
    }
  }
  return { files: [...files.values()], folders: [...folders], notices };
}

export function noJobFiles(path: string): Notice {
  return { kind: 'trouble', message: `${path}: no job files (${JOB_EXTENSIONS.join(', ')}) here` };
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
