import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { hasJobExtension, JOB_EXTENSIONS } from '../formats';
import { describeError, printNotice } from './output';

export interface JobFile {
  /** As reached from the argument. */
  readonly path: string;
  /** The user named this very file. */
  readonly isRequested: boolean;
}

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** Lists each file once. What cannot be read is reported, and the rest goes on. */
export function findJobFiles(paths: readonly string[]): { files: JobFile[]; hadTrouble: boolean } {
  const files = new Map<string, JobFile>();
  let hadTrouble = false;
  for (const argument of paths) {
    const { found, problems } = search(argument);
    if (found.length === 0 && problems.length === 0)
      problems.push(`${argument}: no job files (${JOB_EXTENSIONS.join(', ')}) here`);
    problems.forEach(printNotice);
    hadTrouble ||= problems.length > 0;
    for (const path of found) {
      const isRequested = path === argument;
      if (isRequested || !files.has(resolve(path))) files.set(resolve(path), { path, isRequested });
    }
  }
  return { files: [...files.values()], hadTrouble };
}

function search(argument: string): { found: string[]; problems: string[] } {
  const found: string[] = [];
  const problems: string[] = [];
  const searched = new Set<string>();
  const visit = (path: string): void => {
    try {
      if (!statSync(path).isDirectory()) {
        if (path === argument || hasJobExtension(path)) found.push(path);
        return;
      }
      // Links can lead to a folder twice, or in a circle.
      const realPath = realpathSync.native(path);
      if (searched.has(realPath)) return;
      searched.add(realPath);
      const prefix = path.endsWith(sep) || path.endsWith('/') ? path : path + sep;
      for (const entry of readdirSync(path, { withFileTypes: true }).sort((a, b) =>
        a.name < b.name ? -1 : 1,
      )) {
        const child = prefix + entry.name;
        if (entry.isFile()) {
          if (hasJobExtension(child)) found.push(child);
        } else if (
          !SKIPPED_FOLDERS.has(entry.name) &&
          (hasJobExtension(child) || existsSync(child))
        ) {
          visit(child);
        }
      }
    } catch (error) {
      problems.push(`${path}: ${describeError(error)}`);
    }
  };
  visit(argument);
  return { found, problems };
}
