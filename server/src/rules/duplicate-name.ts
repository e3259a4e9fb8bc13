import { definitionsOf, nounOf } from '../analysis/definitions';
import type { Definition } from '../model/job';
import { capitalized, quoted } from '../text/wording';
import type { Rule } from './rule';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  *check({ job }) {
    const latest = new Map<string, Definition>();
    for (const definition of definitionsOf(job)) {
      const consequence = job.terms.ifDuplicate[definition.symbol];
      const key = `${definition.symbol} ${definition.key}`;
      const earlier = latest.get(key);
      latest.set(key, definition);
      if (!consequence || !earlier || !definition.name) continue;
      const noun = nounOf(job, definition);
      yield {
        span: definition.nameSpan,
        message: `${capitalized(noun)} ${quoted(definition.name)} has the same name as an earlier one, so ${consequence.effect}.`,
        severity: consequence.fatal ? 'error' : 'warning',
        subject:
          definition.symbol === 'step'
            ? definition
            : 'owner' in definition
              ? definition.owner
              : undefined,
        related: { span: earlier.nameSpan, message: `The earlier ${noun}` },
      };
    }
  },
};
