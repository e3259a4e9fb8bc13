import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { bestBy } from './collections';

export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  if (path.startsWith(folder + sep) && !path.includes('..')) return true;
  const route = relative(folder, path);
  return !/^\.\.(?:[/\\]|$)/.test(route) && !isAbsolute(route);
}

/** A relative path with forward slashes, on any system. */
export function routeFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

export function segmentsOf(path: string): string[] {
  return path.split(/[/\\]/).filter(Boolean);
}

/** How many items the lists have in common from their starts. */
export function commonLength(first: readonly string[], second: readonly string[]): number {
  const differing = first.findIndex((item, index) => item !== second[index]);
  return differing < 0 ? first.length : differing;
}

/** Those of the candidates that share the most folders with the path. */
export function nearestTo<Item extends { readonly path: string }>(
  path: string,
  candidates: readonly Item[],
): Item[] {
  const own = segmentsOf(dirname(path));
  return bestBy(candidates, (other) => commonLength(own, segmentsOf(dirname(other.path))));
}

/** On any system: from a root, a drive or a network share, or as a `file:` URL. */
export function isWrittenAbsolute(path: string): boolean {
  return /^(?:[/\\]|[a-z]:[/\\]|file:)/i.test(path);
}

/** Refuses URLs and network shares: opening one would be a network call. */
export function localPath(folder: string, written: string | undefined): string | undefined {
  const path = written?.replace(/^file:(?:\/\/)?(?=\/)/i, '').replace(/^\/(?=[a-z]:\/)/i, '');
  if (!path || path.startsWith('//') || /^[a-z][\w+.-]+:/i.test(path)) return undefined;
  // A drive means nothing on a system without drives.
  return /^[a-z]:/i.test(path) && !isAbsolute(path) ? undefined : resolve(folder, path);
}

export function commonFolder([first = '', ...rest]: readonly string[]): string {
  return (
    foldersUpFrom(first).find((folder) => rest.every((other) => isInside(folder, other))) ?? first
  );
}
