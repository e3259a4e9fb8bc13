// Finds the file that a call names.
import { basename, dirname, join, resolve } from 'node:path';
import type { Call, Callee, CallTarget, Resolution } from '../../../model/calls';
import type { Summary } from '../../../model/summary';
import { bestBy, uniqueBy } from '../../../text/collections';
import { isInside, isWrittenAbsolute, localPath, segmentsOf } from '../../../text/paths';
import type { Surroundings } from '../../format';
import { CALL_STEPS } from '../types/steps/calls';
import { foldCase, unescaped } from '../read/names';
import { expand, ON_DISK, UNKNOWN } from './expansion';
import {
  asGuess,
  type Attempt,
  calleeAt,
  foldersAround,
  guess,
  guessAround,
  type Search,
} from './guesses';
import { impliedRoot, markedRoot } from './repository';

export function resolveCall(call: Call, caller: Summary, project: Surroundings): Resolution {
  const found = findCallees(call, caller, project);
  // Outputs show what is in a called job. Without a repository, nothing tells where the project ends.
  const mayBeRead = ({ path }: Callee): boolean => {
    const repository = project.files.repositoryOf(project.rootOf(path) ?? dirname(caller.path));
    return !repository || project.files.isReallyIn(repository, path);
  };
  if (call.runs !== 'job' || found.callees.every(mayBeRead)) return found;
  const callees = found.callees.filter(mayBeRead);
  return { ...found, callees, failure: callees.length > 0 ? undefined : 'elsewhere' };
}

function findCallees({ target, owner }: Call, caller: Summary, project: Surroundings): Resolution {
  if (target.by === 'database-id') {
    // The step's name is the only clue that is left.
    const pattern = `${ON_DISK}${dirname(caller.path)}/${owner.name.replaceAll('/', '')}${UNKNOWN}${target.extension}`;
    const found = guessAround(pattern, { caller, project, isOpen: true });
    const takesRows = ({ id, path }: Callee): boolean =>
      project
        .withKey(foldCase(basename(path)))
        .some(
          (job) =>
            job.id === id &&
            job.steps.some(({ typeName }) => typeName === CALL_STEPS.MappingInput?.name),
        );
    const callees = 'failure' in found ? [] : bestBy(found, (callee) => Number(takesRows(callee)));
    return callees.length === 1 ? { callees } : { callees: [], failure: target.by };
  }
  if (target.by !== 'path' && target.by !== 'repository') return { callees: [], failure: 'unset' };
  const resolution = resolveTarget(target, caller, project);
  if (target.by === 'path' || !target.path || !resolution.failure) return resolution;
  const byFile = resolveTarget({ ...target, by: 'path', path: target.path }, caller, project);
  return byFile.failure ? resolution : { ...byFile, callees: byFile.callees.map(asGuess) };
}

function resolveTarget(
  target: Extract<CallTarget, { by: 'path' | 'repository' }>,
  caller: Summary,
  project: Surroundings,
): Resolution {
  const written =
    target.by === 'path' ? target.path.text : `${target.folder.text}/${target.name.text}`;
  if (!written) return { callees: [], failure: 'unset' };
  const { texts, usesVariables, isOpen, isGuess } = expand(written, caller, project);
  const search = { caller, project, isOpen };
  const attempts = texts.map((text) => {
    const whole = withExtension(text, target.extension);
    const attempt = (target.by === 'path' ? byPath : byRepository)(whole, search);
    // "a.old" may be a name without its extension, or the whole name.
    const mayBeWhole = target.by === 'path' && whole !== text && /[^/]\.[a-z]\w*$/i.test(text);
    return 'failure' in attempt && mayBeWhole ? byPath(text, search) : attempt;
  });
  const callees = uniqueBy(
    attempts.flatMap((attempt) => ('failure' in attempt ? [] : attempt)),
    ({ id }) => id,
  ).map((callee) => (isGuess ? asGuess(callee) : callee));
  if (callees.length > 0) return { callees, usesVariables };

  const failures = attempts.filter((attempt) => 'failure' in attempt);
  const { failure, expected } = failures.find(({ failure }) => failure !== 'missing') ??
    failures[0] ?? { failure: 'variable' };
  if (failure !== 'missing' || !expected) return { callees, usesVariables, failure };
  if (isOpen) return { callees, usesVariables, failure: 'variable' };
  if (isGenerated(expected, project)) return { callees, usesVariables, failure: 'generated' };
  const isCertain = target.by === 'path' && !usesVariables;
  return { callees, usesVariables, failure, expected, isCertain };
}

/** A name without an extension gets that of its kind. */
export function withExtension(path: string, extension: string): string {
  return /\.(?:ktr|kjb|xml)$/i.test(path) ? path : path + extension;
}

function byPath(text: string, search: Search): Attempt {
  // The caller's own folder is spelt as on disk already.
  const own = ON_DISK + dirname(search.caller.path).replaceAll('\\', '/');
  const plain = text.split(own).map(unescaped).join(own);
  const attempt = byPlainPath(plain, search);
  if (plain === text || !('failure' in attempt)) return attempt;
  const literal = byPlainPath(text, search);
  return 'failure' in literal ? attempt : literal;
}

function byPlainPath(text: string, search: Search): Attempt {
  const { caller, project } = search;
  const folder = dirname(caller.path);
  if (text.includes(UNKNOWN)) return guessAround(text, search);
  if (text.includes(ON_DISK)) return onDisk(text, search);
  if (!isWrittenAbsolute(text)) {
    // It starts at the folder from which Kettle is run, which is most often the job's own.
    const [beside] = calleeAt(resolve(folder, text), search);
    return beside ? [asGuess(beside)] : guess(text, 1, search, 'elsewhere');
  }
  const path = localPath(folder, text);
  const found = path ? calleeAt(path, search) : [];
  if (found.length > 0) return found;
  const root = project.rootOf(caller.path);
  if (path && root && isInside(root, path)) return { failure: 'missing', expected: path };
  return guess(text, 1, search, 'elsewhere');
}

function onDisk(text: string, search: Search): Attempt {
  const path = resolve(text.slice(text.lastIndexOf(ON_DISK) + 1));
  if (search.caller.id !== search.caller.path) {
    const route = text.slice(text.lastIndexOf(ON_DISK) + 1 + dirname(search.caller.path).length);
    const inExport = exported(join('/', search.caller.address.folder?.text ?? '', route), search);
    // The folder of an export says nothing about where its jobs were.
    return inExport.length > 0 ? inExport : guess(text, 1, search, 'elsewhere');
  }
  const found = calleeAt(path, search);
  if (found.length > 0) return found;
  const missing = { failure: 'missing', expected: path } as const;
  return search.isOpen && !text.includes('..') ? guess(text, 1, search, 'variable') : missing;
}

function byRepository(text: string, search: Search): Attempt {
  const { caller, project } = search;
  if (text.includes(UNKNOWN)) return guessAround(text, search);
  if (text.includes(ON_DISK)) return onDisk(text, search);
  if (caller.id !== caller.path) {
    const inExport = exported(text, search);
    return inExport.length > 0 ? inExport : guess(text, 1, search, 'elsewhere');
  }
  const known = [impliedRoot(caller), markedRoot(caller, project.files)].filter(
    (root) => root !== undefined,
  );
  for (const root of [...known, ...foldersAround(search)]) {
    const [found] = calleeAt(join(root, text), search);
    if (found) return [{ ...found, root }];
  }
  // An export from a database repository can have any folders and file names.
  const named = guess(text, 1, search, 'elsewhere');
  if (!('failure' in named) || named.failure === 'unindexed' || !known[0]) return named;
  return { failure: 'missing', expected: join(known[0], text) };
}

/** The jobs in the caller's own export that have this repository path. */
function exported(text: string, { caller, project }: Search): Callee[] {
  const folderOf = (path: string): string => foldCase(segmentsOf(path).join('/'));
  return project
    .withKey(foldCase(basename(text)))
    .filter(
      ({ path, address }) =>
        path === caller.path && folderOf(address.folder?.text ?? '') === folderOf(dirname(text)),
    )
    .map(({ id, path }) => ({ id, path, match: 'exact' }));
}

function isGenerated(path: string, project: Surroundings): boolean {
  return project
    .generators()
    .some(({ generates }) =>
      generates.some(
        (written) => foldCase(segmentsOf(written).at(-1) ?? '') === foldCase(basename(path)),
      ),
    );
}
