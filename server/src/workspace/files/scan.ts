// Lists the files of a project.
import ignore, { type Ignore } from 'ignore';
import { join, sep } from 'node:path';
import { FORMATS, isIndexedName } from '../../formats';
import { foldersUpFrom, isInside, routeFrom } from '../../text/paths';
import { repositoryAround } from './boundary';
import type { Entry, Host } from './host';

export interface ScanOptions {
  /** Patterns as in a .gitignore in the folder. */
  readonly exclude?: readonly string[];
  /** Without this, only the files that the index reads. */
  readonly listsAll?: boolean;
  /** The scan gives up after looking at so many names. */
  readonly limit?: number;
}

export interface Scan {
  /** In the order of their names, with those in linked folders last. */
  readonly paths: string[];
  readonly problems: { readonly path: string; readonly error: unknown }[];
  readonly isComplete: boolean;
}

interface Filter {
  readonly folder: string;
  readonly patterns: Ignore;
}

export const SKIPPED_FOLDERS = ['.git', 'node_modules'];

export function scanFolder(host: Host, root: string, options: ScanOptions = {}): Scan {
  const scan = { paths: [] as string[], problems: [] as Scan['problems'] };
  const searched = new Set<string>();
  let budget = options.limit ?? Infinity;
  const links: [string, readonly Filter[]][] = [];
  const repository = repositoryAround(root, host);
  // Whoever wrote the repository chose its links, which must not bring in files of this machine.
  const leadsOut = (link: string): boolean =>
    !!repository &&
    !!host.stampOf(link) &&
    [repository, root].every((folder) => !isInside(host.realPath(folder), host.realPath(link)));
  const visit = (folder: string, outerFilters: readonly Filter[], unlinked?: string): void => {
    let entries: readonly Entry[];
    let realPath: string;
    try {
      // Links can lead to a folder twice, or in a circle.
      realPath = host.realPath(folder);
      if (searched.has(realPath)) return;
      // Links wait until the end, so that a file is listed under its own path if it has one here.
      if (unlinked && unlinked !== realPath) {
        links.push([folder, outerFilters]);
        return;
      }
      searched.add(realPath);
      entries = host.entriesOf(folder).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      scan.problems.push({ path: folder, error });
      return;
    }
    if ((budget -= entries.length) < 0) return;
    const hasFilter = entries.some(({ name }) => name === '.gitignore');
    const filters = [...outerFilters, ...(hasFilter ? gitFilter(host, folder) : [])];
    const skipped = [...SKIPPED_FOLDERS, ...generatedFolders(entries)];
    for (const { name, isFolder, isLink } of entries) {
      if (isFolder ? skipped.includes(name) : !options.listsAll && !isIndexedName(name)) continue;
      const path = (folder.endsWith(sep) ? folder : folder + sep) + name;
      if (isIgnored(path, isFolder, filters) || isIgnored(path, isFolder, excluded)) continue;
      if (isLink && leadsOut(path)) continue;
      if (isFolder) visit(path, filters, join(realPath, name));
      else scan.paths.push(path);
    }
  };
  const excluded = options.exclude?.length ? [filterOf(root, options.exclude)] : [];
  visit(root, filtersAbove(host, root, repository));
  for (const [folder, filters] of links) visit(folder, filters);
  return { ...scan, isComplete: budget >= 0 };
}

/** A folder that the user asks for is searched even if Git ignores it. */
function filtersAbove(host: Host, root: string, repository = root): Filter[] {
  const folders = foldersUpFrom(root);
  const filters = folders
    .slice(1, folders.indexOf(repository) + 1)
    .reverse()
    .flatMap((folder) => gitFilter(host, folder));
  return filters.filter((filter) => !isIgnored(root, true, [filter]));
}

/** As in Git, the file nearest to the path has the last word. */
function isIgnored(path: string, isFolder: boolean, filters: readonly Filter[]): boolean {
  for (const { folder, patterns } of filters.toReversed()) {
    const { ignored, unignored } = patterns.test(routeFrom(folder, path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function gitFilter(host: Host, folder: string): Filter[] {
  const bytes = host.readFile(join(folder, '.gitignore'));
  return bytes ? [filterOf(folder, new TextDecoder().decode(bytes))] : [];
}

function filterOf(folder: string, patterns: string | readonly string[]): Filter {
  return {
    folder,
    patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns),
  };
}

function generatedFolders(entries: readonly Entry[]): readonly string[] {
  return FORMATS.flatMap(({ layout: { rootMarker, generatedFolders = [] } }) =>
    generatedFolders.length > 0 && entries.some(({ name }) => rootMarker.test(name))
      ? generatedFolders
      : [],
  );
}
