// Rewrites calls so that they lead to a file, keeping the form that their author chose.
import { dirname, join, parse } from 'node:path';
import type { Call, CallTarget, Written } from '../../../model/calls';
import type { Summary } from '../../../model/summary';
import {
  commonLength,
  foldersUpFrom,
  isInside,
  isWrittenAbsolute,
  routeFrom,
  segmentsOf,
} from '../../../text/paths';
import type { TextEdit } from '../../../text/span';
import { hasVariable } from '../../../text/variables';
import type { CallChange, Surroundings } from '../../format';
import { withExtension } from '../project/callees';
import { impliedRoot } from '../project/repository';
import { foldCase, OWN_FOLDER, unescaped } from '../read/names';

const stay = (path: string): string => path;

/** With the project, a path can be followed that starts at the folder of a job further up. */
export function pointCall({ target }: Call, change: CallChange): TextEdit[] | undefined {
  if (target.by === 'repository') return pointByName(target, change);
  if (target.by !== 'path') return undefined;
  const text = change.before
    ? movedPath(target.path.text, target.extension, change)
    : `${ownFolderVariable(change.caller)}/${routeFrom(dirname(change.caller.path), change.callee.path)}`;
  if (text === undefined) return undefined;
  return unescaped(text) === unescaped(target.path.text) ? [] : replacing(target.path, text);
}

/** In a step, Kettle 9 takes the job's folder to be the transformation's own. Older versions may not. */
export function doubtAboutCall({ target }: Call, change: CallChange): string | undefined {
  if (target.by !== 'path' || !/^\$\{Internal\.Job\./.test(target.path.text)) return undefined;
  const [now, formerly] = [false, true].map((isOld) =>
    movedPath(target.path.text, target.extension, change, isOld),
  );
  return now === formerly
    ? undefined
    : 'A call in … starts at Internal.Job.Filename.Directory, which Kettle 9 takes to be the transformation’s folder. In an older Kettle it may be the calling job’s, and the call would then break.';
}

function movedPath(
  written: string,
  extension: string,
  { caller, callee, before, moved = stay, project }: CallChange,
  isOldKettle = false,
): string | undefined {
  const isEscaped = unescaped(written) !== written && unescaped(callee.path) === callee.path;
  const plain = withExtension(isEscaped ? unescaped(written) : written, extension);
  const routeTo = (folder: string): string => {
    const route = routeFrom(folder, moved(callee.path));
    const isBare = withExtension(written, extension) !== written;
    const spelt =
      isBare && route.endsWith(extension) ? route.slice(0, route.length - extension.length) : route;
    const escaped = isEscaped ? spelt.replace(/[% ]/g, encodeURIComponent) : spelt;
    return written.includes('\\') ? escaped.replaceAll('/', '\\') : escaped;
  };
  const start = OWN_FOLDER.exec(written)?.[0] ?? '';
  const rest = written.slice(start.length);
  const route = plain.slice(start.length).replaceAll('\\', '/');
  const named = /\.(Job|Transformation)\./.exec(start)?.[1]?.toLowerCase() ?? caller.kind;
  const isOwn = foldCase(join(dirname(caller.path), route)) === foldCase(callee.path);
  const kind = named === 'job' && isOwn && !isOldKettle ? caller.kind : named;
  if (kind !== caller.kind && !hasVariable(rest)) {
    // The variable is the folder of whichever file of that kind runs this one.
    const routes = new Set(
      (project ? callersOfKind(caller, kind, project) : [])
        .filter(({ path }) => foldCase(join(dirname(path), route)) === foldCase(callee.path))
        .map(({ path }) => routeTo(dirname(moved(path)))),
    );
    const [only, second] = routes;
    if (only) return second ? undefined : start + rest.charAt(0) + only;
    const staysTogether =
      routeFrom(caller.path, callee.path) === routeFrom(moved(caller.path), moved(callee.path));
    if (staysTogether) return written;
    if (isOwn) return start + rest.charAt(0) + routeTo(dirname(moved(caller.path)));
  }
  const isBeside = routeFrom(dirname(caller.path), callee.path) === plain;
  if (
    isBeside ||
    (start && kind === caller.kind && !hasVariable(rest) && before?.match !== 'guess')
  )
    return start + (start && rest.charAt(0)) + routeTo(dirname(moved(caller.path)));

  // The end that is written out is replaced; what stands before it keeps meaning the same folder.
  const end = plain.replace(/^.*(?:\}|%%)/, '');
  const parts = segmentsOf(foldCase(end)).reverse();
  const shared = commonLength(parts, segmentsOf(foldCase(callee.path)).reverse());
  const base = foldersUpFrom(callee.path)[shared];
  if (shared === 0 || !base) return undefined;
  const part = String.raw`(?:[^/\\}%]|(?<!%)%(?!%))+`;
  const kept = written.replace(new RegExp(`(?:${part}[/\\\\]+){${shared - 1}}${part}$`), '');
  const isHere = isWrittenAbsolute(written) && before?.match !== 'guess';
  return kept + routeTo(isHere ? base : moved(base));
}

/** The nearest on each chain of callers. */
function callersOfKind(job: Summary, kind: string, project: Surroundings): Summary[] {
  const above = new Map([[job.id, job]]);
  for (const each of above.values())
    if (each.kind !== kind)
      for (const { caller } of project.callersOf(each)) above.set(caller.id, caller);
  return [...above.values()].filter((each) => each.kind === kind);
}

function pointByName(
  { folder, name }: Extract<CallTarget, { by: 'repository' }>,
  { caller, callee, before, moved = stay }: CallChange,
): TextEdit[] | undefined {
  const path = moved(callee.path);
  const newName = parse(path).name;
  const isRenamed = !before || before.match === 'case' || newName !== parse(callee.path).name;
  const isGuess = before?.match === 'guess';
  // A guess may go by the name inside the file, which a new name of the file leaves alone.
  const isByInnerName = isGuess && foldCase(name.text) !== foldCase(parse(callee.path).name);
  if (isRenamed && before && (hasVariable(name.text) || isByInnerName)) return undefined;
  const nameEdits = isRenamed ? replacing(name, newName) : [];
  if (isGuess) {
    const text = movedFolder(folder.text, dirname(callee.path), dirname(path), moved);
    return text === undefined ? undefined : [...nameEdits, ...replacing(folder, text)];
  }

  const root = before ? before.root : impliedRoot(caller);
  const start = OWN_FOLDER.exec(folder.text)?.[0] ?? '';
  if (before && hasVariable(folder.text.slice(start.length)))
    return moved(dirname(callee.path)) === dirname(path) ? nameEdits : undefined;
  if (root && !isInside(moved(root), path)) return undefined;
  const route = routeFrom(root ? moved(root) : dirname(moved(caller.path)), dirname(path));
  const newFolder = root
    ? `/${route}`
    : (start || '${Internal.Entry.Current.Directory}') + (route && `/${route}`);
  const isSame = segmentsOf(newFolder).join('/') === segmentsOf(folder.text).join('/');
  return [...nameEdits, ...(isSame ? [] : replacing(folder, newFolder))];
}

/** The end of the folder that fits the disk is replaced; what stands before it keeps its meaning. */
function movedFolder(
  written: string,
  from: string,
  to: string,
  moved: (path: string) => string,
): string | undefined {
  const parts = written.replace(/\/$/, '').split('/');
  const shared = commonLength(parts.map(foldCase).reverse(), segmentsOf(foldCase(from)).reverse());
  const base = foldersUpFrom(from)[shared] ?? from;
  const route = routeFrom(moved(base), to);
  if (route === routeFrom(base, from)) return written;
  if (shared === 0 || !isInside(moved(base), to)) return undefined;
  return [...parts.slice(0, -shared), ...segmentsOf(route)].join('/') || '/';
}

/** Kettle has known Internal.Entry.Current.Directory since version 6; an older file keeps to its own. */
function ownFolderVariable({ variables, kind }: Summary): string {
  const old = `Internal.${kind === 'job' ? 'Job' : 'Transformation'}.Filename.Directory`;
  return `\${${variables.some(({ name }) => name === old) ? old : 'Internal.Entry.Current.Directory'}}`;
}

export function replacing({ text, span }: Written, newText: string): TextEdit[] {
  return text === newText ? [] : [{ span, text: newText }];
}
