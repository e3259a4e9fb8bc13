import { type DanglingEnd, danglingEnds } from '../analysis/near-misses';
import type { Job } from '../model/job';
import { quoted } from '../text/wording';
import { didYouMean, removeHopFix, retargetFixes } from './fixes';
import type { Rule } from './rule';

export const danglingHop: Rule = {
  id: 'dangling-hop',
  severity: 'error',
  *check({ job }) {
    for (const dangling of danglingEnds(job)) {
      const { hop, end, suggestion } = dangling;
      const reference = hop[end];
      yield {
        span: reference.span,
        message: `${fault(job, dangling)}${effect(job, dangling)}.${didYouMean(suggestion)}`,
        severity: hop.enabled ? 'error' : 'warning',
        subject: hop,
        fixes: [...retargetFixes(job, reference, suggestion), removeHopFix(job, hop)],
      };
    }
  },
};

function fault(job: Job, { hop, end, suggestion }: DanglingEnd): string {
  const { name } = hop[end];
  const subject = hop.enabled ? 'Hop' : 'Disabled hop';
  if (!name) return `${subject} does not say where it ${end === 'to' ? 'leads' : 'starts'}`;
  const isOtherCopy = suggestion?.candidate.name.toLowerCase() === name.toLowerCase();
  const missing = `no ${job.stepNoun}${isOtherCopy ? ' with that copy number' : ''}`;
  return `${subject} ${end} ${quoted(name)} ${end === 'to' ? 'leads to' : 'starts at'} ${missing}`;
}

function effect(job: Job, { hop, end }: DanglingEnd): string {
  if (!hop.enabled) return '';
  if (job.flow === 'rows') return ', so the run fails at start';
  return end === 'from'
    ? ', so it is never followed'
    : `, so the job fails once ${quoted(hop.from.name)} has run`;
}
