import { dirname } from 'node:path';
import { routeFrom } from '../text/paths';
import { quoted } from '../text/wording';
import { pointCallFixes } from './calls';
import type { Rule } from './rule';

export const pathCase: Rule = {
  id: 'path-case',
  severity: 'warning',
  *checkLinks(job, project) {
    for (const call of job.calls) {
      const { callees } = project.resolve(call, job);
      const callee = callees.find(({ match }) => match === 'case');
      if (!callee) continue;
      yield {
        span: call.spans[0],
        message: `The file is spelt ${quoted(routeFrom(dirname(job.path), callee.path))}, in other letter case, so the call works on Windows and fails on Linux.`,
        subject: call.owner,
        fixes:
          callees.length === 1
            ? pointCallFixes(call, { caller: job, callee, before: callee }, true)
            : [],
      };
    }
  },
};
