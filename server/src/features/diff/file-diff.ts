// Compares two versions of a file, either of which may be missing or damaged.
import { type Pair, pairUp } from '../../analysis/diff/pairing';
import type { Change, FileDiff } from '../../protocol/diff';
import type { Redactor } from '../../secrets/gate';
import { capitalized, counted, quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { consequencesOf } from './consequences';
import { diffJob, type JobDiff } from './job-diff';
import { lineOf, type ReadVersion, type Side } from './sides';

/** What happened to one job of the file. */
export interface JobComparison extends FileDiff {
  readonly old: Side | undefined;
  readonly now: Side | undefined;
  readonly diff?: JobDiff;
}

/** The redactor must know both versions. */
export function diffFile(
  old: ReadVersion | undefined,
  now: ReadVersion | undefined,
  project: Project,
  redactor: Redactor,
): JobComparison[] {
  const unreadable = [...damageIn(old, 'old'), ...damageIn(now, 'new')];
  if (unreadable.length > 0)
    return [{ old: undefined, now: undefined, changes: unreadable, consequences: [] }];

  return pairJobs(old?.sides() ?? [], now?.sides() ?? []).map(([before, after]) => {
    const diff = before && after && diffJob(before, after, redactor);
    const changes = diff?.changes ?? [wholeChange((after ?? before) as Side, !!after)];
    const consequences = changes.length > 0 && after ? consequencesOf(after, diff, project) : [];
    const job = (after ?? before)?.job?.name;
    return {
      old: before,
      now: after,
      diff,
      changes: changes.map((change) => ({ ...change, job })),
      consequences: consequences.map((consequence) => ({ ...consequence, job })),
    };
  });
}

function damageIn(version: ReadVersion | undefined, which: 'old' | 'new'): Change[] {
  const problem = version?.document.xml.problem;
  if (!problem) return [];
  const line = lineOf(version, problem.span);
  return [
    {
      kind: 'file-unreadable',
      message: `The ${which} version cannot be compared. Line ${line}: ${problem.message}`,
      settings: [],
      [which === 'old' ? 'oldLine' : 'line']: line,
    },
  ];
}

function pairJobs(olds: readonly Side[], news: readonly Side[]): Pair<Side>[] {
  const kindOf = ({ job }: Side): string => `${job?.format} ${job?.flow}`;
  return pairUp(olds, news, [
    (side) => `${kindOf(side)} ${side.job?.outside.address.folder?.text} ${side.job?.name}`,
    (side) => `${kindOf(side)} ${side.job?.name}`,
    (side) =>
      `${kindOf(side)} ${
        side.job?.isExported
          ? side.job.steps
              .map(({ key }) => key)
              .sort()
              .join()
          : ''
      }`,
    (side) => (olds.length === 1 && news.length === 1 ? kindOf(side) : undefined),
  ]);
}

function wholeChange({ job }: Side, isAdded: boolean): Change {
  const verb = isAdded ? 'added' : 'removed';
  if (!job)
    return { kind: `file-${verb}`, message: `File ${verb}. It is not a job.`, settings: [] };
  const { kind, steps, hops, terms } = job;
  const name = job.name;
  const size = `${counted(steps.length, terms.step)}, ${counted(hops.length, terms.hop)}`;
  return {
    kind: `job-${verb}`,
    name,
    message: `${capitalized(kind)} ${quoted(name)} ${verb}: ${size}`,
    settings: [],
  };
}
