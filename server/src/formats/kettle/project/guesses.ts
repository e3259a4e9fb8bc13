// Where a path cannot be followed as it is written, a person would still find the file by its end.
import { dirname, join, resolve } from 'node:path';
import type { Callee, Failure } from '../../../model/calls';
import type { Summary } from '../../../model/summary';
import { bestBy } from '../../../text/collections';
import { commonLength, foldersUpFrom, isInside, nearestTo, segmentsOf } from '../../../text/paths';
import type { Surroundings } from '../../format';
import { foldCase } from '../read/names';
import { ON_DISK, UNKNOWN } from './expansion';

/** The outcome for one way to expand the variables. */
export type Attempt = readonly Callee[] | { readonly failure: Failure; readonly expected?: string };

export interface Search {
  readonly caller: Summary;
  readonly project: Surroundings;
  /** Whether a run can expand the variables in other ways too. */
  readonly isOpen: boolean;
}

/** Fewer letters of a name would fit files that have nothing to do with the call. */
const LEAST_LETTERS = 3;

export function calleeAt(path: string, { caller, project }: Search): Callee[] {
  const found = project.find(path, dirname(caller.path));
  if (!found) return [];
  // The letter of a drive means the same in either case.
  const spelling = (text: string): string => text.replace(/^[a-z]:/i, '').normalize();
  return [{ id: found, path: found, match: spelling(found) === spelling(path) ? 'exact' : 'case' }];
}

export function asGuess(callee: Callee): Callee {
  return { ...callee, match: 'guess' };
}

/** The caller's folder and those above it in the project, the nearest first. */
export function foldersAround({ caller, project }: Search): string[] {
  const top = project.rootOf(caller.path) ?? dirname(caller.path);
  return foldersUpFrom(dirname(caller.path)).filter((folder) => isInside(top, folder));
}

/** For a path with unknown parts. All that follows the last of them must fit. */
export function guessAround(text: string, search: Search): Attempt {
  const folder = text.slice(0, text.lastIndexOf('/') + 1);
  if (folder && !folder.includes(UNKNOWN))
    return byPattern(folder, text.slice(folder.length), search);
  const end = text.slice(text.lastIndexOf(UNKNOWN) + 1).replace(/^.*\/\.\.?\//, '/');
  const whole = end.slice(Math.max(0, end.indexOf('/')));
  if (/^(?:\.\w+)?$/.test(whole)) return { failure: 'variable' };

  // A variable such as ${HOME} most often stands for a folder above, under which its other paths lie too.
  const ends = search.caller.calls.map(
    ({ shown }) => /^\$\{(?!Internal\.)[^}]*\}([^$]*)$/.exec(shown)?.[1] ?? '',
  );
  const exists = (base: string, route: string): boolean =>
    calleeAt(join(base, route), search).length > 0;
  const bases = foldersAround(search).filter((base) => exists(base, whole));
  const found = bestBy(bases, (base) => ends.filter((each) => exists(base, each)).length)
    .flatMap((base) => calleeAt(join(base, whole), search))
    .find(({ path }) => path !== search.caller.path);
  return found ? [asGuess(found)] : guess(whole, segmentsOf(whole).length, search, 'variable');
}

/** The project's files whose paths end most like this one, in at least `least` parts. */
export function guess(text: string, least: number, search: Search, failure: Failure): Attempt {
  const { caller, project } = search;
  const wanted = segmentsOf(foldCase(text)).reverse();
  const root = project.rootOf(caller.path);
  const fit = ({ path, address, name }: Summary): number =>
    Math.max(
      commonLength(wanted, segmentsOf(foldCase(path)).reverse()),
      // A file's name counts for more than the name inside it.
      commonLength(wanted.slice(1), segmentsOf(foldCase(address.folder?.text ?? '')).reverse()) +
        (wanted[0]?.startsWith(`${foldCase(name)}.`) ? 0.5 : -Infinity),
    );
  const jobs = project
    .withKey(wanted[0] ?? '')
    .filter(
      (job) => job.id !== caller.id && project.rootOf(job.path) === root && fit(job) > least - 1,
    );
  const best = bestBy(nearestTo(caller.path, jobs), fit);
  if (best.length > 0) return best.map(({ id, path }) => ({ id, path, match: 'guess' }));

  // Scripts are not in the index.
  for (let length = wanted.length; length >= Math.max(2, least); length--) {
    const route = segmentsOf(text).slice(-length);
    const [found] = foldersAround(search).flatMap((base) => calleeAt(join(base, ...route), search));
    if (found && found.path !== caller.path && !route.includes('..')) return [asGuess(found)];
  }
  return { failure: project.isIndexed(caller.path) ? failure : 'unindexed' };
}

/** The files of a known folder that a name such as `load_${TABLE}.ktr` can stand for. */
function byPattern(folder: string, name: string, search: Search): Attempt {
  const parts = foldCase(name).split(UNKNOWN);
  if (parts.join('').replace(/\.\w+$/, '').length < LEAST_LETTERS) return { failure: 'variable' };
  const fits = (file: string): boolean => {
    let position = 0;
    const hasAll = parts.every(
      (part) => (position = file.indexOf(part, position) + part.length) >= part.length,
    );
    return hasAll && file.startsWith(parts[0] ?? '') && file.endsWith(parts.at(-1) ?? '');
  };
  const folders = folder.includes(ON_DISK)
    ? [resolve(folder.slice(folder.lastIndexOf(ON_DISK) + 1))]
    : foldersAround(search).map((base) => resolve(base, `./${folder}`));
  for (const each of folders) {
    const paths = search.project.files
      .list(each)
      .filter((file) => fits(foldCase(file)))
      .map((file) => join(each, file))
      .filter((path) => path !== search.caller.path)
      .sort();
    if (paths.length > 0) return paths.map((path) => ({ id: path, path, match: 'guess' }));
  }
  return { failure: 'variable' };
}
