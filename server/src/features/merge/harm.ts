// What is wrong in a merged job although it is in neither side.
import type { Job } from '../../model/job';
import { checkDocument } from '../../rules';
import { groupBy, lazy } from '../../text/collections';
import { quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import type { Side } from '../diff/sides';
import type { Versions } from './names';

/** Also as warnings, these mean that one side took away what the other relies on. */
const BREAKS =
  /^(?:unknown-(?:field|step|connection)|dangling-hop|duplicate-name|missing-hop|broken-error-handling|row-mismatch)$/;

/** Starts the key of a fault that is about the hops from a step. */
export const ROUTE = 'route ';

/** Returns a function that gives the new faults by their keys, each as a clause. */
export function harmFinder(
  versions: Versions,
  project: Project,
): (merged: Side) => Map<string, string> {
  const faultsIn = (side: Side): Map<string, { message: string }[]> =>
    groupBy(
      checkDocument(side.document, project).filter(
        ({ severity, rule }) =>
          severity === 'error' || (severity === 'warning' && BREAKS.test(rule.id)),
      ),
      ({ rule, subject, span }) =>
        `${rule.id} ${subject?.id} ${rule.id === 'unknown-field' ? side.document.text.slice(span.start, span.end) : ''}`,
    );
  const known = lazy(() => [versions.ours, versions.theirs].map(faultsIn));
  return (merged) =>
    new Map([
      ...[...faultsIn(merged)].flatMap(([key, own]) =>
        known().every((side) => (side.get(key)?.length ?? 0) < own.length)
          ? [
              [
                key,
                `together, the two sides bring a fault that neither has. ${own[0]?.message.replace(/\.$/, '')}`,
              ] as const,
            ]
          : [],
      ),
      ...doubleRoutes(versions, merged.job),
    ]);
}

/** Two steps that were put onto one hop would run side by side, and nothing tells which should be first. */
function doubleRoutes(
  { base, ours, theirs }: Versions,
  merged: Job | undefined,
): (readonly [string, string])[] {
  const [old, own, other, all] = [base?.job, ours.job, theirs.job, merged].map(
    (job) =>
      new Set(
        job?.hops.filter(({ enabled }) => enabled).map(({ from, to }) => `${from.key}\n${to.key}`),
      ),
  ) as [Set<string>, Set<string>, Set<string>, Set<string>];
  const hasOwnRoute = (source: string, side: Set<string>, rival: Set<string>): boolean =>
    [...side].some(
      (hop) => hop.startsWith(`${source}\n`) && all.has(hop) && !old.has(hop) && !rival.has(hop),
    );
  return (base?.job?.hops ?? []).flatMap(({ from, to }) => {
    const hop = `${from.key}\n${to.key}`;
    return old.has(hop) &&
      !own.has(hop) &&
      !other.has(hop) &&
      hasOwnRoute(from.key, own, other) &&
      hasOwnRoute(from.key, other, own)
      ? [
          [
            ROUTE + from.key,
            `each side leads from ${quoted(from.name)} to something else in place of ${quoted(to.name)}`,
          ] as const,
        ]
      : [];
  });
}
