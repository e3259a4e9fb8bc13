// What must change when files or folders move, so that every call leads where it did.
import { basename, dirname, join, relative } from 'node:path';
import { reachableFrom } from '../../analysis/graph';
import { formatNamed } from '../../formats';
import type { Call, Callee } from '../../model/calls';
import type { Summary } from '../../model/summary';
import { linesOf } from '../../text/lines';
import { isInside, localPath } from '../../text/paths';
import { Refusal } from '../../text/refusal';
import type { TextEdit } from '../../text/span';
import { quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { writeValues } from '../../xml/values';
import { type Remark, remark } from '../navigation/places';
import { type Change, ChangeBuilder } from './changes';

export interface MoveResult extends Change {
  /** What was left as it is, although the move may break it. */
  readonly remarks: readonly Remark[];
}

/** Where a path is after the moves. */
export function movedBy(moves: Change['moves']): (path: string) => string {
  return (path) => {
    const move = moves.find(({ from }) => path.startsWith(from) && isInside(from, path));
    return move ? join(move.to, relative(move.from, path)) : path;
  };
}

/** The edits are for the files at their old paths. */
export function followMoves(moves: Change['moves'], project: Project): MoveResult {
  const moved = movedBy(moves);
  const isMoved = ({ path }: { path: string }): boolean => moved(path) !== path;
  const change = new ChangeBuilder(project);
  const remarks: Remark[] = [];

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
  const doubtAbout = (call: Call, caller: Summary, before: Callee): string | undefined =>
    formatNamed(caller.format).doubtAboutCall?.(call, {
      caller,
      callee: before,
      before,
      moved,
      project,
    });
  const isDisturbed = (call: Call, caller: Summary): boolean => {
    const { callees } = project.resolve(call, caller);
    if (isMoved(caller) || callees.some(isMoved)) return true;
    // A path can start at the folder of a job further up.
    const [before] = callees;
    return (
      !!before &&
      below.has(caller.id) &&
      (!!doubtAbout(call, caller, before) ||
        JSON.stringify(point(call, caller, before)) !==
          JSON.stringify(point(call, caller, before, (path) => path)))
    );
  };

  const callEdits = (caller: Summary): TextEdit[] =>
    caller.calls.flatMap((call) => {
      const { callees, usesVariables } = project.resolve(call, caller);
      const [before, second] = callees;
      if (!before || !isDisturbed(call, caller)) return [];
      const edits = point(call, caller, before);
      const place = { file: caller, span: call.spans[0] };
      const doubt = doubtAbout(call, caller, before);
      if (doubt) change.doubt(place, doubt);
      if (edits?.length && !second) {
        if (before.match === 'guess')
          change.doubt(place, 'A call in … is changed too, although it was only matched by name.');
        return edits;
      }
      const staysTogether =
        // A repository's folders count from its root, wherever the caller is.
        call.target.by !== 'repository' &&
        (isMoved(caller) || callees.some(isMoved)) &&
        callees.every(
          ({ path }) => relative(caller.path, path) === relative(moved(caller.path), moved(path)),
        );
      const survives = (callee: Callee): boolean =>
        !!formatNamed(caller.format).survivesMove?.(call, { caller, callee, moved, project });
      if (usesVariables ? !callees.every(survives) : !edits && !staysTogether)
        remarks.push({
          message: `The call in ${quoted(call.owner.name)} of ${basename(caller.path)} could not be changed${usesVariables ? ', because a variable holds the path' : before.match === 'guess' ? ': it was only matched by name' : ''}.`,
          places: [place],
        });
      return [];
    });

  for (const indexed of files.values()) {
    remarks.push(...sharedFileRemarks(indexed, moved), ...linkRemarks(indexed, moved, project));
    const isTouched =
      isMoved(indexed) ||
      (indexed.isJob && formatNamed(indexed.format).isTouchedByMove?.(indexed, moved));
    if (!isTouched && !indexed.calls.some((call) => isDisturbed(call, indexed))) continue;
    try {
      const { summary, edit } = change.open(indexed);
      const effects = isTouched
        ? formatNamed(summary.format).followMove(summary, moved, project)
        : {};
      edit([...callEdits(summary), ...(effects.edits ?? [])]);
      remarks.push(
        ...(effects.remarks ?? []).map(({ message, file = summary, span = file.nameSpan }) => ({
          message,
          places: [{ file, span }],
        })),
      );
      for (const { from, to, edits } of effects.companions ?? []) {
        const root = edits.length > 0 && project.files.rootOf(from);
        if (root) change.add(from, linesOf(root.source), writeValues(root, edits));
        if (moved(from) === from) change.moves.push({ from, to });
      }
    } catch (error) {
      // The move itself cannot be stopped, so the other files are still put right.
      if (!(error instanceof Refusal)) throw error;
      if (!isMoved(indexed) || indexed.calls.length > 0)
        remarks.push(remark(error.message, indexed));
    }
  }
  return { ...change.build(), remarks };
}

function sharedFileRemarks(job: Summary, moved: (path: string) => string): Remark[] {
  const { path, sharing } = job;
  const written = sharing?.named?.path;
  const named = localPath(dirname(path), written);
  if (!written || !named || localPath(dirname(moved(path)), written) === moved(named)) return [];
  return [
    remark(
      `${basename(path)} names ${basename(named)} as its shared objects file, and that path was not changed.`,
      job,
    ),
  ];
}

/** The link stays where it is, so the path through it no longer leads to the file. */
function linkRemarks(caller: Summary, moved: (path: string) => string, project: Project): Remark[] {
  const isLeftBehind = ({ id, path }: Callee): boolean => {
    const real = project.byId(id)?.path ?? path;
    return moved(real) !== real && moved(path) === path;
  };
  return caller.calls
    .filter(
      (call) => call.runs === 'job' && project.resolve(call, caller).callees.some(isLeftBehind),
    )
    .map(({ owner, spans: [span] }) => ({
      message: `The call in ${quoted(owner.name)} of ${basename(caller.path)} goes through a symbolic link, and was not changed.`,
      places: [{ file: caller, span }],
    }));
}
