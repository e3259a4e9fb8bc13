// What must change when files or folders move, so that every call leads where it did.
import { basename, dirname, join, relative } from 'node:path';
import { reachableFrom } from '../analysis/graph';
import { formatNamed } from '../formats';
import type { Call, Callee } from '../model/calls';
import type { Summary } from '../model/summary';
import { linesOf } from '../text/lines';
import { isInside, localPath } from '../text/paths';
import { Refusal } from '../text/refusal';
import type { TextEdit } from '../text/span';
import { quoted } from '../text/wording';
import type { Project } from '../workspace/project';
import { writeValues } from '../xml/values';
import { type Change, ChangeBuilder } from './changes';

export interface MoveResult extends Change {
  /** What was left as it is, although the move may break it. */
  readonly remarks: readonly string[];
}

/** The edits are for the files at their old paths. */
export function followMoves(moves: Change['moves'], project: Project): MoveResult {
  const moved = (path: string): string => {
    const move = moves.find(({ from }) => path.startsWith(from) && isInside(from, path));
    return move ? join(move.to, relative(move.from, path)) : path;
  };
  const isMoved = ({ path }: { path: string }): boolean => moved(path) !== path;
  const change = new ChangeBuilder(project);
  const remarks: string[] = [];

  const files = new Map([...project.all(), ...project.jobs()].map((file) => [file.id, file]));
  const movedIds = [...files.values()].filter(isMoved).map(({ id }) => id);
  const below = reachableFrom(movedIds, project.graph.edges);

  const point = (
    call: Call,
    caller: Summary,
    before: Callee,
    to = moved,
  ): TextEdit[] | undefined => {
    const relinking = { caller, callee: before, before, moved: to, project };
    return formatNamed(caller.format).pointCall(call, relinking);
  };
  const isDisturbed = (call: Call, caller: Summary): boolean => {
    const { callees } = project.resolve(call, caller);
    if (isMoved(caller) || callees.some(isMoved)) return true;
    // A path can start at the folder of a job further up.
    const [before] = callees;
    return (
      !!before &&
      below.has(caller.id) &&
      JSON.stringify(point(call, caller, before)) !==
        JSON.stringify(point(call, caller, before, (path) => path))
    );
  };

  const callEdits = (caller: Summary): TextEdit[] =>
    caller.calls.flatMap((call) => {
      const { callees, usesVariables } = project.resolve(call, caller);
      const [before, second] = callees;
      if (!before || !isDisturbed(call, caller)) return [];
      const edits = point(call, caller, before);
      const subject = `The call in ${quoted(call.owner.name)} of ${basename(caller.path)}`;
      if (edits?.length && !second) {
        if (before.match === 'guess')
          change.doubts.push(`${subject} was matched to the file by its name.`);
        return edits;
      }
      // The variable may hold a path that starts at the caller's own folder.
      const leavesFolder =
        usesVariables && moved(dirname(caller.path)) !== dirname(moved(caller.path));
      const staysTogether =
        (isMoved(caller) || callees.some(isMoved)) &&
        callees.every(
          ({ path }) => relative(caller.path, path) === relative(moved(caller.path), moved(path)),
        );
      if (!staysTogether && (usesVariables ? callees.some(isMoved) || leavesFolder : !edits))
        remarks.push(
          `${subject} could not be changed${usesVariables ? ', because a variable holds the path' : ''}.`,
        );
      return [];
    });

  for (const indexed of files.values()) {
    remarks.push(...sharedFileRemarks(indexed, moved), ...linkRemarks(indexed, moved, project));
    const isAffected = isMoved(indexed) || indexed.calls.some((call) => isDisturbed(call, indexed));
    if (!isAffected) continue;
    try {
      const { summary, edit } = change.open(indexed);
      const effects = isMoved(summary)
        ? formatNamed(summary.format).followMove(summary, moved, project)
        : {};
      edit([...callEdits(summary), ...(effects.edits ?? [])]);
      remarks.push(...(effects.remarks ?? []));
      for (const { from, to, edits } of effects.companions ?? []) {
        const root = edits.length > 0 && project.files.rootOf(from);
        if (root) change.add(from, linesOf(root.source), writeValues(root, edits));
        if (moved(from) === from) change.moves.push({ from, to });
      }
    } catch (error) {
      // The move itself cannot be stopped, so the other files are still put right.
      if (!(error instanceof Refusal)) throw error;
      if (!isMoved(indexed) || indexed.calls.length > 0) remarks.push(error.message);
    }
  }
  return { ...change.build(), remarks };
}

function sharedFileRemarks({ path, sharing }: Summary, moved: (path: string) => string): string[] {
  const written = sharing?.named?.path;
  const named = localPath(dirname(path), written);
  if (!written || !named || localPath(dirname(moved(path)), written) === moved(named)) return [];
  return [
    `${basename(path)} names ${basename(named)} as its shared objects file, and that path was not changed.`,
  ];
}

/** The link stays where it is, so the path through it no longer leads to the file. */
function linkRemarks(caller: Summary, moved: (path: string) => string, project: Project): string[] {
  const isLeftBehind = ({ id, path }: Callee): boolean => {
    const real = project.byId(id)?.path ?? path;
    return moved(real) !== real && moved(path) === path;
  };
  return caller.calls
    .filter(
      (call) => call.runs === 'job' && project.resolve(call, caller).callees.some(isLeftBehind),
    )
    .map(
      ({ owner }) =>
        `The call in ${quoted(owner.name)} of ${basename(caller.path)} goes through a symbolic link, and was not changed.`,
    );
}
