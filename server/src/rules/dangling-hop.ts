import { type DanglingEnd, danglingEnds } from '../analysis/near-misses';
import type { Job } from '../model/job';
import { capitalized, didYouMean, quoted } from '../text/wording';
import { removeHopFix, retargetFixes } from './fixes';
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
        // A hop that is only mistyped tells what its author meant, so it stays.
        fixes: [
          ...retargetFixes(job, reference, suggestion),
          { ...removeHopFix(job, hop), isSafe: !hop.enabled && !suggestion?.isNear },
        ],
      };
    }
  },
};

function fault(job: Job, { hop, end, suggestion }: DanglingEnd): string {
  const { name } = hop[end];
  const subject = capitalized(hop.enabled ? job.terms.hop : `disabled ${job.terms.hop}`);
  if (!name) return `${subject} does not say where it ${end === 'to' ? 'leads' : 'starts'}`;
  const isOtherCopy =
    job.flow === 'control' && suggestion?.candidate.name.toLowerCase() === name.toLowerCase();
  const missing = `no ${job.terms.step}${isOtherCopy ? ' with that copy number' : ''}`;
  return `${subject} ${end} ${quoted(name)} ${end === 'to' ? 'leads to' : 'starts at'} ${missing}`;
}

function effect(job: Job, { hop, end }: DanglingEnd): string {
  return hop.enabled ? `, so ${job.terms.ifDangling[end]}` : '';
}
