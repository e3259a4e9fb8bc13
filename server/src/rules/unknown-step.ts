import { spareNeighbours } from '../analysis/hops';
import { closest, nameableSteps } from '../analysis/near-misses';
import { quoted } from '../text/wording';
import { didYouMean, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const unknownStep: Rule = {
  id: 'unknown-step',
  severity: 'error',
  *check({ job }) {
    for (const reference of job.references) {
      if (reference.symbol !== 'step' || reference.target || !reference.ifUnknown) continue;
      const { name, owner, purpose, ifUnknown } = reference;
      // A step that is connected but not named is a better guess than a similar name.
      const suggestion =
        closest(name, spareNeighbours(job, reference)) ??
        closest(
          name,
          nameableSteps(job).filter((step) => step !== owner),
        );
      const subject = owner
        ? `${quoted(owner.name)} names ${quoted(name)} as its ${purpose}`
        : `The ${purpose} is ${quoted(name)}`;
      yield {
        span: reference.span,
        message: `${subject}, but there is no such ${job.stepNoun}, so ${ifUnknown.effect}.${didYouMean(suggestion)}`,
        severity: severityOf(ifUnknown, owner),
        subject: owner,
        fixes: retargetFixes(job, reference, suggestion),
      };
    }
  },
};
