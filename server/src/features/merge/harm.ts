// What is wrong in a merged job although it is in neither side.
import type { Hop, Job } from '../../model/job';
import { checkDocument } from '../../rules';
import { groupBy, lazy } from '../../text/collections';
import { quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import type { Side } from '../diff/sides';
import type { Versions } from './names';

type Hops = Map<string, Hop>;

/** Also as warnings, these mean that one side took away what the other relies on. */
const BREAKS =
  /^(?:unknown-(?:field|step|connection)|dangling-hop|duplicate-name|missing-hop|broken-error-handling|row-mismatch|split-rows|schema-mismatch)$/;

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
  const knownOddities = lazy(() => new Set([versions.ours, versions.theirs].flatMap(odditiesOf)));
  return (merged) =>
    new Map([
      ...[...(merged === versions.ours ? [] : faultsIn(merged))].flatMap(([key, own]) =>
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
      ...lostInputs(versions, merged.job),
      ...odditiesOf(merged)
        .filter((each) => !knownOddities().has(each))
        .map((each) => [each, each] as const),
    ]);
}

function odditiesOf({ document: { format, xml }, job }: Side): string[] {
  return (xml.root && format?.mergeRules(xml.root, job).oddities()) ?? [];
}

/** Both sides took a hop out, and put different things in its place. Nothing tells how those fit together. */
function doubleRoutes(
  { base, ours, theirs }: Versions,
  merged: Job | undefined,
): [string, string][] {
  const keyOf = ({ from, to }: Hop): string => `${from.key}\n${to.key}`;
  const [old, own, other, all] = [base?.job, ours.job, theirs.job, merged].map(
    (job) => new Map(job?.hops.flatMap((hop) => (hop.enabled ? [[keyOf(hop), hop]] : []))),
  ) as [Hops, Hops, Hops, Hops];
  const gone = [...old].flatMap(([key, hop]) => (own.has(key) || other.has(key) ? [] : hop));
  return gone.flatMap((hop) => {
    const areRivalsAt = (end: 'from' | 'to'): boolean => {
      const [first = [], second = []] = [own, other].map((side) =>
        [...side].flatMap(([key, each]) =>
          each[end].key === hop[end].key && !old.has(key) ? key : [],
        ),
      );
      const isOwn = (keys: string[], rival: Hops): boolean =>
        keys.some((key) => all.has(key) && !rival.has(key));
      const [isOurs, isTheirs] = [isOwn(first, other), isOwn(second, own)];
      // One side may have cut the way that the other keeps.
      const isCut = end === 'from' && (first.length === 0 || second.length === 0);
      return (isOurs && isTheirs) || (isCut && (isOurs || isTheirs));
    };
    const isOnlyOff = [ours, theirs].some(({ job }) =>
      job?.hops.some((each) => keyOf(each) === keyOf(hop)),
    );
    const [from, to] = [quoted(hop.from.name), quoted(hop.to.name)];
    const reason = areRivalsAt('from')
      ? `each side leads from ${from} to something else in place of ${to}`
      : areRivalsAt('to') && `each side leads to ${to} from something else in place of ${from}`;
    const ifOff = `one side disabled the hop from ${from} to ${to}, and the other replaced it`;
    return reason ? [[ROUTE + hop.from.key, isOnlyOff ? ifOff : reason]] : [];
  });
}

function lostInputs({ ours, theirs }: Versions, merged: Job | undefined): [string, string][] {
  const fedIn = (job: Job | undefined): Set<string> =>
    new Set(job?.hops.flatMap(({ to, enabled }) => (enabled ? to.key : [])));
  const starved = [ours.job, theirs.job].flatMap((job) => {
    const fed = fedIn(job);
    return job?.steps.flatMap(({ key }) => (fed.has(key) ? [] : key)) ?? [];
  });
  const expected = new Set([...starved, ...fedIn(merged)]);
  return (merged?.steps ?? [])
    .filter(({ key }) => !expected.has(key))
    .map(({ key, name }) => [`input ${key}`, `${quoted(name)} has lost its input`]);
}
