import { dirname, extname } from 'node:path';
import { routeFrom } from '../text/paths';
import { quoted } from '../text/wording';
import { pointCallFixes } from './calls';
import type { Rule } from './rule';

export const pathCase: Rule = {
  id: 'path-case',
  severity: 'warning',
  needs: 'start',
  *checkLinks(job, project) {
    for (const call of job.calls) {
      const { callees } = project.resolve(call, job);
      const callee = callees.find(({ match }) => match === 'case');
      if (!callee) continue;
      const route = routeFrom(dirname(job.path), callee.path);
      // The route leaves out the folders that both files are in.
      const [written, tail] = [call.shown.replaceAll('\\', '/'), route.replace(/^(?:\.\.\/)*/, '')];
      // A call by name has no extension.
      const fault = [written, written + extname(route)].some((each) => each.endsWith(tail))
        ? `A folder on the way to ${quoted(route)} is spelt`
        : `The file is spelt ${quoted(route)},`;
      yield {
        span: call.spans[0],
        fact: `${fault} in other letter case.`,
        message: `${fault} in other letter case, so the call works on Windows and fails on Linux.`,
        subject: call.owner,
        fixes:
          callees.length === 1
            ? pointCallFixes(call, { caller: job, callee, before: callee }, true)
            : [],
      };
    }
  },
};
