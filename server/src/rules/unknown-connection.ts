import { closest } from '../analysis/near-misses';
import { didYouMean, quoted } from '../text/wording';
import { summaryOf } from '../workspace/index/summary';
import { sharedFilesOf } from '../workspace/queries/sharing';
import { retargetFixes } from './fixes';
import type { Rule } from './rule';
import { unknownSteps } from './unknown-step';

export const unknownConnection: Rule = {
  id: 'unknown-connection',
  severity: 'warning',
  needs: 'start',
  *check({ job, document, project }) {
    yield* unknownSteps(job, true);
    const unresolved = job.references.filter(
      ({ symbol, target, ifUnknown }) => symbol === 'connection' && !target && ifUnknown,
    );
    const summary = unresolved.length > 0 && summaryOf(document);
    if (!summary) return;
    const shared = sharedFilesOf(summary, project);
    if (!shared.isComplete) return;
    const sharedKeys = new Set(
      shared.all.flatMap(({ file }) => file.connections.map(({ key }) => key)),
    );
    for (const reference of unresolved) {
      if (sharedKeys.has(reference.key)) continue;
      const { name, owner, purpose, ifUnknown } = reference;
      const suggestion = closest(name, job.connections);
      const subject = owner
        ? `${quoted(owner.name)} uses connection ${quoted(name)}`
        : `The ${purpose} is ${quoted(name)}`;
      const fact = `${subject}, which neither this file nor a shared file defines`;
      yield {
        span: reference.span,
        fact: `${fact}.`,
        message: `${fact}, so ${ifUnknown?.effect}.${didYouMean(suggestion)}`,
        subject: owner,
        fixes: retargetFixes(job, reference, suggestion),
      };
    }
  },
};
