import { upstreamOf } from '../analysis/streams';
import { uniqueBy } from '../text/collections';
import { quoted } from '../text/wording';
import { flawReports } from './flaws';
import type { Rule } from './rule';

export const staleVariable: Rule = {
  id: 'stale-variable',
  severity: 'warning',
  needs: 'rows',
  *check({ job, rows }) {
    yield* flawReports('stale-variable', rows);
    // A script can ask the transformation itself.
    const all = (job.flow === 'rows' ? job.references : []).flatMap((each) =>
      each.symbol === 'parameter' &&
      each.owner &&
      !each.owner.idle &&
      each.owner.category !== 'script'
        ? { ...each, owner: each.owner }
        : [],
    );
    const setters = new Map(all.filter(({ sets }) => sets).map((each) => [each.name, each]));
    const reads = all.filter(
      ({ sets, isDoubtful, name }) => !sets && !isDoubtful && setters.has(name),
    );
    for (const { name, span, owner } of uniqueBy(
      reads,
      (each) => `${each.owner.id} ${each.name}`,
    )) {
      const setter = setters.get(name);
      // What feeds the setter reads the old value on purpose.
      if (!setter || upstreamOf(job, setter.owner).has(owner)) continue;
      yield {
        span,
        message: `${quoted(owner.name)} reads ${quoted(name)} as it was when the run began, so it never sees the value that ${quoted(setter.owner.name)} sets. Set it in an earlier transformation.`,
        subject: owner,
        involves: [setter.owner],
        related: { span: setter.span, message: 'Where it is set' },
      };
    }
  },
};
