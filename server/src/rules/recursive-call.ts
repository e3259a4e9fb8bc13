import { basename } from 'node:path';
import { cycles } from '../analysis/graph';
import { shortestPaths } from '../analysis/paths';
import { quoted } from '../text/wording';
import type { CallEdge, Project } from '../workspace/queries/project';
import { sureCalls } from './calls';
import { circleOf } from './fixes';
import type { Rule } from './rule';

export const recursiveCall: Rule = {
  id: 'recursive-call',
  severity: 'warning',
  needs: 'start',
  *checkLinks(job, project) {
    for (const { call, callee } of sureCalls(job, project)) {
      if (
        callee.id !== job.id &&
        [job, callee].every(({ flow }) => flow === 'control') &&
        callee.name === job.name &&
        basename(callee.path) === basename(job.path) &&
        callee.address.folder?.text === job.address.folder?.text
      )
        yield {
          span: call.spans[0],
          message: `This call runs another job that is also named ${quoted(job.name)}, so Kettle takes it for a recursion and fails.`,
          severity: 'error',
          about: [call.owner.name],
          subject: call.owner,
        };
      const cycle = cyclesByMember(project).get(job.id);
      const isOnCycle = cycle?.some(
        ({ from, to, index }) => from === job.id && to === callee.id && job.calls[index] === call,
      );
      if (!cycle || !isOnCycle) continue;
      const [wayBack = [job.id]] = shortestPaths(cycle, callee.id, job.id);
      const names = [job.id, ...wayBack].map((id) => quoted(project.byId(id)?.name ?? ''));
      yield {
        span: call.spans[0],
        message: `This call leads back to its own ${job.kind}: ${circleOf(names)}. ${job.terms?.ifRecursive}.`,
        about: [call.owner.name],
        subject: call.owner,
      };
    }
  },
};

function cyclesByMember(project: Project): Map<string, CallEdge[]> {
  return project.derive(cyclesByMember, () => {
    const all = cycles<string, CallEdge>(project.graph.edges.filter(({ isCertain }) => isCertain));
    return new Map(all.flatMap((cycle) => cycle.map(({ from }) => [from, cycle] as const)));
  });
}
