// A step comes with its hops, and with the settings that name it.
import { reachableFrom, reversed } from '../../analysis/graph';
import type { Job, Step } from '../../model/job';

/** The steps that only `having` has, and that hops lead to from these without passing another. */
export function regionAround(starts: readonly Step[], having: Job, lacking: Job): Set<Step> {
  const shared = new Set(lacking.steps.map(({ key }) => key));
  const isOwn = (step: Step | undefined): step is Step => !!step && !shared.has(step.key);
  const edges = having.hops.flatMap(({ from: { target: from }, to: { target: to } }) =>
    isOwn(from) && isOwn(to) ? { from, to } : [],
  );
  return reachableFrom(starts.filter(isOwn), [...edges, ...reversed(edges)]);
}

/** Whether a part, known by the keys in its identity, stands and falls with the region. */
export function entailedBy(
  region: ReadonlySet<Step>,
  { hops, references, errorHandlers }: Job,
): (identity: string) => boolean {
  const keys = new Set([...region].map(({ key }) => key));
  const naming = new Set([
    ...references.flatMap(({ symbol, key, owner }) =>
      symbol === 'step' && keys.has(key) && owner ? owner.key : [],
    ),
    ...errorHandlers.flatMap(({ source, target }) => (keys.has(target.key) ? source.key : [])),
  ]);
  const [before, after] = [
    new Set(hops.flatMap(({ from, to }) => (keys.has(to.key) ? from.key : []))),
    new Set(hops.flatMap(({ from, to }) => (keys.has(from.key) ? to.key : []))),
  ];
  return (identity) => {
    const [first = '', second] = identity.split('\n');
    if (second === undefined) return keys.has(first) || naming.has(first);
    const isBridge = before.has(first) && after.has(second);
    return keys.has(first) || keys.has(second) || isBridge;
  };
}
