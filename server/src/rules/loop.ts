import { cycles } from '../analysis/graph';
import { shortestPaths } from '../analysis/paths';
import { capitalized, quoted } from '../text/wording';
import { circleOf, removeHopFix } from './fixes';
import type { Rule } from './rule';

export const loop: Rule = {
  id: 'loop',
  severity: 'error',
  *check({ job }) {
    // Going back to an earlier step is how a control flow repeats, and is legal.
    if (job.flow === 'control') return;
    const edges = job.hops
      .filter((hop) => hop.enabled && hop.from.target && hop.to.target)
      .map((hop) => ({ from: hop.from.key, to: hop.to.key, hop }));
    for (const cycle of cycles(edges)) {
      // Spoon appends new hops, so the last one is the likeliest to have closed the loop.
      const closing = cycle.at(-1);
      if (!closing) continue;
      const nameOf = new Map(cycle.map(({ from, hop }) => [from, quoted(hop.from.name)]));
      const [wayBack = []] = shortestPaths(cycle, closing.to, closing.from);
      const names = [...wayBack, closing.to].map((key) => nameOf.get(key) ?? '');
      yield {
        span: closing.hop.to.span,
        message: `${capitalized(job.terms.hop)}s cannot form a circle, but this one closes one: ${circleOf(names)}.`,
        about: [...new Set(cycle.map(({ hop }) => hop.from.target?.name ?? ''))].sort(),
        subject: closing.hop,
        fixes: [removeHopFix(job, closing.hop)],
      };
    }
  },
};
