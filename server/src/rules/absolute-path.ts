import { isWrittenAbsolute } from '../text/paths';
import { quoted } from '../text/wording';
import { pointCallFixes } from './calls';
import type { Rule } from './rule';

export const absolutePath: Rule = {
  id: 'absolute-path',
  severity: 'warning',
  needs: 'start',
  *checkLinks(job, project) {
    for (const call of job.calls) {
      const { runs, target, owner } = call;
      if (runs !== 'job' || target.by !== 'path' || !isWrittenAbsolute(target.path.text)) continue;
      // In file://${ROOT}/a.ktr, it is the variable that says where.
      if (/^(?:file:)?[/\\]*(?:\$\{|%%)/i.test(target.path.text)) continue;
      const { callees, usesVariables } = project.resolve(call, job);
      const inProject = usesVariables
        ? []
        : callees.filter(
            ({ path }) =>
              project.rootOf(job.path) && project.rootOf(path) === project.rootOf(job.path),
          );
      const fact = `${quoted(owner.name)} names its callee by an absolute path`;
      yield {
        span: call.spans[0],
        fact: `${fact}.`,
        message: `${fact}, so it only works where the project lies in that very folder.`,
        subject: owner,
        fixes: inProject.flatMap((callee) =>
          pointCallFixes(call, { caller: job, callee }, inProject.length === 1),
        ),
      };
    }
  },
};
