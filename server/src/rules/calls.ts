// What the rules about calls share.
import { formatNamed } from '../formats';
import type { CallChange } from '../formats/format';
import type { Call } from '../model/calls';
import type { Summary } from '../model/summary';
import type { Project } from '../workspace/queries/project';
import type { Fix } from './rule';

/** The calls that lead to one job beyond doubt, which can be read whole. */
export function sureCalls(job: Summary, project: Project): { call: Call; callee: Summary }[] {
  return job.calls.flatMap((call) => {
    const [first, second] = project.resolve(call, job).callees;
    const callee = first && !second && first.match !== 'guess' && project.byId(first.id);
    return callee && callee.isJob && !callee.isDamaged ? { call, callee } : [];
  });
}

export function pointCallFixes(call: Call, change: CallChange, isPreferred: boolean): Fix[] {
  const edits = formatNamed(change.caller.format).pointCall(call, change) ?? [];
  if (edits.length === 0) return [];
  const title = `Change to "${edits
    .map(({ text }) => text)
    .reverse()
    .join('/')
    .replace('//', '/')}"`;
  return [
    {
      title: call.target.by === 'id' ? `Call the current "${change.callee.name}"` : title,
      edits: (editor) => editor.write(edits),
      isPreferred,
    },
  ];
}
