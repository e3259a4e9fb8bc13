// What a move of files does to a job besides the paths in its calls.
import { basename, dirname, extname, join, parse } from 'node:path';
import type { Call } from '../../../model/calls';
import type { OwnPath, Summary } from '../../../model/summary';
import { isInside, routeFrom } from '../../../text/paths';
import type { TextEdit } from '../../../text/span';
import { hasVariable, variablesIn } from '../../../text/variables';
import { counted, quoted } from '../../../text/wording';
import type { CallChange, MoveEffects, MoveRemark, Surroundings } from '../../format';
import { resolveCall } from '../project/callees';
import { impliedRoot, markedRoot } from '../project/repository';
import { OWN_FOLDER } from '../read/names';
import { replacing } from './relinking';

type Moved = (path: string) => string;

/** Whether a job that stays has a path to something that moves. */
export function isTouchedByMove(job: Summary, moved: Moved): boolean {
  return job.ownPaths.some((path) => breaks(path, job, moved));
}

export function followMove(job: Summary, moved: Moved, project: Surroundings): MoveEffects {
  const broken = job.ownPaths.filter((path) => breaks(path, job, moved));
  const followed = broken.filter((path) => canFollow(path, job, project));
  const left = broken.filter((path) => !followed.includes(path));
  const message = `${basename(job.path)} has ${counted(left.length, 'other path')} from its own folder, for data or in parameters, that the move breaks. Only calls and the values of variables are changed.`;
  return {
    edits: [
      ...(moved(job.path) === job.path ? [] : ownAddressEdits(job, moved, project)),
      ...followed.flatMap((path) => replacing(path, movedValue(path, job, moved))),
    ],
    remarks: [
      ...left.slice(0, 1).map(({ span }) => ({ message, span })),
      ...unfollowedCalls(job, moved, project),
    ],
  };
}

/** For a call through a variable whose text stays: whether it still leads to its callee. */
export function survivesMove(call: Call, { caller, callee, moved, project }: CallChange): boolean {
  if (!moved || !project) return false;
  const anchors = anchorsOf(call, caller, project);
  const routeFromAnchor = (anchor: string, to: Moved): string =>
    routeFrom(dirname(to(anchor)), to(callee.path));
  if (anchors === 'followed') return true;
  if (anchors.length === 0) return moved(callee.path) === callee.path;
  return anchors.every(
    (anchor) => routeFromAnchor(anchor, moved) === routeFromAnchor(anchor, (path) => path),
  );
}

/** The files at whose folder the call's path starts, or `followed` where the move mends the value itself. */
function anchorsOf(call: Call, caller: Summary, project: Surroundings): string[] | 'followed' {
  if (startsAtOwnFolder(call)) return [caller.path];
  const [first, second] = variablesIn(call.shown);
  const known = first?.span.start === 0 ? project.valuesOf(caller, first.name).known : [];
  const own = known.filter(({ text }) => OWN_FOLDER.test(text));
  const isFollowed = ({ text, holder }: (typeof known)[0]): boolean =>
    holder.ownPaths.some((path) => path.text === text && canFollow(path, holder, project));
  if (!second && known.length > 0 && known.every(isFollowed)) return 'followed';
  // A properties file has no folder of its own: its values are expanded in the job that reads them.
  return own.map(({ holder }) => (holder.isJob ? holder : caller).path);
}

/** Up to the first part that holds a variable. */
function targetOf({ text }: OwnPath, job: Summary): string {
  const parts = text.replace(OWN_FOLDER, '').split(/[/\\]/);
  const end = parts.findIndex(hasVariable);
  const known = OWN_FOLDER.test(text) ? parts.slice(0, end < 0 ? undefined : end) : [];
  return join(dirname(job.path), ...known);
}

function breaks(path: OwnPath, job: Summary, moved: Moved): boolean {
  const target = targetOf(path, job);
  return (
    routeFrom(dirname(job.path), target) !== routeFrom(dirname(moved(job.path)), moved(target))
  );
}

function canFollow(path: OwnPath, job: Summary, project: Surroundings): boolean {
  const target = targetOf(path, job);
  return (
    path.isHandedOn &&
    !hasVariable(path.text.replace(OWN_FOLDER, '')) &&
    (target === dirname(job.path) || project.find(target, dirname(job.path)) === target)
  );
}

function movedValue(path: OwnPath, job: Summary, moved: Moved): string {
  const start = OWN_FOLDER.exec(path.text)?.[0] ?? '';
  const separator = path.text.includes('\\') ? '\\' : '/';
  const route = routeFrom(dirname(moved(job.path)), moved(targetOf(path, job)));
  const end = path.text.endsWith(separator) ? separator : '';
  return start + (route && separator + route.replaceAll('/', separator)) + end;
}

/** In a repository, a job holds its own name and folder too. */
function ownAddressEdits(job: Summary, moved: Moved, project: Surroundings): TextEdit[] {
  const newPath = moved(job.path);
  const { folder } = job.address;
  const usesNames = [...job.calls, ...project.callersOf(job).map(({ call }) => call)].some(
    ({ target }) => target.by === 'repository',
  );
  const isAtRoot =
    folder?.text === '/' && (usesNames || markedRoot(job, project.files) === dirname(job.path));
  const root = impliedRoot(job) ?? (isAtRoot ? dirname(job.path) : undefined);
  if (!folder || !root || !isInside(moved(root), newPath)) return [];
  return [
    ...replacing(folder, `/${routeFrom(moved(root), dirname(newPath))}`),
    ...(job.name === parse(job.path).name
      ? replacing({ text: job.name, span: job.nameSpan }, basename(newPath, extname(newPath)))
      : []),
  ];
}

function unfollowedCalls(job: Summary, moved: Moved, project: Surroundings): MoveRemark[] {
  if (moved(dirname(job.path)) === dirname(moved(job.path))) return [];
  return job.calls
    .filter(
      (call) => startsAtOwnFolder(call) && resolveCall(call, job, project).callees.length === 0,
    )
    .map(({ owner, spans: [span] }) => ({
      span,
      message: `The call in ${quoted(owner.name)} of ${basename(job.path)} starts at its own folder, and was not changed because its file was not found.`,
    }));
}

function startsAtOwnFolder({ target }: Call): boolean {
  if (target.by === 'repository') return OWN_FOLDER.test(target.folder.text);
  return target.by === 'path' && OWN_FOLDER.test(target.path.text);
}
