import { type Adjacency, adjacencyOf, finishOrder } from '../analysis/graph';
import type { Summary } from '../model/summary';
import { groupBy } from '../text/collections';
import { quoted } from '../text/wording';
import type { Project } from '../workspace/queries/project';
import { sureCalls } from './calls';
import type { Rule } from './rule';

export const calleeVersionConflict: Rule = {
  id: 'callee-version-conflict',
  severity: 'error',
  *checkLinks(job, project) {
    if (job.calls.filter(({ target }) => 'items' in target).length < 2) return;
    const { contested, callees } = versionsInUse(project);
    if (contested.size === 0) return;
    // A conflict that lies within one callee is reported there.
    const first = new Map<string, { version: Summary; caller: string }>();
    for (const { call, callee } of sureCalls(job, project)) {
      if (!call.owner.isActive) continue;
      const reached = finishOrder([callee.id], callees).flatMap(
        (id) => (contested.has(id) && project.byId(id)) || [],
      );
      for (const [family, [version, second]] of groupBy(reached, familyOf)) {
        if (!version || second) continue;
        const earlier = first.get(family) ?? { version, caller: call.owner.name };
        first.set(family, earlier);
        if (earlier.version.address.version === version.address.version) continue;
        yield {
          span: call.spans[0],
          message: `${quoted(call.owner.name)} leads to version ${version.address.version} of ${quoted(version.name)}, and ${quoted(earlier.caller)} to version ${earlier.version.address.version}. A build can hold only one of them.`,
          subject: call.owner,
        };
      }
    }
  },
};

function familyOf({ address }: Summary): string {
  return `${address.project?.path} ${address.id}`;
}

function versionsInUse(project: Project): { contested: Set<string>; callees: Adjacency<string> } {
  return project.derive(versionsInUse, () => {
    const edges = project.graph.edges.filter(({ isCertain }) => isCertain);
    const called = [...new Set(edges.map(({ to }) => to))].flatMap((id) => project.byId(id) ?? []);
    const families = groupBy(
      called.filter(({ address }) => address.id),
      familyOf,
    );
    const contested = [...families.values()].filter(({ length }) => length > 1).flat();
    return { contested: new Set(contested.map(({ id }) => id)), callees: adjacencyOf(edges) };
  });
}
