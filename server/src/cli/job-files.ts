import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { formatByExtension, hasJobExtension, JOB_EXTENSIONS } from '../formats';
import { type JobDocument, readDocumentFromBytes } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';
import { printNotice } from './output';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/**
 * Reads each job file once and hands it over with its path as reached from the argument. What
 * cannot be read is reported and the rest goes on; the result says whether there was any.
 */
export function forEachJobFile(
  paths: readonly string[],
  workspace: Workspace,
  visit: (file: string, document: JobDocument) => void,
): { hadTrouble: boolean } {
  let hadTrouble = false;
  const complain = (path: string, reason: unknown): void => {
    hadTrouble = true;
    printNotice(`${path}: ${describe(reason)}`);
  };

  const seen = new Set<string>();
  for (const file of paths.flatMap((path) => findJobFiles(path, complain))) {
    const absolute = resolve(file);
    if (seen.has(absolute)) continue;
    seen.add(absolute);
    let bytes: Uint8Array;
    try {
      bytes = readFileSync(file);
    } catch (error) {
      complain(file, error);
      continue;
    }
    const document = readDocumentFromBytes(bytes, { path: absolute, files: workspace });
    if (document.job || document.xml.problem) visit(file, document);
    // Among a Talend project's items, most are not jobs, and none of those is worth a word.
    else if (paths.includes(file) || !formatByExtension(file)?.claims) {
      const root = document.xml.root ? `its root <${document.xml.root.name}>` : 'it';
      printNotice(`${file}: skipped, because ${root} is not a job`);
    }
  }
  return { hadTrouble };
}

function findJobFiles(
  argument: string,
  complain: (path: string, reason: unknown) => void,
): string[] {
  const files: string[] = [];
  const searched = new Set<string>();
  let isWhole = true;
  const search = (path: string): void => {
    try {
      if (!statSync(path).isDirectory()) {
        if (path === argument || hasJobExtension(path)) files.push(path);
        return;
      }
      // Links can lead to a folder twice, or in a circle.
      const realPath = realpathSync(path);
      if (searched.has(realPath)) return;
      searched.add(realPath);
      const prefix = path.endsWith(sep) || path.endsWith('/') ? path : path + sep;
      const entries = readdirSync(path, { withFileTypes: true });
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const child = prefix + entry.name;
        if (entry.isFile()) {
          if (hasJobExtension(child)) files.push(child);
        } else if (
          !SKIPPED_FOLDERS.has(entry.name) &&
          (hasJobExtension(child) || existsSync(child))
        ) {
          search(child);
        }
      }
    } catch (error) {
      isWhole = false;
      complain(path, error);
    }
  };
  search(argument);
  if (isWhole && files.length === 0)
    complain(argument, `no job files (${JOB_EXTENSIONS.join(', ')}) here`);
  return files;
}

function describe(reason: unknown): string {
  if (!(reason instanceof Error)) return String(reason);
  const { errno = 0, message } = reason as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
