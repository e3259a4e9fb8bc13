// What must change when files or folders move, so that every call leads where it did.
import { basename, dirname, join, relative } from 'node:path';
import { formatNamed } from '../formats';
import type { Summary } from '../model/summary';
import { linesOf } from '../text/lines';
import { isInside } from '../text/paths';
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

  const callEdits = (caller: Summary): TextEdit[] =>
    caller.calls.flatMap((call) => {
      const { callees, usesVariables } = project.resolve(call, caller);
      const [before, second] = callees;
      if (!before || !(isMoved(caller) || callees.some(isMoved))) return [];
      const edits = formatNamed(caller.format).pointCall(call, {
        caller,
        callee: before,
        before,
        moved,
      });
      const subject = `The call in ${quoted(call.owner.name)} of ${basename(caller.path)}`;
      if (edits?.length && !second) {
        if (before.match === 'guess')
          change.doubts.push(`${subject} was matched to the file by its name.`);
        return edits;
      }
      // The variable may hold a path that starts at the caller's own folder.
      const leavesFolder =
        usesVariables && moved(dirname(caller.path)) !== dirname(moved(caller.path));
      const staysTogether = callees.every(
        ({ path }) => relative(caller.path, path) === relative(moved(caller.path), moved(path)),
      );
      if (!staysTogether && (usesVariables ? callees.some(isMoved) || leavesFolder : !edits))
        remarks.push(
          `${subject} could not be changed${usesVariables ? ', because a variable holds the path' : ''}.`,
        );
      return [];
    });

  const files = new Map([...project.all(), ...project.jobs()].map((file) => [file.id, file]));
  for (const indexed of files.values()) {
    const isAffected =
      isMoved(indexed) ||
      indexed.calls.some((call) => project.resolve(call, indexed).callees.some(isMoved));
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
