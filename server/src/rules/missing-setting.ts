import { quoted } from '../text/wording';
import { flawReports } from './flaws';
import type { Rule } from './rule';

export const missingSetting: Rule = {
  id: 'missing-setting',
  severity: 'error',
  needs: 'start',
  sparesTemplates: true,
  *check({ job, rows }) {
    yield* flawReports('missing-setting', rows);
    for (const { runs, target, owner, spans } of job.calls) {
      const isUnset = target.by === 'nothing' || (target.by === 'path' && !target.path.text);
      if (runs !== 'job' || !isUnset) continue;
      yield {
        span: spans[0],
        message: `${quoted(owner.name)} does not say what it runs, so it fails.`,
        subject: owner,
      };
    }
  },
};
