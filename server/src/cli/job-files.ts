import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { hasJobExtension, JOB_EXTENSIONS } from '../formats';
import { nodeHost } from '../node/host';
import { scanFolder } from '../workspace/scan';
import { describeError, printNotice } from './output';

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
  readonly hadTrouble: boolean;
}

/** Lists each file once. What cannot be read is reported, and the rest goes on. */
export function findJobFiles(paths: readonly string[]): Search {
  const files = new Map<string, JobFile>();
  const folders = new Set<string>();
  let hadTrouble = false;
  for (const argument of paths) {
    const { found, problems } = search(argument);
    if (found.length === 0 && problems.length === 0)
      problems.push(`${argument}: no job files (${JOB_EXTENSIONS.join(', ')}) here`);
    problems.forEach(printNotice);
    hadTrouble ||= problems.length > 0;
    for (const path of found) {
      const isRequested = path === argument;
      folders.add(isRequested ? resolve(path, '..') : resolve(argument));
      if (isRequested || !files.has(resolve(path))) files.set(resolve(path), { path, isRequested });
    }
  }
  return { files: [...files.values()], folders: [...folders], hadTrouble };
}

function search(argument: string): { found: string[]; problems: string[] } {
  try {
    if (!statSync(argument).isDirectory()) return { found: [argument], problems: [] };
  } catch (error) {
    return { found: [], problems: [`${argument}: ${describeError(error)}`] };
  }
  const root = resolve(argument);
  const prefix = argument.endsWith(sep) || argument.endsWith('/') ? argument : argument + sep;
  const reached = (path: string): string => prefix + relative(root, path);
  const { paths, problems } = scanFolder(nodeHost, root);
  return {
    found: paths.filter(hasJobExtension).map(reached),
    problems: problems.map(({ path, error }) => `${reached(path)}: ${describeError(error)}`),
  };
}
